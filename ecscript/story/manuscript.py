"""Someone's own text, ready to be read for its arc."""

from ecscript.story.script import Script


class Manuscript(Script):
    """A chapter of prose is a scene, and its paragraphs are action.

    With `presplit`, each element is one sentence as its author gave it, and is not split again.
    """

    presplit: bool = False
