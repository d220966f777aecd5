"""What every command's display shares."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def plain(text: str) -> str:
    """Without the control characters that a terminal would act on."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def print_table(screen: Console, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column names the row, and the rest are figures."""
    table = Table(columns[0], box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in columns[1:]:
        table.add_column(name, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*map(plain, row))
    screen.print()
    screen.print(table, soft_wrap=False)


def chart(curves: Mapping[str, Sequence[float]], screen: Console) -> Text:
    """The measured curve comes last."""
    from uniplot import plot_to_string

    coloured = screen.is_terminal and not screen.no_color and not screen.options.ascii_only
    drawn: str = plot_to_string(
        [list(curve) for curve in curves.values()],
        legend_labels=list(curves) if len(curves) > 1 else None,
        lines=True,
        color=["blue", "yellow"][-len(curves) :] if coloured else False,
        character_set="braille" if coloured else "ascii",
        force_ascii_characters=[".", "#"][-len(curves) :],
        height=11,
        width=max(20, min(screen.width - 8, 70)),
        x_unit="%",
        y_gridlines=[],
        x_gridlines=[],
    )
    if screen.options.ascii_only:
        drawn = drawn.translate(str.maketrans("┌┐└┘─│", "++++-|"))
    return Text.from_ansi(drawn)
