from pathlib import Path

import numpy as np
import pytest

from ecscript import ModelError, cache, runtime
from ecscript.runtime import openvino, ops


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")


def test_a_graph_is_built_again_only_when_its_recipe_changes():
    weights, recipe, built = Path("weights"), Path("recipe"), []
    weights.touch()

    def build():
        built.append(factor := float(recipe.read_text("utf-8")))
        x = ops.parameter([1], np.float32)
        return openvino.Model([ops.multiply(x, np.float32(factor))], [x])

    for factor in (2, 2, 3):
        recipe.write_text(str(factor), "utf-8")
        model = runtime.compiled(build, {}, weights, recipe)
        assert model([np.ones(1, np.float32)])[0] == factor
    assert built == [2, 3]


def test_a_cache_that_cannot_be_written_is_named():
    Path("cache").touch()
    with pytest.raises(ModelError, match=r"Cannot prepare a model in .*cache"):
        cache.prepared("key", lambda folder: folder)
