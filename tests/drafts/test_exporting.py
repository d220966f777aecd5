import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from screenplain.richstring import RichString, Segment, all_styles
from screenplain.types import Action as RichAction

import ecscript
from ecscript import Action, Dialogue, InputError, Scene, Script
from ecscript.drafts import originals
from ecscript.formats import fountain, loading
from ecscript.formats.fonts import UnprintableWarning
from ecscript.formats.screenplay import Screenplay, line_of
from tests.helpers import ROOT, cli

VIOLINS = ROOT / "tests" / "drafts" / "violins.fountain"
KINDS = ["fountain", "fdx", "docx", "pdf", "html", "json"]
OWN = """Title: The *Last* Bus
Credit: written by
Author: Zoë Brandt
Revision: Blue pages
Contact:
    1 Mill Lane
    Leeds

# Act one

FADE IN:

INT. DEPOT - NIGHT #4A#

Rain. [[too wet?]] A sign says _CLOSED_.
Nobody minds.

@McCLANE (V.O.)
(low)
I said **never**,
not *soon*.
(leaving)

ANN
Wait!

BEN ^
Go!

CUT TO:

===

EXT. ROAD

> THE ROAD <

Ann (cont'd)
(tired) We walk.
"""
MARKUP = [
    "<b>", "</b>", "&amp;", "&", "*", "**", "_", "[[", "]]", "{{x}}", "/*", "*/", "#", "#1#", "# ",
    "=", "===", ">", "<", "@", "!", ".", "(", ")", "[", "]", "~", "^", "\\", "/", ":", "INT. ",
    "TO:", "Title: ", "BANG", "word", " ", "\n\n", "Ł", "Я", "é", "李",
]  # fmt: skip
texts = st.lists(st.sampled_from(MARKUP), min_size=1, max_size=5).map("".join).filter(str.strip)
lines = texts.map(lambda text: " ".join(text.split()))
actions = st.builds(Action, text=lines.filter(lambda text: not text.endswith(" TO:")))
speeches = st.builds(
    Dialogue,
    speaker=st.sampled_from(["ANN", "ÉTIENNE", "ЖЕНЯ", "李", "007", "INT", "DR. O'NEIL", "<B>_*"]),
    extension=st.sampled_from(["", "V.O."]),
    parenthetical=st.just("") | lines,
    text=lines,
)
scenes = st.builds(
    Scene, heading=lines.map(str.upper), elements=st.lists(actions | speeches, max_size=4)
)
scripts = st.builds(Script, title=lines, scenes=st.lists(scenes, min_size=1, max_size=3))


def read_back(path):
    found = loading.from_bytes(path.read_bytes(), path.suffix)
    return Script(title=found.title, scenes=found.scenes)


def saying(text, speaker="ANN"):
    elements = [Action(text=text), Dialogue(speaker=speaker, parenthetical=text, text=text)]
    return Script(title=text, scenes=[Scene(heading="INT. ROOM", elements=elements)])


def shown(path):
    """The text that a person sees, on one line."""
    if path.suffix == ".pdf":
        text = " ".join(page.extract_text() for page in PdfReader(path).pages)
    elif path.suffix == ".html":
        text = unescape(re.sub("<[^>]*>", "", path.read_text("utf-8").partition("<body>")[2]))
    elif path.suffix == ".docx":
        text = " ".join(p.text for p in docx.Document(path).element.xpath("//w:p"))
    else:
        text = str(originals.original(path).screenplay().title_page) + "".join(
            segment.text for segment in originals.original(path).screenplay().segments()
        )
    return " ".join(text.split())


@pytest.fixture
def own():
    Path("own.fountain").write_text(OWN, "utf-8")
    return Path("own.fountain")


@pytest.mark.parametrize("kind", ["fountain", "fdx", "docx"])
def test_any_script_reads_back_the_same(kind):
    @settings(max_examples=25 if kind == "docx" else 150)
    @given(scripts.filter(lambda script: script.text.strip()))
    def check(script):
        assert read_back(ecscript.export(script, f"a.{kind}")) == script

    check()


