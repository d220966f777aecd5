import io

from hypothesis import example, given
from hypothesis import strategies as st
from screenplain.parsers.fountain import parse

from ecscript import Action, Dialogue, Scene, Script
from ecscript.formats import fountain, html

markup = st.sampled_from(
    ["INT. ", "CUT TO:", "*", "_", "[[", "]]", "/*", "*/", "#", "=", ">", "<", "@", "!", ".", "(",
     ")", "~", "\n\n", "BANG", "word", " ", "Ł"]
)  # fmt: skip
texts = st.lists(markup, max_size=6).map(lambda parts: "".join(parts) + "x")


def squeezed(text):
    return "".join(text.split())


@given(texts, texts, texts, st.sampled_from(["Ann", "Étienne", "李", "007", "Int"]))
@example("A", "BANG", "(aside) no", "Ann")
def test_text_that_looks_like_markup_stays_text(heading, action, speech, speaker):
    line = Dialogue(speaker=speaker, parenthetical="low", text=speech)
    scene = Scene(heading=heading, elements=[Action(text=action), line, Action(text=action)])
    text = fountain.dumps(Script(title=heading, scenes=[scene, scene]))
    assert [type(p).__name__ for p in parse(io.StringIO(text))] == [
        "Slug",
        "Action",
        "Dialog",
        "Action",
    ] * 2
    opening, pieces = fountain.split(text)
    assert len(pieces) == 2
    assert opening + "".join(pieces) == text
    assert squeezed(fountain.load_scene(pieces[0]).text) == squeezed(scene.text)


def test_splitting_ignores_the_boneyard_and_takes_crlf():
    text = "Title: T\n\nINT. A\n\nOne.\n\n/*\n\nINT. OLD\n\n*/\n\next. b\n\nTwo."
    text = text.replace("\n", "\r\n")
    assert [fountain.load_scene(piece).text for piece in fountain.split(text)[1]] == [
        "One.",
        "Two.",
    ]


def test_html_escapes_everything():
    attack = "<img src=x>"
    line = Dialogue(speaker=attack, parenthetical=attack, text=attack)
    scene = Scene(heading=attack, elements=[Action(text=attack), line])
    page = html.script(Script(title=attack, scenes=[scene])).lower()
    assert page.count("&lt;img") == 6
    assert "<img" not in page
