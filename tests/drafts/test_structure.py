import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ecscript
from ecscript import InputError
from ecscript.story.structure import FEATURES
from ecscript.tools import patterns, tagging
from ecscript.tools.structure import shipped_rules

EXAMPLES = {
    "mode": "She [must] leave.",
    "intention": "She [plans] to leave.",
    "result": "She [manages to] leave.",
    "manner": "She [hurries] to leave.",
    "aspect": "She [starts] to leave.",
    "status": "She [doesn\u2019t] leave.",
    "appearance": "She [pretends] to leave.",
    "knowledge": "He [learns] she left.",
    "description": "He [says] she left.",
    "supposition": "He [expects] her to leave.",
    "subjectivation": "He [thinks] she left.",
    "attitude": "He [regrets] that she left.",
    "quantifier": "She packed [several] bags.",
    "comparative": "Her bag is [heavier] than his.",
    "qualification": "It was a [terrible] journey.",
    "explanation": "She left [because] it rained.",
}
SCRIPT = """INT. KITCHEN - DAY

Ann wipes the <b>table</b>.

HOPE (ANGRY)
(cannot wait)
Pass the salt.

INT. HALL - DAY

ANN
I think you know. I don't want to go.
"""


def found(sentence):
    return [(span.feature, span.text) for span in shipped_rules().spans(sentence)]


@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature_is_found_with_its_span(feature):
    marked = EXAMPLES[feature]
    (span,) = shipped_rules().spans(marked.replace("[", "").replace("]", ""))
    assert (span.feature, span.start, span.end) == (
        feature,
        marked.index("["),
        marked.index("]") - 1,
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "She opened a can.",
        "We met at the bus stop.",
        "He was born in May.",
        "She read the will.",
        "A ship appeared.",
        "The report lay on the desk.",
        "She bought it for him.",
        "He wants a dog.",
        "No, she left.",
        "She looked at the plan.",
    ],
)
def test_look_alikes_are_not_found(sentence):
    assert found(sentence) == []


def test_capitals_and_missing_apostrophes_change_nothing():
    for sentence in ("I CAN'T REMEMBER.", "i cant remember", "I cannot remember."):
        assert [feature for feature, _ in found(sentence)] == ["mode", "status", "knowledge"]


@given(st.lists(st.sampled_from("she can't stop to so as much İ é ß , ... \" 7 want know".split())))
def test_spans_are_the_sentences_own_text(tokens):
    sentence = " ".join(tokens)
    assert "".join(sentence[t.start : t.end] for t in tagging.tagged(sentence)) == "".join(tokens)
    assert all(sentence[s.start : s.end] == s.text != "" for s in shipped_rules().spans(sentence))


@given(st.text("[]!?/|@*. aV", max_size=12))
def test_any_pattern_runs_or_is_refused(text):
    with suppress(InputError):
        end = patterns.parse(text, {"a": ["a"]}).cue_end(tagging.tagged("a cat ran"), 0)
        assert end is None or 1 <= end <= 3


def test_scenes_are_counted_without_cues_and_a_blank_one_is_named():
    result = ecscript.read_structure(text=SCRIPT)
    assert list(result.counts) == list(FEATURES)
    assert [sum(scene.counts.values()) for scene in result.scenes] == [0, 4]
    assert result.scenes[1].rates["status"] == pytest.approx(100 / 9, abs=0.01)
    assert result.scenes[1].inner_life == pytest.approx(300 / 9, abs=0.01)
    assert "in scene 1." in result.summary[-1]
    result.save("s.html")
    page = Path("s.html").read_text("utf-8")
    assert '<mark class="inner">think<sub>subjectivation</sub></mark>' in page
    assert "<b>table" not in page


def test_rules_can_be_extended_and_mistakes_are_explained():
    Path("r.yaml").write_text(
        "lists: {speech: 'tweet, x'}\nfeatures: {status: {match: nae, unless: ['[never] mind']}}"
    )
    counts = ecscript.read_structure(
        text="She tweeted that there was nae milk. Never mind.", rules="r.yaml"
    ).counts
    assert (counts["description"], counts["status"]) == (1, 1)
    for text, message in {
        "features: {mood: {match: [x]}}": "Unknown feature 'mood'",
        "features: {mode: {match: ['@nothing']}}": "no list called nothing",
        "features: {mode: {match: ['[a] [b]']}}": "one cue",
        "features: {mode: {match: a/VERB}}": "no tag starts with VERB",
        "lists: {speach: tweet}": "no pattern uses @speach",
        "features: [": "not YAML",
    }.items():
        Path("r.yaml").write_text(text)
        with pytest.raises(InputError, match=f"r.yaml: .*{message}"):
            ecscript.read_structure(text="She left the room.", rules="r.yaml")


def test_a_corpus_gives_a_result_a_row():
    Path("c.jsonl").write_text(json.dumps({"id": 4, "text": EXAMPLES["description"]}) + "\n{}")
    first, second = ecscript.read_structure_corpus("c.jsonl")
    assert (first.id, first.counts["description"], isinstance(second, InputError)) == (4, 1, True)


def test_a_runs_report_shows_inner_life(write):
    run = write()
    assert [scene.inner_life for scene in run.reading.scenes] == [0] * 8
    assert "<th>Inner life</th>" in (run.folder / "report.html").read_text("utf-8")
