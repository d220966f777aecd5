import pytest

import ecscript
from ecscript import EcscriptError, InputError
from ecscript.formats import fountain
from ecscript.testing import ScriptedModel
from tests.helpers import questions


class Desk:
    """A finished run, and a person editing its files."""

    def __init__(self, run):
        self.run = run
        self.before = self.scenes()

    def scenes(self):
        script = self.run.folder / "script.fountain"
        return fountain.split(script.read_bytes().decode())[1] if script.exists() else []

    def edit(self, name, old, new, count=1):
        file = self.run.folder / name
        text = file.read_bytes().decode()
        assert old in text
        file.write_bytes(text.replace(old, new, count).encode())

    def resume(self, **options):
        self.model = options.pop("model", ScriptedModel())
        self.run = ecscript.resume(self.run.folder, model=self.model, **options)
        return sorted(label.split(",")[0] for label, _ in self.model.calls)


@pytest.fixture
def desk(write):
    return Desk(write())


def test_a_plan_is_edited_before_anything_is_written(write):
    desk = Desk(write(plan_only=True))
    assert (desk.run.script, desk.before) == (None, [])
    desk.edit("plan.yaml", "name: Ada", "name: Łucja")
    desk.edit("plan.yaml", desk.run.plan.beats[2].event, "Ada wins the fair.")
    assert desk.resume() == [f"writer.scene ({n}" for n in range(1, 9)]
    assert "Łucja wins the fair." in questions(desk.model, "writer.scene (3,")[0]
    assert all("ŁUCJA" in scene and "ADA" not in scene for scene in desk.scenes())


def test_a_finished_run_is_left_as_it_is(desk):
    desk.edit("plan.yaml", "# Scene 2", "# My own comment")
    assert desk.resume() == []
    assert desk.scenes() == desk.before
    assert "My own comment" in (desk.run.folder / "plan.yaml").read_text()


@pytest.mark.parametrize("count", [1, -1])
def test_a_rename_and_a_new_scene_leave_the_others_untouched(desk, count):
    desk.edit(
        "plan.yaml",
        "name: Bram" if count == 1 else "Bram",
        "name: Bram Lee" if count == 1 else "Bram Lee",
        count,
    )
    desk.edit("plan.yaml", "# Scene 4\n", "- event: Ada meets Cleo at the mill.\n")
    assert desk.resume() == ["writer.scene (4"]
    after = desk.scenes()
    assert "CLEO" in after.pop(3)
    assert after == [scene.replace("BRAM", "BRAM LEE") for scene in desk.before] != desk.before
    assert desk.resume() == []


@pytest.mark.parametrize(
    ("field", "redone"), [("event", [3]), ("setting", [3]), ("outcome", [3, 4])]
)
def test_only_what_depends_on_an_edit_is_redone(desk, field, redone):
    desk.edit("plan.yaml", getattr(desk.run.plan.beats[2], field), "A fine new thing")
    assert desk.resume() == [f"writer.scene ({n}" for n in redone]
    assert [n for n in range(1, 9) if desk.scenes()[n - 1] != desk.before[n - 1]] == redone


def test_a_vad_set_by_hand_outlives_a_new_scene(desk):
    desk.edit("plan.yaml", "scene: {valence: 0.0", "scene: {valence: 0.3")
    desk.resume()
    with (desk.run.folder / "plan.yaml").open("a") as file:
        file.write("- event: Cleo buys the ovens.\n")
    assert desk.resume() == ["writer.scene (9"]
    assert desk.run.plan.beats[0].vad.scene.valence == 0.3
    assert set().union(*(s.speakers for s in desk.run.script.scenes)) == {"Ada", "Bram", "Cleo"}


def test_a_scene_appended_by_hand_is_not_lost_to_a_redo(desk):
    with (desk.run.folder / "script.fountain").open("a") as file:
        file.write("\nEXT. STREET\n\nShe leaves.\n")
    with pytest.raises(InputError, match="has 9 scenes"):
        desk.resume(redo=8)


def test_a_changed_character_redoes_their_scenes(desk):
    cleo = desk.run.plan.cast[2]
    desk.edit("plan.yaml", f"personality: {cleo.personality}", "personality: sly")
    hers = [n for n, beat in enumerate(desk.run.plan.beats, 1) if "Cleo" in beat.characters]
    assert desk.resume() == [f"writer.scene ({n}" for n in hers]


def test_a_changed_stage_replans_its_scenes(desk):
    desk.edit("plan.yaml", desk.run.plan.story.stages[2].event, "Ada opens a new shop.")
    calls = desk.resume()
    assert calls[:2] == ["planner.new_event (7", "planner.new_event (8"]
    assert "opens a new shop" in questions(desk.model, "planner")[0]
    assert desk.scenes()[:6] == desk.before[:6]


def test_a_new_title_and_a_deleted_scene_cost_nothing(desk):
    desk.edit("plan.yaml", f"title: {desk.run.plan.story.title}", "title: Crumbs")
    text = (desk.run.folder / "plan.yaml").read_text()
    desk.edit("plan.yaml", text[text.index("# Scene 2") : text.index("# Scene 3")], "")
    assert desk.resume() == []
    assert desk.scenes() == desk.before[:1] + desk.before[2:]
    assert (desk.run.folder / "script.fountain").read_text().startswith("Title: Crumbs\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_redo_keeps_the_rest_byte_for_byte_with_hand_edits(desk, newline):
    desk.edit("script.fountain", "\nADA\n", "\n[[my note]]\n\nADA\nMy own  *line*. ")
    desk.edit("script.fountain", "\n", newline, -1)
    edited, earlier = desk.scenes(), (desk.run.folder / "script.fountain").read_bytes()
    assert desk.resume(redo=4, note="less bitter") == ["reviser.scene (4"]
    assert desk.model.calls[0][1].endswith("less bitter")
    assert [n for n in range(1, 9) if desk.scenes()[n - 1] != edited[n - 1]] == [4]
    assert (desk.run.folder / "versions" / "script-1.fountain").read_bytes() == earlier


def test_a_plan_edit_does_not_replace_a_hand_edit(desk):
    desk.edit("script.fountain", "\nADA\n", "\nADA\nMine. ")
    desk.edit("plan.yaml", desk.run.plan.beats[0].event, "A flood.")
    with pytest.raises(InputError, match="Scene 1 was edited by hand"):
        desk.resume()
    assert "Mine." in desk.scenes()[0]
    desk.resume(redo=1)
    assert "Mine." in desk.model.calls[0][1]


def test_an_edit_made_while_the_run_works_is_kept(desk):
    model = ScriptedModel(
        replies={"reviser": lambda _: desk.edit("script.fountain", "\nADA\n", "\nADA\nMine. ")}
    )
    with pytest.raises(EcscriptError, match=r"edited during the run.*script-1\.fountain"):
        desk.resume(redo=4, model=model)
    assert "Mine." in desk.scenes()[0]


@pytest.mark.parametrize(
    ("options", "cause"), [({"redo": 9}, "no written scene 9"), ({"note": "x"}, "--redo")]
)
def test_a_redo_that_makes_no_sense(desk, options, cause):
    with pytest.raises(InputError, match=cause):
        desk.resume(**options)
