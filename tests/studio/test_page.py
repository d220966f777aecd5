import json
import zipfile

import pytest
from playwright.sync_api import expect

import ecscript
from ecscript.testing import ScriptedModel
from ecscript.testing.server import serving
from tests.helpers import PREMISE, served_by, swapping
from tests.texts import in_scenes, planted, screenplay

HOSTILE = '<img src=x onerror="document.title=1"> & </textarea><b>'


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def visit(page, studio, place):
    page.goto(f"{studio.server.url}#/{place}")


def saving(page, text):
    return page.expect_response(lambda r: text in (r.request.post_data or ""))


def test_from_a_premise_to_a_reading_pack(launch, page, gate):
    replies = {"writer.scene (4,": gate, "reviser": swapping("beside", "and punches")}
    studio = launch(model=ScriptedModel(replies=replies))
    page.goto(studio.server.url)
    page.get_by_label("What is the story about?").fill("A newcomer is left out.")
    assert "token" not in page.url
    for label, value in {
        "Minutes": "8",
        "Number of parts": "5",
        "Age of the audience": "14",
    }.items():
        page.get_by_label(label).fill(value)
    page.get_by_label("Make the parts about equal").check()
    page.get_by_role("radio", name="Displaced").check()
    press(page, "Make a plan")

    group(page, "Character 1").get_by_label("Name").fill("Łucja")
    group(page, "Scene 2").get_by_label("What happens").fill("The ferry leaves without her.")
    press(page, "Write the script")
    expect(page.get_by_text("7 of 8 scenes have arrived")).to_be_visible()
    assert page.locator("path.measured").get_attribute("d").count("M") == 2
    gate.open()

    expect(page.locator(".parts tr")).to_have_count(5)
    expect(page.locator(".parts")).to_contain_text("Łucja")
    run = ecscript.open_run(*ecscript.list_runs(studio.runs))
    brief = run.record.brief
    assert (brief.age, brief.equal_parts, brief.distance, brief.words) == (
        14,
        True,
        "displaced",
        960,
    )
    assert run.plan.beats[1].event == "The ferry leaves without her."

    press(page, "Redo scene 3")
    page.get_by_label("What should change in scene 3?").fill("Angrier")
    press(page, "Rewrite the scene")
    expect(page.get_by_role("region", name="New").locator(".flagged").first).to_contain_text(
        "violence"
    )
    press(page, "Keep the new scene")
    expect(page.locator("article#scene-3")).to_be_focused()
    expect(page.locator("#scene-3")).to_contain_text("punches")

    with page.expect_download() as download:
        press(page, "Download the reading pack")
    assert download.value.suggested_filename == f"{run.plan.story.title} reading pack.zip"
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 6

    page.get_by_role("link", name="My scripts").click()
    page.get_by_role("button", name="Delete").click()
    press(page, "Delete for good")
    expect(page.get_by_text("There are none yet")).to_be_visible()
    assert not run.folder.exists()


def test_a_waiting_redo_outlives_the_tab_and_the_server(launch, page):
    studio = launch(model=ScriptedModel(replies={"reviser": swapping("beside", "upon")}))
    name = studio.written()["name"]
    script = studio.runs / name / "script.fountain"
    before = script.read_bytes()
    studio.send("POST", f"runs/{name}/redo", {"scene": 2, "note": "Warmer"})
    studio.settled(name)
    visit(page, studio, f"runs/{name}")
    expect(page.get_by_text("Your note: Warmer")).to_be_visible()
    studio.close()
    press(page, "Keep the new scene")
    expect(page.get_by_role("alert")).to_contain_text("The studio is not running")

    again, tab = launch(port=studio.port), page.context.new_page()
    tab.goto(again.server.url)
    expect(tab.get_by_text("A scene waits for your choice")).to_be_visible()
    press(page, "Keep the new scene")
    expect(page.get_by_role("alert")).to_contain_text("an earlier start of the studio")
    page.reload()
    assert script.read_bytes() != before
    press(page, "Go back to the old scene")
    expect(page.get_by_role("button", name="Redo scene 2")).to_be_visible()
    assert script.read_bytes() == before


def test_a_run_is_stopped_and_continued_on_another_model_only_when_agreed(launch, page, gate):
    studio = launch(model=ScriptedModel(replies={"writer": gate}), concurrency=1)
    name = studio.planned()["name"]
    visit(page, studio, f"runs/{name}")
    page.get_by_label("Title").press("Enter")
    assert studio.settled(name)["status"] == "planned"
    press(page, "Write the script")
    press(page, "Stop")
    expect(page.get_by_text("Stopping…")).to_be_visible()
    gate.open()
    expect(page.get_by_text("Not finished yet")).to_be_visible()
    with serving() as server:
        visit(page, launch(**served_by(server)), f"runs/{name}")
        expect(page.get_by_role("note")).to_contain_text("stand-in, on a server on this computer")
        page.get_by_label("Title").fill("Second Thoughts")
        press(page, "Continue")
        press(page, "Cancel")
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert not server.exchanges
        press(page, "Continue")
        press(page, "Use this model")
        expect(page.get_by_role("button", name="Redo scene 1")).to_be_visible()
        expect(page.locator("h1")).to_have_text("Second Thoughts")


