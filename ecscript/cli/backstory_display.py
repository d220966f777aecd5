"""What the terminal shows of backstories, and of their ratings."""

import json
from typing import TYPE_CHECKING

from rich.table import Table
from rich.text import Text

from ecscript.cli.terminal import console, plain
from ecscript.story.backstory import Backstories, Backstory

if TYPE_CHECKING:
    from ecscript.evals.ratings import Agreement

COLUMN_WIDTH = 38


def show_backstories(result: Backstories, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.as_json()))
        return
    screen = console()
    across = max(1, screen.width // COLUMN_WIDTH)
    grid = Table.grid(padding=(1, 3))
    for start in range(0, len(result.stories), across):
        grid.add_row(*map(_card, result.stories[start : start + across]))
    screen.print(grid, soft_wrap=False)
    screen.print("", *map(plain, result.summary), sep="\n")


def _card(story: Backstory) -> Text:
    card = Text.assemble(
        (story.emotion.upper(), "bold"),
        (f" ({story.outcome})\n", "dim" if story.carried else "yellow"),
        f"{plain(story.past)} ",
        (plain(story.sentences[-1]), "italic"),
    )
    if story.trajectory:
        path = " ".join(f"{reading[story.emotion]:.2f}" for reading in story.trajectory)
        card.append(f"\nlikelihood {path}\ncoherence {story.coherence:.2f}", "dim")
    return card


def show_agreement(found: dict[str, Agreement], as_json: bool) -> None:
    if as_json:
        print(json.dumps({name: group.model_dump() for name, group in found.items()}))
        return
    for name, group in found.items():
        kappa = "undefined" if group.kappa is None else f"{group.kappa:.2f}"
        rho = "" if group.spearman is None else f", Spearman {group.spearman:.2f} (p {group.p:.2g})"
        print(f"{group.items} {name}, {group.raters} ratings each: Fleiss' kappa {kappa}{rho}.")
