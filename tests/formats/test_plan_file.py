import contextlib
from unicodedata import normalize

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ecscript import InputError
from ecscript.formats import plan_file
from ecscript.formats.text import decode

shared_plan = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_no_break_spaces_from_a_word_processor_are_spaces(plan):
    assert plan_file.loads(plan_file.dumps(plan).replace(" ", "\u00a0"), plan) == plan


@shared_plan
@given(
    st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\u00a0"), min_size=1)
    | st.sampled_from(["No", "1984", "a: b"])
)
def test_any_text_comes_back(plan, text):
    plan = plan.with_beat(
        2, plan.beats[1].model_copy(update={"event": normalize("NFC", f"x{text}x")})
    )
    assert plan_file.loads(plan_file.dumps(plan), plan) == plan


@shared_plan
@given(st.integers(0, 5000), st.integers(0, 40), st.text(":-[]{}&*!\n \ta'\"", max_size=4))
def test_any_slip_gives_a_plan_or_an_input_error(plan, at, length, typed):
    text = plan_file.dumps(plan)
    with contextlib.suppress(InputError):
        assert plan_file.loads(text[:at] + typed + text[at + length :], plan).beats


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[Ada, Bram]", "[Ada, Zed]", r"\(scene 1, characters\): Zed is not in the cast"),
        ("- stage: 1", "- stage: 9", r"\(scene 1, stage\): use a stage from 1 to 3"),
        ("  outcome:", "  outcom:", r"\(scene 1, outcom\)"),
        ("valence: 0.0", "valence: 7", r"\(scene 1, vad, scene, valence\)"),
        ("  event: That", "  event: Then: that", "quotes around text that holds a colon"),
        ("  event: That", "  event: Shop #2", "# starts a comment"),
        ("scenes:\n", "- name: Dora\nscenes:\n", "Dora is in no scene"),
        ("- name: Bram", "- name: (Bram)", r"\(cast 2, name\)"),
        ("# Scene 2\n- stage", "  stage", "stage is given twice"),
    ],
)
def test_a_bad_edit_names_its_place(plan, old, new, cause):
    before, found, after = plan_file.dumps(plan).partition(old)
    assert found
    line = before.count("\n") + 1
    with pytest.raises(InputError, match=f"plan.yaml, line {line}.*{cause}"):
        plan_file.loads(before + new + after, plan)


def test_a_tag_runs_nothing(plan, tmp_path):
    text = plan_file.dumps(plan).replace(
        "profile: ''", "profile: !!python/object/apply:os.mkdir [ran]"
    )
    with pytest.raises(InputError, match="profile"):
        plan_file.loads(text, plan)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("text", ["[" * 100_000, "a: &x [1]\nb: *x", "", "\x00"])
def test_files_that_are_no_plan(plan, text):
    with pytest.raises(InputError, match=r"plan\.yaml"):
        plan_file.loads(text, plan)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_plan_as_windows_saves_it(plan, encoding):
    text = plan_file.dumps(plan).replace("Bram", "Étienne")
    saved = decode(text.replace("\n", "\r\n").encode(encoding), "plan.yaml")
    assert plan_file.loads(saved, plan) == plan_file.loads(text, plan)


def test_accents_saved_apart_from_their_letters_are_no_edit(plan):
    text = plan_file.dumps(plan).replace(plan.names[0], "Léon")
    assert plan_file.loads(normalize("NFD", text), plan) == plan_file.loads(text, plan)
