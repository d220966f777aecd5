"""Read a whole text: its curve and shape, its scenes, its characters and its fit to a target."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ecscript.story.arc import Arc
from ecscript.story.manuscript import Manuscript
from ecscript.story.reading import (
    DIMENSIONS,
    ArcReading,
    CharacterArc,
    Line,
    Nearest,
    SceneReading,
    TargetFit,
)
from ecscript.story.script import Script
from ecscript.tools import cast, curves, landmarks, sentences, shape
from ecscript.tools.arc_match import ArcMatch
from ecscript.tools.curves import Curve
from ecscript.tools.reading import Advance, Ratings, Reader, lengths_of

# Prose with no headings is shown in parts of at least this many sentences.
PART_SENTENCES = 12
MOST_PARTS = 10
MAIN_CHARACTERS = 10
MAIN_LINES = 5
MAIN_SHARE = 0.03


class Text:
    """A script as sentences. `readable` is what a reader is given."""

    def __init__(self, script: Script, names: Sequence[str] = ()) -> None:
        self.script = script
        presplit = isinstance(script, Manuscript) and script.presplit
        self.speakers = cast.speakers(script)
        self.names = names or self.speakers or cast.named_in(script.text)
        elements = [element for scene in script.scenes for element in scene.elements]
        split = [[e.text] if presplit else sentences.split(e.text) for e in elements]
        self.sentences = [sentence for element in split for sentence in element]
        self.elements = [index for index, element in enumerate(split) for _ in element]
        self.said_by = [getattr(elements[index], "speaker", None) for index in self.elements]
        self.readable = sentences.for_reading(self.sentences, self.names)
        self.lengths = lengths_of(self.readable)
        sizes = [len(scene.elements) for scene in script.scenes]
        self.scene_cuts: list[int] = np.searchsorted(self.elements, np.cumsum([0, *sizes])).tolist()

    def sections(self) -> tuple[list[str], list[int]]:
        """The scenes' headings, and the sentences at which they start and the last one ends."""
        parts = min(MOST_PARTS, len(self.sentences) // PART_SENTENCES)
        if len(self.script.scenes) > 1 or self.speakers or parts < 2:
            return [scene.heading for scene in self.script.scenes], self.scene_cuts
        cuts = np.linspace(0, len(self.sentences), parts + 1).round().astype(int).tolist()
        return [f"Part {number} of {parts}" for number in range(1, parts + 1)], cuts


def rated(
    texts: Sequence[Text], reader: Reader, advance: Advance = lambda _count: None
) -> list[Ratings]:
    """Each text's sentences alone. They go to the reader together, since it batches."""
    ratings = reader.rate([sentence for text in texts for sentence in text.readable], advance)
    return np.split(ratings, np.cumsum([len(text.readable) for text in texts])[:-1])


def analyse(
    text: Text, alone: Ratings, reader: Reader, target: Arc | None = None, window: int | None = None
) -> ArcReading:
    """`alone` is the reader's rating of `text.readable`. `window` is in words."""
    total = int(text.lengths.sum())
    share = window / total if window else curves.WINDOW
    ratings = np.concatenate(
        [reader.in_context(alone[a:b], text.lengths[a:b]) for a, b in pairwise(text.scene_cuts)]
    )
    in_context = _Spans(text, ratings, reader)
    # Context makes neighbours alike even in a shuffled text, and would pass for a shape.
    contextless = np.array_equal(ratings, alone, equal_nan=True)
    apart = in_context if contextless else _Spans(text, alone, reader)
    unscaled = curves.smooth_curve(in_context.by_word, window)
    curve = curves.scaled(unscaled)
    nearest = apart.nearest(curve, slice(None), window)
    headings, cuts = text.sections()
    numbers = np.repeat(np.arange(1, len(cuts)), np.diff(cuts)).tolist()
    places = np.append(0, np.cumsum(text.lengths))[cuts].tolist()
    scenes = [
        SceneReading(
            number=number,
            heading=heading,
            words=places[number] - places[number - 1],
            start=places[number - 1] / max(total, 1),
            end=places[number] / max(total, 1),
            planned=None,
            **in_context.feeling(slice(cuts[number - 1], cuts[number])),
        )
        for number, heading in enumerate(headings, 1)
    ]
    return ArcReading(
        title=text.script.title,
        reader=reader.name,
        words=total,
        shape=nearest.clear_shape if nearest else None,
        nearest=nearest,
        curve=_rounded(curve),
        low=round(unscaled.min(), 3),
        high=round(unscaled.max(), 3),
        window=share,
        target=_fit(unscaled, scenes, target, share) if target and nearest else None,
        landmarks=tuple(
            landmarks.find(curve, share, alone[:, 0], text.lengths, text.sentences)
            if nearest
            else ()
        ),
        scenes=tuple(scenes),
        characters=_characters(text, apart, numbers),
        lines=tuple(
            Line(text=sentence, scene=number, speaker=speaker, element=element, **_named(row))
            for sentence, number, speaker, element, row in zip(
                text.sentences, numbers, text.said_by, text.elements, ratings.tolist(), strict=True
            )
        ),
        script=text.script,
    )


class _Spans:
    """Each sentence's part in a curve: its length, its words' total score, and how many scored."""

    def __init__(self, text: Text, ratings: Ratings, reader: Reader) -> None:
        self.by_word = reader.word_scores(text.readable, ratings[:, 0], text.lengths)
        totals, counts = curves.span_totals(self.by_word, text.lengths)
        self._spans = np.array([text.lengths, totals, counts], dtype=np.float64)
        self._ratings = ratings

    def feeling(self, lines: slice | list[int]) -> dict[str, float | None]:
        lengths, totals, counts = self._spans[:, lines]
        if not lengths.any():
            return {}
        _, *others = np.average(self._ratings[lines], axis=0, weights=lengths)
        return _named([totals.sum() / max(counts.sum(), 1), *others])

    def curve(self, lines: list[int]) -> Curve:
        return curves.smooth_spans(*self._spans[:, lines])

    def nearest(
        self, curve: Curve, lines: slice | list[int], window: int | None = None
    ) -> Nearest | None:
        lengths, totals, counts = self._spans[:, lines]
        return shape.nearest(curve, lengths, totals, counts, window)


def _characters(text: Text, apart: _Spans, scenes: list[int]) -> dict[str, CharacterArc]:
    """From what each says, or in prose from the sentences that name them. Largest part first."""
    parts = defaultdict(list)
    for index, speaker in enumerate(text.said_by):
        if speaker:
            parts[speaker].append(index)
    for name in [] if text.speakers else text.names[: 2 * MAIN_CHARACTERS]:
        named = cast.mentions(name).search
        parts[name] = [i for i, line in enumerate(text.sentences) if name in line and named(line)]
    sizes = {name: int(text.lengths[lines].sum()) for name, lines in parts.items() if lines}
    least = MAIN_SHARE * sum(sizes.values())
    characters = {}
    for rank, name in enumerate(sorted(sizes, key=sizes.__getitem__, reverse=True)):
        lines, curve, nearest = parts[name], None, None
        if rank < MAIN_CHARACTERS and len(lines) >= MAIN_LINES and sizes[name] >= least:
            curve = apart.curve(lines)
            nearest = apart.nearest(curves.scaled(curve), lines)
        characters[name] = CharacterArc(
            words=sizes[name],
            scenes=tuple(sorted({scenes[line] for line in lines})),
            shape=nearest.clear_shape if nearest else None,
            curve=None if curve is None else _rounded(curve),
            **apart.feeling(lines),
        )
    return characters


def _fit(unscaled: Curve, scenes: list[SceneReading], arc: Arc, window: float) -> TargetFit:
    match = ArcMatch(unscaled, arc)
    read = [scene for scene in scenes if scene.valence is not None]
    levels = [arc.at(curves.position((scene.start + scene.end) / 2, window)) for scene in read]
    matched, strays = match.judge([scene.valence or 0 for scene in read], levels)
    return TargetFit(
        arc=arc.name,
        matched=matched,
        dtw=match.fit.dtw,
        r=match.fit.r,
        # A lone scene cannot be brighter or darker than the rest.
        strays=tuple(
            miss.model_copy(update={"scene": read[miss.scene - 1].number})
            for miss in (strays if len(read) > 1 else ())
        ),
        curve=_rounded(match.target),
    )


def _named(vad: Sequence[float]) -> dict[str, float | None]:
    return {k: round(v, 3) for k, v in zip(DIMENSIONS, vad, strict=True) if not math.isnan(v)}


def _rounded(curve: Curve) -> tuple[float, ...]:
    return tuple(curve.clip(-1, 1).round(4).tolist())
