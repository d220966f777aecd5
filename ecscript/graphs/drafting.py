"""From a plan to a script: in one pass as the paper does, or measured and mended."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from ecscript.agents import reviser, scene_planner
from ecscript.errors import ReplyError
from ecscript.graphs.context import Context, Run, announce
from ecscript.graphs.fan_out import concurrently
from ecscript.graphs.vad import PlanState
from ecscript.graphs.writer import reviser_graph, writer_graph
from ecscript.story.plan import Beat, Plan
from ecscript.story.script import Scene, Script
from ecscript.story.verdict import Fault, Verdict
from ecscript.tools import takes
from ecscript.tools.script_check import ScriptCheck

ROUNDS = 3
# A scene goes to the reviser this many times, and after that to the planner.
REVISIONS = 1
# Mending every scene at once would waste calls: each fix moves the scale the others are read on.
SHARE_MENDED = 0.375


class Draft(TypedDict):
    plan: Plan
    script: Script
    verdict: Verdict


@dataclass(frozen=True)
class Take:
    number: int
    beat: Beat
    scene: Scene


class _State(PlanState, Draft):
    takes: list[Take]
    choice: list[int]
    faults: dict[int, Fault]
    mended: list[int]
    rounds: int


DraftingGraph = CompiledStateGraph[Any, Context, PlanState, Draft]


def paper_drafting_graph() -> DraftingGraph:
    writer = writer_graph(paper=True)

    def write_in_order(state: _State) -> Draft:
        brief, plan, scenes = state["brief"], state["plan"], []
        for number in range(1, brief.scenes + 1):
            announce(f"Scene {number}")
            scenes.append(writer.invoke({"brief": brief, "plan": plan, "number": number})["scene"])
        return _draft(ScriptCheck(brief, plan.names), plan, scenes)

    graph = StateGraph(_State, Context, input_schema=PlanState, output_schema=Draft)
    return graph.add_node(write_in_order).add_edge(START, "write_in_order").compile(name="drafting")


def drafting_graph() -> DraftingGraph:
    writer, rewriter = writer_graph(), reviser_graph()

    def write(state: PlanState, plan: Plan, number: int, take: int) -> Take:
        done = writer.invoke({"brief": state["brief"], "plan": plan, "number": number, "take": take})
        return Take(number, plan.beats[number - 1], done["scene"])

    def write_takes(state: _State, runtime: Run) -> dict[str, object]:
        announce("Scenes")
        numbers = range(1, state["brief"].scenes + 1)
        failures: dict[int, ReplyError] = {}
        written = concurrently(
            lambda number, take: write(state, state["plan"], number, take),
            product(numbers, range(runtime.context.takes)),
            failures,
        )
        if lost := sorted(set(numbers) - {number for number, _ in written}):
            raise type(failures[lost[0]])(f"Scene {lost[0]}: {failures[lost[0]]}")
        return {"takes": list(written.values()), "choice": [], "mended": [], "rounds": 0}

    def mend(state: _State, runtime: Run) -> dict[str, object]:
        brief, plan, context = state["brief"], state["plan"], runtime.context
        announce(f"Mending scenes {', '.join(map(str, sorted(state['faults'])))}")
        times_mended = Counter(state["mended"])

        def retake(number: int, take: int) -> Take:
            take += (state["rounds"] + 1) * context.takes
            fault, draft = state["faults"][number], state["script"].scenes[number - 1]
            feedback = reviser.feedback_on(fault, draft, brief)
            if times_mended[number] >= REVISIONS and fault not in ("too long", "too short"):
                reason = f"The scene written from it was {fault}."
                beat = scene_planner.replan_beat(context.client, brief, plan, number, reason, take)
                return write(state, plan.with_beat(number, beat), number, take)
            revised = rewriter.invoke(
                {"brief": brief, "plan": plan, "number": number, "take": take}
                | {"draft": draft, "feedback": feedback, "fault": fault}
            )
            return Take(number, plan.beats[number - 1], revised["scene"])

        written = concurrently(retake, product(state["faults"], range(context.takes)))
        return {
            "takes": [*state["takes"], *written.values()],
            "mended": [*state["mended"], *state["faults"]],
            "rounds": state["rounds"] + 1,
        }

    graph = StateGraph(_State, Context, input_schema=PlanState, output_schema=Draft)
    graph.add_sequence([write_takes, ("choose_takes", _choose_takes)]).add_node(mend)
    graph.add_edge(START, "write_takes").add_edge("mend", "choose_takes")
    graph.add_conditional_edges("choose_takes", _after_choosing, ["mend", "__end__"])
    return graph.compile(name="drafting")


def _choose_takes(state: _State) -> dict[str, object]:
    brief, plan = state["brief"], state["plan"]
    check = ScriptCheck(brief, plan.names)
    by_scene: list[list[Take]] = [[] for _ in plan.beats]
    for take in state["takes"]:
        by_scene[take.number - 1].append(take)
    choice = takes.choose([[t.scene for t in options] for options in by_scene], check, state["choice"])
    chosen = [options[index] for options, index in zip(by_scene, choice, strict=True)]
    plan = plan.model_copy(update={"beats": tuple(take.beat for take in chosen)})
    draft = _draft(check, plan, [take.scene for take in chosen])

    repeats = takes.repeated(draft["script"].scenes)
    if repeats and state["rounds"] >= ROUNDS:
        number, earlier = next(iter(repeats.items()))
        raise ReplyError(
            f"Scene {number} still repeats scene {earlier} after {ROUNDS} rewrites.\n"
            "Run again, ask for fewer scenes, or try a stronger model."
        )
    misses = draft["verdict"].misses
    if draft["verdict"].length_met:
        misses = misses[: max(1, round(SHARE_MENDED * brief.scenes))]
    faults = {miss.scene: miss.fault for miss in misses} | dict.fromkeys(repeats, "a repeat")
    return {**draft, "choice": choice, "faults": faults}


def _after_choosing(state: _State) -> str:
    return "mend" if state["faults"] and state["rounds"] < ROUNDS else "__end__"


def _draft(check: ScriptCheck, plan: Plan, scenes: list[Scene]) -> Draft:
    script = Script(title=plan.story.title, scenes=tuple(scenes))
    return {"plan": plan, "script": script, "verdict": check.verdict(scenes)}
