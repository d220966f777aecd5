"""Which of 13 emotions an account evoked. evals/backstories/ trains and measures it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scipy.special import softmax

from ecscript.story.backstory import Chances, as_chances
from ecscript.tools import sentences, trained

if TYPE_CHECKING:
    from ecscript.tools.encoder import Encoder

WEIGHTS = trained.FOLDER / "emotions.safetensors"


def load() -> Encoder:
    return trained.encoder(WEIGHTS)


def chances(texts: Sequence[str]) -> list[Chances]:
    return list(map(as_chances, softmax(load()(sentences.for_reading(texts)), axis=1)))
