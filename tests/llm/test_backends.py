import json
import threading
import time

import pytest
from langchain_anthropic import ChatAnthropic
from langchain_core.caches import InMemoryCache
from langchain_openai import ChatOpenAI

import ecscript
from ecscript import InputError, ModelError, RefusalError
from ecscript.llm import backends
from ecscript.testing import ScriptedModel
from ecscript.testing.server import serving
from tests.helpers import served_by


def failing(times, status, text="no", **headers):
    remaining = iter(range(times))

    def intercept(exchange):
        if next(remaining, None) is not None:
            exchange.status, exchange.text, exchange.reply_headers = status, text, headers

    return intercept


def test_a_compatible_server_gets_a_strict_schema_and_never_the_openai_key(write, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    with serving() as server:
        run = write(model="openai:my-codex", base_url=server.url)
    assert run.verdict.matched
    assert run.record.calls == len(server.exchanges)
    for exchange in server.exchanges:
        assert exchange.path == "/chat/completions"
        assert "sk-private" not in str(exchange.headers)
        assert (exchange.body["temperature"], exchange.body["top_p"]) == (0.7, 0.95)
        assert exchange.body["response_format"]["json_schema"]["strict"]
        assert '"x-' not in json.dumps(exchange.body["response_format"])


def test_a_server_is_told_where_a_scene_must_end(write):
    with serving() as server:
        write(**served_by(server), words=800)
    schemas = (exchange.body["response_format"]["json_schema"] for exchange in server.exchanges)
    scene = next(one["schema"]["properties"] for one in schemas if one["name"] == "SceneReply")
    assert (scene["lines"]["maxItems"], scene["closing"]["maxLength"]) == (20, 1200)


def test_the_servers_own_key_is_sent_and_not_stored(write, monkeypatch):
    monkeypatch.setenv("ECSCRIPT_API_KEY", "server-secret")
    with serving() as server:
        run = write(**served_by(server))
    assert server.exchanges[0].headers["authorization"] == "Bearer server-secret"
    assert not any(b"server-secret" in file.read_bytes() for file in run.folder.iterdir())


def test_anthropic_by_name(write, monkeypatch):
    with serving() as server:
        monkeypatch.setenv("ANTHROPIC_API_KEY", "key")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        run = write(model="anthropic:claude-sonnet-4-5")
    assert run.verdict.matched
    assert server.exchanges[0].body["output_config"]["format"]["type"] == "json_schema"
    assert run.usage["writer"].calls == 8


@pytest.mark.filterwarnings("ignore")
def test_a_community_model(write):
    from langchain_community.chat_models import ChatYi

    with serving() as server:
        run = write(model=ChatYi(yi_api_key="key", yi_api_base=f"{server.url}/chat/completions"))
    assert run.verdict.matched
    assert "response_format" not in server.exchanges[0].body


def test_a_server_that_takes_no_schema_is_asked_without(write):
    def intercept(exchange):
        exchange.status = 400 if "response_format" in exchange.body else 200

    with serving(intercept) as server:
        assert write(**served_by(server)).verdict.matched
    assert [exchange.status for exchange in server.exchanges].count(400) == 1


@pytest.mark.parametrize(
    ("status", "text", "requests"),
    [(401, "bad key", 1), (429, "insufficient_quota", 1), (500, "oops", 5)],
)
@pytest.mark.parametrize("client", [ChatOpenAI, ChatAnthropic])
def test_one_retry_policy_even_for_a_client_with_its_own(write, client, status, text, requests):
    with serving(failing(99, status, text)) as server, pytest.raises(ModelError, match=text):
        write(model=client(model="stand-in", base_url=server.url, api_key="key"))
    assert len(server.exchanges) == requests


def test_retry_after_is_obeyed(write):
    times, fail = [], failing(1, 429, **{"Retry-After": "0.4"})
    with serving(lambda exchange: (times.append(time.monotonic()), fail(exchange))) as server:
        assert write(**served_by(server)).verdict.matched
    assert times[1] - times[0] >= 0.4


def test_a_hung_call_times_out_and_is_retried(write, monkeypatch):
    monkeypatch.setattr(backends, "TIMEOUT_SECONDS", 1)
    released, hang = threading.Event(), iter([True])
    with serving(lambda _: next(hang, False) and released.wait(30)) as server:
        assert write(**served_by(server)).verdict.matched
        released.set()
    assert server.exchanges[0].question == server.exchanges[1].question


def test_a_content_filter_is_a_refusal(write):
    with (
        serving(lambda exchange: setattr(exchange, "finish_reason", "content_filter")) as server,
        pytest.raises(RefusalError, match=r"planner\.synopsis"),
    ):
        write(**served_by(server))


def test_one_concurrency_limit_across_a_batch(brief):
    active, most = [], []

    def slowly(data):
        active.append(1)
        most.append(len(active))
        time.sleep(0.02)
        active.pop()

    context = ecscript.Context(model=ScriptedModel(replies={"writer": slowly}), concurrency=3)
    ecscript.script_graph().batch([{"brief": brief}] * 3, context=context)
    assert max(most) == 3


def test_a_cache_does_not_collapse_takes(write):
    model = ScriptedModel(cache=InMemoryCache())
    write(model=model, takes=3, concurrency=1)
    assert sum(label.startswith("writer") for label, _ in model.calls) == 24


def test_a_key_in_the_environment_does_not_change_the_default(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    assert isinstance(ecscript.Context().client.default.model, ecscript.EmbeddedChatModel)
    monkeypatch.setenv("ECSCRIPT_MODEL", "openai:gpt-4.1")
    assert isinstance(ecscript.Context().client.default.model, ChatOpenAI)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"model": "gpt-4.1"}, "provider:name"),
        ({"model": "groq:llama"}, "langchain-groq"),
        ({"model": "nobody:x"}, "nobody"),
        ({"model": None, "base_url": "http://localhost"}, "openai:NAME"),
        ({"model": "openai:x", "base_url": "localhost:8080"}, "http://"),
        ({"model": "openai:x", "base_url": "http://me:secret@localhost"}, "ECSCRIPT_API_KEY"),
        ({"model": "local:./missing.gguf"}, "no model at"),
        ({"takes": 0}, "takes must be"),
        ({"modle": "x"}, "Unknown setting"),
        ({"models": {"author": "openai:x"}}, "Unknown role"),
        ({"prompts": {"writer.scene": "{nope}"}}, "no field {nope}"),
        ({"method": "magic"}, "Unknown method"),
    ],
)
def test_a_bad_setting_is_refused_before_any_folder_is_made(write, tmp_path, settings, cause):
    with pytest.raises(InputError, match=cause):
        write(**settings)
    assert not (tmp_path / "run").exists()
