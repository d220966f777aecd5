"""The public stories behind the seam detector, and gaps made in them."""

import csv
import json
import random
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ecscript.tools import steps

# The last stories of ROCStories are for choosing settings.
DEV_STORIES = 400


class Case(NamedTuple):
    """A step is missing before `steps[gap]`, or none is if `gap` is 0."""

    steps: list[str]
    gap: int


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def rocstories(data: Path, dev: bool) -> list[list[str]]:
    stories = [row["sentences"] for row in rows(data / "rocstories" / "stories.jsonl")]
    return stories[-DEV_STORIES:] if dev else stories[:-DEV_STORIES]


def commonsense(data: Path) -> list[dict]:
    """Story Commonsense, which is never trained on. It shares no story with our ROCStories."""
    return [row for row in rows(data / "story_commonsense" / "stories.jsonl") if row["complete"]]


def tales(data: Path, partition: str) -> list[list[str]]:
    with (data / "tales" / "tales.csv").open(encoding="utf-8", newline="") as file:
        lines = [row for row in csv.DictReader(file) if row["partition"] == partition]
    by_tale = groupby(lines, lambda row: row["story"])
    return [[row["text"] for row in tale] for _, tale in by_tale]


def without(story: list[str], index: int, count: int = 1) -> Case:
    return Case(story[:index] + story[index + count :], index)


def excerpt(story: list[str], size: int, missing: int, chance: random.Random) -> Case:
    """`size` steps from anywhere in `story`, with `missing` more taken out between two of them."""
    start = chance.randrange(len(story) - size - missing + 1)
    run = story[start : start + size + missing]
    return without(run, chance.randrange(1, size), missing) if missing else Case(run, 0)


def as_scenes(tale: list[str], chance: random.Random) -> list[str]:
    """The gists of passages of two to seven sentences, as a script's scenes would be read."""
    size = chance.randint(2, 7)
    told = [(None, sentence) for sentence in tale]
    return steps.gists([told[at : at + size] for at in range(0, len(tale), size)])