@given(st.lists(st.tuples(texts, st.sets(st.sampled_from(all_styles))), min_size=1, max_size=4))
def test_emphasis_reads_back_from_fountain(runs):
    def letters(line):
        return [(c, s.styles) for s in line.segments for c in s.text if not c.isspace()]

    line = RichString(*(Segment(text.replace("\n", " "), styles) for text, styles in runs))
    text = fountain.dump_screenplay(Screenplay({"Title": [line_of("T")]}, [RichAction([line])]))
    ((action,),) = fountain.screenplays([text])
    assert letters(action.lines[0]) == letters(line)


@pytest.mark.parametrize("kind", ["pdf", "html", "docx"])
def test_markup_is_shown_as_typed(kind):
    text = "<b>a</b> &amp; *x* _y_ [[z]] {{w}} <img src=x>"
    assert shown(ecscript.export(saying(text), f"a.{kind}")).count(text) == 4


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_a_control_character_is_spelt_out(kind):
    path = ecscript.export(saying("a\x00b\x07\uffff\ue701"), f"a.{kind}")
    assert shown(path).count("a[U+0000]b[U+0007][U+FFFF][U+E701]") >= 3


def test_json_is_the_script_and_is_a_source():
    script = saying("Я\x07", "Léon")
    assert Script.model_validate_json(ecscript.export(script, "a.JSON").read_bytes()) == script
    data = json.loads(ecscript.export(VIOLINS, "v.json").read_bytes())
    assert list(data) == ["title", "scenes"]
    assert ecscript.export("v.json", "v.fountain").read_bytes() == VIOLINS.read_bytes()


@pytest.mark.parametrize(
    ("name", "font"),
    [("ÉTIENNE", "CourierPrime"), ("ЖЕНЯ ŁUCJA", "DejaVuSansMono"), ("NGUYỄN", "DejaVuSans")],
)
def test_names_print_in_a_font_that_has_them(name, font):
    path = ecscript.export(saying("Привет" if "Ж" in name else "Hello", name), "a.pdf")
    assert name in shown(path)
    assert re.search(rf"\+{font}\b".encode(), path.read_bytes())


def test_what_no_font_has_is_spelt_out_with_a_warning():
    with pytest.warns(UnprintableWarning, match="for 2 of"):
        path = ecscript.export(saying("Hi\u200d \u05d0", "李"), "a.pdf")
    assert "[U+674E] (Hi [U+05D0])" in shown(path)


@pytest.mark.parametrize("kind", ["fdx", "pdf", "docx", "html"])
def test_a_writers_title_page_and_transitions_are_carried(own, kind):
    text = shown(ecscript.export(own, f"a.{kind}"))
    for kept in ("Zoë Brandt", "Blue pages", "Leeds", "FADE IN:", "CUT TO:", "(leaving)", "Go!"):
        assert kept in text
    assert "too wet" not in text and "Act one" not in text


def test_fountain_survives_a_trip_through_fdx(own):
    fdx = ecscript.export(own, "a.fdx")
    root = ElementTree.parse(fdx)
    assert root.find(".//Text[@Style='Bold']").text == "never"
    assert len(root.findall(".//DualDialogue/Paragraph")) == 4
    assert "".join(root.find(".//*[@StartsNewPage]").itertext()).strip() == "EXT. ROAD"
    back = ecscript.export(fdx, "back.fountain")
    for kept in (
        "Title: The *Last* Bus\n",
        "INT. DEPOT - NIGHT #4A#\n",
        "_CLOSED_.\nNobody",
        "@McCLANE (V.O.)\n(low)\nI said **never**,\nnot *soon*.\n(leaving)\n",
        "\nBEN ^\nGo!\n\n> CUT TO:\n\n===\n",
        "> THE ROAD <",
    ):
        assert kept in back.read_text("utf-8")
    assert read_back(own) == read_back(fdx) == read_back(back)


def test_word_gets_emphasis_and_dual_dialogue(own):
    path = ecscript.export(own, "a.docx")
    document = docx.Document(path)
    assert [r.text for p in document.paragraphs for r in p.runs if r.bold] == ["never"]
    assert [cell.text for cell in document.tables[0].rows[0].cells] == ["ANN\nWait!", "BEN\nGo!"]
    assert {p.style.name for p in document.paragraphs} >= {"Title", "Scene Heading", "Dialogue"}
    assert read_back(path) == read_back(own)


