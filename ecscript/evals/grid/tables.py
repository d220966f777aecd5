"""The paper's Tables III, VI and VII, and ours beside them, from an experiment's rows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from ecscript.evals import intervals
from ecscript.evals.grid.judge import DIMENSIONS
from ecscript.evals.grid.rows import Row
from ecscript.evals.grid.trials import METHODS
from ecscript.story.arc import SHAPES
from ecscript.story.usage import Usage

# A script's figures by name. One that is missing, as a failed script's are, has no entry.
Figures = Mapping[str, float]

COMPARED = ("plan-and-write", "dramatron", "agents-room", "paper", "control", "ecscript")
ABLATED = tuple(name for name in METHODS if name not in (*COMPARED[:3], "control"))
_MODULES = {"planner": "S1", "designer": "S2"}
_DIGITS = {"r": 2, "DistinctL-4": 2, "shuffle test": 2, "length": 0, "s per 1,000 words": 0}
_ADHERENCE = ("DTW", "r")
_OTHERS = ("emotion words", "repetition", "shuffle test")
_COSTS = ("tokens per word", "s per 1,000 words")


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    note: str
    cells: list[list[str]]


@dataclass(frozen=True)
class Entry:
    row: Row
    figures: Figures


def figures_of(row: Row, judged: Figures) -> Figures:
    if not (measures := row.measures):
        return {}
    found = {
        "DTW": measures.dtw,
        "r": measures.r,
        "DistinctL-4": measures.distinct_l4,
        "length": measures.words,
        "emotion words": measures.emotion_words,
        "repetition": measures.repetition,
        "shuffle test": measures.shuffle,
        "calls": row.usage.calls,
        "tokens per word": row.usage.tokens / measures.words,
    }
    # Scripts that share the embedded model slow each other down.
    if row.seconds is not None and (row.alone or not row.model.startswith("local:")):
        found["s per 1,000 words"] = 1000 * row.seconds / measures.words
    return {**found, **judged}


def _grouped(entries: Sequence[Entry]) -> dict[tuple[str, str], list[Entry]]:
    groups = defaultdict(list)
    for entry in sorted(entries, key=lambda e: (e.row.model, list(METHODS).index(e.row.method))):
        groups[entry.row.key[:2]].append(entry)
    return groups


def rated(entries: Sequence[Entry], dimensions: Sequence[str]) -> Iterator[list[str]]:
    """Each entry's figures are its raters' means."""
    yield ["model", "method", "scripts", *dimensions]
    for key, group in _grouped([entry for entry in entries if entry.figures]).items():
        yield [*key, str(len(group)), *(_interval(group, name) for name in dimensions)]


def tables(entries: Sequence[Entry]) -> Iterator[Table]:
    groups = _grouped(entries)
    judged = [d for d in DIMENSIONS if any(d in entry.figures for entry in entries)]

    def table(
        name: str,
        title: str,
        note: str,
        columns: Sequence[str],
        cells: Callable[[list[Entry]], list[str]],
        methods: Sequence[str] = tuple(METHODS),
    ) -> Table:
        body = [[*key, *cells(group)] for key, group in groups.items() if key[1] in methods]
        return Table(name, title, note, [["model", "method", *columns], *body])

    def overall(group: list[Entry]) -> list[str]:
        right = sum(
            bool(e.row.measures and e.row.measures.nearest_shape == e.row.brief.arc.name)
            for e in group
        )
        return [
            str(len(group)),
            str(sum(not entry.figures for entry in group)),
            *(_spread(_values(group, name), len(group)) for name in judged),
            *(_interval(group, name) for name in _ADHERENCE),
            f"{right} of {sum(entry.row.brief.arc.name in SHAPES for entry in group)}",
            *(_interval(group, name) for name in ("DistinctL-4", "length")),
        ]

    def against(group: list[Entry]) -> list[str]:
        ours = {e.row.premise: e.figures for e in groups.get((group[0].row.model, "ecscript"), [])}
        pairs = [(ours.get(entry.row.premise, {}), entry.figures) for entry in group]
        count = sum(bool(first and second) for first, second in pairs)
        return [str(count), *(_paired(pairs, name) for name in paired)]

    main = ["scripts", "failed", *judged, *_ADHERENCE, "right shape", "DistinctL-4", "length"]
    counted = "A failed script counts as a wrong shape, and has no other figure."
    yield table("table-3", "Table III: methods", counted, main, overall, COMPARED)
    if any(method not in COMPARED for _, method in groups):
        yield table("table-6", "Table VI: ablations", counted, main, overall, ABLATED)
    yield table(
        "table-7",
        "Table VII: cost of a script",
        "S1 is the planner, S2 the character designer, and S3 every later role. "
        "Failed scripts and borrowed calls count.",
        [f"{part} {unit}" for part in ("S1", "S2", "S3", "total") for unit in ("calls", "tokens")],
        _costs,
    )
    others = [*_OTHERS, "calls", *_COSTS]
    yield table(
        "measures",
        "Other measures",
        "Emotion words are per 1,000. Repetition is the percentage of four-word phrases that an "
        "earlier scene has. The shuffle test is 0.9 at best and 0.45 by chance.",
        others,
        lambda group: [_interval(group, name) for name in others],
    )
    paired = [*judged, *_ADHERENCE, *_OTHERS, *_COSTS]
    yield table(
        "paired",
        "ecscript against each method, on the premises that both finished",
        "A ratio is ecscript's mean over the method's. A difference is ecscript's less its.",
        ["pairs", *(f"{n} {'ratio' if _is_ratio(n) else 'difference'}" for n in paired)],
        against,
        [name for name in METHODS if name != "ecscript"],
    )
    arcs = [arc for arc in (*SHAPES, "custom") if any(e.row.brief.arc.name == arc for e in entries)]
    yield table(
        "arcs",
        "Mean r for each arc",
        "In brackets, the number of scripts.",
        arcs,
        lambda group: [_mean([e for e in group if e.row.brief.arc.name == arc]) for arc in arcs],
    )


def _values(group: Sequence[Entry], name: str) -> list[float]:
    return [entry.figures[name] for entry in group if name in entry.figures]


def _mean(group: Sequence[Entry]) -> str:
    return f"{fmean(values):z.2f} ({len(values)})" if (values := _values(group, "r")) else ""


def _spread(values: Sequence[float], expected: int) -> str:
    spread = f" ± {stdev(values):.1f}" if len(values) > 1 else ""
    return f"{fmean(values):.1f}{spread}{_of(len(values), expected)}" if values else ""


def _interval(group: Sequence[Entry], name: str) -> str:
    values, finished = _values(group, name), sum(bool(entry.figures) for entry in group)
    if not values:
        return ""
    return _shown(intervals.mean(values), len(values), finished, _DIGITS.get(name, 1))


def _is_ratio(name: str) -> bool:
    return name in ("DTW", *_COSTS)


def _paired(pairs: Sequence[tuple[Figures, Figures]], name: str) -> str:
    both = [(ours[name], theirs[name]) for ours, theirs in pairs if name in ours and name in theirs]
    if not both:
        return ""
    if _is_ratio(name):
        estimate = intervals.ratio(*zip(*both, strict=True))
    else:
        estimate = intervals.mean([ours - theirs for ours, theirs in both])
    return _shown(estimate, len(both), sum(bool(ours and theirs) for ours, theirs in pairs), 2)


def _shown(estimate: intervals.Estimate, count: int, expected: int, digits: int) -> str:
    return f"{estimate if count > 1 else estimate.value:z.{digits}f}{_of(count, expected)}"


def _of(count: int, expected: int) -> str:
    return f", n={count}" if count < expected else ""


def _costs(group: Sequence[Entry]) -> list[str]:
    modules = dict.fromkeys(("S1", "S2", "S3"), Usage())
    for role, usage in (item for entry in group for item in entry.row.roles.items()):
        modules[_MODULES.get(role, "S3")] += usage
    return [
        cell
        for usage in (*modules.values(), sum(modules.values(), Usage()))
        for cell in (f"{usage.calls / len(group):.1f}", f"{usage.tokens / len(group):.0f}")
    ]
