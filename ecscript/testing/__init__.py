"""Stand-ins for a language model, for tests and timing. They say nothing about quality."""

from ecscript.testing.model import ScriptedModel, record

__all__ = ["ScriptedModel", "record"]
