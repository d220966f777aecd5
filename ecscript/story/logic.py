"""What is found in a story's logic: missing steps, and contradictions of established fact."""

from typing import Any, Literal

from ecscript.story.base import Frozen
from ecscript.story.content import ContentNote, noted
from ecscript.story.verdict import Miss

StepKind = Literal["sentence", "scene"]
PLUTCHIK = ("joy", "trust", "fear", "surprise", "sadness", "disgust", "anger", "anticipation")


class Move(Frozen):
    """One character in one step. With no `action` they do nothing, and may still be affected."""

    character: str
    action: str = ""
    target: str = ""
    object: str = ""
    affected: bool = False
    emotion: str = "none"

    @property
    def deed(self) -> str:
        """As Action(Target, Object)."""
        about = ", ".join(filter(None, [self.target, self.object]))
        return f"{self.action}({about})" if self.action else "None"


Moves = tuple[Move, ...]


class Gap(Frozen):
    """A step is missing before number `before`. The fields after the quotes are a chat model's."""

    before: int
    score: float | None
    previous: str
    following: str
    confirmed: bool | None = None
    explanation: str = ""
    moves: Moves = ()
    filling: str = ""

    @property
    def scene(self) -> int:
        return self.before

    @property
    def miss(self) -> Miss:
        note = f"A step may be missing before it. {self.filling}"
        return Miss(scene=self.before, fault="breaks the logic", note=note)


class Passage(Frozen):
    scene: int
    speaker: str | None
    text: str

    def __str__(self) -> str:
        return f'scene {self.scene}{f", {self.speaker}" if self.speaker else ""}: "{self.text}"'


_BROKEN = {
    "dead": "speaks, but is dead",
    "absent": "speaks, but is not there",
    "unaware": "speaks of something that they were never told",
}


class Contradiction(Frozen):
    fact: Literal["dead", "absent", "unaware"]
    character: str
    established: Passage
    broken: Passage

    def __str__(self) -> str:
        return f"{self.character} {_BROKEN[self.fact]}."

    @property
    def scene(self) -> int:
        return self.broken.scene

    @property
    def miss(self) -> Miss:
        note = f"{self} Compare {self.established} with {self.broken}"
        return Miss(scene=self.scene, fault="breaks the logic", note=note)


Fault = Gap | Contradiction


class LogicReport(Frozen):
    """`seams` scores each boundary between `steps`. `chains` holds the steps that a model read."""

    id: Any = None
    title: str
    by: StepKind
    steps: tuple[str, ...]
    seams: tuple[float, ...]
    gaps: tuple[Gap, ...]
    contradictions: tuple[Contradiction, ...]
    content: tuple[ContentNote, ...] = ()
    gaps_judged: bool = True
    chains: dict[int, Moves] = {}  # noqa: RUF012 (pydantic copies it)

    @property
    def faults(self) -> list[Fault]:
        return [*self.contradictions, *self.gaps]

    def gap_before(self, number: int) -> Gap:
        return Gap(
            before=number,
            score=self.seams[number - 2] if self.seams else None,
            previous=self.steps[number - 2],
            following=self.steps[number - 1],
        )

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"steps", *["id"] * (self.id is None)})

    @property
    def summary(self) -> list[str]:
        """The findings in plain words. Quotes are indented."""
        return [*self._logic_summary, *noted(self.content)]

    @property
    def _logic_summary(self) -> list[str]:
        lines = []
        for gap in self.gaps:
            score = "" if gap.score is None else f" (score {gap.score:.2f})"
            lines += [
                f"A step may be missing before {self.by} {gap.before}{score}.",
                f"  {gap.before - 1}. {gap.previous}",
                *([f"  + {gap.filling}"] if gap.filling else []),
                f"  {gap.before}. {gap.following}",
            ]
            if gap.confirmed is not None:
                view = "also picked" if gap.confirmed else "did not pick"
                lines.append(f"  The chat model {view} this place. It asks: {gap.explanation}")
        for found in self.contradictions:
            lines += [str(found), f"  {found.established}", f"  {found.broken}"]
        if not self.gaps_judged:
            caveat = "Gaps between full scenes take --fill, and a stronger model than the embedded."
            return [*(lines or ["No contradiction stands out."]), caveat]
        return lines or ["No gap or contradiction stands out."]
