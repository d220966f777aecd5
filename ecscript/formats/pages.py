"""HTML pages from the templates, with no scripts and nothing to fetch."""

import io
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from html import escape

import jinja2
import numpy as np
from screenplain.export.html import convert_bare

from ecscript.formats import chart
from ecscript.formats.screenplay import Screenplay
from ecscript.story.backstory import Backstories
from ecscript.story.reading import DIMENSIONS, ArcReading
from ecscript.story.structure import EVALUATIONS, INNER_LIFE, Structure

# The valences, either way from neutral, at which a line's tint deepens.
TINTS = (0.1, 0.25, 0.45)

Paged = ArcReading | Backstories | Structure


def dumps(result: Paged) -> str:
    if isinstance(result, Backstories):
        return _render("backstories.html", result=result)
    return _structure(result) if isinstance(result, Structure) else _report(result)


def framed(result: Paged) -> str:
    """For a notebook, whose own styles and MathJax must not reach the page."""
    page = dumps(result).replace("<head>", '<head><base href="about:srcdoc">', 1)
    return f'<iframe srcdoc="{escape(page)}" style="width:100%;height:46em;border:0"></iframe>'


def of_screenplay(screenplay: Screenplay) -> str:
    body = io.StringIO()
    convert_bare(screenplay, body)
    return _render("screenplay.html", screenplay=screenplay, body=body.getvalue())


def _report(reading: ArcReading) -> str:
    placed = chart.layout(reading)
    by_scene = defaultdict(list)
    for index, line in enumerate(reading.lines):
        by_scene[line.scene].append({"index": index, "element": line.element, "line": line})
    arcs = {name: person for name, person in reading.characters.items() if person.curve}
    return _render(
        "report.html",
        reading=reading,
        chart=placed,
        by_scene=by_scene,
        elements=[element for scene in reading.script.scenes for element in scene.elements],
        dimensions=[
            d for d in DIMENSIONS if any(getattr(s, d) is not None for s in reading.scenes)
        ],
        strays={miss.scene: miss.fault for miss in reading.target.strays} if reading.target else {},
        arcs=arcs,
        arcs_reach=max(
            [chart.LEAST_REACH, *(abs(y) for a in arcs.values() for y in a.curve or ())]
        ),
        down=lambda valence: 100 * (placed.top - valence) / (placed.top - placed.bottom),
        measured_at=lambda share: float(np.interp(share, placed.across, placed.measured)),
    )


def _structure(found: Structure) -> str:
    def kind(features: Sequence[str]) -> str:
        outer = "evaluation" if set(features) <= set(EVALUATIONS) else "outer"
        return "inner" if set(features) & set(INNER_LIFE) else outer

    by_scene = defaultdict(list)
    for line in found.lines:
        by_scene[line.scene].append(line)
    return _render("structure.html", found=found, by_scene=by_scene, kind=kind, inner=INNER_LIFE)


def _render(name: str, **values: object) -> str:
    return _environment().get_template(name).render(colours=chart, **values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("ecscript.formats"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"tint": _tint, "signed": _signed, "points": _points}
    return environment


def _tint(valence: float) -> str:
    return f"{'bd'[valence < 0]}{sum(abs(valence) >= step for step in TINTS)}"


def _signed(value: float | None) -> str:
    return "" if value is None else f"{value:+z.2f}".replace("-", "\u2212")


def _points(curve: Sequence[float], left: float, right: float, bottom: float, top: float) -> str:
    """In a box of 100 by 100, with `left` and `right` as shares of its width."""
    across = np.linspace(100 * left, 100 * right, len(curve))
    return " ".join(
        f"{x:.2f},{100 * (top - y) / (top - bottom):.2f}"
        for x, y in zip(across, curve, strict=True)
    )
