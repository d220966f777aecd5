import io
import json
import random
from pathlib import Path

import numpy as np
import pytest

from ecscript import InputError, read_arc, read_corpus
from ecscript.story.arc import SHAPES
from tests.texts import BRIGHT, DARK, LEVEL, in_scenes, planted, screenplay

READERS = ["neural", "vader", "labmt"]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("arc", SHAPES)
def test_a_planted_shape_is_found(arc, reader):
    reading = read_arc(sentences=planted(arc), reader=reader)
    assert reading.shape == arc
    assert (len(reading.curve), min(reading.curve), max(reading.curve)) == (100, -1, 1)


def test_shuffled_texts_seldom_have_a_shape():
    texts = (random.Random(seed).sample(planted("icarus"), 120) for seed in range(40))
    assert sum(bool(read_arc(sentences=text, reader="vader").shape) for text in texts) <= 4


@pytest.mark.parametrize("reader", READERS)
def test_a_flat_text_has_no_shape(reader):
    reading = read_arc(sentences=LEVEL[:1] * 40, reader=reader)
    assert reading.shape is None
    assert "No clear shape" in reading.summary[0]


@pytest.mark.parametrize("reader", READERS)
def test_a_short_text_gets_its_sentences_and_no_shape(reader):
    reading = read_arc(text=f"{BRIGHT[0]} {DARK[0]}", reader=reader, target="tragedy")
    assert reading.valence[0] > 0 > reading.valence[1]
    assert (reading.shape, reading.nearest, reading.target) == (None, None, None)
    assert (reading.lines[0].arousal is None) == (reader != "neural")


def test_given_sentences_keep_their_places():
    given = ["It is good. It is fine.", "", "...", "It is awful."]
    assert np.sign(read_arc(sentences=given, reader="vader").valence).tolist() == [1, 0, 0, -1]


def test_landmarks_quote_the_lines_behind_them():
    text = DARK * 5 + BRIGHT * 6 + LEVEL * 30
    reading = read_arc(sentences=text, reader="vader")
    quoted = {m.kind: {reading.lines[i].text for i in m.lines} for m in reading.landmarks}
    assert list(quoted) == ["trough", "peak", "flat"]
    for kind, source in zip(quoted, (DARK, BRIGHT, LEVEL), strict=True):
        assert quoted[kind] <= set(source)


def test_the_scene_that_strays_is_named_with_its_direction():
    scenes = in_scenes(planted("tragedy"))
    assert read_arc(text=screenplay(*scenes), target="tragedy", reader="vader").target.matched
    scenes[8] = BRIGHT * 3
    fit = read_arc(text=screenplay(*scenes), target="tragedy", reader="vader").target
    assert not fit.matched
    assert (fit.strays[0].scene, fit.strays[0].fault) == (9, "too bright")


def test_each_speaker_has_an_arc():
    pairs = zip(planted("rags-to-riches", 60), planted("tragedy", 60), strict=True)
    text = screenplay(*in_scenes([line for pair in pairs for line in pair]))
    people = read_arc(text=text, reader="vader").characters
    assert {n: p.shape for n, p in people.items()} == {"ANN": "rags-to-riches", "BEN": "tragedy"}


@pytest.mark.parametrize("reader", READERS)
def test_a_name_in_prose_is_a_character_and_carries_no_score(reader):
    def story(name):
        return read_arc(text=f"{name} walked to the mill. Then {name} sat on it.", reader=reader)

    assert list(story("Joy").characters) == ["Joy"]
    assert story("Joy").valence == story("Misery").valence


def test_labmt_takes_a_window_and_a_lens():
    text = ["The food was on the table."] * 20 + ["It was murder."] * 20
    assert read_arc(sentences=text, reader="labmt").valence[0] > 0
    narrow = read_arc(sentences=text, reader="labmt", lens=3, window=18)
    assert (narrow.valence[0], narrow.window) == (0, 0.1)


def test_your_own_reader_is_used():
    reading = read_arc(sentences=LEVEL, reader=lambda texts: [0.5] * len(texts))
    assert (reading.reader, reading.valence) == ("custom", [0.5, 0.5])


def test_progress_counts_every_sentence():
    heard = []
    read_arc(sentences=planted("icarus"), on_progress=lambda *counts: heard.append(counts))
    assert heard == sorted(heard) and heard[-1] == (120, 120)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"reader": "bert"}, "neural, vader, labmt"),
        ({"target": "comedy"}, "comedy"),
        ({"lens": 1}, "labmt"),
        ({"reader": "labmt", "lens": 4}, "under 4"),
        ({"window": "50"}, "at least 10"),
        ({"window": 5}, "at least 10"),
        ({"window": 10_000}, "too few"),
        ({"colour": "red"}, "Unknown option"),
        ({"text": "And text too."}, "one of"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        read_arc(sentences=LEVEL, **options)


def test_a_file_opened_as_text_is_explained():
    with pytest.raises(InputError, match='"rb"'):
        read_arc(io.StringIO("It is good."))


def test_a_corpus_keeps_its_order_and_its_bad_rows():
    rows = [
        {"id": "a", "sentences": planted("icarus")},
        {"id": 2, "text": None},
        {"id": 3, "text": " ".join(planted("tragedy"))},
    ]
    Path("c.jsonl").write_text("\r\n".join(map(json.dumps, rows)), "utf-8-sig")
    first, second, third = read_corpus("c.jsonl", reader="vader")
    assert [(r.id, r.shape) for r in (first, third)] == [("a", "icarus"), (3, "tragedy")]
    assert isinstance(second, InputError) and "line 2" in str(second) and second.id == 2


@pytest.mark.parametrize("row", ["{not json", "[]"])
def test_a_malformed_corpus_is_refused_before_any_reading(row):
    Path("c.jsonl").write_text(f'{{"text": "It is fine."}}\n{row}\n')
    with pytest.raises(InputError, match="line 2"):
        read_corpus("c.jsonl")
