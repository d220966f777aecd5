"""The paper's measure of how well a script follows its arc. It reads labMT, which never steers."""

from dataclasses import dataclass

from ecscript.story.arc import Arc
from ecscript.tools import curves, labmt


@dataclass(frozen=True)
class Adherence:
    dtw: float
    r: float
    nearest_shape: str


def adherence(text: str, arc: Arc) -> Adherence:
    curve = curves.scaled(curves.smooth_curve(labmt.word_scores(text)))
    fit = curves.fit(curve, curves.target_curve(arc))
    return Adherence(fit.dtw, fit.r, curves.nearest_shape(curve))
