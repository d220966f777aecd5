// The brief. Only the premise is needed, and the rarer fields are folded away.
import { button, confirmed, longForm, submit } from "../actions.js";
import { api, runPath } from "../api.js";
import { DRAWN, arcPicker } from "../arc-picker.js";
import { autosave } from "../autosave.js";
import { DARKNESSES, DISTANCES, SIX_PARTS } from "../brief.js";
import { card, fill, h, more, pageHeading } from "../dom.js";
import { area, changed, choices, field, number, tick } from "../fields.js";
import { modelNote } from "../model.js";

const FORM = "forms/brief";
const blank = () => ({
  premise: "", story: {}, arc: "man-in-a-hole", points: [0, 0.6, -0.8, -0.2, 0.8], minutes: "10",
  people: [], equal_parts: false, distance: "", darkness: "",
});
const filled = (fields) => Object.values(fields).some((text) => text.trim());

function asked({ points, ...brief }) {
  return {
    ...brief,
    arc: brief.arc === DRAWN ? points : brief.arc,
    story: filled(brief.story) ? brief.story : null,
    people: brief.people.filter(filled),
  };
}

function namedPeople(people) {
  const list = h(".stack");
  const draw = () => fill(list, people.map((person, index) =>
    h(".person", { role: "group", "aria-label": `Character ${index + 1}` },
      field("Name", person, "name", { maxlength: 40 }),
      field("Description", person, "description", { maxlength: 400 }),
      button("Remove", () => {
        people.splice(index, 1);
        changed(draw());
        add.focus();
      }, ".light"))));
  const add = button("Add a character", () => {
    people.push({ name: "", description: "" });
    draw().lastElementChild.querySelector("input").focus();
  });
  return more("Name the characters yourself", people.length,
    h("p.hint", "The model invents any that you leave out."), draw(), h(".actions", add));
}

export async function newPage({ studio, refresh }) {
  const brief = { ...blank(), ...(await api("GET", FORM)) };

  async function plan() {
    const { name } = await api("POST", "runs", asked(brief));
    location.hash = `#/${runPath(name)}`;
  }

  async function clear() {
    if (!(await confirmed("Clear the form?", "Scripts that you have made are not touched.", "Clear it"))) return;
    autosave(FORM, {});
    await refresh();
  }

  const whole = longForm(plan,
    card("The story",
      area("What is the story about?", brief, "premise", {
        as: "textarea.prose", maxlength: 4000, placeholder: "A newcomer is left out of everything, until…",
        hint: "A sentence or two is enough.",
      }),
      more("Use a six-part story that your group made", filled(brief.story),
        h("p.hint", "Fill in all six. They are kept as you give them, and the box above may then stay empty."),
        h(".columns", SIX_PARTS.map(([key, label, placeholder]) =>
          area(label, brief.story, key, { placeholder, maxlength: 400 }))))),
    card("The arc", arcPicker(brief, studio.arcs)),
    card("The group",
      h(".columns.narrow",
        number("Minutes", brief, "minutes", { min: 1, max: 250, step: "any", hint: "Read aloud." }),
        number("Number of parts", brief, "cast", { min: 1, max: 20, hint: "Exactly this many speak." }),
        number("Age of the audience", brief, "age", { min: 3, max: 120, hint: "The youngest, in years." })),
      tick("Make the parts about equal in size", brief.equal_parts, (on) => (brief.equal_parts = on)),
      namedPeople(brief.people)),
    card("The limits",
      choices("Distance from real life", brief, "distance", DISTANCES),
      choices("How dark it may get", brief, "darkness", DARKNESSES),
      h(".columns",
        field("Topics to avoid", brief, "avoid", { hint: "With commas between them." }),
        field("Names to avoid", brief, "avoid_names", { hint: "Such as those of people in the group." })),
      more("Set facts, or the number of scenes", brief.facts || brief.scenes,
        area("Facts to keep", brief, "facts", { hint: "One on each line. The story must not contradict them." }),
        number("Number of scenes", brief, "scenes", { min: 1, max: 100, hint: "Eight, unless you say." }))),
    studio.model.place === "elsewhere" && modelNote(studio),
    h(".actions", submit("Make a plan"), button("Clear the form", clear)));
  whole.addEventListener("input", () => autosave(FORM, brief));
  return [
    pageHeading("A new script", "Say what you need. You will read and change a plan before any dialogue is written."),
    modelNote(studio),
    whole,
  ];
}
