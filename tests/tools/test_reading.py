import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecscript import InputError
from ecscript.story.emotion import EMOTIONS
from ecscript.story.script import words
from ecscript.tools import emotion_words, labmt, reading, vader


def test_every_emotion_has_a_level_and_stronger_is_further():
    levels = {emotion: vader.emotion_level(emotion) for emotion in EMOTIONS}
    assert all(-1 <= level <= 1 for level in levels.values())
    assert levels["despair"] < levels["grief"] < levels["sadness"] < levels["pensiveness"] < 0
    assert 0 < levels["serenity"] < levels["joy"] < levels["ecstasy"]


def test_a_curly_apostrophe_still_negates():
    assert reading.level("I don’t love you.") == reading.level("I don't love you.") < 0


def test_names_carry_no_score():
    assert (
        reading.level("Hope opens the door.", ["Hope Lee"]) == 0 < reading.level("Hope opens it.")
    )


@given(st.text(alphabet="ab .!?\n,'", max_size=200) | st.just("word " * 400))
def test_there_is_one_score_a_word(text):
    assert len(reading.word_scores(text)) == len(words(text))


def test_a_reader_out_of_range_is_refused():
    with pytest.raises(InputError, match="-1 to 1"):
        reading.ValenceReader(lambda sentences: [5] * len(sentences)).rate(["One.", "Two."])


def test_labmt_drops_words_inside_its_lens():
    scores = labmt.word_scores("Happy the zzzq sad")
    np.testing.assert_allclose(scores, [3.3, np.nan, np.nan, -2.62])


def test_emotion_words_are_counted_once_each():
    assert emotion_words.count("She was sad, in low spirits, in moral distress, on a table.") == 3
    assert emotion_words.per_thousand("afraid of the dark") == 250
