import json
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from typer.testing import CliRunner

import ecscript
from ecscript import Action, Dialogue, InputError, Scene, Script
from ecscript.cli.app import app
from ecscript.drafts import facilitating, packs
from ecscript.formats import fonts, large_type
from ecscript.story.content import CAVEAT
from ecscript.tools import content
from ecscript.tools.reading import VADER
from tests.drafts.test_exporting import OWN, VIOLINS, saying, shown
from tests.helpers import PREMISE


@pytest.fixture(autouse=True)
def _quick_models(monkeypatch):
    def topics(texts, _advance=None):
        return [["drugs"] * ("addiction" in text) for text in texts]

    monkeypatch.setattr(content, "topics", topics)
    monkeypatch.setattr(facilitating, "best_reader", lambda: VADER)


def play(*speakers, text="We are all here, and it is time to begin."):
    elements = [Dialogue(speaker=speaker, text=text) for speaker in speakers]
    return Script(title="T", scenes=[Scene(heading="INT. HALL", elements=elements)])


def pages(path):
    """The script's pages by their printed number, each a list of (text, whether it is bold)."""
    found = {}
    for page in PdfReader(path).pages:
        rows = []

        def visit(text, _cm, _tm, font, size, rows=rows):
            if text.strip() and size >= 14:
                rows.append((text.strip(), "Bold" in font["/BaseFont"]))

        if number := re.search(r"Page (\d+) of", page.extract_text(visitor_text=visit)):
            found[int(number[1])] = rows
    return found


def in_bold(path):
    rows = (row for page in pages(path).values() for row in page)
    return " ".join(text for text, bold in rows if bold and not text.startswith("Scene "))


def page_with(path, text):
    return next(n for n, rows in pages(path).items() if text in " ".join(t for t, _ in rows))


def test_each_reader_gets_the_same_pages_with_only_their_part_marked():
    *readers, facilitator = ecscript.reading_pack(VIOLINS, "pack")
    assert sorted(Path("pack").iterdir()) == sorted([*readers, facilitator])
    script = ecscript.read_arc(VIOLINS, reader="vader").script
    layouts = [
        {n: "".join(t for t, _ in rows).replace(" ", "") for n, rows in pages(path).items()}
        for path in [*readers, facilitator]
    ]
    assert all(layout == layouts[0] for layout in layouts)
    for name, path in zip(script.parts, readers, strict=True):
        own = (e for s in script.scenes for e in s.elements if getattr(e, "speaker", "") == name)
        assert in_bold(path) == " ".join(f"{name} {speech.text}" for speech in own)
        for number, page in enumerate(PdfReader(path).pages, 1):
            assert name in page.extract_text()[:80] and f"Page {number}" in page.extract_text()
        assert "drugs" not in shown(path) and "pause" not in shown(path)


def test_the_sheet_is_about_this_script_and_its_pages_match():
    reader, *_, facilitator = ecscript.reading_pack(VIOLINS, "pack")
    sheet = shown(facilitator)
    assert "4 readers, 8 scenes, 894 words: about 7 minutes" in sheet
    assert "MAXIME 366 53% 30 page 2" in sheet
    assert f"Scene 3, page {page_with(reader, 'an addiction')} drugs COLETTE: Your passion" in sheet
    assert "Scene 3 is flagged for drugs" in sheet and "note 1" in sheet
    assert re.search(r"After scene [1-4], page \d The lowest point", sheet)
    assert "Things turn brighter in scene 5." in sheet
    quotes = re.findall("On page (\\d+), \\w+ says, \u201c(.{20})", sheet)
    assert len(quotes) >= 3
    assert all(page_with(reader, quote) == int(page) for page, quote in quotes)
    for fixed in (CAVEAT, "drafting aid", "untested as therapy", "I am not LÉON"):
        assert fixed in sheet
    assert PdfReader(facilitator).pages[0].images


def test_a_note_is_traced_to_its_own_page():
    filler = play("ANN", "BEN").scenes[0].elements * 8
    aside = Dialogue(speaker="ANN", parenthetical="hiding her addiction", text="Fine.")
    long = Dialogue(speaker="BEN", text="We wait. " * 40 + "It\u2019s an addiction.")
    scene = Scene(heading="INT. HALL", elements=[*filler, aside, *filler, long, *filler])
    reader, _, sheet = ecscript.reading_pack(Script(title="T", scenes=[scene]), "pack")
    found = re.findall(r"Scene 1, page (\d+) drugs", shown(sheet))
    assert found == [str(page_with(reader, text)) for text in ("hiding", "an addiction")]


def test_a_flagged_line_is_never_a_question():
    sad = "This addiction is a terrible, hopeless misery and I hate it."
    script = ecscript.read_arc(VIOLINS, reader="vader").script
    script = script.with_scene(8, play("ANN", "BEN", "ANN", text=sad).scenes[0])
    sheet = shown(ecscript.reading_pack(script, "pack")[-1])
    questions = sheet.partition("Questions to discuss")[2].partition("Page 2 of")[0]
    assert "lowest in scene 8" in questions and "addiction" not in questions


