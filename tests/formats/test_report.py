import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread
from playwright.sync_api import sync_playwright

from ecscript import InputError, read_arc
from tests.texts import BRIGHT, in_scenes, planted, screenplay

HOSTILE = '</title></span><script>document.title="ran"</script><img src=x> $\\bad{$ & {{7*7}}'


@pytest.fixture(scope="module")
def reading():
    scenes = in_scenes(planted("tragedy"))
    scenes[8] = [*BRIGHT * 3, HOSTILE, "x" * 300]
    text = screenplay(*scenes, title=HOSTILE).replace("ROOM 2", f"ROOM {HOSTILE}")
    return read_arc(text=text, target="tragedy")


@pytest.fixture
def page(reading, tmp_path):
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs chromium")
    reading.save("report.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        yield page


def test_the_page_stands_alone_and_text_stays_text(page):
    assert page.requested == [page.url]
    assert page.locator("script, img").count() == 0
    assert page.inner_text("h1") == HOSTILE
    assert HOSTILE in page.inner_text("#scene-9")


def test_a_point_on_the_curve_leads_to_its_scene(page):
    assert page.locator(".chart polyline").count() == 2
    page.locator(".column b.stray").last.click()
    assert page.url.endswith("#scene-9")
    assert 0 <= page.locator("#scene-9").bounding_box()["y"] < 100
    assert "too bright" in page.inner_text("#scene-9 h3")


def test_lines_are_tinted_by_feeling(page):
    def warmth(scene):
        line = page.locator(f"#scene-{scene} p span").first
        colour = line.evaluate("line => getComputedStyle(line).backgroundColor")
        red, _, blue, _ = map(float, colour.strip("rgba()").split(","))
        return red - blue

    assert warmth(10) < 0 < warmth(9)


def test_it_fits_a_phone_and_prints(page):
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.emulate_media(media="print")
    assert page.locator(".chart").is_visible()
    assert not page.get_by_text("back to the arc").first.is_visible()


def test_pictures_are_pictures(reading):
    reading.save("arc.png")
    reading.save("arc.SVG")
    assert imread("arc.png").std() > 0.05
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.parse("arc.SVG").iter()}
    assert "path" in tags and "script" not in tags


def test_a_text_with_no_arc_still_has_a_report():
    read_arc(text="It is good.", reader="labmt").save("report.html")
    assert "too short" in Path("report.html").read_text("utf-8")


def test_an_unknown_kind_of_file_is_refused(reading):
    with pytest.raises(InputError, match=r"\.html"):
        reading.save("arc.pdf")
