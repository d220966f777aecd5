"""Backstories for one event: by the paper's three methods, or read and rewritten."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NotRequired, TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import backstory_paper, backstory_writer
from ecscript.errors import ReplyError, require_known
from ecscript.graphs.building import Graph, announce, compiled
from ecscript.graphs.context import MAX_TAKES, Context, Node
from ecscript.graphs.fan_out import concurrently
from ecscript.story.backstory import EMOTIONS, Backstory, checked_event, emotions_named
from ecscript.tools import backstory_check

METHODS = ("ecscript", "baseline", "plan-construct", "plan-construct-revise")
TAKES = 2
ROUNDS = 3
# A story that the classifier barely reads as its emotion is worth another try.
SURE = 0.5
# Under this, a story reads no better in its own order than in a random one.
IN_ORDER = 0.5


class BackstoryInput(TypedDict):
    event: str
    emotions: NotRequired[Sequence[str]]
    teller: NotRequired[str]


class BackstoryOutput(TypedDict):
    stories: list[Backstory]
    failures: dict[str, str]


class _State(BackstoryInput, BackstoryOutput):
    wanted: tuple[str, ...]
    plans: dict[str, str]
    drafts: list[tuple[str, list[str]]]
    rounds: int


def backstory_graph(method: str = "ecscript") -> Graph[BackstoryInput, BackstoryOutput]:
    require_known("method", [method], METHODS)
    writing: dict[str, list[Any]] = {
        "ecscript": [write],
        "baseline": [baseline],
        "plan-construct": [plan, construct],
        "plan-construct-revise": [plan, construct, revise],
    }
    graph = StateGraph(_State, Context, input_schema=BackstoryInput, output_schema=BackstoryOutput)
    graph.add_sequence([begin, *writing[method], read]).add_edge(START, "begin")
    if method == "ecscript":
        graph.add_node(check_order)
        graph.add_conditional_edges("read", _after_reading, ["write", "check_order"])
    return compiled(graph, "backstory", checkpointer=False)


def begin(state: _State) -> dict[str, object]:
    checked = {
        "event": checked_event(state["event"]),
        "wanted": emotions_named(state.get("emotions")),
    }
    backstory_check.load()  # before any call is paid for
    return checked | {"stories": [], "failures": {}, "rounds": 0}


def write(state: _State, runtime: Node) -> dict[str, object]:
    """After the first round, one take revises the best story so far and the others start afresh."""
    unsettled = _unsettled(state)
    announce(f"Again: {', '.join(unsettled)}" if state["stories"] else "Backstories")
    drafts, failures = _candidates(state, runtime, unsettled, state["stories"])
    return {"drafts": drafts, "failures": failures}


def read(state: _State) -> dict[str, object]:
    found = [*state["stories"], *backstory_check.judged(state["event"], state["drafts"])]
    best = {story.emotion: story for story in sorted(found, key=backstory_check.rank)}
    return {
        "stories": [best[emotion] for emotion in state["wanted"] if emotion in best],
        "failures": {name: why for name, why in state["failures"].items() if name not in best},
        "rounds": state["rounds"] + 1,
    }


def check_order(state: _State, runtime: Node) -> dict[str, object]:
    """The shuffle test is slow, so it reads only each emotion's best, and a poor one's rivals."""
    announce("The shuffle test")
    best = {story.emotion: backstory_check.shuffled(story) for story in state["stories"]}
    jumbled = [emotion for emotion, story in best.items() if (story.coherence or 0) < IN_ORDER]
    if jumbled:
        announce(f"Again, for coherence: {', '.join(jumbled)}")
    drafts, _ = _candidates(state | {"rounds": ROUNDS}, runtime, jumbled, [])
    for rival in backstory_check.judged(state["event"], drafts):
        held = best[rival.emotion]
        if rival.carried and rival.chance >= min(SURE, held.chance):
            both = (held, backstory_check.shuffled(rival))
            best[rival.emotion] = max(both, key=lambda story: (story.carried, story.coherence))
    return {"stories": list(best.values())}


def baseline(state: _State, runtime: Node) -> dict[str, object]:
    def ask(emotion: str, _take: int) -> list[str]:
        return backstory_paper.baseline(runtime.context.client, state["event"], emotion)

    announce("Backstories")
    drafts, failures = _each(state, runtime, state["wanted"], ask)
    return {"drafts": drafts, "failures": failures}


def plan(state: _State, runtime: Node) -> dict[str, object]:
    def ask(emotion: str, _take: int) -> str:
        return backstory_paper.plan(runtime.context.client, state["event"], emotion)

    announce("Plans")
    plans, failures = _each(state, runtime, state["wanted"], ask)
    return {"plans": dict(plans), "failures": failures}


def construct(state: _State, runtime: Node) -> dict[str, object]:
    def ask(emotion: str, _take: int) -> list[str]:
        client = runtime.context.client
        return backstory_paper.construct(client, state["event"], emotion, state["plans"][emotion])

    announce("Backstories")
    drafts, failures = _each(state, runtime, state["plans"], ask)
    return {"drafts": drafts, "failures": failures}


def revise(state: _State, runtime: Node) -> dict[str, object]:
    def ask(emotion: str, _take: int) -> list[str]:
        client, plan = runtime.context.client, state["plans"][emotion]
        return backstory_paper.revise(client, state["event"], emotion, plan, pasts[emotion])

    announce("Revisions")
    pasts = dict(state["drafts"])
    drafts, failures = _each(state, runtime, pasts, ask)
    return {"drafts": drafts, "failures": failures}


def _candidates(
    state: _State, runtime: Node, emotions: Sequence[str], to_revise: Sequence[Backstory]
) -> tuple[list[tuple[str, list[str]]], dict[str, str]]:
    earlier = {story.emotion: story for story in to_revise}

    def take(emotion: str, number: int) -> list[str]:
        return backstory_writer.write_past(
            runtime.context.client,
            state["event"],
            emotion,
            state["rounds"] * MAX_TAKES + number,
            None if number else earlier.get(emotion),
            state.get("teller", ""),
        )

    return _each(state, runtime, emotions, take, runtime.context.given_takes or TAKES)


def _after_reading(state: _State) -> str:
    return "write" if state["rounds"] < ROUNDS and _unsettled(state) else "check_order"


def _unsettled(state: _State) -> list[str]:
    done = {s.emotion for s in state["stories"] if s.carried and s.chance >= SURE}
    return [e for e in state["wanted"] if e not in done and e not in state["failures"]]


def _each[T](
    state: _State,
    runtime: Node,
    emotions: Iterable[str],
    ask: Callable[[str, int], T],
    takes: int = 1,
) -> tuple[list[tuple[str, T]], dict[str, str]]:
    """The replies by emotion, and the failures so far. One emotion's failure stops no other."""
    jobs = [(EMOTIONS.index(emotion), take) for emotion in emotions for take in range(takes)]
    replies, errors = concurrently(
        lambda index, take: ask(EMOTIONS[index], take), jobs, runtime.context.concurrency
    )
    if not replies and not state["stories"]:
        raise next(iter(errors.values()), ReplyError("The model wrote no backstory."))
    failures = {EMOTIONS[index]: str(error) for index, error in errors.items()}
    return [(EMOTIONS[index], reply) for index, reply in replies], state["failures"] | failures
