"""A reading as one HTML page."""

from collections import defaultdict

import numpy as np

from ecscript.formats import chart, pages
from ecscript.story.reading import DIMENSIONS, ArcReading


def dumps(reading: ArcReading) -> str:
    placed = chart.layout(reading)
    by_scene = defaultdict(list)
    for index, line in enumerate(reading.lines):
        by_scene[line.scene].append({"index": index, "element": line.element, "line": line})
    arcs = {name: person for name, person in reading.characters.items() if person.curve}
    return pages.render(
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
