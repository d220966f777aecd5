"""Write scripts that follow an emotional arc. Names load on first use, to keep start-up quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecscript.agents.prompts import PROMPTS
    from ecscript.batches.api import batch
    from ecscript.batches.results import Batch, BatchRow
    from ecscript.drafts.arcs import read_arc, read_corpus
    from ecscript.drafts.backstories import backstory, measure_backstories, write_events
    from ecscript.drafts.backstory_sets import backstory_set, load_backstories
    from ecscript.drafts.briefs import load_brief
    from ecscript.drafts.checks import check, check_corpus
    from ecscript.drafts.coherence import coherence, coherence_of_corpus
    from ecscript.drafts.exporting import export
    from ecscript.drafts.packs import reading_pack
    from ecscript.drafts.retelling import retell, retell_corpus
    from ecscript.drafts.revising import revise
    from ecscript.drafts.structures import read_structure, read_structure_corpus
    from ecscript.drafts.style_tables import build_style_tables
    from ecscript.errors import (
        BudgetError,
        EcscriptError,
        InputError,
        ModelError,
        RefusalError,
        StorageError,
    )
    from ecscript.evals.grid.experiment import Experiment
    from ecscript.evals.predictor import NarrativeFeatures, structure_predictor
    from ecscript.evals.predictor_study import compare_predictors
    from ecscript.evals.ratings import agreement
    from ecscript.graphs.backstory import backstory_graph
    from ecscript.graphs.call_log import CallLog
    from ecscript.graphs.context import Context
    from ecscript.graphs.designer import designer_graph
    from ecscript.graphs.drafting import drafting_graph
    from ecscript.graphs.logic import logic_graph
    from ecscript.graphs.narrator import narrator_graph
    from ecscript.graphs.planner import planner_graph
    from ecscript.graphs.revision import revision_graph
    from ecscript.graphs.script import planning_graph, script_graph
    from ecscript.graphs.vad import vad_graph
    from ecscript.graphs.writer import reviser_graph, writer_graph
    from ecscript.llm.embedded.chat import EmbeddedChatModel
    from ecscript.runs.api import resume, write
    from ecscript.runs.destination import destination
    from ecscript.runs.redoing import accept_redo, begin_redo, undo_redo, write_redo
    from ecscript.runs.result import Run
    from ecscript.runs.stored import StoredRun, delete_run, edit_plan, list_runs, new_run, open_run
    from ecscript.runs.watching import Watcher
    from ecscript.story.backstory import Backstories, Backstory
    from ecscript.story.brief import Brief
    from ecscript.story.content import ContentNote
    from ecscript.story.events import Measured, Noted, Planned, StepStarted, TakeWritten
    from ecscript.story.limits import Person, SixParts
    from ecscript.story.logic import LogicReport
    from ecscript.story.plan import Plan, Story
    from ecscript.story.reading import ArcReading
    from ecscript.story.revision import Revision
    from ecscript.story.script import Action, Dialogue, Scene, Script
    from ecscript.story.structure import Structure
    from ecscript.story.telling import Telling
    from ecscript.story.verdict import Verdict

_HOMES = {
    "agents.prompts": "PROMPTS",
    "batches.api": "batch",
    "batches.results": "Batch BatchRow",
    "drafts.arcs": "read_arc read_corpus",
    "drafts.backstories": "backstory measure_backstories write_events",
    "drafts.backstory_sets": "backstory_set load_backstories",
    "drafts.briefs": "load_brief",
    "drafts.checks": "check check_corpus",
    "drafts.coherence": "coherence coherence_of_corpus",
    "drafts.exporting": "export",
    "drafts.packs": "reading_pack",
    "drafts.retelling": "retell retell_corpus",
    "drafts.revising": "revise",
    "drafts.structures": "read_structure read_structure_corpus",
    "drafts.style_tables": "build_style_tables",
    "errors": "BudgetError EcscriptError InputError ModelError RefusalError StorageError",
    "evals.grid.experiment": "Experiment",
    "evals.predictor": "NarrativeFeatures structure_predictor",
    "evals.predictor_study": "compare_predictors",
    "evals.ratings": "agreement",
    "graphs.backstory": "backstory_graph",
    "graphs.call_log": "CallLog",
    "graphs.context": "Context",
    "graphs.designer": "designer_graph",
    "graphs.drafting": "drafting_graph",
    "graphs.logic": "logic_graph",
    "graphs.narrator": "narrator_graph",
    "graphs.planner": "planner_graph",
    "graphs.revision": "revision_graph",
    "graphs.script": "planning_graph script_graph",
    "graphs.vad": "vad_graph",
    "graphs.writer": "reviser_graph writer_graph",
    "llm.embedded.chat": "EmbeddedChatModel",
    "runs.api": "resume write",
    "runs.destination": "destination",
    "runs.redoing": "accept_redo begin_redo undo_redo write_redo",
    "runs.result": "Run",
    "runs.stored": "StoredRun delete_run edit_plan list_runs new_run open_run",
    "runs.watching": "Watcher",
    "story.backstory": "Backstories Backstory",
    "story.brief": "Brief",
    "story.content": "ContentNote",
    "story.events": "Measured Noted Planned StepStarted TakeWritten",
    "story.limits": "Person SixParts",
    "story.logic": "LogicReport",
    "story.plan": "Plan Story",
    "story.reading": "ArcReading",
    "story.revision": "Revision",
    "story.script": "Action Dialogue Scene Script",
    "story.structure": "Structure",
    "story.telling": "Telling",
    "story.verdict": "Verdict",
}

__all__ = [
    "PROMPTS", "Action", "ArcReading", "Backstories", "Backstory", "Batch", "BatchRow", "Brief",
    "BudgetError", "CallLog", "ContentNote", "Context", "Dialogue", "EcscriptError",
    "EmbeddedChatModel", "Experiment", "InputError", "LogicReport", "Measured", "ModelError",
    "NarrativeFeatures", "Noted", "Person", "Plan", "Planned", "RefusalError", "Revision", "Run",
    "Scene", "Script", "SixParts", "StepStarted", "StorageError", "StoredRun", "Story", "Structure",
    "TakeWritten", "Telling", "Verdict", "Watcher", "accept_redo", "agreement", "backstory",
    "backstory_graph", "backstory_set", "batch", "begin_redo", "build_style_tables", "check",
    "check_corpus", "coherence", "coherence_of_corpus", "compare_predictors", "delete_run",
    "designer_graph", "destination", "drafting_graph", "edit_plan", "export", "list_runs",
    "load_backstories", "load_brief", "logic_graph", "measure_backstories", "narrator_graph",
    "new_run", "open_run", "planner_graph", "planning_graph", "read_arc", "read_corpus",
    "read_structure", "read_structure_corpus", "reading_pack", "resume", "retell", "retell_corpus",
    "revise", "reviser_graph", "revision_graph", "script_graph", "structure_predictor", "undo_redo",
    "vad_graph", "write", "write_events", "write_redo", "writer_graph",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"ecscript.{module}"), name)
    raise AttributeError(f"module 'ecscript' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
