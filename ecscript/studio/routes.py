"""The page's requests, each handed to a public function or to the workshop."""

import json
import tempfile
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

import ecscript
from ecscript.drafts.sources import File, script_of
from ecscript.errors import InputError
from ecscript.runs.names import REPORT
from ecscript.runs.redoing import accept_redo, undo_redo
from ecscript.runs.stored import delete_run, list_runs, open_run
from ecscript.story.base import Frozen
from ecscript.story.brief import Brief
from ecscript.story.plan import Plan
from ecscript.studio import views
from ecscript.studio.guards import MAX_UPLOAD_BYTES
from ecscript.studio.views import View
from ecscript.studio.workshop import BACKSTORIES, Workshop

Download = Literal["zip", "pdf", "docx", "fdx", "fountain", "html", "json", "report"]
Form = Literal["brief", "backstory"]


def _workshop(request: Request) -> Workshop:
    workshop: Workshop = request.app.state.workshop
    return workshop


Shop = Annotated[Workshop, Depends(_workshop)]


def _folder(workshop: Shop, name: str) -> Path:
    if folder := workshop.folder(name):
        return folder
    raise HTTPException(404, "There is no such script. It may have been deleted.")


Folder = Annotated[Path, Depends(_folder)]


class GoOn(Frozen):
    """`switch` agrees to the studio's model, where another one last worked on the run."""

    plan: Plan | None = None
    switch: bool = False


class Note(Frozen):
    scene: int
    note: str = ""
    switch: bool = False


class Wanted(Frozen):
    event: str
    emotions: list[str]


router = APIRouter(prefix="/api")


@router.get("/studio")
def studio(workshop: Shop) -> View:
    return views.studio(workshop)


@router.get("/forms/{form}")
def form(workshop: Shop, form: Form) -> Any:
    return workshop.form(workshop.runs, form)


@router.put("/forms/{form}")
def keep_form(workshop: Shop, form: Form, fields: dict[str, Any]) -> None:
    workshop.keep_form(workshop.runs, form, fields)


@router.get("/runs")
def runs(workshop: Shop) -> list[View]:
    return [views.listed(workshop, folder) for folder in list_runs(workshop.runs)]


@router.post("/runs")
def plan(workshop: Shop, brief: dict[str, Any]) -> View:
    return {"name": workshop.plan(Brief.checked(**brief)).name}


@router.get("/runs/{name}")
def run(workshop: Shop, folder: Folder) -> View:
    return views.run(workshop, folder)


@router.delete("/runs/{name}")
def delete(workshop: Shop, folder: Folder) -> None:
    with workshop.idle(folder):
        delete_run(folder)


@router.put("/runs/{name}/form")
def keep_run_form(workshop: Shop, folder: Folder, fields: dict[str, Any]) -> None:
    workshop.keep_form(folder, "form", fields)


@router.post("/runs/{name}/job")
def go_on(workshop: Shop, folder: Folder, asked: GoOn) -> None:
    workshop.go_on(folder, asked.plan, asked.switch)


@router.get("/runs/{name}/job")
def job(workshop: Shop, folder: Folder) -> View | None:
    return views.job(workshop.jobs.running(folder))


@router.delete("/runs/{name}/job")
def stop(workshop: Shop, folder: Folder) -> None:
    workshop.jobs.stop(folder)


@router.post("/runs/{name}/redo")
def redo(workshop: Shop, folder: Folder, asked: Note) -> None:
    workshop.redo(folder, asked.scene, asked.note, asked.switch)


@router.post("/runs/{name}/redo/{choice}")
def choose(workshop: Shop, folder: Folder, choice: Literal["accept", "undo"]) -> None:
    with workshop.idle(folder):
        (accept_redo if choice == "accept" else undo_redo)(folder)


@router.get("/runs/{name}/download/{kind}")
def download(workshop: Shop, folder: Folder, kind: Download) -> Response:
    stored = open_run(folder)
    stored.require_no_redo()
    if not stored.script or workshop.jobs.running(folder):
        raise InputError("The script is not finished yet.")
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, REPORT if kind == "report" else f"script.{kind}")
        if kind == "report":
            stored.reading().save(out)
        else:
            (ecscript.reading_pack if kind == "zip" else ecscript.export)(folder, out)
        data = out.read_bytes()
    as_file = {"Content-Disposition": f'attachment; filename="{out.name}"'}
    return Response(data, media_type="application/octet-stream", headers=as_file)


@router.post("/draft", max_body_size=MAX_UPLOAD_BYTES)
async def draft(
    workshop: Shop, request: Request, name: str, arc: str = "", ask_model: bool = False
) -> View:
    file = File(Path(name).name[-200:], await request.body())

    def read() -> View:
        _, script = script_of(file, None, None, "")
        reading = ecscript.read_arc(script, target=arc or None)
        return views.draft(reading, workshop.check(script, ask_model))

    return await run_in_threadpool(read)


@router.get("/backstories")
def backstories(workshop: Shop) -> View:
    return {
        "job": views.job(workshop.jobs.running(BACKSTORIES)),
        "problem": workshop.jobs.problem(BACKSTORIES),
        "tries": [
            json.loads(file.read_bytes()) | {"id": key}
            for key, file in workshop.backstories().items()
        ],
    }


@router.post("/backstories/job")
def try_backstories(workshop: Shop, asked: Wanted) -> None:
    workshop.try_backstories(asked.event, asked.emotions)


@router.get("/backstories/job")
def backstories_job(workshop: Shop) -> View | None:
    return views.job(workshop.jobs.running(BACKSTORIES))


@router.delete("/backstories/job")
def stop_backstories(workshop: Shop) -> None:
    workshop.jobs.stop(BACKSTORIES)


@router.delete("/backstories/{key}")
def forget_backstories(workshop: Shop, key: str) -> None:
    if file := workshop.backstories().get(key):
        file.unlink()
