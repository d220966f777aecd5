"""Work out what a run's folder asks for, and fold the result back into the user's own text."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from ecscript.errors import InputError
from ecscript.formats import fountain, plan_file
from ecscript.story import edits
from ecscript.story.plan import Plan
from ecscript.story.script import Scene, Script


@dataclass(frozen=True)
class Kept:
    """A scene's text as it stands in the file, and as ecscript wrote it."""

    text: str
    written: str


class Reconciliation:
    """`plan` and `scenes` are what ecscript last wrote; the texts are the files as they are now."""

    def __init__(
        self,
        plan: Plan,
        scenes: tuple[str, ...],
        plan_text: str | None,
        script_text: str | None,
        redo: Collection[int],
    ) -> None:
        self.read_plan = plan_file.loads(plan_text, plan) if plan_text is not None else plan
        self.edit = edits.compare(plan, self.read_plan)
        self.plan_edited = self.read_plan != plan
        for number in redo:
            if not scenes or not 1 <= number <= len(self.read_plan.beats):
                raise InputError(f"There is no written scene {number} to redo.")
        self._newline = "\r\n" if "\r\n" in (script_text or "") else "\n"
        self._old_title = fountain.title_page(plan.story.title)
        self._opening = self._old_title + "\n"
        self._kept: dict[int, Kept] = {}
        self.needed = not scenes or self.plan_edited or bool(redo) or script_text is None
        if not scenes and script_text is not None:
            raise InputError("This run did not write the script.fountain in its folder. Move it.")
        if scenes and self.needed:
            self._keep_scenes(scenes, script_text, redo)

    def _keep_scenes(
        self, written: tuple[str, ...], text: str | None, redo: Collection[int]
    ) -> None:
        current = list(written)
        if text is not None:
            self._opening, current = fountain.split(text)
        if len(current) != len(written):
            raise InputError(
                f"script.fountain has {len(current)} scenes where ecscript wrote {len(written)}. "
                "Add and remove scenes in plan.yaml, so that the two can be matched."
            )
        for number, origin in self.edit.origins.items():
            now, then = current[origin - 1], written[origin - 1]
            by_hand = now.split() != then.split()
            if number in self.edit.stale and by_hand and number not in redo:
                raise InputError(
                    f"Scene {number} was edited by hand, and the edit to plan.yaml would replace "
                    f"it. Undo that edit, or add --redo {number} to have your text revised."
                )
            if number not in self.edit.stale or number in redo:
                names = self.edit.renames
                self._kept[number] = Kept(edits.renamed(now, names), edits.renamed(then, names))

    def kept_scenes(self) -> dict[int, Scene]:
        return {
            number: fountain.load_scene(kept.text, self.edit.plan.names)
            for number, kept in self._kept.items()
        }

    def merged(self, script: Script, redo: Collection[int]) -> tuple[str, tuple[str, ...]]:
        """The new file, with kept scenes byte for byte; and each scene as ecscript wrote it."""
        title = fountain.title_page(script.title)
        pieces = [self._opening.replace(self._old_title.strip(), title.strip())]
        written = []
        for number, scene in enumerate(script.scenes, 1):
            kept = None if number in redo else self._kept.get(number)
            written.append(kept.written if kept else fountain.dump_scene(scene))
            while number > 1 and not re.search(r"\n ?\r?\n\Z", pieces[-1]):
                pieces[-1] += self._newline
            pieces.append(kept.text if kept else written[-1].replace("\n", self._newline))
        return "".join(pieces), tuple(written)
