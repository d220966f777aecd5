"""HTML fragments for notebooks. Styles are inline, and follow the page's own colours."""

from collections.abc import Sequence
from html import escape

from ecscript.story.plan import Plan
from ecscript.story.script import Action, Dialogue, Script
from ecscript.story.verdict import Verdict

# MathJax would otherwise set the text between two dollar signs as a formula.
_TEXT = 'class="tex2jax_ignore mathjax_ignore"'
_MEASURED = "#d9632b"


def script(script: Script) -> str:
    scenes = "".join(
        f'<p style="margin:1.8em 0 .8em"><b>{number}. {escape(scene.heading)}</b></p>'
        + "".join(map(_element, scene.elements))
        for number, scene in enumerate(script.scenes, 1)
    )
    return (
        f'<div {_TEXT} style="font-family:Courier,monospace;max-width:62ch;line-height:1.3">'
        f'<h3 style="text-align:center">{escape(script.title)}</h3>{scenes}</div>'
    )


def _element(element: Action | Dialogue) -> str:
    if isinstance(element, Action):
        return f'<p style="margin:.8em 0">{escape(element.text)}</p>'
    aside = f" <i>({escape(element.parenthetical)})</i>" if element.parenthetical else ""
    return (
        f'<p style="margin:.8em 16%"><span style="margin-left:25%">'
        f"{escape(element.speaker.upper())}{aside}</span><br>{escape(element.text)}</p>"
    )


def plan(plan: Plan) -> str:
    rows = "".join(
        "<tr>"
        + "".join(
            f'<td style="text-align:left">{escape(str(cell))}</td>'
            for cell in (number, beat.setting, ", ".join(beat.characters), beat.event)
        )
        + "</tr>"
        for number, beat in enumerate(plan.beats, 1)
    )
    return (
        f"<div {_TEXT}><h3>{escape(plan.story.title)}</h3>"
        f"<p>{escape(plan.story.synopsis.text)}</p><table>{rows}</table></div>"
    )


def verdict(verdict: Verdict) -> str:
    return (
        '<svg viewBox="0 0 520 190" width="520" style="max-width:100%;font:13px sans-serif" '
        'role="img" aria-label="The target arc and the measured curve" fill="currentColor">'
        + _line(verdict.target, 'stroke="currentColor" stroke-dasharray="5 4" opacity=".6"')
        + _line(verdict.curve, f'stroke="{_MEASURED}"')
        + '<text x="10" y="184">- - target</text>'
        f'<text x="95" y="184" fill="{_MEASURED}">\u2014 measured</text></svg>'
        f"<p {_TEXT}>{'<br>'.join(map(escape, verdict.summary))}</p>"
    )


def _line(curve: Sequence[float], stroke: str) -> str:
    step = 500 / (len(curve) - 1)
    points = " ".join(f"{10 + i * step:.0f},{85 - 75 * y:.0f}" for i, y in enumerate(curve))
    return f'<polyline points="{points}" fill="none" stroke-width="2" {stroke}/>'
