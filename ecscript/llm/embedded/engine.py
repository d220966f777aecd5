"""One OpenVINO pipeline that decodes every caller's request in the same batch."""

import hashlib
import itertools
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecscript.errors import ModelError

CACHE_GIGABYTES = 2
CACHE_TOKENS = 16_000  # what that holds of SmolLM2-1.7B, whose tokens are unusually large
# Long enough for a caller whose request just ended to join the next step with its next one.
REJOIN_SECONDS = 0.004


@dataclass(frozen=True)
class Request:
    prompt: str
    max_tokens: int
    temperature: float
    top_p: float
    seed: int
    repetition_penalty: float = 1.0
    constraint: dict[str, str] = field(default_factory=dict)  # `regex` or `json_schema`
    enough: Callable[[str], bool] = lambda _text: False
    continues: bool = False  # the prompt extends one that was just decoded, so it is cached


@dataclass(frozen=True)
class Completion:
    text: str
    cut_off: bool


@dataclass
class _Job:
    request: Request
    result: Future[Completion] = field(default_factory=Future)
    tokens: list[int] = field(default_factory=list)
    handle: Any = None


class Engine:
    def __init__(self, model: Path) -> None:
        """`model` is a GGUF file, or a folder from `integer.rewrite`."""
        os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"  # the import itself would send an event
        import openvino_genai

        self._genai = openvino_genai
        scheduler = openvino_genai.SchedulerConfig()
        scheduler.enable_prefix_caching = True
        scheduler.cache_size = CACHE_GIGABYTES
        scheduler.max_num_batched_tokens = 512
        # Where a processor has 16-bit floats, they would blur the integer layers' rounding.
        options = {"INFERENCE_PRECISION_HINT": "f32"} if model.is_dir() else {}
        try:
            self._pipeline = openvino_genai.ContinuousBatchingPipeline(
                model, scheduler, "CPU", options
            )
        except (RuntimeError, IndexError) as error:
            cause = str(error).strip().splitlines()[-1]
            raise ModelError(
                f"Cannot load {model}: {cause}. Use a Llama, Qwen2 or Qwen3 GGUF file "
                "in Q4_0, Q4_K_M, Q8_0 or F16."
            ) from error
        weights = model / "openvino_model.bin" if model.is_dir() else model
        with weights.open("rb") as file:  # the last weights tell one model from another
            file.seek(-min(2**23, weights.stat().st_size), os.SEEK_END)
            self.version = hashlib.file_digest(file, "sha256").hexdigest()[:8]
        self._tokenizer = self._pipeline.get_tokenizer()
        self._ids = itertools.count()
        self._lock = threading.Lock()
        self._waiting: list[_Job] = []
        self._decoding = False
        self._room = threading.Condition()
        self._reserved = 0

    @contextmanager
    def room_for(self, tokens: int) -> Iterator[None]:
        """Wait for cache space. Forms that evicted each other would be re-read at every blank."""
        with self._room:
            self._room.wait_for(
                lambda: not self._reserved or self._reserved + tokens <= CACHE_TOKENS
            )
            self._reserved += tokens
        try:
            yield
        finally:
            with self._room:
                self._reserved -= tokens
                self._room.notify_all()

    def chat_prompt(self, messages: list[dict[str, str]]) -> str:
        return str(self._tokenizer.apply_chat_template(messages, add_generation_prompt=True))

    def count_tokens(self, text: str) -> int:
        return int(self._tokenizer.encode(text, add_special_tokens=False).input_ids.shape[1])

    def complete(self, request: Request) -> Completion:
        """Block until the request is decoded. Call it from many threads to batch."""
        job = _Job(request)
        with self._lock:
            self._waiting.append(job)
            if not self._decoding:
                self._decoding = True
                threading.Thread(target=self._decode, name="ecscript-engine").start()
        return job.result.result()

    def _decode(self) -> None:
        running: list[_Job] = []
        while True:
            with self._lock:
                running += self._admit(running)
                if not running:
                    if self._pipeline.has_non_finished_requests():
                        with suppress(RuntimeError):  # the next request will report it
                            self._pipeline.step()  # frees the requests that were stopped early
                    self._decoding = False
                    return
            try:
                self._step(running)
            except Exception as error:  # callers are waiting on other threads: they must hear
                for job in running:
                    if not job.result.done():
                        job.result.set_exception(ModelError(f"The embedded model failed: {error}"))
                    if job.handle is not None:
                        job.handle.cancel()
            if any(job.result.done() for job in running):
                running = [job for job in running if not job.result.done()]
                time.sleep(REJOIN_SECONDS)

    def _admit(self, running: list[_Job]) -> list[_Job]:
        """New prompts are read one at a time, so that each finds the last one's prefix cached."""
        reading = any(not job.tokens and not job.request.continues for job in running)
        admitted = [job for job in self._waiting if job.request.continues]
        new = [job for job in self._waiting if not job.request.continues]
        if new and not reading:
            admitted.append(new.pop(0))
        self._waiting = new
        return admitted

    def _step(self, running: list[_Job]) -> None:
        for job in running:
            if job.handle is None:
                job.handle = self._start(job.request)
        self._pipeline.step()
        for job in running:
            while job.handle.can_read():
                for output in job.handle.read().values():
                    job.tokens += output.generated_ids
            text = self._tokenizer.decode(job.tokens) if job.tokens else ""
            status = job.handle.get_status()
            if status == self._genai.GenerationStatus.IGNORED:
                job.result.set_exception(ModelError("The prompt is too long for the model."))
            elif job.request.enough(text):
                job.handle.stop()
                job.result.set_result(Completion(text, cut_off=False))
            elif status != self._genai.GenerationStatus.RUNNING:
                job.result.set_result(Completion(text, len(job.tokens) >= job.request.max_tokens))

    def _start(self, request: Request) -> Any:
        config = self._pipeline.get_config()
        config.max_new_tokens = request.max_tokens
        config.do_sample = request.temperature > 0
        config.temperature = request.temperature
        config.top_p = request.top_p
        config.repetition_penalty = request.repetition_penalty
        config.rng_seed = request.seed
        if request.constraint:
            config.structured_output_config = self._genai.StructuredOutputConfig(
                **request.constraint
            )
        tokens = self._tokenizer.encode(request.prompt, add_special_tokens=False).input_ids
        return self._pipeline.add_request(next(self._ids), tokens, config)
