import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecscript.tools import sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["Mr. J. Smith met Mrs. Lee at 3.30 p.m. on Friday.", "They left."],
        ['"Go!" she said.', '"Now."', "He went."],
        ["Well... perhaps not.", "Is it I?", "No."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(parts):
    assert sentences.split(" ".join(parts)) == parts


@given(st.text(alphabet="aB1 .!?\n\"')…", max_size=200) | st.just("x" * 1200))
def test_splitting_loses_no_letter(text):
    parts = sentences.split(text)
    assert list(filter(str.isalnum, "".join(parts))) == list(filter(str.isalnum, text))
    assert all(len(part) <= sentences.MAX_CHARACTERS for part in parts)


def test_only_the_name_is_hidden():
    hidden = sentences.for_reading(["Don't lose hope, Don. HOPE's here."], ["Don", "Hope"])
    assert hidden == ["Don't lose hope, Rowan. Rowan's here."]
