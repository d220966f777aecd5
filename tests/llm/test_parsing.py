import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from ecscript.llm.parsing import RefusedError, UnusableError, parse, sounds_like_refusal


class Title(BaseModel):
    title: str


@pytest.mark.parametrize(
    "text",
    [
        'Like {"a": 1}? Here:\n```json\n{"title": "Right"}\n```\nEnjoy {',
        '<think>{"title": "Wrong"}</think>{"title": "Right"}',
        'so {"title": "Wrong"}</think>{"title": "Right"}',
        '{"title": "Right"}<think>or {"title": "Wrong"}',
        '{"title": "<think>hm</think>Right"}',
    ],
)
def test_the_reply_is_found_among_chatter_and_reasoning(text):
    assert parse(text, Title).title == "Right"


@given(
    st.text(st.characters(exclude_characters="{<")), st.text(st.characters(exclude_characters="<"))
)
def test_any_chatter_around_any_title(chatter, title):
    assert parse(chatter + json.dumps({"title": title}) + chatter, Title).title == title


@pytest.mark.parametrize(
    "text", ['<think>{"title": "Wrong"}', '{"title": "Cut', "", '{"a":' * 50_000]
)
def test_no_whole_answer(text):
    with pytest.raises(UnusableError, match="no complete JSON"):
        parse(text, Title)


def test_a_refusal_is_told_from_a_character_who_says_no():
    with pytest.raises(RefusedError):
        parse("I'm sorry, but I can't help with that.", Title)
    assert sounds_like_refusal("I cannot fulfill this request.")
    assert not sounds_like_refusal(
        "I'm sorry, I can't help you with that. I won't write the letter."
    )
