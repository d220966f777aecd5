"""Texts with a known arc, and one short screenplay in each format."""

import io
import random
from xml.sax.saxutils import escape

import docx
from docx.enum.style import WD_STYLE_TYPE

from ecscript.story.arc import Arc

BRIGHT = [
    "They laughed together, and it was a wonderful day.",
    "She hugged her brother and thanked him with all her heart.",
    "The feast was delicious, and everyone was glad.",
    "He smiled, for his friends had come home safe.",
]
DARK = [
    "The widow died alone, in misery and grief.",
    "He was afraid of the cruel men who had beaten him.",
    "Their house was ruined, and they were starving.",
    "She screamed in terrible pain, and nobody came.",
]
LEVEL = ["The cart went down the road to the mill.", "He put the box on the table by the door."]


def planted(arc, count=120, seed=0):
    rng, levels = random.Random(seed), Arc.parse(arc)
    noisy = (levels.at(index / (count - 1)) + rng.gauss(0, 0.4) for index in range(count))
    return [rng.choice(BRIGHT if x > 0.3 else DARK if x < -0.3 else LEVEL) for x in noisy]


def screenplay(*scenes, title="A Test"):
    """Fountain. Each scene is a list of lines, which Ann and Ben speak in turn."""
    blocks = [f"Title: {title}"]
    for number, lines in enumerate(scenes, 1):
        blocks.append(f"INT. ROOM {number} - DAY")
        blocks += [f"{('ANN', 'BEN')[index % 2]}\n{line}" for index, line in enumerate(lines)]
    return "\n\n".join(blocks) + "\n"


def in_scenes(sentences, size=12):
    return [sentences[start : start + size] for start in range(0, len(sentences), size)]


TYPED = [
    ("Scene Heading", "INT. HAPPY CAFÉ - DAY"),
    ("Action", "Hope wipes the counter. The street is empty."),
    ("Character", "HOPE"),
    ("Parenthetical", "(miserably)"),
    ("Dialogue", "I don't love this place. It's been a terrible year for the two of us."),
    ("Character", "ÉTIENNE"),
    ("Dialogue", 'You said "wonderful" when we opened it.'),
    ("Transition", "SMASH CUT TO:"),
    ("Scene Heading", "EXT. DEATH ROW - NIGHT"),
    ("Character", "HOPE (V.O.)"),
    ("Dialogue", "And then the letter came, and we were saved."),
    ("Character", "ÉTIENNE (CONT'D)"),
    ("Dialogue", "Thank you, Hope."),
]
LINES = [
    (1, None, "Hope wipes the counter."),
    (1, None, "The street is empty."),
    (1, "HOPE", "I don't love this place."),
    (1, "HOPE", "It's been a terrible year for the two of us."),
    (1, "ÉTIENNE", 'You said "wonderful" when we opened it.'),
    (2, "HOPE", "And then the letter came, and we were saved."),
    (2, "ÉTIENNE", "Thank you, Hope."),
]
FOUNTAIN = "Title: Joy and Bliss\n" + "".join(
    ("" if kind in ("Parenthetical", "Dialogue") else "\n") + text + "\n" for kind, text in TYPED
)
PLAY = """ACT I

[Hope wipes the counter. The street is empty.]

HOPE. (miserably) I don't love this place. It's been a terrible year for the two of us.

ÉTIENNE. You said "wonderful" when we opened it.

ACT II

HOPE. And then the letter came, and we were saved.

ÉTIENNE. Thank you, Hope.

CURTAIN
"""


def fdx(typed=TYPED):
    paragraphs = "".join(
        f'<Paragraph Type="{kind}"><ScriptNote><Paragraph><Text>Awful!</Text></Paragraph>'
        f"</ScriptNote><Text>{escape(text[:3])}</Text><Text>{escape(text[3:])}</Text></Paragraph>"
        for kind, text in typed
    )
    return f'<?xml version="1.0"?>\n<FinalDraft><Content>{paragraphs}</Content></FinalDraft>'


def word_file(styled):
    document, file = docx.Document(), io.BytesIO()
    for style, text in styled:
        if style not in document.styles:
            document.styles.add_style(style, WD_STYLE_TYPE.PARAGRAPH)
        document.add_paragraph(text, style)
    document.save(file)
    return file.getvalue()
