// Asking for a scene again, and choosing between the two.
import { button, form, submit } from "./actions.js";
import { api, runPath } from "./api.js";
import { autosave } from "./autosave.js";
import { chart } from "./chart.js";
import { card, h } from "./dom.js";
import { area } from "./fields.js";
import { modelAgreed } from "./model.js";
import { lines, sceneHeading } from "./scene.js";

/** The button that opens a scene's note, and the note's form. */
export function redoControls({ studio, refresh }, run, scene) {
  const notes = (run.form.notes ??= {});
  const path = runPath(run.name);
  const keep = () => autosave(`${path}/form`, run.form);
  const open = (shown) => {
    [asking.hidden, opener.hidden] = [!shown, shown];
    (shown ? asking.querySelector("textarea") : opener).focus();
  };
  const forget = () => {
    delete notes[scene];
    asking.reset();
    keep();
  };

  async function redo() {
    if (!(await modelAgreed(studio, run))) return;
    await api("POST", `${path}/redo`, { scene, note: notes[scene] ?? "", switch: run.changes_model });
    forget();
    await refresh();
  }

  const opener = button(`Redo scene ${scene}`, () => open(true), ".light", { hidden: Boolean(notes[scene]) });
  const asking = form(redo,
    area(`What should change in scene ${scene}?`, notes, scene, {
      maxlength: 1000, hint: "For example: less bitter. You will see both versions before you choose.",
    }),
    h(".actions", submit("Rewrite the scene"), button("Cancel", () => (forget(), open(false)))));
  asking.classList.add("notice");
  asking.hidden = !notes[scene];
  asking.addEventListener("input", keep);
  return [opener, asking];
}

export function chooser({ refresh }, run, choice) {
  return async () => {
    await api("POST", `${runPath(run.name)}/redo/${choice}`);
    await refresh(`scene-${run.redo.scene}`);
  };
}

export function comparison(page, run) {
  const { scene: number, note, before, content, verdict: earlier } = run.redo;
  const after = run.script.scenes[number - 1];
  const notes = run.content.notes.filter((found) => found.scene === number);
  const arc = run.verdict?.matched ? "follows" : "misses";
  return card(`Which scene ${number} do you want?`,
    note && h("p.quiet", `Your note: ${note}`),
    h(".columns.compare",
      h("section.scene", { "aria-label": "Before" }, sceneHeading("Before", before), lines(before, content)),
      h("section.scene", { "aria-label": "New", id: `scene-${number}` }, sceneHeading("New", after), lines(after, notes))),
    h(".actions",
      button("Keep the new scene", chooser(page, run, "accept"), ".primary"),
      button("Go back to the old scene", chooser(page, run, "undo"))),
    run.verdict && [
      h("p.quiet", `With the new scene, the script ${arc} the arc that you chose.`),
      chart({ target: run.target, earlier: earlier?.curve, measured: run.verdict.curve, marks: run.marks }),
    ]);
}
