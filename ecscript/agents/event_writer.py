"""The event writer: one plain happening, from a type of occasion and an object found there."""

import random
from itertools import cycle, islice
from typing import Annotated

from ecscript.agents.backstory_writer import TELLER
from ecscript.agents.fields import Text, statement
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form

# The backstory paper's ten types. The objects are model-written.
OBJECTS = {
    "social gathering": "doorbell, coat rack, jug, guest list, sofa, barbecue, deck of cards, "
    "spare key, fairy lights, casserole, seating plan, record player, bottle opener, garden gate, "
    "group chat, taxi, umbrella stand, quiz sheet, neighbour's dog, tray of sandwiches",
    "educational activity": "exam paper, microscope, register, library card, school bell, locker, "
    "red pen, test tube, timetable, report card, seating chart, dictionary, permission slip, "
    "flash cards, lab coat, essay, classroom clock, wall map, pencil case, stack of homework",
    "outdoor activity": "compass, head torch, climbing rope, canoe, signpost, camping stove, kite, "
    "footbridge, rain jacket, trail marker, flask, life jacket, ski lift, hammock, tide table, "
    "bird hide, walking stick, firewood, sledge, rock pool",
    "community event": "raffle ticket, bunting, collection tin, parade float, petition, tea urn, "
    "marquee, brass band, noticeboard, ribbon, bonfire, lantern, mural, generator, church bell, "
    "ballot box, jumble table, megaphone, barrier tape, maypole",
    "professional event": "contract, lanyard, flip chart, printer, agenda, reference letter, "
    "conference phone, spreadsheet, lift, portfolio, sign-in sheet, pay slip, lectern, prototype, "
    "office door, certificate, video call, swivel chair, envelope, coffee machine",
    "celebration": "ring box, bouquet, toast, piñata, guest book, sparkler, wrapping paper, cork, "
    "wedding car, graduation cap, greeting card, dance floor, veil, top table, birthday badge, "
    "firework, slideshow, cake knife, paper crown, thank-you note",
    "artistic performance": "curtain, spotlight, violin string, script, trapdoor, wig, baton, "
    "microphone, ballet shoe, prompt book, dressing-room mirror, drum kit, programme, mask, "
    "metronome, box office, smoke machine, puppet, cue light, music stand",
    "competition": "starting pistol, stopwatch, podium, chess clock, goalpost, entry number, relay "
    "baton, red card, results board, buzzer, finishing tape, judge's scorecard, racket, swimming "
    "cap, rosette, substitutes' bench, coin toss, rule book, dartboard, team bus",
    "family occasion": "kitchen table, voicemail, cot, will, attic box, house key, wedding photo, "
    "sewing machine, fridge door, armchair, old letter, wristwatch, bunk bed, garden shed, "
    "moving van, piggy bank, porch light, roast dinner, home video, christening gown",
    "journey": "departure board, luggage belt, ferry, hire car, platform, visa, night bus, seat "
    "belt, fuel gauge, hotel key, border post, satnav, sleeper train, toll booth, window seat, "
    "postcard, road sign, lost-property office, cable car, ticket barrier",
}
EVENT = Prompt(
    "backstory.event",
    "Report one thing that happened, in a very short sentence in the past tense, with no feelings "
    "in it. For instance: The kettle clicked off. A van pulled up outside. Someone closed the "
    "blinds. The tap stopped dripping.\nThe occasion: a {kind}\nIt involved the {object}.",
    TELLER,
)


class _EventReply(Reply):
    model_config = form("What happened: {event}")
    event: Annotated[Text, statement(3)]


def subjects(count: int, seed: int) -> list[tuple[str, str]]:
    """(type, object) pairs. The types take turns, and no object repeats before all are used."""
    chance = random.Random(seed)
    columns = [
        [(kind, thing) for thing in sorted(listed.split(", "), key=lambda _: chance.random())]
        for kind, listed in OBJECTS.items()
    ]
    return list(islice(cycle(pair for row in zip(*columns, strict=True) for pair in row), count))


def write_event(client: Client, kind: str, thing: str, take: int) -> str:
    def critic(_field: str, _item: int, text: str) -> float:
        return thing.split()[-1] not in text.lower()

    values = {"kind": kind, "object": thing}
    return client.ask(EVENT, _EventReply, values, take, critic=critic).event
