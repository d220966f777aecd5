"""Retell a story: write alternatives, drop those that change the facts, and choose a telling."""

import operator
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import narrator
from ecscript.errors import ReplyError
from ecscript.graphs.building import Graph, announce, compiled
from ecscript.graphs.context import MAX_TAKES, Context, Node
from ecscript.graphs.fan_out import concurrently
from ecscript.story.script import Script, words
from ecscript.story.telling import Style, Told
from ecscript.tools import fact_check, narration, styles
from ecscript.tools.script_check import ArcCheck

ROUNDS = 2
# A model that batches writes its versions side by side; any other, in one reply.
VERSIONS = 3
BATCHED_VERSIONS = 2
NEIGHBOURS = 2
ANNOUNCED_EVERY = 20


class NarratorInput(TypedDict):
    """`style` is a name, a blend or a `Style`. `scenes` limits it to those, counted from 1."""

    script: Script
    style: Style | str
    scenes: NotRequired[Sequence[int]]


class NarratorOutput(TypedDict):
    script: Script
    events: list[Told]


class _State(NarratorInput, NarratorOutput):
    versions: dict[int, dict[str, str | None]]  # by sentence, each with its fault
    rounds: int


def narrator_graph(
    chooser: styles.Narrator | None = None,
) -> Graph[NarratorInput, NarratorOutput]:
    """Only narration changes: never dialogue, or speech in quotation marks."""

    def choose(state: _State) -> NarratorOutput:
        lines, events = _lines(state), []
        versions = [state["versions"].get(index, {}) for index in range(len(lines))]
        clusters = [
            [line.text, *(text for text, fault in written.items() if not fault)]
            for line, written in zip(lines, versions, strict=True)
        ]
        chosen = (chooser or styles.shipped()).tell(clusters, Style.checked(state["style"]))
        for line, written, told in zip(lines, versions, chosen, strict=True):
            dropped = {text: fault for text, fault in written.items() if fault}
            events.append(told.model_copy(update={"original": line.text, "dropped": dropped}))
        script = narration.replaced(state["script"], lines, [event.text for event in events])
        return {"script": script, "events": events}

    graph = StateGraph(_State, Context, input_schema=NarratorInput, output_schema=NarratorOutput)
    graph.add_node(write).add_node(choose).add_edge(START, "write")
    graph.add_conditional_edges("write", _after_writing, ["write", "choose"])
    return compiled(graph, "narrator", checkpointer=False)


def restyled(script: Script, style: Style, numbers: Sequence[int], check: ArcCheck) -> Script:
    """With those scenes' action retold, unless the script would then miss part of its brief."""

    def met(candidate: Script) -> tuple[bool, bool, int]:
        verdict = check.verdict(candidate.scenes)
        objections = sum(
            miss.fault in ("fails a check", "breaks a limit") for miss in verdict.misses
        )
        return verdict.matched, verdict.length_met, -objections

    try:
        retold = narrator_graph().invoke({"script": script, "style": style, "scenes": numbers})
    except ReplyError:  # a finished script is not failed for want of a style
        announce("No usable alternatives: the action lines stay as they are")
        return script
    before = met(script)
    for number in numbers:
        trial = script.with_scene(number, retold["script"].scenes[number - 1])
        if all(map(operator.ge, met(trial), before, strict=True)):
            script = trial
        else:
            announce(f"Scene {number} keeps its action lines, for the arc, the length or a check")
    return script


def write(state: _State, runtime: Node) -> dict[str, object]:
    context, lines, style = runtime.context, _lines(state), Style.checked(state["style"])
    rounds, levels = state.get("rounds", 0), styles.tone_levels(style, len(lines))
    batches = context.client.channel("narrator").batches
    count = context.given_takes or (BATCHED_VERSIONS if batches else VERSIONS)
    announce("More alternatives" if rounds else "Alternatives")

    def ask(index: int, take: int) -> list[str]:
        if index and not (index % ANNOUNCED_EVERY or take):
            announce(f"Sentence {index + 1:,} of {len(lines):,}")
        level = levels[index]
        tone = ["positive" if level > 0 else "negative"] if level else []
        manners = [name for name in style.names if name not in tone] + tone
        near = " ".join(
            line.text for line in lines[max(0, index - NEIGHBOURS) :][: 2 * NEIGHBOURS + 1]
        )
        return narrator.alternatives(
            context.client, lines[index].text, near, manners, 1 if batches else count,
            rounds * MAX_TAKES + take,
        )  # fmt: skip

    jobs = [(index, take) for index in _wanting(state) for take in range(count if batches else 1)]
    written, failures = concurrently(ask, jobs, context.concurrency)
    if failures and not written and not rounds:
        raise next(iter(failures.values()))
    versions = {index: dict(found) for index, found in state.get("versions", {}).items()}
    for index, texts in written:
        original = lines[index].text
        fresh = {t: fact_check.fault(original, t) for t in texts if words(t) != words(original)}
        versions[index] = versions.get(index, {}) | fresh
    return {"versions": versions, "rounds": rounds + 1}


def _after_writing(state: _State) -> str:
    return "write" if state["rounds"] < ROUNDS and _wanting(state) else "choose"


def _lines(state: _State) -> list[narration.Line]:
    return narration.lines(state["script"], state.get("scenes"))


def _wanting(state: _State) -> list[int]:
    """The sentences that may change and have no sound alternative yet."""
    lines, style, versions = _lines(state), Style.checked(state["style"]), state.get("versions", {})
    levels = styles.tone_levels(style, len(lines))
    return [
        index
        for index, line in enumerate(lines)
        if not line.quotes
        and (style.names or levels[index])
        and all(versions.get(index, {}).values())
    ]
