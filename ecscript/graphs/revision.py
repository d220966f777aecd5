"""From a writer's own script to one that follows an arc, by rewriting as few scenes as will do."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NotRequired, TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import draft_reviser, reviser
from ecscript.agents.draft_reviser import Change
from ecscript.graphs.building import Graph, announce, compiled, emit
from ecscript.graphs.context import EMBEDDED_BATCH, MAX_TAKES, Context, Node
from ecscript.graphs.fan_out import concurrently
from ecscript.graphs.logic_mending import Mender, feedback_on
from ecscript.story.arc import Arc
from ecscript.story.events import Measured, TakeWritten
from ecscript.story.logic import Fault, Gap
from ecscript.story.script import Scene, Script
from ecscript.story.verdict import Miss, scenes_named
from ecscript.tools import continuity, guard, logic, steps, takes
from ecscript.tools.arc_repair import Repair, repair_for
from ecscript.tools.readers import NEURAL

ROUNDS = 3
# A fact that is broken in more scenes than this was misread, or is the writer's to settle.
MOST_BREACHES = 2


class RevisionInput(TypedDict):
    """Only `scenes` may change if they are given, and never those in `lock`."""

    script: Script
    arc: str | Sequence[float] | Arc
    scenes: NotRequired[Sequence[int]]
    lock: NotRequired[Sequence[int]]


class RevisionOutput(TypedDict):
    """`unmended` holds the faults of logic that are left."""

    revised: Script
    unmended: list[Miss]


class _State(RevisionInput, RevisionOutput):
    repair: Repair
    takes: list[list[Scene]]
    choice: list[int]
    notes: list[Miss]
    rounds: int


def revision_graph() -> Graph[RevisionInput, RevisionOutput]:
    graph = StateGraph(_State, Context, input_schema=RevisionInput, output_schema=RevisionOutput)
    graph.add_node(read).add_edge(START, "read").add_sequence([rewrite, choose])
    for node in ("read", "choose"):
        graph.add_conditional_edges(node, _next, ["rewrite", "check_logic"])
    # Its state holds a measuring tool. A `CallLog` keeps what was paid for.
    return compiled(graph.add_node(check_logic), "revision", checkpointer=False)


def _next(state: _State) -> str:
    return "rewrite" if state["notes"] and state["rounds"] < ROUNDS else "check_logic"


def read(state: _State, runtime: Node) -> dict[str, object]:
    script, reader = state["script"], runtime.context.chosen_reader or NEURAL
    repair = repair_for(
        script, Arc.checked(state["arc"]), reader, state.get("scenes", ()), state.get("lock", ())
    )
    return {
        "repair": repair,
        "revised": script,
        "takes": [[scene] for scene in script.scenes],
        "choice": [0] * len(script.scenes),
        "notes": repair.notes(script.scenes),
        "rounds": 0,
    }


def rewrite(state: _State, runtime: Node) -> dict[str, object]:
    context, notes = runtime.context, {note.scene: note for note in state["notes"]}
    announce(f"Rewriting {scenes_named(notes)}")

    def retake(number: int, take: int) -> Scene:
        level = state["repair"].levels[number - 1]
        change = Change(number, level, reviser.FEEDBACK[notes[number].fault], retones=True)
        # From the writer's own scene each time, among its neighbours as they now stand.
        script = state["revised"].with_scene(number, state["script"].scenes[number - 1])
        return _write(context, script, change, state["rounds"] * MAX_TAKES + take)

    batches = context.client.channel("reviser").batches
    count = context.given_takes or (2 if batches and 2 * len(notes) <= EMBEDDED_BATCH else 1)
    jobs = [(number, take) for number in notes for take in range(count)]
    written, failures = concurrently(retake, jobs, context.concurrency)
    if not written and not state["rounds"]:
        raise next(iter(failures.values()))
    pool = [list(options) for options in state["takes"]]
    for number, scene in written:
        pool[number - 1].append(scene)
    return {"takes": pool, "rounds": state["rounds"] + 1}


def choose(state: _State, runtime: Node) -> dict[str, object]:
    choice = takes.choose(state["takes"], state["repair"], state["choice"])
    scenes = tuple(options[index] for options, index in zip(state["takes"], choice, strict=True))
    emit(Measured(verdict=state["repair"].verdict(scenes)))
    if kept := [note.scene for note in state["notes"] if not choice[note.scene - 1]]:
        announce(f"No take did better for the arc than your {scenes_named(kept)}")
    revised = state["script"].model_copy(update={"scenes": scenes})
    return {"choice": choice, "revised": revised, "notes": state["repair"].notes(scenes)}


def check_logic(state: _State, runtime: Node) -> RevisionOutput:
    context, repair = runtime.context, state["repair"]

    def retake(script: Script, fault: Fault, take: int) -> Callable[[Script], Script]:
        without = [] if isinstance(fault, Gap) or fault.fact == "unaware" else [fault.character]
        level = repair.levels[fault.scene - 1]
        change = Change(fault.scene, level, feedback_on(fault), retones=False, without=without)
        scene = _write(context, script, change, take)
        return lambda latest: latest.with_scene(fault.scene, scene)

    def holds(old: Script, new: Script) -> bool:
        return takes.holds_up(old.scenes, new.scenes, repair.without_charges())

    if not context.logic:
        return {"revised": state["revised"], "unmended": []}
    mender = Mender[Script](context, lambda script: script, retake, holds)
    found = continuity.contradictions(state["revised"].scenes)
    breaches = Counter(one.established for one in found)
    meant = {one.scene for one in found if breaches[one.established] > MOST_BREACHES}
    revised, faults = mender.mended(state["revised"], set(repair.free) - meant)
    return {"revised": revised, "unmended": [fault.miss for fault in faults]}


def _write(context: Context, script: Script, change: Change, take: int) -> Scene:
    scene = draft_reviser.revise(context.client, script, _gists(script), change, take)
    own = script.scenes[change.number - 1].elements
    found = guard.breaches(scene, guard.mentions_minors(script.text))
    scene = guard.without(scene, [index for index in found if scene.elements[index] not in own])
    emit(TakeWritten(number=change.number, scene=scene))
    return scene


@lru_cache(maxsize=4)
def _gists(script: Script) -> list[str]:
    return logic.Story(script, "scene").gists(steps.STEP_WORDS)
