"""Gapped and whole texts of each kind. `dev` gives those for calibration, and no others."""

import random
from pathlib import Path

from ecscript.drafts.sources import opened
from ecscript.tools import logic
from evals.gaps import scripts, stories
from evals.gaps.stories import Case

NOVELS = ("this-world-is-taboo", "the-mystery-of-the-hasty-arrow", "the-magic-of-oz")
PLAYS = {True: "romeo-and-juliet", False: "the-winters-tale"}
EXCERPT_SENTENCES = 10


def everyday(data: Path, dev: bool) -> list[list[str]]:
    held_out = [row["sentences"] for row in stories.commonsense(data)]
    return stories.rocstories(data, dev=True) if dev else held_out


def tales(data: Path, dev: bool) -> list[list[str]]:
    return stories.tales(data, "val")[dev::2]


def novels(data: Path) -> list[list[str]]:
    books = (logic.Story(opened(data / "books" / f"{name}.txt").script()) for name in NOVELS)
    return [chapter for book in books for chapter in book.runs if len(chapter) > 50]


def excerpts(texts: list[list[str]], count: int, size: int, missing: int) -> list[Case]:
    chance = random.Random(missing)
    long = [text for text in texts if len(text) >= size + missing]
    drawn = chance.choices(long, list(map(len, long)), k=count)
    return [stories.excerpt(text, size, missing, chance) for text in drawn]


def tale_scenes(data: Path, dev: bool) -> list[list[str]]:
    chance = random.Random(0)
    return [stories.as_scenes(tale, chance) for tale in tales(data, dev) for _ in range(3)]


def script_scenes(data: Path, dev: bool) -> list[list[str]]:
    play = opened(data / "books" / f"{PLAYS[dev]}.txt").script()
    return [logic.Story(s).runs[0] for s in (play, *(w.script for w in scripts.written(dev)))]


def beats(dev: bool) -> list[list[str]]:
    return [logic.Planned(w.plan).runs[0] for w in scripts.written(dev)]


def each_dropped(texts: list[list[str]]) -> list[Case]:
    """Every inner step in turn, in the eight steps around it at most."""
    return [
        stories.without(text[(start := max(0, index - 4)) : index + 4], index - start)
        for text in texts
        for index in range(1, len(text) - 1)
    ]
