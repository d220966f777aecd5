"""Every reader scores other languages as neutral, in silence, so they are turned away."""

from ecscript.errors import InputError
from ecscript.story.script import words

# Common in any English, and rare in other languages.
FUNCTION_WORDS = frozenset(
    "the and you that it with this have not are she they what his him but were there would been "
    "from when which your their them could who how why i'm it's don't can't you're that's our "
    "into about said then some any".split()
)
PLAINLY_ENGLISH = 0.12
SAMPLE_CHARACTERS = 20_000
# The language identifier is unreliable on less than this.
LEAST_WORDS = 4
SURE = 0.99


def require_english(text: str) -> None:
    step = max(SAMPLE_CHARACTERS, len(text) // 10)
    sample = " ".join(text[at : at + SAMPLE_CHARACTERS] for at in range(0, len(text), step))
    tokens = words(sample)
    letters = [character for character in sample if character.isalpha()]
    if not letters:
        raise InputError("it has no dialogue, action or prose to read")
    familiar = sum(token in FUNCTION_WORDS for token in tokens) / len(tokens)
    if familiar >= PLAINLY_ENGLISH:
        return
    if 2 * sum(map(str.isascii, letters)) < len(letters):
        raise InputError("it is not English, the only language that ecscript reads")
    if len(tokens) >= LEAST_WORDS and (language := _other_language(sample)):
        raise InputError(
            f"it is not English (it looks like {language!r}), the only language that ecscript reads"
        )


def _other_language(text: str) -> str | None:
    from py3langid import langid  # slow to load, and most texts never need it

    identifier = langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True)
    chances = dict(identifier.rank(text.lower()))
    return str(next(iter(chances))) if chances["en"] < 1 - SURE else None
