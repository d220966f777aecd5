"""From a plan to a script: in one pass as the paper does, or measured and mended."""

from typing import Any, NotRequired, TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import reviser, scene_planner
from ecscript.errors import InputError, ReplyError
from ecscript.graphs.building import Graph, Role, announce, compiled, emit
from ecscript.graphs.context import MAX_TAKES, Context, Node
from ecscript.graphs.fan_out import concurrently
from ecscript.graphs.guarding import guarded
from ecscript.graphs.methods import staged
from ecscript.graphs.narrator import restyled
from ecscript.graphs.script_logic import ScriptLogic, Version
from ecscript.graphs.vad import PlanState
from ecscript.graphs.writer import (
    ReviserInput,
    WriterInput,
    reviser_graph,
    scene_graph,
    writer_graph,
)
from ecscript.story.base import Frozen
from ecscript.story.events import Measured, TakeWritten
from ecscript.story.plan import Beat, Plan
from ecscript.story.script import Scene, Script
from ecscript.story.verdict import ARC_FAULTS, Miss, Verdict, scenes_named
from ecscript.tools import line_limits, takes
from ecscript.tools.script_check import ScriptCheck

ROUNDS = 3
# Mending every scene off the arc would waste calls: each fix moves the scale for the others.
SHARE_MENDED = 0.375


class DraftingInput(PlanState):
    """`kept` scenes stay as they are, unless `notes` has one for them. Both are by number."""

    kept: NotRequired[dict[int, Scene]]
    notes: NotRequired[dict[int, str]]
    fixed_events: NotRequired[bool]


class Draft(TypedDict):
    plan: Plan
    script: Script
    verdict: Verdict


class Take(Frozen):
    beat: Beat
    scene: Scene


class _State(DraftingInput, Draft):
    takes: list[list[Take]]
    choice: list[int]
    to_mend: list[Miss]
    mended: list[int]
    rounds: int


def drafting_graph(
    method: str = "ecscript", *, writer: Role | None = None, reviser: Role | None = None
) -> Graph[DraftingInput, Draft]:
    steps = _Steps(method, writer, reviser)
    graph = StateGraph(_State, Context, input_schema=DraftingInput, output_schema=Draft)
    graph.add_sequence([steps.write_takes, steps.choose_takes]).add_edge(START, "write_takes")
    graph.add_node(restyle).add_edge("choose_takes" if steps.paper else "check_logic", "restyle")
    graph.add_node(guard).add_edge("restyle", "guard")
    if not steps.paper:
        graph.add_node(steps.mend).add_edge("mend", "choose_takes")
        graph.add_conditional_edges("choose_takes", _after_choosing, ["mend", "check_logic"])
        graph.add_node(steps.check_logic)
    return compiled(graph, "drafting")


def _after_choosing(state: _State) -> str:
    return "mend" if state["to_mend"] else "check_logic"


def restyle(state: _State, runtime: Node) -> dict[str, object]:
    if not runtime.context.style:
        return {}
    check = _check(state, runtime.context)
    script = restyled(state["script"], runtime.context.style, _free(state), check)
    return {"script": script, "verdict": _measured_again(state, script, runtime.context)}


def guard(state: _State, runtime: Node) -> dict[str, object]:
    script, cuts = guarded(state["brief"], state["plan"], state["script"], _free(state))
    if not cuts:
        return {}
    verdict = _measured_again(state, script, runtime.context)
    return {"script": script, "verdict": verdict.with_misses(cuts)}


def _check(state: _State, context: Context) -> ScriptCheck:
    return ScriptCheck(state["brief"], state["plan"], context.reader, context.checks)


def _measured_again(state: _State, script: Script, context: Context) -> Verdict:
    unmended = (miss for miss in state["verdict"].misses if miss.fault == "breaks the logic")
    return _check(state, context).verdict(script.scenes).with_misses(unmended)