def test_a_brief_is_drawn_by_mouse_and_keyboard_and_kept_as_it_is_typed(launch, page):
    studio = launch()
    visit(page, studio, "new")
    page.get_by_role("radio", name="Down, then up").focus()
    for _ in range(6):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    page.get_by_role("slider", name="Point 3").drag_to(page.get_by_role("slider", name="Point 5"))
    press(page, "Remove the last point")
    for summary in page.locator("summary").all():
        summary.press("Enter")
    press(page, "Add a character")
    page.keyboard.type("Mia")
    page.keyboard.press("Tab")
    page.keyboard.type("new at school")
    parts = ["character", "task", "obstacle", "help", "turning point", "aftermath"]
    typed = {f"The {part}": f"A fox and its {part}" for part in parts}
    typed |= {"Topics to avoid": "fire, dogs", "Names to avoid": "Sam", "Number of scenes": "6"}
    page.get_by_role("radio", name="Gentle").check()
    with saving(page, "It is winter"):
        for label, text in (typed | {"Facts to keep": "It is winter"}).items():
            page.get_by_label(label, exact=True).fill(text)
    studio.close()

    visit(page, studio := launch(), "new")
    press(page, "Make a plan")
    page.get_by_role("link", name="Brief").click()
    expect(page.locator(".pairs")).to_contain_text("Mia: new at school")
    brief = ecscript.open_run(*ecscript.list_runs(studio.runs)).record.brief
    assert brief.arc.points == (-0.1, 0.6, 0.8, -0.2)
    assert (brief.avoid, brief.avoid_names, brief.facts) == (
        ("fire", "dogs"),
        ("Sam",),
        ("It is winter",),
    )
    assert (brief.story.help, brief.darkness, brief.scenes) == ("A fox and its help", "gentle", 6)


def test_plan_edits_survive_a_reload_and_keep_what_the_form_does_not_show(studio, page):
    run = studio.written(distance="fable")
    visit(page, studio, f"runs/{run['name']}/plan")
    press(group(page, "Scene 4"), "Remove")
    press(page, "Undo my changes")
    press(page, "Undo them")
    press(group(page, "Scene 4"), "Add one after")
    page.keyboard.type("A stranger brings flour.")
    press(page, "Add a character")
    page.keyboard.type("Odile")
    group(page, "Scene 5").get_by_label("Odile").check()
    with saving(page, "0.05"), saving(page, "Odile"):
        group(page, "Scene 1").get_by_label("Mood").select_option("Very dark")
    page.reload()
    press(page, "Apply my changes")
    expect(page.locator("#scene-5")).to_contain_text("Odile")
    after = studio.settled(run["name"])
    assert after["plan"]["story"] == run["plan"]["story"]
    assert after["plan"]["cast"][:-1] == run["plan"]["cast"]
    assert after["plan"]["beats"][0]["vad"]["scene"]["valence"] == 0.05
    assert after["script"]["scenes"][1:4] == run["script"]["scenes"][1:4]


def test_text_stays_text_and_fits_a_phone_in_the_dark(launch, page):
    odd = json.dumps(f"{HOSTILE} {'x' * 200}")[1:-1]
    studio = launch(model=ScriptedModel(replies={"writer": swapping("beside the", odd)}))
    name = studio.planned(premise=f"{PREMISE} {HOSTILE}", avoid_names="Zed", minutes=5)["name"]
    plan = studio.settled(name)["plan"]
    plan["story"]["title"] = f"Zed {HOSTILE}"
    studio.go_on({"name": name}, plan=plan)
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    tabs = [f"runs/{name}/{tab}" for tab in ("plan", "brief", "script")]
    for place in ("new", "draft", "backstories", "runs", *tabs):
        page.goto("about:blank")
        visit(page, studio, place)
        expect(page.locator("h1")).to_be_focused()
        assert (HOSTILE in page.inner_text("main")) == place.startswith("runs")
        assert page.locator("main img").count() == 0
        assert page.evaluate("() => document.documentElement.scrollWidth") == 340, place
    expect(page.get_by_role("alert")).to_contain_text("breaks a limit")
    expect(page.locator("body")).to_have_css("background-color", "rgb(24, 25, 23)")


def test_a_dropped_draft_shows_its_arc_gaps_and_content_notes(studio, page, detector):
    story = planted("tragedy", 40)
    story[30] = "Then suddenly he punches the wall."
    visit(page, studio, "draft")
    files = page.evaluate_handle(
        "t => { const d = new DataTransfer(); d.items.add(new File([t], 'a.txt')); return d }",
        " ".join(story),
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})
    expect(page.get_by_text("Its shape is “Falling”")).to_be_visible()
    expect(page.get_by_text("A step may be missing before sentence 31")).to_be_visible()
    expect(page.locator(".tag", has_text="violence")).to_be_visible()

    script = screenplay(*in_scenes(planted("tragedy", 36))).encode()
    page.get_by_label("An arc to compare it with").select_option("Rising")
    upload = {"name": "play.fountain", "mimeType": "text/plain", "buffer": script}
    page.get_by_label("Drop a draft here").set_input_files(upload)
    expect(page.get_by_text("Gaps between full scenes")).to_be_visible()
    expect(page.get_by_text("It misses the arc that you chose")).to_be_visible()
    press(page, "Ask the model to look for gaps")
    expect(page.get_by_role("heading", name="Gaps and contradictions")).to_be_visible()
    expect(page.get_by_text("Gaps between full scenes")).to_have_count(0)
    assert list(studio.runs.iterdir()) == []


@pytest.mark.usefixtures("classifier")
def test_backstories_are_kept_until_deleted(launch, page):
    visit(page, launch(), "backstories")
    page.get_by_label("The event").fill("The phone rang in the hall.")
    page.get_by_label("Fear").check()
    press(page, "Write the backstories")
    expect(page.locator(".steps")).to_have_count(3)
    visit(page, launch(), "backstories")
    expect(page.locator(".steps li:last-child")).to_have_text(["The phone rang in the hall."] * 3)
    page.get_by_role("button", name="Delete").click()
    press(page, "Delete for good")
    expect(page.locator(".steps")).to_have_count(0)
