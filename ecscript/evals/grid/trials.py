"""One script of an experiment, written and measured."""

import hashlib
import time
from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count

from langchain_core.language_models import BaseChatModel

from ecscript.agents.prompts import PROMPTS
from ecscript.errors import ModelError, ReplyError
from ecscript.evals.grid.measures import measure
from ecscript.evals.grid.premises import Premise
from ecscript.evals.grid.rows import Conditions, Row, Versions
from ecscript.graphs.building import Checkpointer, run_to_end
from ecscript.graphs.call_log import CallLog
from ecscript.graphs.context import Context, Settings
from ecscript.graphs.drafting import Draft
from ecscript.graphs.script import script_graph
from ecscript.llm.backends import name_of
from ecscript.llm.ledger import Call
from ecscript.llm.pace import Pace
from ecscript.runs import pool
from ecscript.story.script import Script
from ecscript.story.usage import Usage
from ecscript.tools.script_check import ScriptCheck


@dataclass(frozen=True)
class Method:
    """An ablation `borrows` the calls that it has in common with the full method.

    That makes the two differ by the missing step alone, and saves paying twice.
    """

    graph: str
    borrows: str | None = None
    takes: int | None = None
    logic: bool = True


METHODS = {
    "plan-and-write": Method("plan-and-write"),
    "dramatron": Method("dramatron"),
    "agents-room": Method("agents-room"),
    "s1": Method("s1", "paper"),
    "s1-s2": Method("s1-s2", "paper"),
    "paper": Method("paper"),
    "control": Method("paper", "paper"),
    "no-beat-check": Method("no-beat-check", "ecscript"),
    "no-takes": Method("ecscript", "ecscript", takes=1),
    "no-revision": Method("no-revision", "ecscript"),
    "no-logic": Method("ecscript", "ecscript", logic=False),
    "ecscript": Method("ecscript"),
}
_WRITING_ROLES = ("planner", "designer", "vad", "writer", "reviser")


@dataclass(frozen=True)
class Trial:
    """The control goes on writing whole scripts until it has spent `allowance` tokens."""

    model: str | BaseChatModel
    method: str
    premise: Premise
    conditions: Conditions
    base_url: str | None = None
    concurrency: int | None = None
    alone: bool = False
    allowance: int = 0

    @property
    def key(self) -> tuple[str, str, str]:
        name = self.model if isinstance(self.model, str) else name_of(self.model)
        return name, self.method, self.premise.id

    @property
    def logs(self) -> list[str]:
        """The name that its calls are kept under, and then any that it borrows from."""
        methods = filter(None, [self.method, METHODS[self.method].borrows])
        return [f"{self.key[0]} {method} {self.premise.id}" for method in methods]


def run(
    trial: Trial, checkpointer: Checkpointer, pace: Pace | None = None, prefix: str = ""
) -> tuple[Row, Script | None]:
    """`prefix` keeps its calls apart from other experiments' in the same checkpointer."""
    contexts: list[Context] = []
    drafts: list[Draft] = []
    failure: ModelError | None = None
    seconds = 0.0
    for seed in count(trial.conditions.seed):
        contexts.append(context := _context(trial, seed, checkpointer, pace, prefix))
        context.client.load()
        graph, began = script_graph(METHODS[trial.method].graph), time.monotonic()
        try:
            with pool.stoppable(context.client.stopped):
                drafts.append(run_to_end(graph, {"brief": trial.premise.brief}, context, None))
        except ModelError as error:
            failure = error
        seconds += time.monotonic() - began
        calls = [call for used in contexts for call in used.client.ledger.answered.values()]
        unreached = bool(failure) and not isinstance(failure, ReplyError)
        if unreached or sum(call.usage.tokens for call in calls) >= trial.allowance:
            break
    script = None if unreached or not drafts else _best(trial, drafts)
    replayed = any(context.client.ledger.replayed for context in contexts)
    row = Row(
        model=trial.key[0],
        method=trial.method,
        premise=trial.premise.id,
        theme=trial.premise.theme,
        brief=trial.premise.brief,
        conditions=trial.conditions,
        versions=_versions(calls),
        error=None if script else str(failure),
        retry=unreached,
        measures=measure(script, trial.premise.brief.arc) if script else None,
        roles=_by_role(calls),
        seconds=None if replayed else round(seconds, 2),
        alone=trial.alone,
    )
    return row, script


@dataclass(frozen=True)
class _Borrowing:
    own: CallLog
    lender: CallLog | None = None

    def load(self) -> dict[str, Call]:
        return (self.lender.load() if self.lender else {}) | self.own.load()

    def save(self, key: str, call: Call) -> None:
        self.own.save(key, call)


def _context(
    trial: Trial, seed: int, checkpointer: Checkpointer, pace: Pace | None, prefix: str
) -> Context:
    method = METHODS[trial.method]
    settings = Settings(
        model=trial.model,
        base_url=trial.base_url if str(trial.model).startswith("openai:") else None,
        seed=seed,
        takes=method.takes or trial.conditions.takes,
        logic=method.logic,
        concurrency=trial.concurrency,
    )
    logs = (CallLog(checkpointer, prefix + name) for name in trial.logs)
    return Context(call_log=_Borrowing(*logs), pace=pace, **settings)


def _best(trial: Trial, drafts: list[Draft]) -> Script:
    """By the reader that ecscript's own loop uses."""

    def cost(draft: Draft) -> float:
        check = ScriptCheck(trial.premise.brief, draft["plan"])
        return check.cost([check.read(scene) for scene in draft["script"].scenes])

    return min(drafts, key=cost)["script"]


def _by_role(calls: list[Call]) -> dict[str, Usage]:
    roles: dict[str, Usage] = defaultdict(Usage)
    for call in calls:
        roles[call.role] += call.usage
    return dict(sorted(roles.items()))


def _versions(calls: list[Call]) -> Versions:
    templates = sorted(item for item in PROMPTS.items() if item[0].startswith(_WRITING_ROLES))
    return Versions(
        ecscript=version("ecscript"),
        prompts=hashlib.sha256(repr(templates).encode()).hexdigest()[:8],
        model=", ".join(sorted({call.model for call in calls} - {""})),
    )
