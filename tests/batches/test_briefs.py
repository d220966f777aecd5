import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecscript import InputError
from ecscript.batches import briefs
from ecscript.batches.columns import KNOWN
from ecscript.drafts.sources import File
from ecscript.formats import table

CLEAN = 'id,premise,arc,avoid\na,"A café closes, at last.",icarus,dogs\nb,A bet.,tragedy,\n'


def load(data, name="briefs.csv"):
    return briefs.load_briefs(File(name, data if isinstance(data, bytes) else data.encode()))


def meaning(entries):
    return [(entry.id, entry.brief, entry.error, entry.own) for entry in entries]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "ID;Premise;ARC; Avoid \n\n;;;\na;A café closes, at last.;Icarus;dogs\nb;A bet.;tragedy\n",
        "sep=|\nid|premise|arc|avoid\na|A café closes, at last.|icarus|dogs\nb|A bet.|tragedy|\n",
        "sep=,\n" + CLEAN,
        "Spring term; group 2; drafts\nMade on Monday,,,\n\n" + CLEAN,
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(',"', ', "'),
        CLEAN + "id,premise,arc,avoid\n",
    ],
)
def test_a_sheet_as_people_save_it(saved):
    assert meaning(load(saved)) == meaning(load(CLEAN))
    assert [entry.error for entry in load(saved)] == [None, None]


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    text = (
        'sep=,\nA title\n\npremise,arc,facts\nA bet.,icarus,"It rains\nIt is May"\nA dare.,icarus'
    )
    first, second = load(text)
    assert (first.row, second.row, first.brief.facts) == (4, 5, ("It rains", "It is May"))


@pytest.mark.parametrize("words", ["2400", "2,400", "2.400", "2\u202f400", "2400.0"])
def test_words_as_a_spreadsheet_shows_them(words):
    assert load(f"premise;arc;words\nA bet.;icarus;{words}")[0].brief.words == 2400


def test_a_bad_row_keeps_its_place_and_its_id():
    entries = load("id,premise,arc,seed\na,A bet.,spiral\nb,One, two,icarus,1\nc,Go.,icarus,x\n")
    assert [(entry.row, entry.id) for entry in entries] == [(2, "a"), (3, ""), (4, "c")]
    for entry, cause in zip(entries, ["spiral", "more cells", "seed"], strict=True):
        assert cause in entry.error


def test_json_lines_fail_one_at_a_time():
    good = {"premise": "A bet\u2028is lost.", "arc": [1, -1], "id": 7, "notes": {"by": "Ida"}}
    lines = [json.dumps(good, ensure_ascii=False), "{oops", "", "[]", json.dumps(good | {"aeg": 9})]
    first, *rest = load("\n".join(lines), "briefs.jsonl")
    assert (first.id, first.own, first.error) == ("7", {"notes": '{"by": "Ida"}'}, None)
    assert [entry.row for entry in rest if entry.error] == [2, 4, 5]


@pytest.mark.parametrize(
    ("column", "meant"),
    [
        ("aviod", "avoid"),
        ("Topics to avoid", "avoid"),
        ("avoid name", "avoid_names"),
        ("darknes", "darkness"),
        ("Age range", "age"),
        ("word count", "words"),
        ("Triggers", "avoid"),
        ("model", "whole batch"),
    ],
)
def test_a_column_that_may_be_a_limit_is_refused(column, meant):
    with pytest.raises(InputError, match=f"{column}.*{meant}"):
        load(f"premise,arc,{column}\nA bet.,icarus,x")


def test_the_users_own_columns_are_kept():
    (entry,) = load("premise,arc,Notes,Session date,cast notes,#model,\nA bet.,icarus,a,b,c,d,e")
    assert list(entry.own) == ["Notes", "Session date", "cast notes", "#model", "column 7"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("premise,arc\n", "no rows"),
        ("A bet.,icarus\nA dare.,icarus", "no header"),
        ("premise\nA bet.", "no column called 'arc'"),
        ("premise,arc,Avoid,avoid\nA bet.,icarus,a,b", "two columns"),
        ('premise,arc\nA bet.,icarus\n"A dare.,icarus\n', "row 3 .*quotes"),
        ("premise,arc\n" + "a,b\n" * (briefs.MAX_ROWS + 1), "100,000 rows"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_used_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


CELLS = st.text(st.sampled_from('ab ,;\t|"\n='), max_size=8).map(lambda cell: f"x{cell}x")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1), st.sampled_from(",;\t"), st.booleans())
def test_any_cells_come_back_under_any_separator(rows, separator, titled):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([*[["a, b; c"]] * titled, ["Premise", "Arc"], *rows])
    header, body = table.sheet(text.getvalue(), KNOWN)
    assert (header, list(body.values())) == (["Premise", "Arc"], list(map(list, rows)))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=3,
)


@given(st.dictionaries(st.sampled_from(KNOWN) | st.text(max_size=5), VALUES, max_size=3))
def test_any_row_is_a_brief_or_an_error(cells):
    (entry,) = briefs.load_briefs([{"premise": "A bet.", "arc": "icarus"} | cells])
    assert (entry.brief is None) != (entry.error is None)
