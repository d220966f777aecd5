"""Charts as PNG or SVG: a reading's arc, and the trajectories of backstories."""

import io
import math
import textwrap
import warnings

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ecscript.errors import InputError
from ecscript.formats import chart
from ecscript.story.backstory import Backstories
from ecscript.story.reading import ArcReading

MOST_NUMBERED_SCENES = 45
PANELS_ACROSS = 5


def dumps(result: ArcReading | Backstories, kind: str) -> bytes:
    figure = _trajectories(result) if isinstance(result, Backstories) else _arc(result)
    return rendered(figure, kind)


def rendered(figure: Figure, kind: str) -> bytes:
    picture = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # a title's letters may be missing from the font
        figure.savefig(picture, format=kind, metadata={"Date": None} if kind == "svg" else None)
    return picture.getvalue()


def for_print(reading: ArcReading, inches: tuple[float, float]) -> bytes:
    """A PNG in greys, labelled for someone who has not met valence."""
    figure = Figure(figsize=inches, dpi=220, layout="constrained")
    axes = _plot(figure, reading, bright="darkgrey", dark="dimgrey")
    bottom, top = axes.get_ylim()
    inset = (top - bottom) / 12
    axes.set_yticks([bottom + inset, top - inset], ["darker", "brighter"])
    numbers = _scene_numbers(reading)
    axes.set_xticks(list(numbers), list(numbers.values()))
    axes.tick_params(left=False, bottom=False)
    axes.set(xlabel="", ylabel="")
    return rendered(figure, "png")


def _arc(reading: ArcReading) -> Figure:
    figure = Figure(figsize=(9, 4.6), dpi=160, layout="constrained")
    axes = _plot(figure, reading, chart.BRIGHT, chart.DARK)
    for across, number in _scene_numbers(reading).items():
        place = (across, axes.get_ylim()[0])
        axes.annotate(number, place, (0, 3), textcoords="offset points", ha="center", size=8)
    figure.suptitle(textwrap.shorten(reading.title, 80), weight="bold", parse_math=False)
    axes.set_title("\n".join(reading.summary[:2]), size=9.5)
    return figure


def _plot(figure: Figure, reading: ArcReading, bright: str, dark: str) -> Axes:
    placed = chart.layout(reading)
    axes = figure.subplots()
    scenes = [scene for scene in reading.scenes if scene.valence is not None]
    axes.bar(
        [scene.start for scene in scenes],
        [scene.valence or 0 for scene in scenes],
        [scene.end - scene.start for scene in scenes],
        align="edge",
        color=[bright if (scene.valence or 0) > 0 else dark for scene in scenes],
        alpha=0.35,
        edgecolor="white",
    )
    axes.axhline(0, color="grey", linewidth=0.6)
    if placed.target:
        axes.plot(placed.across, placed.target, "--", color="grey", label="target")
    if reading.nearest:
        axes.plot(placed.across, placed.measured, color=chart.INK, linewidth=2, label="measured")
        figure.legend(loc="outside lower right", ncols=2, frameon=False)
    axes.set(xlim=(0, 1), ylim=(placed.bottom, placed.top), ylabel=f"valence ({reading.reader})")
    axes.set_xlabel("share of the text; a bar is a scene")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _scene_numbers(reading: ArcReading) -> dict[float, str]:
    """By their place across, for the scenes that are wide enough."""
    wide = (s for s in reading.scenes if s.end - s.start > 1 / MOST_NUMBERED_SCENES)
    return {(scene.start + scene.end) / 2: str(scene.number) for scene in wide}


def _trajectories(result: Backstories) -> Figure:
    if not result.alone:
        raise InputError("A chart shows measured trajectories. Measure the backstories first.")
    columns = min(len(result.stories), PANELS_ACROSS)
    rows = math.ceil(len(result.stories) / columns)
    figure = Figure(figsize=(max(6, 2 * columns), 1 + 1.7 * rows), dpi=160, layout="constrained")
    for place, story in enumerate(result.stories, 1):
        axes = figure.add_subplot(rows, columns, place)
        after = [reading[story.emotion] for reading in story.trajectory or ()]
        steps = range(1, len(after) + 1)
        axes.axhline(result.alone[story.emotion], color="grey", ls="--", label="the event alone")
        axes.plot(steps, after, "o-", color=chart.DARK, label="after each sentence; 5 is the event")
        axes.set(ylim=(-0.04, 1.04), xticks=steps, yticks=(0, 0.5, 1))
        axes.set_title(story.emotion + ("" if story.carried else " (not carried)"), size=9.5)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(handles=axes.lines, loc="outside lower right", ncols=2, frameon=False)
    figure.supylabel("likelihood of the intended emotion", size=9)
    figure.suptitle(
        textwrap.shorten(result.event, 30 + 12 * columns), weight="bold", parse_math=False
    )
    return figure
