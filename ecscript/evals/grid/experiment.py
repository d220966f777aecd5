"""Write every script of a grid that is still missing, judge them, and report."""

import os
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from langchain_core.language_models import BaseChatModel

from ecscript.drafts.sources import File, Source
from ecscript.errors import InputError, ModelError, ReplyError, require_known
from ecscript.evals.grid import cost, judge, report, sheets, trials
from ecscript.evals.grid.judge import Judgement
from ecscript.evals.grid.premises import load_premises
from ecscript.evals.grid.rows import Conditions, Results, Row, slug
from ecscript.evals.grid.trials import METHODS, Trial
from ecscript.formats.saving import locked, write_whole
from ecscript.graphs.building import Checkpointer
from ecscript.graphs.call_log import CallLog, sqlite_checkpointer
from ecscript.graphs.context import Context
from ecscript.llm.backends import chat_model, default_name, name_of, names_openai
from ecscript.runs import pool
from ecscript.runs.workers import Workers
from ecscript.story.brief import DEFAULT_SCENES, Brief
from ecscript.story.script import Script
from ecscript.tools import likelihood, shuffle

type Model = str | BaseChatModel

WORDS = 900
TIMED = 2
JUDGEMENT, CALLS, NAME = "judge.json", "calls.sqlite", ".name"


