// The plan as a form. Fields that it does not show go back to the studio as they came.
import { button, confirmed, longForm, submit } from "./actions.js";
import { runPath } from "./api.js";
import { autosave } from "./autosave.js";
import { card, fill, h, more } from "./dom.js";
import { area, changed, field, select, ticks } from "./fields.js";

// Each with its valence, and the valence from which a scene counts as that mood.
const MOODS = [["Very dark", 0.05, 0], ["Dark", 0.27, 0.125], ["Even", 0.5, 0.425], ["Bright", 0.73, 0.575], ["Very bright", 0.95, 0.875]];

/** While it is edited, scenes name their characters by key, since a name may be half typed. */
function keyed(plan) {
  const copy = structuredClone(plan);
  copy.cast.forEach((character) => (character.key = character.name));
  return copy;
}

function unkeyed(plan) {
  const present = (keys) => keys.flatMap((key) => plan.cast.filter((c) => c.key === key).map((c) => c.name));
  return {
    ...plan,
    cast: plan.cast.map(({ key, ...character }) => character),
    beats: plan.beats.map((beat) => ({ ...beat, characters: present(beat.characters) })),
  };
}

/** The plan with the changes that she has typed but not yet sent, if there are any. */
export function unsentPlan({ plan, form }) {
  const base = JSON.stringify(plan);
  const edited = form.base === base && unkeyed(form.plan);
  return edited && JSON.stringify(edited) !== base ? edited : undefined;
}

/** `write(plan)` is called with the edited plan. */
export function planEditor({ refresh }, run, write) {
  const base = JSON.stringify(run.plan);
  const plan = run.form.base === base ? run.form.plan : keyed(run.plan);
  const keep = (fields) => autosave(`${runPath(run.name)}/form`, Object.assign(run.form, fields));
  const [cast, scenes] = [h(".stack"), h(".stack")];

  /** Changes a list, draws it again, and leaves the keyboard at the item whose index `change` gives. */
  const editing = (list, change) => () => {
    const index = change();
    draw();
    changed(list);
    (list.children[index] ?? list.lastElementChild).querySelector("input, textarea").focus();
  };

  function character(person, index) {
    const about = person.profile || !person.personality ? "profile" : "traits";
    const remove = editing(cast, () => (plan.cast.splice(index, 1), index));
    return h(".person", { role: "group", "aria-label": `Character ${index + 1}` },
      field("Name", person, "name", { required: true, maxlength: 40 }),
      area("Description", person, about),
      button("Remove", remove, ".light", { disabled: plan.cast.length < 2 }));
  }

  function scene(beat, index) {
    const { beats } = plan;
    const move = (by) => editing(scenes, () => (beats.splice(index + by, 0, ...beats.splice(index, 1)), index + by));
    const blank = () => ({ stage: beat.stage, setting: beat.setting, characters: [...beat.characters], conflict: "", event: "" });
    const mood = beat.vad && MOODS.findLast(([, , from]) => beat.vad.scene.valence >= from);
    return h("section.card", { role: "group", "aria-label": `Scene ${index + 1}` },
      h(".row.apart", h("h2", `Scene ${index + 1}`), h(".row",
        button("Move up", move(-1), ".light", { disabled: index === 0 }),
        button("Move down", move(1), ".light", { disabled: index === beats.length - 1 }),
        button("Add one after", editing(scenes, () => (beats.splice(index + 1, 0, blank()), index + 1)), ".light"),
        button("Remove", editing(scenes, () => (beats.splice(index, 1), index)), ".light", { disabled: beats.length < 2 }))),
      h(".columns",
        area("What happens", beat, "event", { placeholder: "Leave this empty and the model will think of something." }),
        area("How it ends", beat, "outcome")),
      h(".columns.narrow",
        area("Where", beat, "setting", { rows: 1 }),
        area("The conflict", beat, "conflict", { rows: 1 }),
        mood && select("Mood", MOODS.map(([name, valence]) => [valence, name]), mood[1],
          (valence) => (beat.vad.scene.valence = valence))),
      ticks("Who is in it", plan.cast.map(({ key, name }) => [key, name || "(no name yet)"]), beat.characters));
  }

  const drawScenes = () => fill(scenes, plan.beats.map(scene));
  function draw() {
    fill(cast, plan.cast.map(character));
    drawScenes();
  }

  const newcomer = editing(cast, () => plan.cast.push({ key: crypto.randomUUID(), name: "", profile: "" }) - 1);
  const undo = async () => {
    if (!(await confirmed("Undo your changes?", "What you have typed into this plan will be lost.", "Undo them"))) return;
    keep({ base: null, plan: null });
    await refresh();
  };
  const written = Boolean(run.script);
  const editor = longForm(() => write(unkeyed(plan)),
    h("p", written
      ? "Change the plan, and only the scenes that depend on your change are written again."
      : "Read the plan and change anything you like. No dialogue is written until you say so.",
    " Adding or removing a scene changes the length."),
    card("The story",
      field("Title", plan.story, "title", { required: true }),
      run.plan.story.synopsis.premise
        && area("Your premise, at the distance that you chose", plan.story.synopsis, "premise"),
      h("p.prose", run.plan.story.synopsis.text),
      more("Change this summary", false, area("Summary", plan.story.synopsis, "text", {
        hint: "A new summary has the model plan every scene again, except those that you have changed.",
      }))),
    card("The characters", cast, h(".row.apart",
      h("p.hint", "A new name is used everywhere in the plan and the script."),
      button("Add a character", newcomer, ".light"))),
    scenes,
    h(".actions.pinned", submit(written ? "Apply my changes" : "Write the script"), button("Undo my changes", undo)));
  editor.classList.add("plan");
  editor.addEventListener("input", () => keep({ base, plan }));
  cast.addEventListener("input", drawScenes);
  draw();
  return editor;
}
