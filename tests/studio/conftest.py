import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from ecscript.studio.server import Server
from ecscript.studio.workshop import Workshop
from ecscript.testing import ScriptedModel
from tests.helpers import PREMISE

PATIENCE = 120  # seconds: a bound on a hang, which no passing test comes near


class Studio:
    """A real server on a free loopback port, and a client that holds its token."""

    def __init__(self, runs, port=0, **settings):
        settings = {"model": ScriptedModel(), "reader": "vader", "logic": False} | settings
        self.runs, self.workshop = runs, Workshop(runs, **settings)
        self.server = Server(self.workshop, port)
        self.port = httpx.URL(self.server.origin).port
        self._serving = ThreadPoolExecutor(1).submit(self.server.run)
        self.http = httpx.Client(
            base_url=f"{self.server.origin}/api/",
            headers={"Authorization": f"Bearer {self.server.token}"},
            timeout=PATIENCE,
            trust_env=False,
        )

    def close(self):
        self.http.close()
        self.server.stop()
        self._serving.result(PATIENCE)

    def send(self, method, path, json=None):
        response = self.http.request(method, path, json=json)
        assert response.is_success, response.text
        return response.json()

    def wait(self, key):
        if job := self.workshop.jobs.running(key):
            job.join(PATIENCE)

    def settled(self, name):
        self.wait(self.workshop.folder(name))
        return self.send("GET", f"runs/{name}")

    def planned(self, **brief):
        brief = {"premise": PREMISE, "arc": "man-in-a-hole", "scenes": 4, "minutes": 3} | brief
        return self.settled(self.send("POST", "runs", brief)["name"])

    def go_on(self, run, **asked):
        self.send("POST", f"runs/{run['name']}/job", asked)
        return self.settled(run["name"])

    def written(self, **brief):
        return self.go_on(self.planned(**brief))


class Gate:
    """A scripted reply that waits until it is opened."""

    def __init__(self):
        self._reached, self._opened = threading.Event(), threading.Event()
        self.open = self._opened.set

    def __call__(self, _improvised):
        self._reached.set()
        assert self._opened.wait(PATIENCE)

    def wait(self):
        assert self._reached.wait(PATIENCE)


@pytest.fixture
def gate():
    yield (gate := Gate())
    gate.open()


@pytest.fixture
def launch(tmp_path):
    launched = []

    def launch(**settings):
        launched.append(Studio(tmp_path / "runs", **settings))
        return launched[-1]

    yield launch
    for studio in launched:
        studio.close()


@pytest.fixture
def studio(launch):
    return launch()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A test fails if its page throws, breaks the content policy, or asks another host."""
    faults = []
    with browser.new_context() as tabs:
        tabs.set_default_timeout(PATIENCE * 1000)
        tabs.on("weberror", lambda error: faults.append(error.error))
        tabs.on("request", lambda r: "http://127.0.0.1:" in r.url or faults.append(r.url))
        tabs.on(
            "console",
            lambda m: m.type != "error" or "Failed to load" in m.text or faults.append(m.text),
        )
        yield tabs.new_page()
    assert not faults
