import os

import numpy as np
import pytest
from hypothesis import settings

import ecscript
from ecscript.llm import retry
from ecscript.story.backstory import EMOTIONS
from ecscript.testing import ScriptedModel
from ecscript.tools import backstory_check, content, evoked, seams, shuffle
from tests.helpers import MARKERS, PREMISE

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(retry, "_backoff", lambda _state: 0)
    for name in os.environ:
        if name.startswith(("ECSCRIPT_", "OPENAI_", "ANTHROPIC_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def flagging(request, monkeypatch):
    """Reads a line as touching a topic only if it holds that topic's marker."""
    if request.node.get_closest_marker("real_content_model"):
        return

    def chances(texts, _advance=None):
        return np.array([[0.9 * (marker in t) for marker in MARKERS.values()] for t in texts])

    monkeypatch.setattr(content, "chances", chances)
    monkeypatch.setattr(content, "load", lambda: None)


@pytest.fixture
def write(tmp_path):
    def write(arc="cinderella", **options):
        options = {"out": tmp_path / "run", "model": ScriptedModel(), "seed": 1} | options
        options.setdefault("reader", "vader")  # the neural one would add a second to every test
        options.setdefault("logic", False)  # and so would the seam detector
        asked = [arc] if isinstance(arc, ecscript.Brief) else [PREMISE, arc]
        return ecscript.write(*asked, **options)

    return write


@pytest.fixture
def brief():
    return ecscript.Brief(premise=PREMISE, arc="cinderella")


@pytest.fixture
def context():
    return ecscript.Context(model=ScriptedModel(), logic=False)


@pytest.fixture
def plan(brief, context):
    return ecscript.planning_graph().invoke({"brief": brief}, context=context)["plan"]


@pytest.fixture
def detector(monkeypatch):
    """Sees a gap before each step that says "suddenly", unless it says "first" too."""

    def log_odds(stories, _advance=None):
        return [
            np.array([30 if "suddenly" in s and "first" not in s else -30 for s in story[1:]])
            for story in stories
        ]

    monkeypatch.setattr(seams, "log_odds", log_odds)
    monkeypatch.setattr(seams, "load", lambda: None)


@pytest.fixture
def classifier(monkeypatch, detector):
    """Reads "sign 3." as the emotion at index 3, and anything else as no emotion.

    A story with "Meanwhile" in its second sentence fails the shuffle test.
    """

    def chances(texts):
        read = [
            next((e for e in EMOTIONS if f"sign {EMOTIONS.index(e)}." in t), EMOTIONS[-1])
            for t in texts
        ]
        return [{e: 0.88 if e == first else 0.01 for e in EMOTIONS} for first in read]

    monkeypatch.setattr(evoked, "chances", chances)
    monkeypatch.setattr(backstory_check, "load", lambda: None)
    monkeypatch.setattr(
        shuffle, "coherence", lambda told, _: 0.1 if "Meanwhile" in told[1] else 0.9
    )
