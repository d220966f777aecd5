"""The logic checker's graph: rank the seams, read the chains, place each gap, and fill it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import continuity_checker, gap_filler, logic_checker
from ecscript.agents.logic_checker import Excerpt
from ecscript.errors import InputError
from ecscript.formats import corpus
from ecscript.graphs.building import Graph, announce, compiled
from ecscript.graphs.context import Context, Node
from ecscript.graphs.excerpts import Excerpts
from ecscript.graphs.fan_out import concurrently
from ecscript.graphs.methods import is_paper
from ecscript.story.logic import Gap, LogicReport
from ecscript.story.plan import Plan
from ecscript.story.script import Script
from ecscript.tools import cast, logic, seams

MOST_EXPLAINED = 20
CONTINUATIONS = 4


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


def logic_graph(
    method: str = "ecscript", *, thorough: bool = True
) -> Graph[LogicInput, LogicOutput]:
    """The chat model looks where the detector points, or by the paper's method everywhere.

    If `thorough`, any but the embedded model also reads a whole script for gaps and contradictions.
    """
    paper = is_paper(method)

    def rank(state: _State, runtime: Node) -> dict[str, object]:
        story, context = _story(state), runtime.context
        report = state.get("ranked") or (story.unscored() if paper else logic.examined([story])[0])
        excerpts = Excerpts(story, is_small(context))
        if paper:
            report = report.model_copy(update={"gaps_judged": True})
            return {"logic": report, "looks": [_Look(*e, None) for e in excerpts.everywhere()]}
        gaps = {gap.before: gap for gap in report.gaps}
        if thorough and story.by == "scene" and not is_small(context):
            announce("Reading the scenes")
            gaps |= {n: report.gap_before(n) for n in scouted(context, excerpts, {})}
            report = report.model_copy(update={"gaps_judged": True})
        looks = [_Look(*excerpts.around(n), gaps[n]) for n in list(gaps)[:MOST_EXPLAINED]]
        return {"logic": report, "looks": looks}

    graph = StateGraph(_State, Context, input_schema=LogicInput, output_schema=LogicOutput)
    graph.add_sequence([rank, read_chains, locate, fill]).add_edge(START, "rank")
    if thorough:
        graph.add_node(read_facts).add_edge("fill", "read_facts")
    # The writer runs it many times inside one node.
    return compiled(graph, "logic", checkpointer=False)


def is_small(context: Context) -> bool:
    """The embedded model places gaps and contradictions no better than chance, so is not relied on.

    A recording of it also batches, and so is replayed through the same calls.
    """
    return context.client.channel("checker").batches


def scouted(context: Context, excerpts: Excerpts, seen: dict[Excerpt, int | None]) -> list[int]:
    """The scenes before which the chat model sees a gap. `seen` saves its answers."""
    windows = excerpts.everywhere()

    def read(index: int, _take: int) -> int | None:
        offset, excerpt = windows[index]
        if excerpt not in seen:
            seen[excerpt] = logic_checker.locate(context.client, excerpt, take=f"from {offset + 1}")
        return (within := seen[excerpt]) and offset + within

    found, _ = concurrently(read, [(i, 0) for i in range(len(windows))], context.concurrency)
    return [before for _, before in found if before]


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
    sure = {gap.before for gap in state["logic"].gaps}
    return {"looks": [k for k in looks if k.gap and (k.gap.confirmed or k.gap.before in sure)]}


def fill(state: _State, runtime: Node) -> LogicOutput:
    def filled(look: _Look) -> Gap:
        assert look.gap
        client, before = runtime.context.client, look.gap.before - look.offset
        question, moves = gap_filler.predict(client, look.excerpt, before)
        if client.channel("checker").embedded and look.gap.score is not None:
            sentence = best_continuation(runtime.context, look.excerpt, before)
        else:
            sentence = gap_filler.write_step(client, look.excerpt, before, moves)
        told = {"explanation": question, "moves": moves, "filling": sentence}
        return look.gap.model_copy(update=told)

    gaps = (*state["logic"].gaps, *_each("Filling gaps", filled, state["looks"], runtime))
    latest = sorted({gap.before: gap for gap in gaps}.values(), key=lambda gap: -(gap.score or 0))
    return {"logic": state["logic"].model_copy(update={"gaps": tuple(latest)})}


def best_continuation(context: Context, excerpt: Excerpt, before: int) -> str:
    """Of several, the one that leaves the detector least doubt on either side of it."""
    written, failures = concurrently(
        partial(gap_filler.continue_story, context.client, excerpt),
        [(before, take) for take in range(CONTINUATIONS)],
        context.concurrency,
    )
    if not written:
        raise failures[before]
    head, tail = excerpt.steps[: before - 1], excerpt.steps[before - 1 :]
    odds = seams.log_odds([[*head, sentence, *tail] for _, sentence in written])
    doubts = (seams.chances(own, "sentence")[before - 2 : before].sum() for own in odds)
    ranked = zip((text for _, text in written), doubts, strict=True)
    return min(ranked, key=lambda pair: (gap_filler.copies(pair[0], excerpt), pair[1]))[0]


def read_facts(state: _State, runtime: Node) -> LogicOutput:
    report, client, script = state["logic"], runtime.context.client, state.get("script")
    if not (script and cast.speakers(script)) or is_small(runtime.context):
        return {"logic": report}
    announce("Contradictions")
    found = (*continuity_checker.contradictions(client, script), *report.contradictions)
    once = {(one.scene, one.character): one for one in found}
    in_order = tuple(once[key] for key in sorted(once))
    return {"logic": report.model_copy(update={"contradictions": in_order})}


def _each[T](step: str, work: Callable[[_Look], T], looks: list[_Look], runtime: Node) -> list[T]:
    """One look that the model fails at does not lose the others."""
    if looks:
        announce(step)
    jobs = [(index, 0) for index in range(len(looks))]
    done, failures = concurrently(lambda i, _: work(looks[i]), jobs, runtime.context.concurrency)
    if failures and not done:
        raise next(iter(failures.values()))
    if failures:
        announce(f"The model gave no usable reply for {len(failures)} of {len(looks)} places")
    return [result for _, result in done]


def _story(state: _State) -> logic.Story:
    if "script" in state:
        return logic.Story(state["script"], state["ranked"].by if "ranked" in state else None)
    if "plan" in state:
        return logic.Planned(state["plan"])
    if "sentences" not in state or isinstance(state["sentences"], str):
        raise InputError("The logic checker takes a script, a plan, or a list of sentences.")
    return logic.Story(corpus.given(state["sentences"]))
