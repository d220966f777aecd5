"""Read a backstory as someone who was not told its emotion would."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from ecscript.story.backstory import Backstory, Fault, likeliest
from ecscript.story.script import is_near_copy
from ecscript.tools import emotion_words, evoked, likelihood, seams, shuffle

# The chance of a missing step at which a story is taken not to hang together.
BROKEN_SEAM = 0.7
# Past this chance of the emotion, the story that runs more smoothly wins.
CLEAR = 0.8


def load() -> None:
    evoked.load()
    seams.load()
    likelihood.scorer(shuffle.SCORER)


def names_a_feeling(text: str, event: str, emotion: str) -> bool:
    """A story may use a word of its event, such as "alarm", unless that gives the emotion away."""
    allowed = set(emotion_words.found(event)) - emotion_words.of(emotion)
    return bool(set(emotion_words.found(text)) - allowed)


def judged(event: str, drafts: Sequence[tuple[str, Sequence[str]]]) -> list[Backstory]:
    """Each draft is an emotion, and the sentences that lead up to `event`."""
    chains = [(*past, event) for _, past in drafts]
    readings = evoked.chances([" ".join(chain) for chain in chains])
    stories = []
    for (emotion, past), chain, reading, odds in zip(
        drafts, chains, readings, seams.log_odds(chains), strict=True
    ):
        gap = float(seams.chances(odds, "sentence").max())
        found: dict[Fault, bool] = {
            "names a feeling": names_a_feeling(" ".join(past), event, emotion),
            "repeats itself": any(is_near_copy(*pair) for pair in combinations(chain, 2)),
            "does not hang together": gap >= BROKEN_SEAM,
        }
        faults = tuple(fault for fault, present in found.items() if present)
        stories.append(
            Backstory(
                emotion=emotion,
                sentences=chain,
                carried=likeliest(reading) == emotion and not faults,
                read_as=likeliest(reading),
                chance=reading[emotion],
                gap=round(gap, 3),
                faults=faults,
            )
        )
    return stories


def shuffled(story: Backstory, scorer: str = shuffle.SCORER) -> Backstory:
    """With its coherence."""
    return story.model_copy(update={"coherence": _coherence(story.sentences, scorer)})


@lru_cache(maxsize=256)  # measuring asks again for what choosing has just found, at seconds each
def _coherence(sentences: tuple[str, ...], scorer: str) -> float:
    return round(shuffle.coherence(sentences, scorer), 4)


def rank(story: Backstory) -> tuple[bool, bool, float]:
    """Higher is better. Naming the feeling is worse than missing it."""
    merit = min(story.chance, CLEAR) - story.gap / 2 - len(story.faults) / 4
    return "names a feeling" not in story.faults, story.carried, merit
