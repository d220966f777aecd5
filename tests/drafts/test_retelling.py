import gzip
import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ecscript
from ecscript import Dialogue, InputError
from ecscript.formats import clusters
from ecscript.testing import ScriptedModel
from tests.helpers import questions

ADJECTIVES = {
    "concise": "",
    "vivid": "gnarled, ",
    "positive": "wonderful ",
    "negative": "horrible ",
}
CLUSTERS = [
    [
        f"He saw the {thing}.",
        f"Trembling, he beheld the gnarled, moonlit {thing} beneath the whispering pines.",
        f"He saw the wonderful, lovely {thing}.",
        f"He saw the horrible, evil {thing}.",
    ]
    for thing in ("cottage", "bridge", "tower", "gate")
]


class Narrating(ScriptedModel):
    """Gives a sound version of each sentence, and two that change its facts."""

    def _next(self, label, question):
        if not label.startswith("narrator"):
            return super()._next(label, question)
        super()._next(label, question)
        sentence, manner = question.rpartition("for: ")[2], re.findall(r"\n(\w+): ", question)[1]
        sound = sentence.replace(" the ", f" the {ADJECTIVES[manner.lower()]}", 1)
        return {"versions": [f"{sound[:-1]} with lovely Zed.", sound, "Nothing terrible happened."]}


@pytest.mark.parametrize(("index", "style"), list(enumerate(ADJECTIVES)))
def test_clusters_are_told_in_each_style_with_no_model(index, style):
    telling = ecscript.retell(clusters=CLUSTERS, style=style, model="nobody:nothing")
    assert telling.sentences == [cluster[index] for cluster in CLUSTERS]


def test_a_blend_gets_both_and_an_arc_moves_the_tone():
    both = "He beheld the glorious, wonderful, moonlit cottage beneath the whispering pines."
    blend = ecscript.retell(clusters=[[*CLUSTERS[0], both]], style="Vivid + positive")
    assert blend.sentences == [both]
    assert ecscript.retell(clusters=CLUSTERS[:1], style="vivid,negative").text == CLUSTERS[0][3]
    tones = [told.sentiment for told in ecscript.retell(clusters=CLUSTERS, arc="tragedy").events]
    assert tones[0] == max(tones) > 0 > min(tones) == tones[-1]


def test_connection_outweighs_rank_only_within_the_shortlist():
    events = [["A letter came."], ["She saw it.", "She saw the old letter."]]
    for shortlist, chosen in ((None, 0), (1, 1)):
        told = ecscript.retell(clusters=events, style="concise", shortlist=shortlist)
        assert told.sentences[1] == events[1][chosen]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.json", json.dumps(CLUSTERS)),
        ("c.json", json.dumps({"events": CLUSTERS}, indent=1)),
        ("c.jsonl", "\n".join(json.dumps({"sentences": cluster}) for cluster in CLUSTERS)),
        ("c.txt", "\r\n \r\n".join(map("\r\n".join, CLUSTERS))),
    ],
)
def test_cluster_files_agree(name, text):
    Path(name).write_bytes(text.encode("utf-8-sig"))
    assert ecscript.retell(clusters=name, style="vivid").sentences == [c[1] for c in CLUSTERS]


@given(st.text('[]{}",: \nab.', max_size=30), st.sampled_from([".json", ".jsonl", ".txt"]))
def test_any_cluster_file_is_read_or_refused(text, suffix):
    with suppress(InputError):
        assert all(cluster and all(cluster) for cluster in clusters.loads(text, suffix))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clusters": [CLUSTERS[0], [" "]]}, "event 2 is an empty cluster"),
        ({"clusters": []}, "a list of events"),
        ({"clusters": CLUSTERS[0]}, "event 1 is not a list"),
        ({"clusters": CLUSTERS, "style": "noir"}, "Use concise, vivid, positive, negative"),
        ({"clusters": CLUSTERS, "style": "positive,negative"}, "one tone"),
        ({"clusters": CLUSTERS, "style": "positive", "arc": "icarus"}, "one tone"),
        ({"clusters": CLUSTERS, "style": None}, "Name a style"),
        ({"text": "INT. ROOM\n\nANN\nWhat is that?\n"}, "dialogue is never retold"),
    ],
)
def test_bad_input_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        ecscript.retell(**{"style": "vivid"} | options)


