"""HTML pages from the templates, with no scripts and nothing to fetch."""

from collections.abc import Sequence
from functools import cache
from html import escape

import jinja2
import numpy as np

from ecscript.formats import chart
from ecscript.story.backstory import Backstories

# The valences, either way from neutral, at which a line's tint deepens.
TINTS = (0.1, 0.25, 0.45)


def render(name: str, **values: object) -> str:
    return _environment().get_template(name).render(colours=chart, **values)


def backstories(result: Backstories) -> str:
    return render("backstories.html", result=result)


def framed(page: str) -> str:
    """For a notebook, whose own styles and MathJax must not reach the page."""
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    return f'<iframe srcdoc="{escape(page)}" style="width:100%;height:46em;border:0"></iframe>'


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
