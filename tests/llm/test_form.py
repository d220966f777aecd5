import re

import pytest

from ecscript.agents.fields import phrase
from ecscript.agents.scene_reply import scene_form
from ecscript.llm.embedded.form import CutOffError, Form
from ecscript.llm.schema import with_hints


def scripted(*texts):
    """Decode each text a character at a time, as far as the blank wants."""
    remaining = iter(texts)

    def complete(blank):
        if (text := next(remaining)) is None:
            return None
        assert re.fullmatch(blank.regex, text)
        return next(text[:n] for n in range(1, len(text) + 1) if blank.enough(text[:n]))

    return complete


@pytest.mark.parametrize(
    ("drawn", "kept"),
    [
        ("rolling sarcastically" + " slowly" * 30, "rolling sarcastically slowly"),
        ("to the crowd, and then to the door", "to the crowd"),
    ],
)
def test_a_cue_that_runs_on_is_ended(drawn, kept):
    schema = with_hints(scene_form(["Ann", "Bo"], 60, 2))
    cue = schema["properties"]["lines"]["items"]["properties"]["parenthetical"]
    assert Form(scripted(f" {drawn}\n")).fill(one(cue)) == {"line": kept}


def one(field):
    return {"type": "object", "x-form": "Line: {line}\n", "properties": {"line": field}}


SENTENCE = {"type": "string", "x-words": 2}


def test_prose_stops_at_a_sentence_end_but_not_at_a_title():
    form = Form(scripted(" Go to Dr. Lee now. Then rest.\n"))
    assert form.fill(one(SENTENCE)) == {"line": "Go to Dr. Lee now."}
    assert form.written == "Line: Go to Dr. Lee now.\n"


def test_a_line_that_the_critic_dislikes_is_redrawn_once():
    def critic(_field, _item, text):
        return {"Too sweet.": 0.9, "Bit sweet.": 0.2}[text]

    form = Form(scripted(" Too sweet.\n", " Bit sweet.\n"), critic)
    assert form.fill(one(SENTENCE)) == {"line": "Bit sweet."}


def test_speakers_take_turns_and_do_not_echo_until_the_words_are_written():
    speaker = {"enum": ["Ann", "Bo"], "x-vary": "speakers"}
    line = {
        "type": "object",
        "x-form": "{who}: {says}\n",
        "properties": {"who": speaker, "says": SENTENCE},
    }
    form = Form(
        scripted(
            "Bo:", " We sail today.\n", " We sail today!\n", " Not in this.\n", " Stay home then.\n"
        )
    )
    lines = {"type": "array", "items": line, "minItems": 1, "x-until": 9}
    form.fill({"type": "object", "x-form": "{lines}", "properties": {"lines": lines}})
    assert form.written == "Bo: We sail today.\nAnn: Not in this.\nBo: Stay home then.\n"


@pytest.mark.parametrize("stray", ["🎉", "*so*", "[aside]", "☀"])
def test_prose_can_hold_no_markup_or_emoji(stray):
    blanks = []
    Form(lambda blank: blanks.append(blank) or " Done now.").fill(one(SENTENCE))
    assert re.fullmatch(blanks[0].regex, " We won, Léon, it’s over!\n")
    assert not re.fullmatch(blanks[0].regex, f" We won {stray} today!\n")


def test_a_blank_that_always_runs_on_is_never_kept():
    with pytest.raises(CutOffError):
        Form(scripted(*[None] * 3)).fill(one(SENTENCE))


@pytest.mark.parametrize(
    ("event", "companion"),
    [("Bo sells the mill.", "Bo"), ("Bo's mill burns down.", "Cy"), ("Boris sells it.", "Cy")],
)
def test_whoever_an_item_speaks_of_is_chosen(event, companion):
    who = {"type": "string", "x-choices": [["Cy"]], "x-named": ["Bo", "Cy"]}
    item = {"type": "object", "x-form": "Event: {event}\nWith: {who}\n"}
    item["properties"] = {"event": SENTENCE, "who": who}
    items = {"type": "array", "items": item, "minItems": 2, "maxItems": 2}
    filled = Form(scripted(f" {event}\n", " Rain falls again.\n")).fill(one(items))
    assert [each["who"] for each in filled["line"]] == [companion, "Cy"]


@pytest.mark.parametrize(
    ("drawn", "place"), [("A bar", "A bar"), ("A quiet bar, late", "A quiet bar"), ("Attic",) * 2]
)
def test_a_phrase_keeps_its_noun(drawn, place):
    schema = phrase("a place").json_schema_extra
    assert Form(scripted(f" {drawn}\n")).fill(one(schema)) == {"line": place}
    assert not re.fullmatch(schema["x-regex"], "A quiet,")
