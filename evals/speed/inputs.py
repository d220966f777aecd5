"""The benchmark's inputs, cut from any English book. No two sizes share a sentence."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from ecscript.drafts.sources import opened
from ecscript.formats import fountain, table
from ecscript.story.backstory import EMOTIONS
from ecscript.story.script import Action, Dialogue, Scene, Script
from ecscript.tools import sentences

SCENES, SCENE_WORDS = 8, 150
# A first, untimed call loads whatever the feature needs.
SIZES = {"warm-up": 1, "small": 1, "large": 10}


def write(book: Path, folder: Path) -> None:
    lines = iter(sentences.split(opened(book).script().text))
    for name, size in SIZES.items():
        own = folder / name
        (own / "fiction").mkdir(parents=True)
        scenes = [_scene(number, lines) for number in range(SCENES * size)]
        script = Script(title="Benchmark", scenes=scenes)
        (own / "play.fountain").write_text(fountain.dumps(script), "utf-8")
        (own / "fiction/prose.txt").write_text(script.text, "utf-8")
        told = [element.text for scene in scenes for element in scene.elements]
        (own / "story.txt").write_text(" ".join(told[: 10 * size]), "utf-8")
        briefs = [[text, "icarus", 3, 300] for text in told[: 2 * size]]
        rated = [[text, n % 5 + 1, n // 5 % 5 + 1] for n, text in enumerate(told)]
        votes = [
            [text, "", e]
            for text in told
            for e in islice(cycle(EMOTIONS), len(text), len(text) + 3)
        ]
        for file, rows in {
            "briefs.csv": [["premise", "arc", "scenes", "words"], *briefs],
            "premises.csv": [["premise", "arc"], *(brief[:2] for brief in briefs[:size])],
            "rated.csv": [["text", "valence", "arousal"], *rated],
            "votes.csv": [["event", "emotion", "rating"], *votes],
        }.items():
            (own / file).write_bytes(table.dumps(rows))


def _scene(number: int, lines: Iterator[str]) -> Scene:
    scene = Scene(heading=f"INT. ROOM {number + 1}", elements=[Action(text=next(lines))])
    for speaker in cycle(["ADA", "BRAM", "CLEO"]):
        if scene.length >= SCENE_WORDS:
            break
        line = Dialogue(speaker=speaker, text=next(lines))
        scene = scene.model_copy(update={"elements": (*scene.elements, line)})
    return scene
