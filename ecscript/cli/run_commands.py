"""The commands that write a script. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ecscript
from ecscript.cli.options import (
    BaseUrl,
    Budget,
    Concurrency,
    Json,
    Logic,
    Model,
    Seed,
    Takes,
    Trace,
)


def write(
    premise: Annotated[
        str | None, Argument(help="What the story is about, in a sentence or two.")
    ] = None,
    arc: Annotated[
        str | None,
        Option(
            help="rags-to-riches, tragedy, icarus, man-in-a-hole, cinderella, oedipus, "
            "or points from -1 to 1 such as 0,0.8,-1,0.5."
        ),
    ] = None,
    brief: Annotated[
        Path | None, Option(help="A YAML brief. Options given beside it take its place.")
    ] = None,
    out: Annotated[
        Path | None, Option(help="The run's folder. Default: a new one in runs/.")
    ] = None,
    scenes: Annotated[int | None, Option(help="Exactly this many scenes. Default: 8.")] = None,
    words: Annotated[
        int | None, Option(help="Words of dialogue and action. Default: 1200.")
    ] = None,
    minutes: Annotated[float | None, Option(help="Length at 120 words a minute.")] = None,
    cast: Annotated[int | None, Option(help="Exactly this many speaking parts.")] = None,
    character: Annotated[
        list[str] | None, Option(help='"Name: description", the protagonist first. Repeat it.')
    ] = None,
    equal_parts: Annotated[
        bool | None, Option("--equal-parts", help="Give everyone about as much to say.")
    ] = None,
    age: Annotated[int | None, Option(help="The youngest age in the audience.")] = None,
    avoid: Annotated[list[str] | None, Option(help="A topic to avoid. Can be repeated.")] = None,
    avoid_name: Annotated[
        list[str] | None, Option(help="A name to avoid. Can be repeated.")
    ] = None,
    distance: Annotated[str | None, Option(help="realistic, displaced or fable.")] = None,
    darkness: Annotated[str | None, Option(help="No darker than gentle, or moderate.")] = None,
    fact: Annotated[list[str] | None, Option(help="A fixed fact. Can be repeated.")] = None,
    part: Annotated[
        list[str] | None,
        Option(
            help="Six times: a group's character, task, obstacle, help, turning point, aftermath."
        ),
    ] = None,
    seed: Seed = None,
    model: Model = None,
    base_url: BaseUrl = None,
    method: Annotated[
        str,
        Option(
            help="ecscript; paper for EC-Script as published; or, to compare with, s1, s1-s2, "
            "plan-and-write, dramatron or agents-room."
        ),
    ] = "ecscript",
    plan_only: Annotated[bool, Option("--plan-only", help="Stop at plan.yaml.")] = False,
    reader: Annotated[
        str | None, Option(help="vader or neural, to choose and judge the scenes. Default: vader.")
    ] = None,
    logic: Logic = True,
    backstory: Annotated[
        bool, Option("--backstory", help="Give the protagonist a past that earns the main turn.")
    ] = False,
    style: Annotated[
        str | None, Option(help="Retell the action lines: concise, vivid, positive or negative.")
    ] = None,
    takes: Takes = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Write a script from a premise or a brief."""
    from ecscript.cli.run_display import Progress, report

    fields = {
        "premise": premise, "arc": arc, "scenes": scenes, "words": words, "minutes": minutes,
        "cast": cast, "people": character, "equal_parts": equal_parts, "age": age,
        "avoid": avoid and ";".join(avoid), "avoid_names": avoid_name and ";".join(avoid_name),
        "distance": distance, "darkness": darkness, "facts": fact, "story": part,
    }  # fmt: skip
    asked = ecscript.load_brief(brief, **fields) if brief else ecscript.Brief.checked(**fields)
    with Progress() as progress:
        run = ecscript.write(
            asked,
            out=out,
            method=method,
            plan_only=plan_only,
            on_event=progress.show,
            model=model,
            base_url=base_url,
            reader=reader,
            logic=logic,
            backstory=backstory,
            style=style,
            takes=takes,
            seed=seed,
            concurrency=concurrency,
            budget=budget,
            trace=trace,
        )
    report(run, as_json)


def resume(
    folder: Annotated[Path, Argument(help="The run's folder.")],
    redo: Annotated[list[int] | None, Option(help="Rewrite this scene. Can be repeated.")] = None,
    note: Annotated[str | None, Option(help="What to change in it.")] = None,
    model: Annotated[str | None, Option(help="Go on with another model.")] = None,
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Finish a run, apply edits to its plan, or redo a scene."""
    from ecscript.cli.run_display import Progress, report

    with Progress() as progress:
        run = ecscript.resume(
            folder,
            redo=redo or (),
            note=note,
            on_event=progress.show,
            model=model,
            base_url=base_url,
            concurrency=concurrency,
            budget=budget,
            trace=trace,
        )
    report(run, as_json)
