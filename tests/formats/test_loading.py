import contextlib
import io
import re
import textwrap
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecscript import InputError, read_arc
from ecscript.formats import loading
from tests.texts import FOUNTAIN, LINES, PLAY, TYPED, fdx, planted, word_file

PROSE = "\n\n".join(" ".join(planted("icarus")[i : i + 6]) for i in range(0, 120, 6))
PROSE += '\n\n"I don\'t love the café," said Mrs. Lee. "It isn\'t good."\n'


def read(name, data):
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    return read_arc(name, reader="vader")


def lines(reading):
    return [(line.scene, line.speaker, line.text) for line in reading.lines]


def curly(text):
    return re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’")


def wrapped(text):
    return "\n".join(textwrap.fill(line, 38) for line in text.split("\n"))


SAME_SCRIPT = {
    "a.fountain": FOUNTAIN,
    "notes.fountain": FOUNTAIN.replace("empty.", "empty. [[Awful!]]\n\n= Doom\n\n/* Cut. */"),
    "fountain.txt": FOUNTAIN,
    "a.fdx": fdx(),
    "a.docx": word_file(TYPED),
    "play.docx": word_file([("Normal", block) for block in PLAY.split("\n\n")]),
    "unstyled.docx": word_file([("Normal", text) for _, text in TYPED]),
    "no-blank-lines.txt": "\n".join(text for _, text in TYPED),
    "play.txt": PLAY,
    "title-page.txt": f"THE CAFÉ\nA play in two acts\nby A. Writer\n\n{PLAY}",
    "tabs.txt": re.sub(r"(?m)^(HOPE|ÉTIENNE)\. ", r"\1\t", PLAY),
    "dashes.txt": re.sub(r"(?m)^(HOPE|ÉTIENNE)\. ", r"\1 — ", PLAY),
    "colons.txt": re.sub(r"(?m)^(HOPE|ÉTIENNE)\.", r"\1:", PLAY),
    "own-lines.txt": re.sub(r"(?m)^(HOPE|ÉTIENNE)\. ", r"\1\n", PLAY),
    "play.md": re.sub(r"(?m)^(HOPE|ÉTIENNE)\.", r"**\1:**", PLAY).replace("ACT", "## ACT"),
}


@pytest.mark.parametrize("name", SAME_SCRIPT)
def test_every_format_gives_the_same_lines(name):
    reading = read(name, SAME_SCRIPT[name])
    assert lines(reading) == LINES
    assert set(reading.characters) == {"HOPE", "ÉTIENNE"}
    assert reading.valence == read("plain.fountain", FOUNTAIN).valence


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "curly": curly,
    "windows": lambda text: curly(text).replace("\n", "\r\n").encode("cp1252"),
    "wrapped": wrapped,
    "trailing spaces": lambda text: text.replace("\n", " \n"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.fountain", FOUNTAIN), ("a.txt", PLAY), ("a.txt", PROSE), ("a.md", PROSE)],
    ids=["fountain", "play", "prose", "markdown"],
)
def test_how_a_file_was_saved_changes_nothing(name, text, way):
    assert read(name, SAVED[way](text)).as_json() == read(name, text).as_json()


def test_one_person_is_one_character():
    cues = ["JOHN", "JOHN (V.O.)", "John (cont'd)", "ÉTIENNE", "@McCLANE", "MCCLANE ^", "@McCLANE"]
    text = "INT. ROOM\n\n" + "".join(f"{cue}\nThat is the one.\n\n" for cue in cues)
    assert set(read("a.fountain", text).characters) == {"JOHN", "ÉTIENNE", "McCLANE"}


@pytest.mark.parametrize("opening", ["MARA (30s) finds her father", "MARA (30s, who finds him)"])
def test_an_introduction_is_action(opening):
    text = f"INT. ROOM\n\n{opening} lying\ndead.\n\nMARA\nNo.\n"
    assert lines(read("a.fountain", text)) == [
        (1, None, f"{opening} lying dead."),
        (1, "MARA", "No."),
    ]


def test_a_title_page_and_a_shout_do_not_make_chapters():
    text = f"A. Writer\n1 High St.\n\nAbout 900 words\n\nThe Mill\n\nby A. Writer\n\n{PROSE}"
    reading = read("a.txt", text.replace('\n\n"I', '\n\nGOODBYE\n\n"I'))
    assert (reading.title, len(reading.scenes)) == ("The Mill", 10)
    assert (reading.lines[0].text, reading.lines[120].text) == (planted("icarus")[0], "GOODBYE")


def test_a_novel_that_quotes_a_screenplay_is_read_whole():
    blocks = [*PROSE.split("\n\n"), "INT. ROOM", "ANN", "Hello."]
    assert len(read("a.docx", word_file([("Normal", block) for block in blocks])).lines) > 120


