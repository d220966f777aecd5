import os

import pytest
from hypothesis import settings

import ecscript
from ecscript.llm import retry
from ecscript.testing import ScriptedModel
from tests.helpers import PREMISE

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(retry, "_backoff", lambda _state: 0)
    for name in os.environ:
        if name.startswith(("ECSCRIPT_", "OPENAI_", "ANTHROPIC_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)


@pytest.fixture
def write(tmp_path):
    def write(arc="cinderella", **options):
        options = {"out": tmp_path / "run", "model": ScriptedModel(), "seed": 1} | options
        options.setdefault("reader", "vader")  # the neural one would add a second to every test
        return ecscript.write(PREMISE, arc, **options)

    return write


@pytest.fixture
def brief():
    return ecscript.Brief(premise=PREMISE, arc="cinderella")


@pytest.fixture
def context():
    return ecscript.Context(model=ScriptedModel())


@pytest.fixture
def plan(brief, context):
    return ecscript.planning_graph().invoke({"brief": brief}, context=context)["plan"]
