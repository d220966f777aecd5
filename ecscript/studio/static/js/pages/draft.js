// A draft from elsewhere: its arc, its gaps and its content notes.
import { button, problemBox } from "../actions.js";
import { Problem, api } from "../api.js";
import { chart } from "../chart.js";
import { card, count, fill, goTo, h, pageHeading } from "../dom.js";
import { select } from "../fields.js";
import { contentNotes } from "../findings.js";
import { modelNote } from "../model.js";

function arc(report, studio) {
  if (report.too_short) return card("The arc", h("p", "This draft is too short to have an arc."));
  const shape = studio.arcs.find(({ name }) => name === report.shape);
  return card("The arc",
    h("p", shape ? `Its shape is “${shape.label}”. ${shape.about}` : "It has no clear shape.",
      report.target && ` It ${report.target.matched ? "follows" : "misses"} the arc that you chose.`),
    chart({ target: report.target?.curve, measured: report.curve, marks: report.marks }),
    report.by === "scene" && report.strays.length > 0
      && h(".notice.care.small", h("ul", report.strays.map(({ scene, text }) => h("li", `Scene ${scene}: ${text}`)))));
}

const shortened = (text, end) =>
  (text.length <= 300 ? text : end ? `…${text.slice(-300)}` : `${text.slice(0, 300)}…`);

function gaps(report, studio, askModel) {
  const found = [
    ...report.gaps.map((gap) => h("li.tight",
      h("h3", `A step may be missing before ${report.by} ${gap.before}`),
      h("blockquote", shortened(gap.previous, true)),
      h("p", h("span.tag.care", "Gap"), gap.filling && ` Perhaps: ${gap.filling}`),
      h("blockquote", shortened(gap.following)))),
    ...report.contradictions.map(({ text, passages }) => h("li.tight", h("h3", text),
      passages.map((passage) => h("blockquote", h("span.quiet", `Scene ${passage.scene}: `), passage.text)))),
  ];
  const stronger = studio.model.place !== "embedded";
  return card("Gaps and contradictions",
    found.length
      ? h("ul.plain.ruled", found)
      : h("p", `No ${report.gaps_judged ? "gap or " : ""}contradiction stands out. The check misses some.`),
    !report.gaps_judged && h("p.quiet", "Gaps between full scenes take a stronger model than the built-in one. "
      + "Without one, drop in an outline with a sentence for each scene."),
    !report.gaps_judged && stronger
      && [modelNote(studio), h(".actions", button("Ask the model to look for gaps", askModel))]);
}

export function draftPage({ studio }) {
  const result = h(".stack");
  let [file, target, latest] = [null, "", 0];

  async function reportOn(askModel) {
    if (file.size > studio.max_upload) {
      throw new Problem({ message: `That file is over ${studio.max_upload / 1e6} MB. Choose a shorter one.` });
    }
    const query = new URLSearchParams({ name: file.name, arc: target, ask_model: askModel });
    const report = await api("POST", `draft?${query}`, file);
    return [
      h("header.tight", h("h2", report.title), h("p.quiet", count(report.words, "word"))),
      arc(report, studio),
      contentNotes(report.content, (scene) => report.by === "scene" && h("span", `Scene ${scene}`)),
      gaps(report, studio, () => read(true)),
    ];
  }

  async function read(askModel = false) {
    if (!file) return;
    const turn = ++latest;
    fill(result, h(".card", h(".row", h("span.pulse"), h("p", { role: "status" }, `Reading ${file.name}…`)),
      h("p.quiet", "A script takes a few seconds, and a book some minutes. The first time, small readers are downloaded.")));
    const shown = await reportOn(askModel).catch(problemBox);
    if (turn === latest) fill(result, shown);
  }

  async function take([chosen]) {
    file = chosen ?? file;
    drop.classList.remove("over");
    await read();
    goTo(result.firstElementChild);
  }

  const drop = h("label.drop", {
    ondragenter: () => drop.classList.add("over"),
    ondragleave: () => drop.classList.remove("over"),
    ondrop: (event) => take(event.dataTransfer.files),
  },
    h("strong", "Drop a draft here, or choose a file"),
    h("span.hint", "Word, Final Draft, Fountain, Markdown or plain text, in English"),
    h("input", {
      type: "file",
      onchange({ target: input }) {
        take([...input.files]);
        input.value = ""; // or the same file, edited since, could not be chosen again
      },
    }));
  const arcs = [["", "None"], ...studio.arcs.map(({ name, label }) => [name, label])];
  return [
    pageHeading("Check a draft", "See the arc, the gaps and the content notes of a script or story that you already have."),
    h(".card", drop,
      select("An arc to compare it with", arcs, target, (name) => ((target = name), read())),
      h("p.hint", "The file is read on this computer. It is not changed, and no copy is kept.")),
    result,
  ];
}