class _Steps:
    def __init__(self, method: str, writer: Role | None, reviser: Role | None) -> None:
        self.paper, self._revises = staged(method).paper, staged(method).revises
        self._writer = (
            scene_graph("writer", WriterInput, writer) if writer else writer_graph(method)
        )
        self._reviser = (
            scene_graph("reviser", ReviserInput, reviser) if reviser else reviser_graph()
        )

    def write_takes(self, state: _State, runtime: Node) -> dict[str, object]:
        announce("Scenes")
        plan, kept, notes = state["plan"], state.get("kept", {}), state.get("notes", {})
        numbers = range(1, len(plan.beats) + 1)
        wanted = _free(state)

        def first_take(number: int, take: int) -> Take:
            if number in kept:
                return self._take(
                    state, plan, number, take, draft=kept[number], feedback=notes[number]
                )
            return self._take(state, plan, number, take)

        jobs, workers = (
            runtime.context.takes(wanted, state["brief"], "writer"),
            runtime.context.concurrency,
        )
        if self.paper:
            jobs, workers = [(number, 0) for number in wanted], 1
        written, failures = concurrently(first_take, jobs, workers)
        pool = [
            [] if n in wanted else [Take(beat=plan.beats[n - 1], scene=kept[n])] for n in numbers
        ]
        for number, take in written:
            pool[number - 1].append(take)
        for number, failure in failures.items():
            if not pool[number - 1]:
                raise type(failure)(f"Scene {number}: {failure}")
        return {"takes": pool, "choice": [], "mended": [], "rounds": 0}

    def choose_takes(self, state: _State, runtime: Node) -> dict[str, object]:
        context, pool = runtime.context, state["takes"]
        check = _check(state, context)
        check.read_ahead(take.scene for options in pool for take in options)
        choice = takes.choose(
            [[t.scene for t in options] for options in pool], check, state["choice"]
        )
        chosen = [options[index] for options, index in zip(pool, choice, strict=True)]
        plan = state["plan"].model_copy(update={"beats": tuple(take.beat for take in chosen)})
        script = Script(title=plan.story.title, scenes=tuple(take.scene for take in chosen))
        verdict = check.verdict(script.scenes)
        emit(Measured(verdict=verdict))
        to_mend = _to_mend(state, script, verdict, context.client.patience) if self._revises else []
        return {
            "plan": plan,
            "script": script,
            "verdict": verdict,
            "choice": choice,
            "to_mend": to_mend,
        }

    def mend(self, state: _State, runtime: Node) -> dict[str, object]:
        brief, plan, context = state["brief"], state["plan"], runtime.context
        misses = {miss.scene: miss for miss in state["to_mend"]}
        announce(f"Mending {scenes_named(misses)}")

        def retake(number: int, take: int) -> Take:
            take += (state["rounds"] + 1) * MAX_TAKES
            miss, draft = misses[number], state["script"].scenes[number - 1]
            beat = plan.beats[number - 1]
            breach = line_limits.faults(brief, f"{beat.event}\n{beat.outcome}\n{beat.setting}")
            wrong_event = number in state["mended"] and miss.fault in (*ARC_FAULTS, "a repeat")
            if (breach or wrong_event) and not state.get("fixed_events"):
                reason = " ".join(breach) or f"The scene written from it was {miss.fault}."
                beat = scene_planner.replan_beat(context.client, brief, plan, number, reason, take)
                return self._take(state, plan.with_beat(number, beat), number, take)
            feedback = " ".join(
                reviser.feedback_on(m, draft, brief) for m in state["to_mend"] if m.scene == number
            )
            return self._take(
                state, plan, number, take, draft=draft, feedback=feedback, fault=miss.fault
            )

        # A retake that fails is no loss: the scene keeps the take it has.
        written, _ = concurrently(
            retake, context.takes(misses, brief, "reviser"), context.concurrency
        )
        pool = [list(options) for options in state["takes"]]
        for number, take in written:
            pool[number - 1].append(take)
        return {"takes": pool, "mended": [*state["mended"], *misses], "rounds": state["rounds"] + 1}

    def check_logic(self, state: _State, runtime: Node) -> dict[str, object]:
        def write(plan: Plan, number: int, take: int, **revision: object) -> Scene:
            return self._take(state, plan, number, take, **revision).scene

        if not runtime.context.logic:
            return {}
        fixed_events = bool(state.get("fixed_events"))
        logic = ScriptLogic(state["brief"], runtime.context, write, _free(state), fixed_events)
        version, verdict = logic.checked(Version(state["plan"], state["script"]))
        return {"plan": version.plan, "script": version.script, "verdict": verdict}

    def _take(self, state: _State, plan: Plan, number: int, take: int, **revision: object) -> Take:
        request: Any = {
            "brief": state["brief"],
            "plan": plan,
            "number": number,
            "take": take,
            **revision,
        }
        done = (self._reviser if revision else self._writer).invoke(request)
        if not isinstance(scene := (done or {}).get("scene"), Scene):
            raise InputError('A writer or reviser must return {"scene": Scene(...)}.')
        emit(TakeWritten(number=number, scene=scene))
        return Take(beat=plan.beats[number - 1], scene=scene)


def _free(state: _State) -> list[int]:
    """The scenes that may be written."""
    kept, notes = state.get("kept", {}), state.get("notes", {})
    return [n for n in range(1, len(state["plan"].beats) + 1) if n not in kept or n in notes]


def _to_mend(state: _State, script: Script, verdict: Verdict, patience: int) -> list[Miss]:
    kept, free = state.get("kept", {}), set(_free(state))
    repeats = [
        Miss(scene=later if later in free else earlier, fault="a repeat")
        for earlier, later in takes.repeated(script.scenes)
        if {earlier, later} & free
    ]
    if repeats and state["rounds"] >= ROUNDS * patience:
        raise ReplyError(f"Scene {repeats[0].scene} still repeats another after {ROUNDS} rewrites.")
    if state["rounds"] >= ROUNDS:
        return list(dict.fromkeys(repeats))
    # A user's note outranks the arc.
    off_arc = [m for m in verdict.misses if m.fault in ARC_FAULTS and m.scene not in kept]
    others = [m for m in verdict.misses if m.fault not in ARC_FAULTS and m.scene in free]
    others = [m for m in others if m.note or m.scene not in kept]
    most = max(1, round(SHARE_MENDED * len(script.scenes)))
    return list(dict.fromkeys([*others, *off_arc[:most], *repeats]))
