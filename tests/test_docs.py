import re

import nbformat
import pytest
from nbclient import NotebookClient

import ecscript
from ecscript.graphs import context
from ecscript.testing import ScriptedModel
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_code_on_a_page_runs(page, monkeypatch, capsys):
    def stand_in(model, _base_url):
        return model if isinstance(model, ScriptedModel) else ScriptedModel()

    monkeypatch.setattr(context, "chat_model", stand_in)
    names = {"__name__": "__main__"}
    for code in blocks(page, "python"):
        exec(code, names)
    assert (
        any(isinstance(value, ecscript.Run) for value in names.values()) or capsys.readouterr().out
    )


def test_the_diagram_is_the_real_graph():
    drawn = ecscript.script_graph().get_graph(xray=1).draw_mermaid()
    assert blocks(ROOT / "docs" / "method.md", "mermaid") == [drawn]


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in ecscript.__all__:
        assert getattr(ecscript, name)
        assert re.search(rf"`{name}\b", manual), name


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.ipynb")), ids=lambda p: p.name)
def test_a_notebook_runs(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    assert any(cell.get("outputs") for cell in notebook.cells)


def test_the_recorded_replies_give_the_example_script(tmp_path):
    run = ecscript.write(
        "A night porter teaches himself to restore violins.",
        "rags-to-riches",
        words=900,
        model=ScriptedModel.from_recording(ROOT / "examples" / "violins.replies.json"),
    )
    example = ROOT / "examples" / "violins.fountain"
    assert (run.folder / "script.fountain").read_text("utf-8") == example.read_text("utf-8")