def test_a_diary_is_no_play():
    days = ["Monday", "Tuesday"] * 2
    reading = read("a.txt", "".join(f"{day}\n\nIt rained on the hill.\n\n" for day in days))
    assert ([scene.heading for scene in reading.scenes], reading.characters) == (days, {})


def test_gutenberg_boilerplate_does_not_count():
    book = (
        "The Project Gutenberg eBook. Enjoy it for free!\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK A TALE ***\n\n"
        f"Produced by kind volunteers.\n\n{PROSE}\n[Illustration: A happy day]\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***\n\nNo warranty against damage."
    )
    assert lines(read("a.txt", book)) == lines(read("a.txt", PROSE))


def test_chapters_are_scenes_and_markup_is_not_text():
    text = (
        "---\ntitle: x\n---\n# A Tale\n\n## Joy\n\nIt was *a fine* [day](http://sad.example).\n\n"
        "<!-- awful -->\n\n## Grief\n\nThen it rained. ![grim](a.png)\n"
    )
    reading = read("a.md", text)
    assert (reading.title, [scene.heading for scene in reading.scenes]) == (
        "A Tale",
        ["Joy", "Grief"],
    )
    assert lines(reading) == [(1, None, "It was a fine day."), (2, None, "Then it rained.")]


@pytest.mark.parametrize("text", ["I am so sad", "I HATE IT", "She was sad\n\nHe was glad\n"])
def test_lines_without_stops_are_not_taken_for_headings(text):
    assert [line.text for line in read("a.txt", text).lines] == text.strip().split("\n\n")


def zipped(name, data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


BAD = [
    ("a.txt", b"", "empty"),
    ("a.docx", b"", "empty"),
    ("a.txt", " \n\n", "empty"),
    ("a.txt", "12 34 56", "no dialogue"),
    ("a.fountain", "Title: Only\n\nINT. ROOM\n", "no dialogue"),
    ("a.txt", b"\x89PNG\r\n\x1a\n\0\0" + bytes(range(256)), "not text"),
    ("a.txt", b"%PDF-1.7 and the rest", "PDF"),
    ("a.fdx", fdx()[:-20], "malformed"),
    ("a.fdx", "<svg></svg>", "not a Final Draft"),
    ("a.html", "<!doctype html><p>Hi", "HTML"),
    ("a.fdx", '<!DOCTYPE a [<!ENTITY e "x">]><FinalDraft>&e;</FinalDraft>', "entities"),
    ("a.docx", word_file(TYPED)[:900], "damaged"),
    ("a.docx", zipped("other.txt", "x"), "not a Word"),
    ("a.txt", "Der alte Mann ging langsam nach Hause, denn er war sehr traurig.", "not English"),
    ("a.txt", "La niña lloró toda la noche porque su perro había muerto.", "not English"),
    ("a.txt", "Она плакала.", "not English"),
    ("a.txt", "彼女は一晩中泣いた。", "not English"),
]


@pytest.mark.parametrize(("name", "data", "cause"), BAD, ids=[row[2] for row in BAD])
def test_a_bad_file_is_named_with_its_cause(name, data, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, data)


@pytest.mark.parametrize("text", ["Rain. Dark streets. Gunfire.", "Yes!", "Dogs bark at night."])
def test_terse_english_is_english(text):
    assert read("a.txt", text).lines


def test_oversized_files_are_refused():
    with Path("big.txt").open("wb") as file:
        file.truncate(10**10)
    with pytest.raises(InputError, match="limit of 50 MB"):
        read_arc("big.txt")
    with pytest.raises(InputError, match="unpacks to over"):
        read("a.docx", zipped("word/document.xml", bytes(151_000_000)))


PIECES = [
    *"\n\n\n []()*_#@.:!>=~^\\<\t",
    *(
        "\n\n",
        "INT. A",
        "ANN",
        "ANN: ",
        "Chapter 1",
        "ACT I",
        "the cat ",
        "[[",
        "]]",
        "/*",
        "Title:",
    ),
]


@given(st.lists(st.sampled_from(PIECES), max_size=60), st.sampled_from(["", ".md", ".fountain"]))
def test_any_markup_loads_or_is_refused(pieces, suffix):
    with contextlib.suppress(InputError):
        manuscript = loading.from_text("".join(pieces), suffix)
        assert all(element.text for scene in manuscript.scenes for element in scene.elements)


@given(st.integers(20, 90))
def test_the_width_of_wrapping_changes_nothing(width):
    narrow = "\n".join(textwrap.fill(line, width) for line in PROSE.split("\n"))
    assert loading.from_text(narrow) == loading.from_text(PROSE)
