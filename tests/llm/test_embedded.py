"""On SmolLM2-135M-Instruct, which is downloaded once."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

from ecscript import EmbeddedChatModel, InputError, cache
from ecscript.formats import fountain
from ecscript.llm.embedded import convert, weights

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def model():
    return EmbeddedChatModel(source=SMALL, temperature=0, max_tokens=30)


def test_a_whole_run(write):
    run = write("tragedy", model=f"local:{SMALL}", scenes=3, words=240, cast=3)
    scenes = map(
        fountain.load_scene, fountain.split((run.folder / "script.fountain").read_text("utf-8"))[1]
    )
    assert [scene.length for scene in scenes] == [scene.length for scene in run.script.scenes]
    assert len(run.script.scenes) == 3
    assert 204 <= run.script.length <= 276
    assert len(set().union(*(scene.speakers for scene in run.script.scenes))) == 3
    assert run.usage["writer"].calls >= 6  # two takes a scene, and any retries
    assert os.environ["OPENVINO_TELEMETRY_OPTOUT"] == "1"


def test_the_converted_model_still_knows_things(model):
    assert "Paris" in model.invoke("What is the capital of France?").text


def test_a_reply_is_held_to_a_json_schema(model):
    schema = {"type": "object", "properties": {"n": {"enum": ["one", "two"]}}, "required": ["n"]}
    reply = model.invoke("Pick.", response_format={"json_schema": {"schema": schema}})
    assert json.loads(reply.text)["n"] in ("one", "two")


def test_calls_made_together_share_their_steps(model, monkeypatch):
    engine, sizes = model.load(), []
    step = engine._step
    monkeypatch.setattr(
        engine, "_step", lambda running: (sizes.append(len(running)), step(running))
    )
    with ThreadPoolExecutor(4) as pool:
        replies = list(
            pool.map(model.invoke, [f"Tell a long story about {n} cats." for n in range(4)])
        )
    assert max(sizes) == 4
    assert {reply.response_metadata["finish_reason"] for reply in replies} == {"length"}


def test_once_fetched_the_model_needs_no_network(model, monkeypatch):
    path = weights.model_path(SMALL)
    monkeypatch.setattr(weights, "huggingface_hub", None)
    assert weights.model_path(SMALL) == path


def test_the_plain_gguf_and_the_integer_model_agree(model, tmp_path):
    checkpoint = Path(hf_hub_download(SMALL, "config.json")).parent
    convert.convert(checkpoint, tmp_path / "plain.gguf", lambda _done, _total: None)
    plain = model.model_copy(update={"source": str(tmp_path / "plain.gguf")})
    question = "What is the capital of Italy?"
    assert plain.invoke(question).text[:25] == model.invoke(question).text[:25]


def test_an_interrupted_conversion_leaves_nothing(model, tmp_path, monkeypatch):
    model.load()
    checkpoint = str(Path(hf_hub_download(SMALL, "config.json")).parent)
    monkeypatch.setattr(cache, "entry", lambda _key, suffix: tmp_path / f"model{suffix}")

    def interrupted(_checkpoint, target, _on_progress):
        target.write_bytes(b"GGUF half")
        raise KeyboardInterrupt

    monkeypatch.setattr(convert, "convert", interrupted)
    with pytest.raises(KeyboardInterrupt):
        weights.model_path(checkpoint)
    assert {file.suffix for file in tmp_path.iterdir()} <= {".lock"}


def test_a_gguf_repository_gives_one_readable_file(tmp_path, monkeypatch):
    names = ["README.md", "m-Q2_K.gguf", "m-Q8_0.gguf", "m-q4_k_m-00001-of-00002.gguf"]
    monkeypatch.setattr(cache, "entry", lambda _key, suffix: tmp_path / f"note{suffix}")
    monkeypatch.setattr(weights.huggingface_hub, "list_repo_files", lambda _repository: names)
    monkeypatch.setattr(weights.huggingface_hub, "hf_hub_download", lambda _repository, name: name)
    assert weights.model_path("owner/m-GGUF").name == "m-Q8_0.gguf"


def test_a_file_that_is_no_model(tmp_path):
    (tmp_path / "m.gguf").write_text("hello")
    with pytest.raises(InputError, match="not a GGUF model"):
        weights.model_path("m.gguf")
