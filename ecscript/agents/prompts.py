"""Every role's prompts by name, so that users can read and replace them."""

from collections.abc import Mapping
from string import Formatter
from types import MappingProxyType

from ecscript.agents import (
    backstory_paper,
    backstory_writer,
    character_designer,
    continuity_checker,
    draft_reviser,
    event_writer,
    gap_filler,
    logic_checker,
    narrator,
    planner,
    reviser,
    scene_planner,
    scene_writer,
    vad_controller,
)
from ecscript.agents.baselines import agents_room, dramatron, plan_and_write
from ecscript.errors import InputError
from ecscript.llm.client import Prompt

PROMPTS: Mapping[str, str] = MappingProxyType(
    {
        value.name: value.template
        for role in (
            planner,
            character_designer,
            scene_planner,
            vad_controller,
            scene_writer,
            reviser,
            draft_reviser,
            logic_checker,
            gap_filler,
            continuity_checker,
            backstory_writer,
            backstory_paper,
            event_writer,
            narrator,
            plan_and_write,
            dramatron,
            agents_room,
        )
        for value in vars(role).values()
        if isinstance(value, Prompt)
    }
)
ROLES = frozenset(name.partition(".")[0] for name in PROMPTS)


def check_templates(templates: Mapping[str, str]) -> None:
    """Refuse a replacement now that would otherwise fail halfway through a paid run."""
    for name, template in templates.items():
        if name not in PROMPTS:
            raise InputError(f"Unknown prompt {name!r}. Use {', '.join(PROMPTS)}.")
        known = _fields(PROMPTS[name])
        try:
            unknown = _fields(template) - known
        except ValueError as error:
            raise InputError(f"Prompt {name}: {error}. Write a literal brace twice.") from None
        if unknown:
            raise InputError(
                f"Prompt {name} has no field {{{min(unknown)}}}. Use {', '.join(sorted(known))}."
            )


def _fields(template: str) -> set[str]:
    return {field for _, field, _, _ in Formatter().parse(template) if field is not None}
