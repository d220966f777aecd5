"""What the facilitator's PDF says and marks. No chat model is called."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ecscript.drafts.arcs import read_arc
from ecscript.drafts.rehearsal import Rehearsal
from ecscript.drafts.talking_points import TalkingPoints
from ecscript.errors import InputError
from ecscript.formats.facilitator_sheet import Block, Box, Grid, Listing
from ecscript.formats.large_type import Place
from ecscript.runs.report import best_reader
from ecscript.runs.stored import open_run
from ecscript.story.brief import WORDS_PER_MINUTE, Brief
from ecscript.story.content import CAVEAT, ContentNote, Topic, headline
from ecscript.story.reading import ArcReading
from ecscript.story.script import Dialogue, words
from ecscript.story.verdict import scenes_named
from ecscript.tools import content
from ecscript.tools.english import require_english

NOTICE = (
    "ecscript is a drafting aid. A professional must read all of its output before a group does. "
    "It is untested as therapy."
)
STEPPING_OUT = (
    "Before you start, agree on a sign that anyone can use to stop, and let people choose or "
    "refuse a part.",
    "At the end, put the scripts down. Stand up, shake out, and change seats.",
    "Each reader says their own name: \u201cI am not {name}. I am \u2026\u201d, and one way in "
    "which they differ from their character.",
    "Each names something they can see or hear in the room, and something they will do later.",
    "From here on, use real names for the readers and the characters' names only for the "
    "characters. Collect the copies, and see anyone who is quiet or upset before they leave.",
)
# A table's row must fit on a page.
CELL_CHARACTERS = 600


class Facilitation:
    """For the script as it is now. With its run's folder, against that run's brief."""

    def __init__(self, rehearsal: Rehearsal, folder: Path | None) -> None:
        self._rehearsal, self._script = rehearsal, rehearsal.script
        self._run = open_run(folder) if folder else None
        self._brief = self._run.record.brief if self._run else None
        self._reading = self._read()
        notes = content.notes(self._script) if self._reading else ()
        self._said = {
            place: (e.speaker, _bare(e.text), _bare(f"{e.parenthetical} {e.text}"))
            if isinstance(e, Dialogue)
            else (None, _bare(e.text), _bare(e.text))
            for place, e in rehearsal.elements.items()
        }
        self._notes = [(note, self._places_of(note)) for note in notes]
        flagged = defaultdict[Place, list[Topic]](list)
        self.tags: dict[Place, str] = {}
        for number, (note, places) in enumerate(self._notes, 1):
            for place in places:
                flagged[place].append(note.topic)
                self.tags.setdefault(place, f"note {number}")
        self._points = TalkingPoints(rehearsal, self._reading, flagged)
        self.pauses = self._points.pauses()

    def _read(self) -> ArcReading | None:
        """None if it is not English."""
        try:
            require_english(self._script.text)
        except InputError:
            return None
        reader = (self._run and self._run.record.settings.reader) or best_reader().name
        return read_arc(
            self._script, target=self._brief.arc if self._brief else None, reader=reader
        )

    def _places_of(self, note: ContentNote) -> list[Place]:
        """A note quotes a line, perhaps with its parenthetical, or a piece of a long one."""
        places, quoted = self._rehearsal.places_in(note.scene)[1:], _bare(note.text)
        own = {p: self._said[p] for p in places if self._said[p][0] == note.speaker}
        whole = [place for place, (_, *texts) in own.items() if quoted in texts]
        return whole or [place for place, (*_, full) in own.items() if quoted in full] or places

    def sections(self, warning: str) -> dict[str, list[Block]]:
        first = next(iter(self._rehearsal.lines))
        plan = self._run.record.progress.plan if self._run else None
        protagonists = [c.name for c in plan.cast if c.function == "protagonist"] if plan else []
        return {
            "": [
                self._overview(),
                Box(
                    [
                        "For the facilitator only. Do not hand this out.",
                        NOTICE,
                        *filter(None, [warning]),
                    ]
                ),
            ],
            **({"The brief": list(self._against_brief(self._brief))} if self._brief else {}),
            "Content notes": self._content(),
            "The arc": self._arc(),
            "Parts": self._parts(),
            "Places to pause": self._pauses(),
            "Stepping out of role": [
                Listing([step.replace("{name}", first) for step in STEPPING_OUT])
            ],
            "Questions to discuss": [
                "Talk about the characters. Nobody has to say whether it is like their own life.",
                Listing(self._points.questions(protagonists), numbered=True),
            ],
        }

    def _overview(self) -> str:
        script = self._script
        return (
            f"{_counted(len(self._rehearsal.lines), 'reader')}, "
            f"{_counted(len(script.scenes), 'scene')}, "
            f"{_counted(script.length, 'word')}: about {_minutes(script.length)} read aloud, at "
            f"{WORDS_PER_MINUTE} words a minute and without pauses. The script follows this sheet, "
            "with the same page numbers as the readers' copies."
        )

    def _against_brief(self, brief: Brief) -> Iterator[Block]:
        asked = {
            "Length": _minutes(brief.words),
            "Cast": f"{brief.cast}{', in equal parts' * brief.equal_parts}" if brief.cast else "",
            "Age": brief.age,
            "Distance": brief.distance,
            "Darkness": brief.darkness,
            "Topics to avoid": ", ".join(brief.avoid),
            # They may be real people's, and paper gets left about.
            "Names to avoid": len(brief.avoid_names),
            "Fixed facts": len(brief.facts),
        }
        yield " ".join(f"{name}: {value}." for name, value in asked.items() if value)
        verdict = self._run.verdict if self._run else None
        if verdict is None:
            yield Box(["The limits were not checked: the script no longer has its plan's scenes."])
            return
        broken = [
            _cell(f"Scene {miss.scene}: {miss.note}")
            for miss in sorted(verdict.misses, key=lambda miss: miss.scene)
            if miss.fault == "breaks a limit"
        ]
        if not verdict.length_met:
            broken.append(f"It takes {_minutes(self._script.length)}, not {asked['Length']}.")
        if brief.cast and (readers := len(self._rehearsal.lines)) != brief.cast:
            broken.append(f"It has {_counted(readers, 'part')}, not {brief.cast}.")
        if broken:
            yield Box(["This script breaks its brief.", *broken])

    def _content(self) -> list[Block]:
        if not self._reading:
            return [
                Box(["No line was checked: ecscript reads only English. Read the whole script."])
            ]
        rows = [
            [
                str(number),
                f"Scene {note.scene}, {self._rehearsal.pages(places)}",
                note.topic,
                _cell(f"{note.speaker or 'Direction'}: {note.text}"),
            ]
            for number, (note, places) in enumerate(self._notes, 1)
        ]
        found = headline([note for note, _ in self._notes]).removeprefix("Content notes: ")
        columns = {"Note": 0.08, "Where": 0.23, "Topic": 0.16, "Line": 0.53}
        return [f"{found[0].upper()}{found[1:]} {CAVEAT}", *([Grid(columns, rows)] if rows else [])]

    def _arc(self) -> list[Block]:
        reading = self._reading
        if not reading:
            return ["It was not measured: ecscript reads only English."]
        if not reading.nearest:
            return ["The script is too short to have one."]
        said = ["Each bar is a scene. The solid line is the mood, as read from the words."]
        if target := reading.target:
            name = "the one drawn for it" if target.arc == "custom" else target.arc
            said.append(
                f"It {'follows' if target.matched else 'misses'} the dashed target, {name}."
            )
            for fault in ("too bright", "too dark"):
                if scenes := [miss.scene for miss in target.strays if miss.fault == fault]:
                    said.append(f"{fault.capitalize()} for it: {scenes_named(scenes)}.")
        else:
            said.append(
                f"Its shape is {reading.shape}." if reading.shape else "It has no clear shape."
            )
        return [reading, " ".join(said)]

    def _parts(self) -> list[Block]:
        rehearsal = self._rehearsal
        spoken = {
            name: sum(len(words(rehearsal.speeches[place].text)) for place in places)
            for name, places in rehearsal.lines.items()
        }
        total = max(sum(spoken.values()), 1)
        rows = [
            [
                name,
                f"{spoken[name]:,}",
                f"{spoken[name] / total:.0%}",
                f"{len(places):,}",
                rehearsal.pages([min(places)]),
                "",
            ]
            for name, places in rehearsal.lines.items()
        ]
        columns = {
            "Part": 0.26,
            "Words": 0.11,
            "Share": 0.1,
            "Speeches": 0.14,
            "Starts on": 0.15,
            "Read by": 0.24,
        }
        rest = sum(len(words(rehearsal.elements[place].text)) for place in rehearsal.directions)
        directions = f"The stage directions, {_counted(rest, 'word')}, are marked for you to read."
        return [Grid(columns, rows), *([directions] if rest else [])]

    def _pauses(self) -> list[Block]:
        if not self.pauses:
            return ["None was found from the arc or the content notes. Choose your own."]
        rows = []
        for place, reason in self.pauses.items():
            first, *_, last = self._rehearsal.places_in(place.scene)
            when = {first: "Before", last: "After"}.get(place, "During")
            page = self._rehearsal.setting.spans[place][place != first]
            rows.append([f"{when} scene {place.scene}, page {page}", reason])
        return [
            Grid({"Where": 0.33, "Why": 0.67}, rows),
            "A dashed line marks each in your script.",
        ]


def _bare(text: str) -> str:
    return f" {' '.join(words(text))} "


def _minutes(length: int) -> str:
    return _counted(max(1, round(length / WORDS_PER_MINUTE)), "minute")


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _cell(text: str) -> str:
    return text if len(text) <= CELL_CHARACTERS else f"{text[:CELL_CHARACTERS]}\u2026"
