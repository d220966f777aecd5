"""Choose one take a scene, together, for the whole curve."""

from collections.abc import Sequence

from ecscript.story.script import Scene
from ecscript.tools import emotion_words
from ecscript.tools.repetition import overlap, repeats
from ecscript.tools.script_check import ScriptCheck

# Costs beside the arc's, for a script made wholly of named feelings or of repeated phrases.
NAMING_COST = 40.0
ECHO_COST = 4.0
REPEAT_COST = 1000.0


def choose(
    takes: Sequence[Sequence[Scene]], check: ScriptCheck, start: Sequence[int] = ()
) -> list[int]:
    """The index of each scene's take. The result is never worse than `start`, an earlier choice.

    Windows span scenes and the curve is scaled as a whole, so no scene can be chosen alone. This
    swaps one take at a time, from a few starting points, until no swap helps.
    """
    search = _Search(takes, check)
    starts = [search.nearest(swing) for swing in (0.25, 0.6)] + ([list(start)] if start else [])
    return min(map(search.improve, starts), key=search.cost)


def repeated(scenes: Sequence[Scene]) -> dict[int, int]:
    """The number of each scene that repeats an earlier one, and of that one."""
    return {
        number: earlier
        for number, scene in enumerate(scenes, 1)
        for earlier, other in enumerate(scenes[: number - 1], 1)
        if repeats(scene.text, other.text)
    }


class _Search:
    def __init__(self, takes: Sequence[Sequence[Scene]], check: ScriptCheck) -> None:
        self._check = check
        self._readings = [[check.read(take) for take in options] for options in takes]
        texts = {(s, t): take.text for s, options in enumerate(takes) for t, take in enumerate(options)}
        self._naming = {
            key: NAMING_COST * emotion_words.count(text) / check.brief.words
            for key, text in texts.items()
        }
        self._echoes: dict[tuple[int, int], list[tuple[int, int, float]]] = {k: [] for k in texts}
        for (scene, take), text in texts.items():
            for (earlier, its_take), other in texts.items():
                if earlier < scene and (shared := overlap(text, other)) > 0.05:
                    cost = REPEAT_COST if repeats(text, other) else ECHO_COST * shared / len(takes)
                    self._echoes[scene, take].append((earlier, its_take, cost))

    def nearest(self, swing: float) -> list[int]:
        return [
            min(range(len(options)), key=[abs(o.mean() - swing * level) for o in options].__getitem__)
            for options, level in zip(self._readings, self._check.levels, strict=True)
        ]

    def cost(self, choice: list[int]) -> float:
        chosen = list(enumerate(choice))
        return (
            self._check.cost([self._readings[scene][take] for scene, take in chosen])
            + sum(self._naming[key] for key in chosen)
            + sum(cost for key in chosen for s, take, cost in self._echoes[key] if choice[s] == take)
        )

    def improve(self, choice: list[int]) -> list[int]:
        best, improved = self.cost(choice), True
        while improved:
            improved = False
            for scene, options in enumerate(self._readings):
                for take in range(len(options)):
                    trial = [*choice[:scene], take, *choice[scene + 1 :]]
                    if take != choice[scene] and (cost := self.cost(trial)) < best - 1e-9:
                        choice, best, improved = trial, cost, True
        return choice
