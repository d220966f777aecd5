"""Every reader of a user's file, with a sound sample of each, for fuzzing and for limits."""

import tempfile
from pathlib import Path

import ecscript
from ecscript.batches.briefs import load_briefs
from ecscript.drafts.sources import File
from ecscript.formats import corpus, fountain, loading, plan_file
from ecscript.formats.text import decode
from ecscript.story.plan import Plan

PLAY = """\
Title: The Café

INT. CAFÉ - DAY

Zoë wipes the counter, and doesn’t look up.

ZOË
(quietly)
We close at five — you know that.

TOM
Then I have 10 minutes to say that I was wrong.

EXT. STREET - NIGHT

They walk home in the rain, and it is not so bad.
"""
PLAN = Plan(
    story={
        "title": "The Café",
        "synopsis": {"protagonist": "Zoë", "text": "She shuts the café."},
        "stages": [
            {"emotion_stage": "fall", "narrative_stage": "all", "emotion": "grief"}
            | {"event": "It shuts.", "conflict": "Rent."}
        ],
        "outline": "It shuts.",
    },
    cast=[{"name": "Zoë", "function": "protagonist"}],
    beats=[
        {"stage": 1, "setting": "Café", "characters": ["Zoë"], "conflict": "", "event": "Rain."}
    ],
)


def _script(file):
    return loading.from_bytes(file.data, file.suffix)


READERS = {
    "play.fountain": _script,
    "play.fdx": _script,
    "play.docx": _script,
    "play.txt": _script,
    "play.md": _script,
    "corpus.jsonl": lambda file: list(corpus.rows(loading.decoded(file.data))),
    "briefs.csv": load_briefs,
    "briefs.jsonl": load_briefs,
    "brief.yaml": ecscript.load_brief,
    "plan.yaml": lambda file: plan_file.loads(decode(file.data, file.name), PLAN),
}
_TEXTS = {
    "play.fountain": PLAY,
    "play.txt": "ACT I\n\nZOË: We close at five.\n\nTOM: I know.\n\nZOË: Go.\n\nTOM: No.\n",
    "play.md": "# One\n\nZoë shut the *café*.\n\n# Two\n\nThey walked home.\n",
    "corpus.jsonl": '{"id": 1, "text": "Zoë shut it."}\n{"sentences": ["Rain.", "We left."]}\n',
    "briefs.csv": 'id,premise,arc,minutes\na,"Zoë goes, alone.",icarus,7.5\nb,Rain.,tragedy,10\n',
    "briefs.jsonl": '{"premise": "Zoë shuts the café.", "arc": "icarus", "cast": 3}\n',
    "brief.yaml": "premise: Zoë shuts the café.\narc: icarus\ncast:\n  - Zoë: tired\n  - Tom\n",
    "plan.yaml": plan_file.dumps(PLAN),
}


def read(name, data):
    return READERS[name](File(name, data))


def sample(name):
    if name in _TEXTS:
        return _TEXTS[name].encode()
    with tempfile.TemporaryDirectory() as folder:
        return ecscript.export(fountain.loads(PLAY), Path(folder, name)).read_bytes()
