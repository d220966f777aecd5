"""What the story models share."""

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

# For a closed choice that people type.
AnyCase = BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text)


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


def explain(error: ValidationError) -> str:
    """The first few faults on one line, each with its place."""
    faults = []
    for fault in error.errors()[:3]:
        place = ".".join(str(part) for part in fault["loc"])
        message = fault["msg"].removeprefix("Value error, ")
        faults.append(f"{place}: {message}" if place else message)
    return "; ".join(faults)
