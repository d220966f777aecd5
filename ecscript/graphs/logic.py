"""The logic checker's graph: rank the seams, read the chains, place each gap, and fill it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypedDict, TypeVar

from langgraph.graph import START, StateGraph

from ecscript.agents import continuity_checker, logic_checker
from ecscript.agents.logic_checker import Excerpt
from ecscript.errors import InputError
from ecscript.formats import corpus
from ecscript.graphs.building import Graph, announce, compiled, is_paper
from ecscript.graphs.context import Context, Node
from ecscript.graphs.fan_out import concurrently
from ecscript.story.logic import Gap, LogicReport
from ecscript.story.plan import Plan
from ecscript.story.script import Dialogue, Script
from ecscript.tools import cast, logic, steps

T = TypeVar("T")

MOST_EXPLAINED = 20
PAPER_WINDOW = 5
# How much of a scene the chat model is shown.
SCENE_WORDS = 300
EMBEDDED_SCENE_WORDS = 40


class LogicInput(TypedDict, total=False):
    """The first of `script`, `plan` and `sentences` that is given. `ranked` saves ranking it."""

    script: Script
    plan: Plan
    sentences: Sequence[str]
    ranked: LogicReport


class LogicOutput(TypedDict):
    logic: LogicReport


class _Look(NamedTuple):
    """An excerpt that starts after `offset` steps, and the detector's gap in it if it has one."""

    offset: int
    excerpt: Excerpt
    gap: Gap | None


class _State(LogicInput, LogicOutput):
    looks: list[_Look]


def logic_graph(method: str = "ecscript", *, facts: bool = True) -> Graph[LogicInput, LogicOutput]:
    """The chat model looks where the detector points, or by the paper's method everywhere.

    With `facts`, it also reads a whole script for contradictions.
    """
    paper = is_paper(method)

    def rank(state: _State, runtime: Node) -> dict[str, object]:
        story = _story(state)
        report = state.get("ranked") or (story.unscored() if paper else logic.examined([story])[0])
        embedded = runtime.context.client.channel("checker").embedded
        room = EMBEDDED_SCENE_WORDS if embedded else SCENE_WORDS
        told = story.gists(room) if story.by == "scene" else report.steps
        looks = [
            _Look(span.start, Excerpt(told[span.start : span.stop], _cast(story, span)), gap)
            for span, gap in (_everywhere(len(told)) if paper else _around(report))
        ]
        return {"logic": report, "looks": looks}

    graph = StateGraph(_State, Context, input_schema=LogicInput, output_schema=LogicOutput)
    graph.add_sequence([rank, read_chains, locate, fill]).add_edge(START, "rank")
    if facts:
        graph.add_node(read_facts).add_edge("fill", "read_facts")
    # The writer runs it many times inside one node.
    return compiled(graph, "logic", checkpointer=False)


def read_chains(state: _State, runtime: Node) -> dict[str, object]:
    client = runtime.context.client

    def read(look: _Look) -> _Look:
        people = look.excerpt.characters or logic_checker.find_characters(client, look.excerpt)
        excerpt = replace(look.excerpt, characters=people)
        chains = logic_checker.read_chains(client, excerpt)
        return look._replace(excerpt=replace(excerpt, chains=chains))

    looks = _each("Actions and emotions", read, state["looks"], runtime)
    chains = {
        look.offset + number: moves
        for look in looks
        for number, moves in enumerate(look.excerpt.chains, 1)
    }
    return {"looks": looks, "logic": state["logic"].model_copy(update={"chains": chains})}


def locate(state: _State, runtime: Node) -> dict[str, object]:
    def placed(look: _Look) -> _Look:
        within = logic_checker.locate(runtime.context.client, look.excerpt)
        before = within and look.offset + within
        if gap := look.gap or (before and state["logic"].gap_before(before)):
            return look._replace(gap=gap.model_copy(update={"confirmed": gap.before == before}))
        return look

    looks = _each("Placing gaps", placed, state["looks"], runtime)
    return {"looks": [look for look in looks if look.gap]}


def fill(state: _State, runtime: Node) -> LogicOutput:
    def filled(look: _Look) -> Gap:
        assert look.gap
        found = logic_checker.fill(
            runtime.context.client, look.excerpt, look.gap.before - look.offset
        )
        told = {"explanation": found.explanation, "moves": found.moves, "filling": found.sentence}
        return look.gap.model_copy(update=told)

    gaps = (*state["logic"].gaps, *_each("Filling gaps", filled, state["looks"], runtime))
    latest = sorted({gap.before: gap for gap in gaps}.values(), key=lambda gap: -(gap.score or 0))
    return {"logic": state["logic"].model_copy(update={"gaps": tuple(latest)})}


def read_facts(state: _State, runtime: Node) -> LogicOutput:
    report, client, script = state["logic"], runtime.context.client, state.get("script")
    if not (script and cast.speakers(script)) or client.channel("checker").embedded:
        return {"logic": report}
    announce("Contradictions")
    found = (*continuity_checker.contradictions(client, script), *report.contradictions)
    once = {(one.scene, one.character): one for one in found}
    in_order = tuple(once[key] for key in sorted(once))
    return {"logic": report.model_copy(update={"contradictions": in_order})}


def _each(step: str, work: Callable[[_Look], T], looks: list[_Look], runtime: Node) -> list[T]:
    """One look that the model fails at does not lose the others."""
    if looks:
        announce(step)
    jobs = [(index, 0) for index in range(len(looks))]
    done, failures = concurrently(lambda i, _: work(looks[i]), jobs, runtime.context.concurrency)
    if failures and not done:
        raise next(iter(failures.values()))
    return [result for _, result in done]


def _story(state: _State) -> logic.Story:
    if "script" in state:
        return logic.Story(state["script"], state["ranked"].by if "ranked" in state else None)
    if "plan" in state:
        return logic.Planned(state["plan"])
    if "sentences" not in state or isinstance(state["sentences"], str):
        raise InputError("The logic checker takes a script, a plan, or a list of sentences.")
    return logic.Story(corpus.given(state["sentences"]))


def _around(report: LogicReport) -> list[tuple[range, Gap | None]]:
    """The gap's place in its excerpt varies, or a model that favours the middle would agree."""
    count = len(report.steps)
    size = count if count <= PAPER_WINDOW else steps.WINDOW
    gaps = report.gaps[:MOST_EXPLAINED]
    starts = (min(max(gap.before - 2 - gap.before % 3, 0), count - size) for gap in gaps)
    return [(range(start, start + size), gap) for start, gap in zip(starts, gaps, strict=True)]


def _everywhere(count: int) -> list[tuple[range, Gap | None]]:
    starts = range(0, count - 1, PAPER_WINDOW - 1)
    return [(range(start, min(start + PAPER_WINDOW, count)), None) for start in starts]


def _cast(story: logic.Story, span: range) -> list[str]:
    """Those who speak most in these scenes. The model finds the characters of prose."""
    scenes = story.script.scenes[span.start : span.stop] if story.by == "scene" else ()
    said = (e.speaker for scene in scenes for e in scene.elements if isinstance(e, Dialogue))
    return [name for name, _ in Counter(said).most_common(logic_checker.MOST_CHARACTERS)]
