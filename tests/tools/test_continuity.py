import pytest

from ecscript.formats import fountain
from ecscript.tools.continuity import contradictions

OPENING = "INT. MILL - DAY\n\nTOM\nMorning.\n\nMARA\nMorning.\n\n"
LATER = "\n\nINT. MILL - NIGHT\n\n"
TALK = "TOM\nPass the salt."


def found(text):
    return contradictions(fountain.loads(OPENING + text).scenes)


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("dead", f"Tom dies.{LATER}{TALK}"),
        ("dead", f"TOM coughs twice and dies.\n\n{TALK}"),
        ("dead", f"Mara shoots Tom dead.{LATER}{TALK}"),
        ("dead", f"MARA\nTom\u2019s dead.{LATER}TOM (CONT'D)\nPass the salt."),
        ("dead", f"Mara kneels at Tom's grave.{LATER}{TALK}"),
        ("absent", f"Tom exits.\n\nMARA\nGood.\n\n{TALK}"),
        ("absent", f"Tom leaves town for good.{LATER}{TALK}"),
        ("unaware", f"MARA\nTom doesn't know about the fire.{LATER}TOM\nPity about the fire."),
    ],
)
def test_a_broken_fact_is_found(fact, text):
    assert [(c.fact, c.character) for c in found(text)] == [(fact, "TOM")]


@pytest.mark.parametrize(
    "text",
    [
        f"Tom nearly dies.{LATER}{TALK}",
        f"Tom is dead tired.{LATER}{TALK}",
        f"MARA\nTom is dead to me.{LATER}{TALK}",
        f"MARA\nIf Tom dies, I inherit.{LATER}{TALK}",
        f"Tom's horse dies.{LATER}{TALK}",
        f"Tom dies.{LATER}TOM (V.O.)\nThat was the end of me.",
        f"Tom dies.\n\nINT. MILL - DAY (FLASHBACK)\n\n{TALK}",
        f"Tom dies.{LATER}Tom's ghost sits by the fire.\n\n{TALK}",
        f"Tom drowns.{LATER}{TALK}\n\nMARA\nYou're alive!",
        f"Tom exits.\n\nTom comes back for his hat.\n\n{TALK}",
        "Tom exits.\n\nTOM (O.S.)\nAnd shut the door!",
        f"Tom exits.{LATER}{TALK}",
        f"Tom leaves the keys.\n\n{TALK}",
        f"Tom leaves town for good.\n\nINT. SHIP - DAY\n\n{TALK}",
        f"MARA\nTom doesn't know about the fire.{LATER}MARA\nWe had a fire.\n\nTOM\nA fire!",
    ],
)
def test_a_look_alike_is_not(text):
    assert found(text) == []


def test_both_passages_are_quoted_and_each_scene_is_listed_once():
    first, second = found(f"It is late. Tom dies.{LATER}{TALK}\n\n{TALK}{LATER}TOM\nMore.")
    assert str(first.established) == 'scene 1: "Tom dies."'
    assert str(first.broken) == 'scene 2, TOM: "Pass the salt."'
    assert (second.established, second.scene) == (first.established, 3)
