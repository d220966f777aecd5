// One run, shown as whatever it needs next: waiting, reading, choosing or continuing.
import { button, problemBox } from "../actions.js";
import { api, runPath } from "../api.js";
import { briefView } from "../brief.js";
import { capitalised, card, h, pageHeading } from "../dom.js";
import { brokenLimits, contentNotes } from "../findings.js";
import { liveView } from "../live-view.js";
import { modelAgreed, modelNote } from "../model.js";
import { planEditor, unsentPlan } from "../plan-editor.js";
import { chooser, comparison } from "../redo.js";
import { scriptView } from "../script-view.js";

function unfinished(page, run, goOn) {
  const what = run.redo ? `The new scene ${run.redo.scene} is`
    : run.script ? "Your changes to the plan are"
    : run.plan ? "The script is" : "The plan is";
  return card("Not finished yet",
    h("p", `${what} not written yet. What the model had finished is kept, and it will go on from there.`),
    h(".actions",
      button("Continue", () => goOn(run.redo ? undefined : unsentPlan(run)), ".primary"),
      run.redo && button("Go back to the old scene", chooser(page, run, "undo"))));
}

function body(page, run, tab) {
  const address = `#/${runPath(run.name)}`;

  async function goOn(plan) {
    if (!(await modelAgreed(page.studio, run))) return;
    await api("POST", `${runPath(run.name)}/job`, { plan, switch: run.changes_model });
    history.replaceState(null, "", address);
    await page.refresh();
  }

  if (run.job) return liveView(page, run);
  if (run.redo?.finished) {
    const notes = run.content.notes.filter((note) => note.scene === run.redo.scene);
    const headline = "The new scene has flagged lines.";
    return [
      brokenLimits(run.verdict, (scene) => `Scene ${scene}`),
      comparison(page, run),
      notes.length > 0 && contentNotes({ ...run.content, notes, headline }),
    ];
  }
  if (run.redo) return unfinished(page, run, goOn);
  const views = {
    ...(run.script && { script: () => scriptView(page, run) }),
    ...(run.plan && { plan: () => planEditor(page, run, goOn) }),
    brief: () => briefView(page, run),
  };
  const shown = Object.hasOwn(views, tab) ? tab : Object.keys(views)[0];
  return [
    ["stopped", "replanned"].includes(run.status) && unfinished(page, run, goOn),
    h("nav.tabs", { "aria-label": "This script" }, Object.keys(views).map((name) =>
      h("a", { href: `${address}/${name}`, "aria-current": name === shown && "page" }, capitalised(name)))),
    shown === "script" && unsentPlan(run)
      && h("p.notice.care", "Your changes under Plan are not in this script yet. Apply or undo them there."),
    views[shown](),
  ];
}

export async function runPage(page, name, tab) {
  const run = await api("GET", runPath(name));
  return [
    pageHeading(run.title, run.premise),
    modelNote(page.studio, run),
    run.problem && problemBox(run.problem),
    body(page, run, tab),
  ];
}
