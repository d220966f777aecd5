"""The paper's Figures 5 and 6."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ecscript.evals.grid.tables import COMPARED, Entry
from ecscript.formats import chart
from ecscript.story.arc import SHAPES, Arc
from ecscript.story.script import Script
from ecscript.tools import curves, labmt

_COLOURS = dict(
    zip(
        COMPARED,
        ("#9a948a", "#56a68b", "#b07aa1", chart.BRIGHT, "#8c6d31", chart.DARK),
        strict=True,
    )
)


def arcs(scripts: Mapping[str, Sequence[Script]]) -> Figure:
    """Every script of each arc, as labMT reads it. The first also has its unsmoothed curve."""
    figure = Figure(figsize=(10, 5.4), dpi=130, layout="constrained")
    across, handles = np.linspace(0, 1, curves.POINTS), {}
    for axes, name in zip(
        figure.subplots(2, 3, sharex=True, sharey=True).flat, SHAPES, strict=True
    ):
        target, fits = curves.target_curve(Arc.parse(name)), []
        (handles["target"],) = axes.plot(across, target, "--", color=chart.BRIGHT, linewidth=2)
        for index, script in enumerate(scripts.get(name, ())):
            scores = labmt.word_scores(script.text)
            smooth = curves.smooth_curve(scores)
            if not index:
                raw = 2 * (curves.window_means(scores) - smooth.min()) / (np.ptp(smooth) or 1) - 1
                (handles["first script, unsmoothed"],) = axes.plot(across, raw, color="silver")
            (handles["measured, a line a script"],) = axes.plot(
                across, curves.scaled(smooth), color=chart.DARK, alpha=0.5 if index else 1
            )
            fits.append(curves.fit(curves.scaled(smooth), target).r)
        axes.set_title(f"{name} (mean r {np.mean(fits):.2f})" if fits else name, size=10.5)
        axes.set(ylim=(-1.35, 1.35), yticks=(-1, 0, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
    figure.supylabel("valence (labMT, scaled)", size=10)
    figure.legend(handles.values(), handles, loc="outside lower center", ncols=3, frameon=False)
    return figure


def by_arc(entries: Sequence[Entry]) -> Figure:
    """The judge's alignment where there is one, and otherwise DTW and r."""
    judged = any("alignment" in entry.figures for entry in entries)
    names = ["alignment"] if judged else ["DTW", "r"]
    methods = [name for name in COMPARED if any(e.row.method == name for e in entries)]
    figure = Figure(figsize=(10, 1 + 2.6 * len(names)), dpi=130, layout="constrained")
    handles = {}
    panels = figure.subplots(len(names), squeeze=False, sharex=True).flat
    for axes, name in zip(panels, names, strict=True):
        for place, arc in enumerate(SHAPES):
            axes.axvline(place - 0.5, color="gainsboro", linewidth=0.8)
            for index, method in enumerate(methods):
                alike = (
                    e for e in entries if (e.row.method, e.row.brief.arc.name) == (method, arc)
                )
                if values := [entry.figures[name] for entry in alike if name in entry.figures]:
                    x, colour = place + 0.8 * ((index + 0.5) / len(methods) - 0.5), _COLOURS[method]
                    axes.vlines(x, min(values), max(values), color=colour, alpha=0.5)
                    handles[method] = axes.scatter([x] * len(values), values, 26, color=colour)
        axes.set_xticks(range(len(SHAPES)), list(SHAPES))
        better = "lower" if name == "DTW" else "higher"
        axes.set(xlim=(-0.5, len(SHAPES) - 0.5), ylabel=f"{name} ({better} is better)")
        axes.spines[["top", "right"]].set_visible(False)
    shown = [method for method in methods if method in handles]
    if shown:
        figure.legend(
            [handles[m] for m in shown], shown, loc="outside lower center", ncols=6, frameon=False
        )
    return figure
