import multiprocessing
import random
import sys
import time

import pytest

import ecscript
from ecscript.testing import ScriptedModel
from tests.helpers import PREMISE, swapping


def model():
    """Slow enough to be killed mid-call, and with a scene that needs the whole mending loop."""
    hopeful = swapping("disastrous", "magnificent")
    replies = {"writer.scene (1, 0)": hopeful, "reviser": hopeful, "": lambda _: time.sleep(0.01)}
    return ScriptedModel(replies=replies)


def write(folder, started=None):
    return ecscript.write(
        PREMISE, "cinderella", out=folder, model=model(), seed=1, on_event=started
    )


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_killed_at_20_random_moments_a_run_ends_the_same(tmp_path):
    write(tmp_path / "warm")
    began = time.monotonic()
    clean = write(tmp_path / "clean")
    duration, moments, forks = (
        time.monotonic() - began,
        random.Random(0),
        multiprocessing.get_context("fork"),
    )
    unfinished = 0
    for trial in range(20):
        folder, (heard, say) = tmp_path / str(trial), forks.Pipe(duplex=False)
        process = forks.Process(target=write, args=[folder, lambda _, say=say: say.send(1)])
        process.start()
        assert heard.poll(120)
        time.sleep(moments.uniform(0, duration))
        process.kill()
        process.join()
        unfinished += not (folder / "script.fountain").exists()
        assert ecscript.resume(folder, model=model()).usage == clean.usage
        for name in ("script.fountain", "plan.yaml"):
            assert (folder / name).read_bytes() == (clean.folder / name).read_bytes()
    assert unfinished
