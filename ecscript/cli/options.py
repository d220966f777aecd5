"""The options that several commands take."""

from typing import Annotated

from typer import Argument, Option

Model = Annotated[
    str | None,
    Option(help="provider:name or local:REPO_OR_PATH. Default: ECSCRIPT_MODEL, else embedded."),
]
BaseUrl = Annotated[
    str | None, Option(help="An OpenAI-compatible server, with --model openai:NAME.")
]
Takes = Annotated[
    int | None, Option(help="Takes of each scene. Default: 1, or up to 2 if embedded.")
]
Concurrency = Annotated[int | None, Option(help="Most model calls at once. Default: 16.")]
Budget = Annotated[int | None, Option(help="Stop when the run has used this many tokens.")]
Trace = Annotated[bool, Option("--trace", help="Let LangSmith's variables turn tracing on.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Seed = Annotated[int | None, Option(help="Fix the random choices.")]
Logic = Annotated[bool, Option(help="Look for missing steps and contradictions, and mend them.")]
AnyText = Annotated[
    str,
    Argument(
        help="Fountain, FDX, text, Markdown, DOCX, a .jsonl corpus, a run's folder, "
        "or - for standard input."
    ),
]
By = Annotated[
    str | None, Option(help="scene or sentence. Default: scene for a script, else sentence.")
]
