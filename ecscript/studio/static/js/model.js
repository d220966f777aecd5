// Which model gets the text, and whether the text leaves this computer.
import { confirmed } from "./actions.js";
import { h } from "./dom.js";

const named = (model) => `${model.name}, ${model.where}`;

/** With a `run`, it also says which model last worked on that. */
export function modelNote({ model }, run) {
  const leaves = model.place === "elsewhere";
  return h(`.notice.small${leaves || run?.changes_model ? ".care" : ""}`, { role: "note", "aria-label": "Model" },
    h("p", h("strong", model.privacy), ` The model is ${named(model)}.`),
    run?.changes_model && h("p", earlier(run)));
}

function earlier({ last_models: models }) {
  const left = models.some((model) => model.place === "elsewhere");
  return `This script was last worked on by ${models.map(named).join(", and ")}, so its text `
    + `${left ? "left" : "stayed on"} this computer then. You will be asked before it changes model.`;
}

export async function modelAgreed({ model }, run) {
  return !run.changes_model || confirmed(
    "Go on with a different model?",
    `This script was last worked on by ${run.last_models.map(named).join(", and ")}. `
      + `The studio now uses ${named(model)}. ${model.privacy}`,
    "Use this model");
}
