"""The backstory paper's emotion reading: how likely a language model is to answer each label."""

from collections.abc import Sequence

from scipy.special import softmax

from ecscript.story.backstory import EMOTIONS, Chances, as_chances
from ecscript.story.script import defused
from ecscript.tools import likelihood

SCORER = "HuggingFaceTB/SmolLM2-360M-Instruct"
SYSTEM = "You judge which emotion an experience evoked."
# The account comes last, so that all accounts, and all prefixes of one, share what precedes it.
QUESTION = f"The emotions: {', '.join(EMOTIONS)}.\nWhich one did the teller feel at the end?\n"
LEAD = "Emotion:"


def chances(texts: Sequence[str], source: str = SCORER) -> list[Chances]:
    scorer = likelihood.scorer(source)
    prompts = (scorer.chat_prompt(SYSTEM, QUESTION + defused(t)) + LEAD for t in texts)
    scores = scorer([(prompt, f" {label}") for prompt in prompts for label in EMOTIONS])
    return list(map(as_chances, softmax(scores.reshape(-1, len(EMOTIONS)), axis=1)))
