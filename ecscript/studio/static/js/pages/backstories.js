// One event, and the pasts that would make it feel different.
import { button, confirmed, form, problemBox, submit } from "../actions.js";
import { api } from "../api.js";
import { autosave } from "../autosave.js";
import { capitalised, h, pageHeading } from "../dom.js";
import { field, ticks } from "../fields.js";
import { modelNote } from "../model.js";
import { waiting } from "../waiting.js";

const FORM = "forms/backstory";
const JOB = "backstories/job";
const feeling = (emotion) => capitalised(emotion.replace("-", " "));

function story({ emotion, sentences, carried, read_as: readAs, faults }) {
  const doubts = [...(readAs === emotion ? [] : [`reads more like ${readAs.replace("-", " ")}`]), ...faults];
  return h("article.card",
    h(".row.apart", h("h3", feeling(emotion)),
      carried ? h("span.tag", "Comes across") : h("span.tag.care", "May not come across")),
    h("ol.steps.prose", sentences.map((sentence) => h("li", sentence))),
    !carried && doubts.length > 0 && h("p.hint", `It ${doubts.join(", and it ")}.`));
}

function tried({ id, event, stories, failures }, refresh) {
  async function remove() {
    if (!(await confirmed("Delete these backstories?", event, "Delete for good"))) return;
    await api("DELETE", `backstories/${id}`);
    await refresh();
  }
  return h("section.stack",
    h(".row.apart", h("h2.grow", event), button("Delete", remove, ".light", { "aria-label": `Delete ${event}` })),
    h(".columns", stories.map(story)),
    Object.keys(failures).map((emotion) => h("p.quiet", `${feeling(emotion)}: the model gave no usable story.`)));
}

export async function backstoriesPage(page) {
  const [typed, { job, problem, tries }] = await Promise.all([api("GET", FORM), api("GET", "backstories")]);
  const wanted = { event: "", emotions: ["joy", "sadness"], ...typed };

  async function start() {
    await api("POST", JOB, wanted);
    await page.refresh();
  }

  const asking = form(start,
    field("The event", wanted, "event", { maxlength: 500, placeholder: "The phone rang.", hint: "One plain sentence." }),
    ticks("The feelings to try", page.studio.emotions.map((emotion) => [emotion, feeling(emotion)]), wanted.emotions),
    h(".actions", submit("Write the backstories")));
  asking.addEventListener("input", () => autosave(FORM, wanted));
  return [
    pageHeading("Backstories", "The same event can feel very different, depending on what came before it."),
    modelNote(page.studio),
    problem && problemBox(problem),
    job ? waiting(page, JOB, job) : h(".card", asking),
    tries.map((one) => tried(one, page.refresh)),
    tries.length > 0 && h("p.hint", "A small model judges whether a feeling comes across. Backstories get no content notes."),
  ];
}
