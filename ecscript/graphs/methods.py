"""The ways of writing a script, and which steps each has."""

from dataclasses import dataclass

from ecscript.errors import InputError, require_known


@dataclass(frozen=True)
class Steps:
    """`paper` is planning and writing as published, with no check on beats or text."""

    paper: bool = False
    rates_vad: bool = False
    checks_beats: bool = False
    revises: bool = False


# Composed of the roles' graphs, with a plan between them.
STAGED = {
    "ecscript": Steps(checks_beats=True, revises=True),
    "paper": Steps(paper=True, rates_vad=True),
    "s1-s2": Steps(paper=True),
    "no-beat-check": Steps(revises=True),
    "no-revision": Steps(checks_beats=True),
}
# From a brief to a script in one go.
BASELINES = ("s1", "plan-and-write", "dramatron", "agents-room")


def staged(method: str) -> Steps:
    if method in BASELINES:
        raise InputError(f"The {method} method has no separate roles. Use script_graph.")
    if method not in STAGED:
        raise InputError(f"Unknown method {method!r}. Use {', '.join([*STAGED, *BASELINES])}.")
    return STAGED[method]


def is_paper(method: str) -> bool:
    """For the graphs that have only our way and their own paper's."""
    require_known("method", [method], ("ecscript", "paper"))
    return method == "paper"


def refuse_for_baseline(method: str, **options: object) -> None:
    for name, given in options.items():
        if given:
            raise InputError(
                f"The {method} method writes in one go, and takes no {name.replace('_', '-')}. "
                "Leave that out, or use the ecscript method."
            )
