import asyncio
from typing import TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command

import ecscript
from ecscript import Context
from ecscript.testing import ScriptedModel
from tests.helpers import questions, scene

BUILDERS = {
    "planner_graph": "story",
    "designer_graph": "plan",
    "vad_graph": "plan",
    "writer_graph": "scene",
    "reviser_graph": "scene",
    "planning_graph": "plan",
    "drafting_graph": "script",
    "script_graph": "script",
}


@pytest.fixture
def state(brief, plan):
    return {
        "brief": brief,
        "story": plan.story,
        "plan": plan,
        "number": 2,
        "draft": scene("Old."),
        "feedback": "New.",
    }


@pytest.mark.parametrize(("builder", "key"), BUILDERS.items())
def test_every_graph_runs_every_way(builder, key, state, context):
    graph = getattr(ecscript, builder)()
    result = graph.invoke(state, context=context)[key]
    assert asyncio.run(graph.ainvoke(state, context=context))[key] == result
    assert [done[key] for done in graph.batch([state, state], context=context)] == [result] * 2
    assert list(graph.stream(state, context=context, stream_mode="values"))[-1][key] == result
    own = StateGraph(TypedDict("Own", dict.fromkeys([*state, key], object)), Context)
    own.add_node("theirs", graph).add_edge(START, "theirs")
    assert own.compile().invoke(state, context=context)[key] == result
    assert "__start__ -->" in graph.get_graph().draw_mermaid()


def test_write_works_in_a_running_loop_and_reports_typed_events(write):
    events = []

    async def main():
        return write(on_event=events.append)

    run = asyncio.run(main())
    assert events[0] == ecscript.StepStarted(step="Synopsis")
    assert {e.number for e in events if isinstance(e, ecscript.TakeWritten)} == set(range(1, 9))
    assert ecscript.Planned(plan=run.plan) in events
    assert events[-2:] == [
        ecscript.Measured(verdict=run.verdict),
        ecscript.StepStarted(step="Report"),
    ]


def test_a_replaced_role(write, plan):
    story = plan.story.model_copy(update={"title": "Mine"})
    roles = {
        "planner": lambda state: {"story": story},
        "writer": lambda state: {"scene": scene(f"Scene {state['number']}.")},
    }
    model = ScriptedModel()
    run = write(model=model, roles=roles, method="paper")
    assert (run.script.title, run.script.scenes[2].text) == ("Mine", "Scene 3.")
    assert set(run.usage) == {"designer", "vad"}


def test_a_replaced_prompt_and_a_model_for_each_role(write):
    default, writer = ScriptedModel(), ScriptedModel()
    prompt = "In verse. " + ecscript.PROMPTS["writer.scene"]
    write(model=default, models={"writer": writer}, prompts={"writer.scene": prompt})
    assert [question[:9] for _, question in writer.calls] == ["In verse."] * 8
    assert not questions(default, "writer")


def test_a_check_of_ones_own_is_mended(write):
    model = ScriptedModel(
        replies={"writer.scene (4,": lambda data: data | {"closing": "A gun goes off."}}
    )
    run = write(
        model=model, checks=[lambda scene, _n, _plan: "No guns." if "gun" in scene.text else None]
    )
    assert questions(model, "reviser")[0].endswith("No guns.")
    assert "gun" not in run.script.text
    assert not run.verdict.misses


def test_a_swapped_reader_judges_the_text(write):
    def contrary(sentences):
        return [0.5 if "disastrous" in s or "broken" in s else -0.5 for s in sentences]

    assert write(reader=contrary).verdict.r < -0.8


def test_the_plan_is_reviewed_at_an_interrupt(brief, context, caplog):
    graph = ecscript.script_graph(review=True, checkpointer=InMemorySaver())
    options = {"config": {"configurable": {"thread_id": "1"}}, "context": context}
    plan = graph.invoke({"brief": brief}, **options)["__interrupt__"][0].value["plan"]
    again = graph.invoke(Command(resume=plan.replace("stage: 1", "stage: 9")), **options)
    assert "use a stage from 1 to 3" in again["__interrupt__"][0].value["error"]
    edited = plan.replace("name: Bram", "name: Zed") + "- event: Zed finds a magnificent key.\n"
    script = graph.invoke(Command(resume=edited), **options)["script"]
    assert len(script.scenes) == 9
    assert script.scenes[-1].speakers == {"Ada", "Zed"}
    assert not caplog.records


def test_a_graph_with_a_call_log_pays_for_nothing_twice(brief):
    saver = InMemorySaver()

    def run(model):
        context = Context(model=model, call_log=ecscript.CallLog(saver, "mine"))
        return asyncio.run(ecscript.script_graph().ainvoke({"brief": brief}, context=context))

    failing, working = (
        ScriptedModel(replies={"writer.scene (8,": ValueError("down")}),
        ScriptedModel(),
    )
    with pytest.raises(ecscript.ModelError, match="down"):
        run(failing)
    assert run(working)["verdict"].matched
    assert working.calls[0][0] == "writer.scene (8, 0) #0"
    assert set(working.calls) & set(failing.calls) == {working.calls[0]}
