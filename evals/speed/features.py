"""Each feature as Python, the command line and the studio call it, in its input's folder."""

import shlex
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

import ecscript
from evals.speed.inputs import SCENE_WORDS, SCENES

PREMISE = "A lighthouse keeper finds a second lighthouse."
PLAY = "play.fountain"
Model = dict[str, Any]


@dataclass(frozen=True)
class Feature:
    """`command` is filled with `size`, and with `model` as the options that name the stand-in."""

    python: Callable[[int, Model], object]
    command: str
    studio: Callable[[int, httpx.Client], object] | None = None

    def arguments(self, size: int, url: str) -> list[str]:
        sizes = {"scenes": SCENES * size, "words": SCENES * SCENE_WORDS * size, "events": 10 * size}
        emotions = " ".join(f"--emotion {emotion}" for emotion in _emotions(size))
        model = f"--model openai:stand-in --base-url {url} --seed 1"
        return shlex.split(self.command.format(**sizes, emotions=emotions, model=model))


def _brief(size: int) -> dict[str, Any]:
    scenes = SCENES * size
    # Each input's folder gets a premise of its own, or lines already read would be remembered.
    premise = f"{PREMISE} It is {Path.cwd().name}."
    return {"premise": premise, "arc": "icarus", "scenes": scenes, "words": scenes * SCENE_WORDS}


def _emotions(size: int) -> list[str]:
    return "joy fear anger pride guilt shame trust relief disgust sadness".split()[:size]


def _finished(page: httpx.Client, job: str) -> None:
    while page.get(job).json():
        time.sleep(0.1)


def _write_in_studio(size: int, page: httpx.Client) -> None:
    job = f"runs/{page.post('runs', json=_brief(size)).json()['name']}/job"
    _finished(page, job)
    page.post(job, json={})
    _finished(page, job)
    page.get(job.replace("job", "download/fountain"))


def _pack_in_studio(size: int, page: httpx.Client) -> None:
    """Of the run that `write` last made at this size."""
    runs = [run["name"] for run in page.get("runs").json()]
    fitting = (
        n for n in runs if len(page.get(f"runs/{n}").json()["plan"]["beats"]) == SCENES * size
    )
    page.get(f"runs/{next(fitting)}/download/zip")


def _backstory_in_studio(size: int, page: httpx.Client) -> None:
    page.post("backstories/job", json={"event": PREMISE, "emotions": _emotions(size)})
    _finished(page, "backstories/job")


def _experiment(_size: int, model: Model) -> object:
    return ecscript.Experiment(
        "out", methods=["ecscript"], models=[model["model"]], base_url=model["base_url"],
        premises="premises.csv", words=300, scenes=3, timed=0,
    ).run()  # fmt: skip


FEATURES = {
    "write": Feature(
        lambda size, model: ecscript.write(ecscript.Brief(**_brief(size)), out="out", **model),
        f"write '{PREMISE}' --arc icarus --scenes {{scenes}} --words {{words}} --out out {{model}}",
        _write_in_studio,
    ),
    "arc": Feature(lambda *_: ecscript.read_arc(PLAY), f"arc {PLAY}"),
    "arc, vader": Feature(
        lambda *_: ecscript.read_arc(PLAY, reader="vader"), f"arc {PLAY} --reader vader"
    ),
    "check": Feature(
        lambda *_: ecscript.check(PLAY),
        f"check {PLAY}",
        lambda _, page: page.post(f"draft?name={PLAY}", content=Path(PLAY).read_bytes()),
    ),
    "revise": Feature(
        lambda _, model: ecscript.revise(PLAY, "icarus", out="out/new.fountain", **model),
        f"revise {PLAY} --arc icarus --out out/new.fountain {{model}}",
    ),
    "export": Feature(
        lambda *_: ecscript.export(PLAY, "out/play.pdf"), f"export {PLAY} --out out/play.pdf"
    ),
    "reading pack": Feature(
        lambda *_: ecscript.reading_pack(PLAY, "out"),
        f"export {PLAY} --pack --out out",
        _pack_in_studio,
    ),
    "backstory": Feature(
        lambda size, model: ecscript.backstory(PREMISE, _emotions(size), **model),
        f"backstory '{PREMISE}' {{emotions}} {{model}}",
        _backstory_in_studio,
    ),
    "events": Feature(
        lambda size, model: ecscript.write_events(10 * size, **model), "events {events} {model}"
    ),
    "coherence": Feature(lambda *_: ecscript.coherence("story.txt"), "coherence story.txt"),
    "agreement": Feature(lambda *_: ecscript.agreement("votes.csv"), "agreement votes.csv"),
    "retell": Feature(
        lambda _, model: ecscript.retell("story.txt", "vivid", **model),
        "retell story.txt --style vivid {model}",
    ),
    "style-tables": Feature(
        lambda *_: ecscript.build_style_tables("fiction", "out/tables.tsv"),
        "style-tables fiction --out out/tables.tsv",
    ),
    "structure": Feature(lambda *_: ecscript.read_structure(PLAY), f"structure {PLAY}"),
    "predictor": Feature(
        lambda *_: ecscript.compare_predictors("rated.csv"), "predictor rated.csv"
    ),
    "batch": Feature(
        lambda _, model: ecscript.batch("briefs.csv", "out", **model),
        "batch briefs.csv --out out {model}",
    ),
    "eval": Feature(
        _experiment,
        "eval --out out --method ecscript --premises premises.csv --words 300 --scenes 3 "
        "--timed 0 {model}",
    ),
}
