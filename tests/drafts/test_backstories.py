import json
from pathlib import Path

import pytest

import ecscript
from ecscript import InputError
from ecscript.agents import backstory_writer, event_writer
from ecscript.errors import RowError
from ecscript.graphs import backstory as graph
from ecscript.story import emotion as plutchik
from ecscript.story.backstory import EMOTIONS, NEAREST, likeliest
from ecscript.testing import ScriptedModel
from ecscript.tools import backstory_check, emotion_words, evoked
from tests.helpers import questions

EVENT = "The {door} <b>slammed</b>  shut"


def past(emotion, second="We crossed a field.", third="Rain came down hard."):
    return {
        "events": ["I left home early.", second, third, f"I saw sign {EMOTIONS.index(emotion)}."]
    }


def one(model, emotion="fear", **options):
    return ecscript.backstory(EVENT, emotion, model=model, seed=1, **options).stories[0]


@pytest.mark.parametrize(
    ("method", "steps"),
    [
        ("baseline", ["baseline"]),
        ("plan-construct", ["plan", "construct"]),
        ("plan-construct-revise", ["plan", "construct", "revise"]),
    ],
)
def test_the_papers_methods_make_its_calls_and_keep_the_event(classifier, method, steps):
    model = ScriptedModel(replies={f"backstory.{steps[-1]}": lambda data: data | past("joy")})
    result = ecscript.backstory(EVENT, method=method, model=model)
    assert [label.split()[0] for label, _ in model.calls[::13]] == [f"backstory.{s}" for s in steps]
    assert len(model.calls) == 13 * len(steps)
    assert [story.emotion for story in result.stories] == list(EMOTIONS)
    assert {story.sentences for story in result.stories} == {(*past("joy")["events"], EVENT)}
    assert [story.emotion for story in result.stories if story.carried] == ["joy"]


def test_the_candidate_that_carries_is_chosen_and_no_more_are_written(classifier):
    model = ScriptedModel(replies={"backstory.draft": [past("joy"), past("fear")]})
    assert one(model).carried
    assert len(model.calls) == graph.TAKES


@pytest.mark.parametrize(
    ("flawed", "advice"),
    [
        (past("joy"), "took it for joy"),
        (past("fear", "I was terrified."), "named a feeling"),
        (past("fear", "And suddenly a cow."), "jumped"),
        (past("fear", "I left home very early."), "twice"),
    ],
)
def test_a_fault_is_fed_back_and_the_revision_kept(classifier, flawed, advice):
    model = ScriptedModel(replies={"backstory.draft": flawed, "backstory.redraft": past("fear")})
    story = one(model)
    assert (story.carried, list(story.sentences[:4])) == (True, past("fear")["events"])
    (asked,) = questions(model, "backstory.redraft")
    assert advice in asked
    assert flawed["events"][1] in asked


def test_an_emotion_that_will_not_carry_gets_its_best_story_marked(classifier):
    named = past("fear", "I was terrified.")
    model = ScriptedModel(replies={"backstory": [named, past("joy"), *[named] * 10]})
    story = one(model)
    assert (story.carried, story.read_as, story.faults) == (False, "joy", ())
    assert len(model.calls) == graph.TAKES * graph.ROUNDS


@pytest.mark.parametrize(("rival", "coherence"), [(past("fear"), 0.9), (past("joy"), 0.1)])
def test_a_jumbled_story_gives_way_only_to_one_that_carries_too(classifier, rival, coherence):
    jumbled = past("fear", "Meanwhile a cow mooed.")
    story = one(ScriptedModel(replies={"backstory": [jumbled, jumbled, rival, rival]}))
    assert (story.carried, story.coherence) == (True, coherence)


def test_one_refusal_costs_no_other_emotion_and_all_is_an_error(classifier):
    model = ScriptedModel(replies={"backstory.draft ('shame'": "I can't help with that."})
    result = ecscript.backstory(EVENT, "Shame, No Emotion", model=model)
    assert [story.emotion for story in result.stories] == ["no-emotion"]
    assert "refused" in result.failures["shame"]
    with pytest.raises(ecscript.RefusalError):
        one(model, "shame")


@pytest.mark.parametrize(
    ("event", "options", "message"),
    [
        (EVENT, {"emotions": "envy"}, "Unknown emotion 'envy'. Use anger, boredom, .* no-emotion"),
        (EVENT, {"method": "paper"}, "Use ecscript, baseline"),
        (" ... ", {}, "empty"),
        ("It rained. " * 100, {}, "over 500"),
        ("Дверь внезапно захлопнулась.", {}, "not English"),
    ],
)
def test_bad_input_costs_no_call(event, options, message):
    model = ScriptedModel()
    with pytest.raises(InputError, match=message):
        ecscript.backstory(event, model=model, **options)
    assert not model.calls


def test_a_word_of_the_event_may_be_used_unless_it_names_the_emotion():
    assert not backstory_check.names_a_feeling("I set the alarm.", "The alarm rang.", "joy")
    assert backstory_check.names_a_feeling("I set the alarm.", "The alarm rang.", "fear")