def test_prose_keeps_its_paragraphs_its_speech_and_its_facts():
    story = 'She opened the door. "Mind the step. Take the lamp. Go," he said.\n\nShe lit the fire.'
    model = Narrating()
    telling = ecscript.retell(text=story, style="negative", model=model)
    assert telling.text == story.replace("the door", "the horrible door").replace(
        "the fire", "the horrible fire"
    )
    assert len(model.calls) == 2
    assert telling.events[0].dropped["She opened the horrible door with lovely Zed."]


def test_a_fountain_file_keeps_all_but_its_retold_action():
    draft = "Author: Me\n\nINT. ROOM #1#\n\nShe opens the door.\n\nANN\nIs it you?\n\nCUT TO:\n"
    Path("d.fountain").write_text(draft)
    telling = ecscript.retell("d.fountain", "negative", model=Narrating())
    assert telling.text == draft.replace("opens the", "opens the horrible").strip()


def test_a_stopped_retelling_goes_on_from_its_finished_calls():
    options = {"text": "She opened the door. She lit the fire.", "style": "vivid", "out": "t.txt"}
    with pytest.raises(ecscript.BudgetError):
        ecscript.retell(model=Narrating(), budget=1, concurrency=1, **options)
    model = Narrating()
    telling = ecscript.retell(model=model, **options)
    assert (len(model.calls), Path("t.txt").read_text()) == (1, f"{telling}\n")
    assert [path.name for path in Path().iterdir()] == ["t.txt"]


def test_an_arc_asks_for_each_sentence_in_its_own_tone():
    story = ["She opened the door.", "She lit the fire."]
    telling = ecscript.retell(sentences=story, arc="tragedy", model=Narrating())
    assert telling.text == "She opened the wonderful door. She lit the horrible fire."


def test_with_no_sound_alternative_the_original_stays_after_a_bounded_try():
    model = ScriptedModel()
    telling = ecscript.retell(text="She opened the door.", style="vivid", model=model)
    assert (telling.text, len(model.calls)) == ("She opened the door.", 2)


def test_a_style_shapes_only_a_scripts_action(write):
    def spoken(run):
        return [e for scene in run.script.scenes for e in scene.elements if isinstance(e, Dialogue)]

    plain, styled = write(out="plain"), write(model=Narrating(), style="vivid")
    assert spoken(styled) == spoken(plain)
    assert styled.script.text.count("gnarled") >= len(plain.script.scenes)
    assert styled.verdict.matched
    assert "gnarled" in (styled.folder / "script.fountain").read_text("utf-8")
    model = Narrating()
    ecscript.resume(styled.folder, redo=2, model=model)
    assert 0 < len(questions(model, "narrator")) < 5


def test_a_style_never_costs_a_script_one_of_its_checks(write):
    def check(scene, number, _plan):
        return "No trees." if number == 3 and "gnarled" in scene.text else None

    run = write(model=Narrating(), style="vivid", checks=[check])
    assert ["gnarled" in scene.text for scene in run.script.scenes[1:4]] == [True, False, True]


def test_tables_from_a_folder_change_the_telling():
    Path("books/more").mkdir(parents=True)
    Path("books/a.txt").write_text("The blorp was a good and lovely thing that they had. " * 30)
    Path("books/more/b.md").write_text("The snib was a bad and ugly mess which we got. " * 30)
    Path("swn.gz").write_bytes(gzip.compress(b"a\t1\t0\t1\tgood#1\t\na\t2\t1\t0\tbad#1\t\n"))
    options = [["She saw the snib.", "She saw the blorp."]]
    for lexicon, best in ((None, 1), ("swn.gz", 0)):
        ecscript.build_style_tables("books", "t.tsv", lexicon=lexicon)
        told = ecscript.retell(clusters=options, style="positive", tables="t.tsv")
        assert told.text == options[0][best]
    with pytest.raises(InputError, match="not a folder with"):
        ecscript.build_style_tables("nowhere", "t.tsv")
