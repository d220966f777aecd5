"""The paper's judge. It sees a premise, an arc and a script, and never the method."""

import hashlib
import random
from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

from langchain_core.language_models import BaseChatModel
from pydantic import Field

from ecscript.agents.fields import Text, statement
from ecscript.errors import ReplyError
from ecscript.graphs.context import Context
from ecscript.llm.client import Client, Prompt
from ecscript.llm.ledger import CallStore
from ecscript.llm.schema import Reply, form, hinted
from ecscript.story.base import Frozen
from ecscript.story.brief import Brief
from ecscript.story.script import Script

DIMENSIONS = {
    "coherence": "whether the plot is consistent, and each scene follows from those before it",
    "relevance": "how closely the script keeps to the premise",
    "interestingness": "how much a reader would want to go on",
    "alignment": "how closely the fortunes in the plot follow the arc",
}
SCORES = 5
# A coin wins 7 of 8 once in 28 tries.
CHECKED, LEAST_WINS = 8, 7

SCRIPT = Prompt(
    "judge.script",
    "Premise: {premise}\nArc: {arc}.\nScript:\n{script}\n\nRate this script's {dimension}: "
    "{meaning}. Give five independent assessments, each with a short reason and a score from 0 "
    "(worst) to 100 (best).",
    system="You are a script reader.",
)


class _Assessment(Reply):
    model_config = form("Reason: {reason}\nScore: {score}/100\n")
    reason: Annotated[Text, statement(6)]
    score: Annotated[int, hinted(regex="(100|[1-9][0-9]|[0-9])"), Field(ge=0, le=100)]


class _Assessments(Reply):
    model_config = form("{assessments}")
    assessments: Annotated[
        list[_Assessment],
        hinted(size=(SCORES, SCORES), labels=[f"Assessment {n + 1}\n" for n in range(SCORES)]),
    ]


class Judgement(Frozen):
    """`scores` is by a script's code, and empty unless the judge is `fit`.

    Of the scripts `tried`, it gave no usable score for `unscored`. `patience` is the client's.
    """

    judge: str
    won: int
    tried: int
    unscored: int = 0
    patience: int = 1
    scores: dict[str, dict[str, float]] = Field(default_factory=dict)

    @property
    def fit(self) -> bool:
        return self.won >= LEAST_WINS

    def __str__(self) -> str:
        if not self.tried:
            return f"The judge, {self.judge}, was not asked: its check takes {CHECKED} scripts."
        outcome = "Its scores are used" if self.fit else "Its scores are withheld"
        unscored = f", and gave no usable score for {self.unscored}" * bool(self.unscored)
        return (
            f"The judge, {self.judge}, preferred {self.won} of {self.tried} scripts to the same "
            f"scenes shuffled{unscored}. {outcome}: it takes {LEAST_WINS} of {CHECKED}."
        )


def code_of(script: Script) -> str:
    """Names a script without giving away its method."""
    return "s" + hashlib.sha256(script.text.encode()).hexdigest()[:7]


def shown(script: Script) -> str:
    return "\n\n".join("\n".join([scene.heading, *scene.transcript]) for scene in script.scenes)


def client_for(model: BaseChatModel, log: CallStore, concurrency: int | None) -> Client:
    cold = model.model_copy(update={"temperature": 0})
    return Context(model=cold, call_log=log, concurrency=concurrency).client


def score(client: Client, brief: Brief, script: Script, dimension: str) -> float:
    values = {"premise": brief.premise, "arc": brief.arc.named, "script": shown(script)}
    values |= {"dimension": dimension, "meaning": DIMENSIONS[dimension]}
    return fmean(a.score for a in client.ask(SCRIPT, _Assessments, values).assessments)


def check(client: Client, name: str, scripts: Sequence[tuple[Brief, Script]]) -> Judgement:
    """A tie is a loss. It stops as soon as the judge cannot pass."""
    distinct = {code_of(script): (brief, script) for brief, script in scripts}
    won = tried = unscored = 0
    for _, (brief, script) in sorted(distinct.items())[:CHECKED]:
        if len(distinct) < CHECKED or tried - won > CHECKED - LEAST_WINS:
            break
        tried += 1
        try:
            own, mixed = (score(client, brief, s, "coherence") for s in (script, shuffled(script)))
        except ReplyError:
            unscored += 1
        else:
            won += own > mixed
    return Judgement(judge=name, won=won, tried=tried, unscored=unscored, patience=client.patience)


def shuffled(script: Script) -> Script:
    """No scene keeps its place."""
    chance, order = random.Random(code_of(script)), list(range(len(script.scenes)))
    while len(order) > 1 and any(place == index for place, index in enumerate(order)):
        chance.shuffle(order)
    return script.model_copy(update={"scenes": tuple(script.scenes[index] for index in order)})
