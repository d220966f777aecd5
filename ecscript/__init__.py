"""Write scripts that follow an emotional arc. Names load on first use, to keep start-up quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecscript.agents.prompts import PROMPTS
    from ecscript.drafts.arcs import read_arc, read_corpus
    from ecscript.errors import (
        BudgetError,
        EcscriptError,
        InputError,
        ModelError,
        RefusalError,
        StorageError,
    )
    from ecscript.graphs.call_log import CallLog
    from ecscript.graphs.context import Context
    from ecscript.graphs.designer import designer_graph
    from ecscript.graphs.drafting import drafting_graph
    from ecscript.graphs.planner import planner_graph
    from ecscript.graphs.script import planning_graph, script_graph
    from ecscript.graphs.vad import vad_graph
    from ecscript.graphs.writer import reviser_graph, writer_graph
    from ecscript.llm.embedded.chat import EmbeddedChatModel
    from ecscript.runs.api import resume, write
    from ecscript.runs.result import Run
    from ecscript.story.brief import Brief
    from ecscript.story.events import Measured, Planned, StepStarted, TakeWritten
    from ecscript.story.plan import Plan, Story
    from ecscript.story.reading import ArcReading
    from ecscript.story.script import Action, Dialogue, Scene, Script
    from ecscript.story.verdict import Verdict

_HOMES = {
    "agents.prompts": "PROMPTS",
    "drafts.arcs": "read_arc read_corpus",
    "errors": "BudgetError EcscriptError InputError ModelError RefusalError StorageError",
    "graphs.call_log": "CallLog",
    "graphs.context": "Context",
    "graphs.designer": "designer_graph",
    "graphs.drafting": "drafting_graph",
    "graphs.planner": "planner_graph",
    "graphs.script": "planning_graph script_graph",
    "graphs.vad": "vad_graph",
    "graphs.writer": "reviser_graph writer_graph",
    "llm.embedded.chat": "EmbeddedChatModel",
    "runs.api": "resume write",
    "runs.result": "Run",
    "story.brief": "Brief",
    "story.events": "Measured Planned StepStarted TakeWritten",
    "story.plan": "Plan Story",
    "story.reading": "ArcReading",
    "story.script": "Action Dialogue Scene Script",
    "story.verdict": "Verdict",
}

__all__ = [
    "PROMPTS", "Action", "ArcReading", "Brief", "BudgetError", "CallLog", "Context", "Dialogue",
    "EcscriptError", "EmbeddedChatModel", "InputError", "Measured", "ModelError", "Plan", "Planned",
    "RefusalError", "Run", "Scene", "Script", "StepStarted", "StorageError", "Story", "TakeWritten",
    "Verdict", "designer_graph", "drafting_graph", "planner_graph", "planning_graph", "read_arc",
    "read_corpus", "resume", "reviser_graph", "script_graph", "vad_graph", "write", "writer_graph",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"ecscript.{module}"), name)
    raise AttributeError(f"module 'ecscript' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
