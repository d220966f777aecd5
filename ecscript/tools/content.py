"""Which lines touch a sensitive topic. evals/content/ trains and measures the model."""

from ecscript.story.content import ContentNote
from ecscript.story.script import Script


def load() -> object:
    return None


def notes(script: Script) -> tuple[ContentNote, ...]:
    return ()


def by_element(scene):
    return [set() for _ in scene.elements]
