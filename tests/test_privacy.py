import os
import subprocess
import sys

import pytest

from ecscript import EmbeddedChatModel
from ecscript.testing.server import serving
from ecscript.tools import content, seams
from ecscript.tools.readers import NEURAL
from tests.llm.test_embedded import SMALL

# Refuses and reports every attempt to reach a host, from any library in the process.
WATCHED = """
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("REACHED OUT", arguments, flush=True)
        raise OSError("refused by the test")

sys.addaudithook(watch)
import asyncio, ecscript
from langchain_core.tracers.langchain import wait_for_all_tracers
from ecscript.testing import ScriptedModel

brief = ecscript.Brief(premise="A secret.", arc="tragedy", scenes=2, words=80)
{}
wait_for_all_tracers()
print("done")
"""


def watched(code):
    with serving() as server:
        environment = os.environ | {
            "LANGSMITH_TRACING": "true",
            "LANGCHAIN_TRACING_V2": "true",
            "LANGSMITH_API_KEY": "key",
            "LANGSMITH_ENDPOINT": server.url,
            "OPENAI_API_KEY": "key",
            "OPENAI_BASE_URL": server.url,
        }
        environment.pop("OPENVINO_TELEMETRY_OPTOUT", None)
        command = [sys.executable, "-c", WATCHED.format(code)]
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as process:
            first = process.stdout.readline()
            process.kill()
            return first


@pytest.mark.real_content_model
@pytest.mark.parametrize(
    "code",
    [
        f"ecscript.write_events(1, model='local:{SMALL}')\n"
        "ecscript.write(brief, model=ScriptedModel())",
        "graph, context = ecscript.script_graph(), ecscript.Context(model=ScriptedModel())\n"
        "graph.invoke(dict(brief=brief), context=context)\n"
        "asyncio.run(graph.ainvoke(dict(brief=brief), context=context))",
        "ecscript.read_arc(text='It is a secret.').save('secret.png')\n"
        "ecscript.check(text='It is a secret. Nobody knows.')\n"
        "assert 'torch' not in sys.modules",
    ],
)
def test_nothing_leaves_by_default(code):
    EmbeddedChatModel(source=SMALL).load()
    NEURAL.load()
    seams.load()
    content.load()
    assert watched(code) == "done\n"


def test_tracing_is_there_when_asked_for():
    code = "ecscript.write('A secret.', 'tragedy', model=ScriptedModel(), trace=True)"
    assert watched(code).startswith("REACHED OUT")
