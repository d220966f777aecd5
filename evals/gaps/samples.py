"""Gapped and whole texts of each kind. `dev` gives those for calibration, and no others."""

import random
from pathlib import Path

from ecscript.drafts.sources import opened
from ecscript.formats import fountain
from ecscript.tools import logic
from evals.gaps import stories
from evals.gaps.stories import Case

NOVELS = ("this-world-is-taboo", "the-mystery-of-the-hasty-arrow", "the-magic-of-oz")
REPORTED_STORIES = 1000
EXCERPT_SENTENCES = 10


def everyday(data: Path, dev: bool) -> list[dict]:
    rows = stories.commonsense(data)
    return rows[REPORTED_STORIES:] if dev else rows[:REPORTED_STORIES]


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


def screenplays(dev: bool) -> list[dict]:
    """Model-written, each with six scenes that are all needed."""
    return stories.rows(
        Path(__file__).with_name(f"scripts_{'tuning' if dev else 'held_out'}.jsonl")
    )


def script_scenes(dev: bool) -> list[list[str]]:
    return [logic.Story(fountain.loads(row["text"])).runs[0] for row in screenplays(dev)]


def beats(dev: bool) -> list[list[str]]:
    return [row["beats"] for row in screenplays(dev)]


def each_dropped(texts: list[list[str]]) -> list[Case]:
    return [stories.without(text, index) for text in texts for index in range(1, len(text) - 1)]