def test_a_runs_sheet_follows_hand_edits(write):
    run = write(ecscript.Brief(premise=PREMISE, arc="cinderella", avoid_names=["Gregor"]))
    sheet = shown(ecscript.reading_pack(run, "pack")[-1])
    assert "the dashed target, cinderella" in sheet and "No line was flagged" in sheet
    assert f"What does {run.plan.cast[0].name.upper()} want" in sheet
    assert "Gregor" not in sheet and not re.search(r"\bsafe\b", sheet)
    with (run.folder / "script.fountain").open("a") as file:
        file.write("\nGregor hides his addiction.\n")
    sheet = shown(ecscript.reading_pack(run.folder, run.folder)[-1])
    assert "Direction: Gregor hides his addiction." in sheet
    assert re.search(r"This script breaks its brief\..*Scene 8: .*Gregor", sheet)


def test_one_person_is_one_part_and_a_shared_line_is_everyones():
    script = play("JOHN", "JOHN (V.O.)", "John (cont'd)", "ЖЕНЯ", "JOHN & ЖЕНЯ", "ALL", "Q AND A")
    john, zhenya, other, _ = ecscript.reading_pack(script, "pack")
    assert [in_bold(path).count("We are all") for path in (john, zhenya, other)] == [5, 3, 2]
    assert zhenya.name == "reader-02-женя.pdf" and "JOHN (V.O.)" in in_bold(john)


def test_a_writers_wordless_directions_are_printed():
    Path("own.fountain").write_text(OWN, "utf-8")
    text = shown(ecscript.reading_pack("own.fountain", "pack")[0])
    for kept in ("Scene 1. INT. DEPOT", "(leaving)", "speak at the same time", "CUT TO:"):
        assert kept in text


def test_file_names_are_safe_and_distinct():
    names = ["../../X", "X?", "X*", "CON", "FACILITATOR", "???", "Я" * 150, "<b>&amp;"]
    paths = ecscript.reading_pack(play(*names), "pack")
    assert len({path.name.casefold() for path in paths}) == len(names) + 1
    assert all(path.parent == Path("pack") for path in paths)
    assert all(re.fullmatch(r"[\w-]{1,60}\.pdf", path.name) for path in paths)
    assert "<B>&AMP;" in shown(paths[-1])


def test_an_earlier_pack_is_replaced_and_other_files_are_left():
    ecscript.reading_pack(play("ANN", "BEN", "CAL"), "pack")
    Path("pack/reader-09-notes.pdf").write_bytes(b"%PDF mine")
    paths = ecscript.reading_pack(play("BEN"), "pack")
    assert set(Path("pack").iterdir()) == {*paths, Path("pack/reader-09-notes.pdf")}
    paths[-1].write_bytes(b"%PDF mine")
    with pytest.raises(InputError, match="not from a pack"):
        ecscript.reading_pack(play("ANN"), "pack")
    assert paths[0].exists() and paths[-1].read_bytes() == b"%PDF mine"


def test_the_command_zips_a_pack():
    ecscript.export(play("ANN", "BEN"), "a.fdx")
    done = CliRunner().invoke(app, ["export", "a.fdx", "--pack", "--out", "p.zip", "--json"])
    assert json.loads(done.stdout) == {"files": ["p.zip"], "warnings": []}
    names = zipfile.ZipFile("p.zip").namelist()
    assert names == ["reader-01-ann.pdf", "reader-02-ben.pdf", "facilitator.pdf"]


def test_another_language_prints_and_is_said_to_be_unchecked():
    with pytest.warns(fonts.UnprintableWarning):
        reader, sheet = ecscript.reading_pack(saying("Мы все здесь, пора начинать.", "李"), "pack")
    assert in_bold(reader) == "[U+674E] Мы все здесь, пора начинать."
    assert "No line was checked" in shown(sheet) and "cannot print" in shown(sheet)
    assert "flagged" not in shown(sheet)


def test_what_cannot_be_a_pack_is_refused(monkeypatch):
    prose = Script(title="T", scenes=[Scene(heading="", elements=[Action(text="It rained.")])])
    with pytest.raises(InputError, match="No speaking parts"):
        ecscript.reading_pack(prose, "pack")
    with pytest.raises(InputError, match="several files"):
        ecscript.reading_pack(VIOLINS, "pack.pdf")
    monkeypatch.setattr(packs, "MAX_PAGES", 20)
    with pytest.raises(InputError, match="over the limit"):
        ecscript.reading_pack(VIOLINS, "pack")
    assert not list(Path().iterdir())


sized = st.builds(str.__mul__, st.sampled_from(["so ", "WWWW"]), st.sampled_from([1, 9, 60, 700]))
elements = st.builds(Action, text=sized) | st.builds(
    Dialogue, speaker=st.just("ANN"), parenthetical=st.sampled_from(["", "low " * 30]), text=sized
)


@given(st.lists(st.lists(elements, min_size=1, max_size=8), min_size=1, max_size=3))
def test_every_word_is_set_within_the_page_and_under_its_cue(scenes):
    script = Script(title="T", scenes=[Scene(heading="INT. HALL", elements=e) for e in scenes])
    setting = large_type.set_in_type(script)
    body = (large_type.SPEECH, large_type.DIRECTION)
    printed = "".join(row.text for page in setting.pages for row in page if row.style in body)
    assert "".join(printed.split()) == "".join(script.text.split())
    for page in setting.pages:
        assert sum(row.height for row in page) <= large_type.TOP - large_type.BOTTOM
        assert page[-1].style in body
        cued = {row.place for row in page if row.style is large_type.CUE}
        for row in page:
            assert (
                large_type.width(row.text, row.style) <= large_type.RIGHT - large_type.LEFT + 1e-6
            )
            assert row.style is not large_type.SPEECH or row.place in cued
