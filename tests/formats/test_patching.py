from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecscript import Action, Dialogue, Scene
from ecscript.drafts.editable import Editable
from ecscript.drafts.sources import File
from ecscript.formats import fdx_pieces, fountain, fountain_pieces
from ecscript.formats.paragraphs import assemble
from tests.texts import FOUNTAIN, fdx

NEW = Scene(
    heading="ignored",
    elements=[
        Action(text="INT. <b> & *stars* [[no note]]"),
        Dialogue(speaker="HOPE", parenthetical="softly", text="A new day."),
    ],
)
MARKED = """Title: Marks

# Act One

INT. CAFÉ - DAY #1A#

= She waits.

Hope  waits.   [[check this]]

HOPE
It is *late*.

/* INT. CUT SCENE

Gone. */

HOPE
No.

BEN ^
Yes.

CUT TO:

.THE  PIER #2#
\t
Ben   is there with the boat.
"""
DUAL = (
    '<Paragraph><DualDialogue><Paragraph Type="Character"><Text>A</Text></Paragraph>'
    '<Paragraph Type="Dialogue"><Text>Mine.</Text></Paragraph></DualDialogue></Paragraph>'
)
PARAGRAPHS = st.sampled_from(
    [
        "INT. ROOM", ".PIER", "ext. yard", "Ann waits.", "ANN\nHello.", "BEN ^\nHi.", "CUT TO:",
        "Ann (cont'd)\nMore.", "ANN\n(low)\nOne.\n  \nTwo.", "[[a note]]", "/* old\n\nINT. X */",
        "# Act", "= Summary", "===", "INT. TIGHT\nAnn runs.", "She [[really]] goes.", "> THE END <",
    ]
)  # fmt: skip


def patched(data, name, scenes):
    draft = Editable(File(name, data))
    ((number, scene),) = scenes.items()
    result, lines = draft.patched(draft.script.with_scene(number, scene))
    return result, File(name, result).script(), lines


@given(st.lists(PARAGRAPHS, max_size=12), st.sampled_from(["\n", "\r\n", "\r"]), st.data())
def test_one_fountain_scene_changes_and_no_other(paragraphs, newline, data):
    plain = "\n\n".join(["INT. START", "Rain.", *paragraphs, "INT. END", "ANN\nBye."])
    pieces, old = fountain_pieces.cut(plain.replace("\n", newline)), fountain.loads(plain)
    assert pieces.patched({})[0] == plain.replace("\n", newline)
    assert assemble("", (p for piece in pieces.pieces for p in piece.paragraphs)) == old
    number = data.draw(st.integers(1, len(old.scenes) - 1))
    new = fountain.loads(pieces.patched({number: NEW})[0].replace(newline, "\n"))
    assert new.with_scene(number, old.scenes[number - 1]).text == old.text
    assert new.scenes[number - 1].heading == old.scenes[number - 1].heading
    assert NEW.elements[1] in new.scenes[number - 1].elements


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fountain_keeps_its_bytes_and_its_marks(encoding, newline):
    text = MARKED.replace("\n", newline)
    data, script, lines = patched(text.encode(encoding), "a.fountain", {1: NEW})
    result = data.decode(encoding)
    assert result.encode(encoding) == data
    assert result.startswith(text[: text.index("Hope  waits")])
    assert result.endswith(text[text.index("CUT TO:") :])
    for kept in ("[[check this]]", "/* INT. CUT SCENE\n\nGone. */", "HOPE\nNo.\n\nBEN ^\nYes."):
        assert kept.replace("\n", newline) in result
    assert "\n" not in result.replace(newline, "") and "late" not in result
    assert script.scenes[0].elements[0].text == "INT. <b> & *stars* [ [no note]]"
    assert [line.text for line in lines] == [element.text for element in NEW.elements]


def test_a_line_that_the_model_kept_is_still_the_writers():
    kept = Scene(heading="", elements=[Dialogue(speaker="Hope", text="It is late."), *NEW.elements])
    data, _, lines = patched(MARKED.encode(), "a.fountain", {1: kept})
    assert data.count(b"It is *late*.") == 1 and len(lines) == 2


def test_fdx_is_patched_in_place():
    text = fdx().replace("<Content>", "<Content><!-- mine --><Odd a='1'/>")
    text = text.replace('Type="Scene Heading"', "Number='7' Type=\"Scene Heading\"")
    text = text.replace('<Paragraph Type="Transition">', DUAL + '<Paragraph Type="Transition">')
    text = text.replace("</Content>", "</Content><Revisions RevisionMode='Yes' ActiveSet='3'/>")
    assert fdx_pieces.cut(text).patched({})[0] == text
    data, script, _ = patched(text.encode(), "a.fdx", {1: NEW})
    result = data.decode()
    assert result.startswith(text[: text.index('<Paragraph Type="Action">')])
    assert result.endswith(text[text.index('<Paragraph Type="Transition">') :])
    assert DUAL in result and result.count("<ScriptNote>") == text.count("<ScriptNote>")
    assert script.scenes[0].elements == (*NEW.elements, Dialogue(speaker="A", text="Mine."))
    marked = ElementTree.fromstring(result).findall(".//Text[@RevisionID='3']")
    assert len([run for run in marked if run.text]) == 4
    assert '</ScriptNote><Text RevisionID="3">A new day.' in result


def test_a_cue_keeps_its_extension():
    assert [e.extension for e in fountain.loads(FOUNTAIN).scenes[1].elements] == ["V.O.", ""]