def test_the_same_format_keeps_everything(own):
    assert ecscript.export(own, "b.fountain").read_text("utf-8") == OWN
    Path("own.txt").write_bytes(OWN.replace("\n", "\r\n").encode("utf-16"))
    assert ecscript.export("own.txt", "c.fountain").read_text("utf-8") == OWN
    fdx = ecscript.export(own, "a.fdx").read_bytes().replace(b"<Content>", b"<!--x--><Content>")
    assert ecscript.export(io.BytesIO(fdx), "b.fdx").read_bytes() == fdx


def test_fdx_kinds_that_fountain_lacks_are_kept():
    paragraphs = [("Shot", "CLOSE ON ANN"), ("Character", "ANN"), ("Parenthetical", "low"),
                  ("Dialogue", "One."), ("Action", "She sits."), ("Dialogue", "Two.")]  # fmt: skip
    body = "".join(f'<Paragraph Type="{k}"><Text>{t}</Text></Paragraph>' for k, t in paragraphs)
    Path("shots.fdx").write_text(f"<FinalDraft><Content>{body}</Content></FinalDraft>")
    assert ecscript.export("shots.fdx", "a.fountain").read_text() == (
        "Title: shots\n\n!CLOSE ON ANN\n\nANN\n(low)\nOne.\n\nShe sits.\n\nANN\nTwo.\n"
    )


def test_a_run_is_exported_as_it_has_been_edited(write):
    run = write()
    with (run.folder / "script.fountain").open("a") as file:
        file.write("\nA heron lands.\n")
    for source in (run, run.folder):
        assert read_back(ecscript.export(source, run.folder / "a.fdx")).text.endswith(
            "heron lands."
        )
    for name in (
        "script.fountain",
        "report.html",
        "run.json",
        "Report.HTML",
        "versions/a.fountain",
    ):
        for source in (run, VIOLINS):
            with pytest.raises(InputError, match="Choose another name"):
                ecscript.export(source, run.folder / name)
    with pytest.raises(InputError, match="not one script's JSON"):
        ecscript.export(run.folder / "run.json", "a.pdf")
    with pytest.raises(InputError, match="no script yet"):
        ecscript.export(write(out="planned", plan_only=True), "a.pdf")


def test_the_source_is_never_overwritten(own):
    Path("link.html").symlink_to(own)
    for out in (own, own.resolve(), "link.html"):
        with pytest.raises(InputError, match="the script itself"):
            ecscript.export(own, out)
    assert own.read_text("utf-8") == OWN


def test_bad_input_is_refused(own, monkeypatch):
    Path("folder.pdf").mkdir()
    for source, out, message in [
        (own, "a.rtf", r"End it in \.fountain"),
        (own, "folder.pdf", "is a folder"),
        ("missing.fdx", "a.pdf", "Cannot read missing"),
        (Script(title="T", scenes=[]), "a.pdf", "no dialogue"),
    ]:
        with pytest.raises(InputError, match=message):
            ecscript.export(source, out)
    monkeypatch.setattr(originals, "MAX_WORDS", 5)
    with pytest.raises(InputError, match="over the limit"):
        ecscript.export(own, "a.pdf")


def test_threads_do_not_disturb_each_others_fonts():
    with ThreadPoolExecutor(4) as pool:
        paths = pool.map(lambda n: ecscript.export(saying("Я" * n), f"{n}.pdf"), range(1, 9))
    assert all(f"({'Я' * n})" in shown(path) for n, path in enumerate(paths, 1))


def test_the_command_reads_standard_input_and_reports_as_json():
    done = cli("export", "-", "--out", "a.pdf", "--json", input=f"{OWN}\n李 waves.".encode())
    report = json.loads(done.stdout)
    assert report["files"] == ["a.pdf"]
    assert "[U+674E]" in report["warnings"][0] and b"[U+674E]" in done.stderr
    assert "Zoë Brandt" in shown(Path("a.pdf"))