class Experiment:
    """Methods by premises by models, kept in the folder `out`. docs/evaluating.md has the rest."""

    def __init__(
        self,
        out: str | os.PathLike[str],
        *,
        methods: Sequence[str] = tuple(METHODS),
        models: Sequence[Model] = (),
        premises: Source | File = "held-out",
        count: int | None = None,
        words: int = WORDS,
        scenes: int = DEFAULT_SCENES,
        seed: int = 0,
        takes: int | None = None,
        judge: Model | None = None,
        base_url: str | None = None,
        timed: int = TIMED,
        at_once: int | None = None,
        concurrency: int | None = None,
        scheduler: str | None = None,
        checkpoints: str | None = None,
        per_minute: int | None = None,
    ) -> None:
        require_known("method", methods, METHODS)
        if timed < 0 or (count or 0) < 0:
            raise InputError("count and timed must be 0 or more.")
        self.folder, self._judge = Path(out), judge
        self._base_url, self._concurrency = base_url, concurrency
        models = models or [default_name()]
        if base_url and not any(map(names_openai, [*models, judge])):
            raise InputError("A base URL needs the model's name on that server: add openai:NAME.")
        self._models = models
        self._workers = Workers(
            models,
            base_url,
            scheduler=scheduler,
            checkpoints=checkpoints,
            per_minute=per_minute,
            at_once=at_once,
        )
        self._conditions = Conditions(words=words, scenes=scenes, seed=seed, takes=takes)
        # The control spends what ecscript spent.
        wanted = {*methods, *["ecscript"] * ("control" in methods)}
        self._trials = [
            Trial(model, method, premise, self._conditions, base_url, concurrency, place < timed)
            for place, premise in enumerate(load_premises(premises, words, scenes)[:count])
            for model in models
            for method in METHODS
            if method in wanted
        ]
        if len({(slug(t.key[0]), *t.key[1:]) for t in self._trials}) < len(self._trials):
            raise InputError("Two of the models have the same name. Name each once.")

    def estimate(self) -> cost.Estimate:
        results = Results(self.folder)
        missing = self._missing(results)
        judged = self._judgement()
        scored = len(judged.scores) if judged and judged.judge == self._judge_name else 0
        to_judge = max(0, len(missing) + len(results.finished) - scored) if self._judge else 0
        return cost.estimate(missing, results.rows.values(), [self._conditions.words] * to_judge)

    def run(self, on_row: Callable[[Row], object] = lambda _row: None) -> report.Report:
        missing = self._missing(Results(self.folder))
        if missing and self._judge:
            chat_model(self._judge, self._base_url)  # a missing key is found before any is paid
        prepare = partial(
            _prepare, self._models, self._base_url, self._conditions.takes, self._concurrency
        )
        with (
            self._workers.started(prepare) if missing else nullcontext(),
            locked(self.folder / ".lock", self.folder),
            sqlite_checkpointer(self.folder / CALLS) as saver,
        ):
            results = Results(self.folder)
            with pool.resumable():
                if missing:
                    self._write_missing(results, saver, on_row)
                if missing and all(results.rows[trial.key].retry for trial in missing):
                    raise ModelError(results.rows[missing[0].key].error)
                if self._judge:
                    self._ask_the_judge(self._judge, results, saver)
            return report.write(results, self._judgement())

    def write_sheets(self) -> Path:
        """A folder to hand to raters. Nothing in it names a method."""
        sheets.write(self.folder / "rating", self._scripts(Results(self.folder)))
        return self.folder / "rating"

    def agreement(self, ratings: Sequence[Source | File]) -> dict[str, sheets.Concord]:
        """From one filled sheet for each rater."""
        results, judged = Results(self.folder), self._judgement()
        codes = {judge.code_of(script) for _, script in self._scripts(results)}
        raters = [sheets.scores_in(sheet, codes) for sheet in ratings]
        found = sheets.concord(raters, judged.scores if judged else {})
        report.write_ratings(results, found, raters)
        return found

    def _missing(self, results: Results) -> list[Trial]:
        for row in results.rows.values():
            if row.conditions != self._conditions:
                raise InputError(
                    f"{self.folder} holds an experiment with {row.conditions}. "
                    "Use the same settings, or a new folder."
                )
        briefs = {row.premise: row.brief for row in results.rows.values()}
        for premise in (trial.premise for trial in self._trials):
            if briefs.get(premise.id, premise.brief) != premise.brief:
                raise InputError(
                    f"{self.folder} has another premise called {premise.id}. Use a new folder."
                )
        rows = results.rows
        return [t for t in self._trials if t.key not in rows or rows[t.key].retry]

    def _write_missing(
        self, results: Results, saver: Checkpointer, on_row: Callable[[Row], object]
    ) -> None:
        workers, missing = self._workers, self._missing(results)
        prefix = f"{self._name()} " if workers.database else ""

        def work(trial: Trial) -> tuple[Row, Script | None]:
            local = None if workers.database else saver
            with workers.lending(nullcontext(saver), {log: prefix + log for log in trial.logs}):
                return workers.call(prefix + trial.logs[0], partial(_run, trial, local, prefix))

        for wave, at_once in self._waves(missing):
            jobs = (_with_allowance(trial, results) for trial in wave)
            with closing(pool.completed(work, jobs, at_once)) as done:
                for row, script in done:
                    results.add(row, script)
                    on_row(row)
        if workers.database:
            workers.database.forget(prefix + log for trial in self._trials for log in trial.logs)

    def _name(self) -> str:
        """What sets its calls apart from other experiments' in one database."""
        if not (self.folder / NAME).exists():
            write_whole(self.folder / NAME, uuid.uuid4().hex.encode())
        return (self.folder / NAME).read_text("ascii", "replace")

    def _waves(self, missing: Sequence[Trial]) -> Iterator[tuple[list[Trial], int]]:
        """Timed scripts go one at a time, and ablations after the methods that they borrow from."""
        own = [trial for trial in missing if not METHODS[trial.method].borrows]
        yield [trial for trial in own if trial.alone], 1
        yield [trial for trial in own if not trial.alone], self._workers.at_once
        borrowing = [trial for trial in missing if METHODS[trial.method].borrows]
        yield [replace(trial, alone=False) for trial in borrowing], self._workers.at_once

    @property
    def _judge_name(self) -> str | None:
        return name_of(self._judge) if isinstance(self._judge, BaseChatModel) else self._judge

    def _scripts(self, results: Results) -> list[tuple[Brief, Script]]:
        if not results.finished:
            raise InputError(f"{self.folder} holds no scripts. Run the experiment first.")
        return [(row.brief, results.script(row)) for row in results.finished]

    def _judgement(self) -> Judgement | None:
        path = self.folder / JUDGEMENT
        try:
            return Judgement.model_validate_json(path.read_bytes()) if path.exists() else None
        except ValueError:
            raise InputError(f"{path} is damaged. Delete it, and judge again.") from None

    def _ask_the_judge(self, model: Model, results: Results, saver: Checkpointer) -> None:
        name, scripts = str(self._judge_name), self._scripts(results)
        log = CallLog(saver, f"judge {name}")
        client = judge.client_for(chat_model(model, self._base_url), log, self._concurrency)
        client.default.pace = self._workers.pace
        found = self._judgement()
        if found and found.judge == name:  # to get past the unusable replies that are stored
            client.patience = found.patience + (bool(found.unscored) and not found.fit)
        if not found or found.judge != name or not found.fit:
            found = judge.check(client, name, scripts)

        def scored(job: tuple[str, tuple[Brief, Script]]) -> dict[str, dict[str, float]]:
            try:
                with pool.stoppable(client.stopped):
                    return {job[0]: {d: judge.score(client, *job[1], d) for d in judge.DIMENSIONS}}
            except ReplyError:
                return {}  # the tables say how many were judged

        scores = dict(found.scores)
        new = {code: pair for pair in scripts if (code := judge.code_of(pair[1])) not in scores}
        for one in pool.completed(scored, new.items() if found.fit else (), self._workers.at_once):
            scores |= one
        found = found.model_copy(update={"scores": dict(sorted(scores.items()))})
        write_whole(self.folder / JUDGEMENT, found.model_dump_json(indent=1).encode())


def _prepare(
    models: Sequence[Model], base_url: str | None, takes: int | None, concurrency: int | None
) -> None:
    for model in models:
        url = base_url if names_openai(model) else None
        Context(model=model, base_url=url, takes=takes, concurrency=concurrency)
    likelihood.scorer(shuffle.SCORER)


def _run(
    trial: Trial, local: Checkpointer | None, prefix: str, shared: pool.Shared
) -> tuple[Row, Script | None]:
    checkpointer = local or shared.checkpointer
    assert checkpointer
    return trials.run(trial, checkpointer, shared.pace, prefix)


def _with_allowance(trial: Trial, results: Results) -> Trial:
    if trial.method != "control":
        return trial
    ours = results.rows[trial.key[0], "ecscript", trial.premise.id]
    return replace(trial, allowance=ours.usage.tokens)