def test_the_examples_are_sound_and_the_real_classifier_reads_them():
    guides = backstory_writer.guides()
    told = [(e, example) for e in EMOTIONS for example in guides[e]["examples"]]
    assert {len(example) for _, example in told} == {5}
    assert not any(emotion_words.of(e) & {*emotion_words.found(" ".join(x))} for e, x in told)
    read = evoked.chances([" ".join(example) for _, example in told])
    assert sum(likeliest(r) == e for r, (e, _) in zip(read, told, strict=True)) >= 20


def test_the_page_keeps_text_as_text_and_a_chart_needs_measures(classifier):
    result = ecscript.backstory(EVENT, "joy", model=ScriptedModel())
    result.save("b.html")
    assert "&lt;b&gt;slammed" in Path("b.html").read_text("utf-8")
    with pytest.raises(InputError, match="Measure"):
        result.save("b.png")
    level = dict.fromkeys(EMOTIONS, 1 / 13)
    stories = [result.stories[0].model_copy(update={"trajectory": [level] * 5, "coherence": 0.5})]
    measured = result.model_copy(update={"alone": level, "stories": stories})
    measured.save("b.png")
    assert Path("b.png").read_bytes().startswith(b"\x89PNG")
    assert "3.7 bits out of 3.7" in measured._repr_html_()


def data_set(model, source="events.txt", **options):
    options = {"emotions": "joy,fear", "method": "plan-construct", "concurrency": 1} | options
    return list(ecscript.backstory_set(source, "set.jsonl", model=model, **options))


@pytest.fixture
def events(classifier):
    Path("events.txt").write_bytes("The café shut.\r\n\r\nA bell rang.\r\n".encode("utf-16"))


def test_a_stopped_data_set_resumes_and_pays_for_nothing_twice(events):
    failing = ScriptedModel(replies={"backstory.construct": [None, None, None, KeyError("down")]})
    with pytest.raises(ecscript.ModelError):
        data_set(failing)
    with Path("set.jsonl").open("a") as file:
        file.write('{"method": "plan-con')
    model = ScriptedModel()
    results = data_set(model)
    assert [label for label, _ in model.calls] == ["backstory.construct fear #0"]
    assert ecscript.load_backstories("set.jsonl") == results
    assert [result.event for result in results] == ["The café shut.", "A bell rang."]
    Path("set.jsonl").write_text(Path("set.jsonl").read_text("utf-8"), "utf-8-sig")
    assert data_set(ScriptedModel(improvises=False)) == results


def test_a_bad_row_keeps_its_place_and_a_repeat_is_written_again(classifier):
    Path("e.csv").write_text("ID;Text\n7;A bell rang.\n8;\n9;A bell rang.\n", "utf-8-sig")
    first, bad, again = data_set(ScriptedModel(), "e.csv")
    assert isinstance(bad, RowError)
    assert "Line 3 of e.csv: The event is empty" in str(bad)
    assert [result.id for result in ecscript.load_backstories("set.jsonl")] == [first.id, again.id]
    assert again.id == "9"


@pytest.mark.parametrize("other", ['{"id": 1, "text": "Mine."}', "notes\n"])
def test_a_file_that_is_not_a_data_set_is_left_alone(events, other):
    Path("set.jsonl").write_text(other)
    with pytest.raises(InputError, match="line 1 is not"):
        data_set(ScriptedModel())
    assert Path("set.jsonl").read_text() == other


def test_a_data_set_is_not_mixed_with_other_settings(events):
    data_set(ScriptedModel())
    with pytest.raises(InputError, match="another method"):
        data_set(ScriptedModel(), method="baseline")


def test_events_cover_the_ten_types_evenly():
    model = ScriptedModel()
    events = ecscript.write_events(20, model=model, seed=3)
    assert [event["type"] for event in events] == list(event_writer.OBJECTS) * 2
    assert all(any(event["object"] in q for _, q in model.calls) for event in events)
    assert len(set(event_writer.subjects(200, 0))) == 200


def test_every_planned_emotion_has_a_nearest():
    assert set(NEAREST) == set(plutchik.EMOTIONS)
    assert set(NEAREST.values()) < set(EMOTIONS)


@pytest.mark.parametrize("method", ["ecscript", "paper"])
def test_the_protagonist_gets_a_past_for_the_turning_point(write, classifier, method):
    model = ScriptedModel(replies={"backstory": past("sadness")})
    run = write(model=model, backstory=True, method=method)
    turn = run.plan.beats[run.plan.turning_point(run.record.brief.arc) - 1]
    assert turn is [beat for beat in run.plan.beats if beat.stage == 2][-1]
    assert all(turn.event in q and "sadness" in q for q in questions(model, "backstory"))
    assert run.plan.cast[0].past == " ".join(past("sadness")["events"])
    assert all("I left home early." in q for q in questions(model, "writer"))
    assert "past: I left home early." in (run.folder / "plan.yaml").read_text("utf-8")
    assert json.loads((run.folder / "run.json").read_bytes())["settings"]["backstory"]


def test_a_refused_backstory_does_not_cost_the_script(write, classifier):
    run = write(
        model=ScriptedModel(replies={"backstory": "I can't help with that."}), backstory=True
    )
    assert (run.plan.cast[0].past, len(run.script.scenes)) == (None, 8)


def test_by_default_a_script_has_no_backstory(write):
    model = ScriptedModel()
    assert write(model=model).plan.cast[0].past is None
    assert not questions(model, "backstory")
