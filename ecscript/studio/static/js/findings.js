// What was measured in a text: broken limits, content notes, the arc, the length and the parts.
import { chart } from "./chart.js";
import { card, count, goTo, h } from "./dom.js";

function sceneLink(number) {
  const onclick = (event) => {
    event.preventDefault();
    goTo(document.getElementById(`scene-${number}`));
  };
  return h("a", { href: location.hash, onclick }, `Scene ${number}`);
}

const missList = (misses, place = sceneLink) =>
  h("ul", misses.map(({ scene, text }) => h("li", place(scene), `: ${text}`)));

export function brokenLimits(verdict, place) {
  const broken = verdict?.misses.filter((miss) => miss.limit) ?? [];
  return broken.length > 0 && h("section.notice.alarm", { role: "alert" },
    h("h2", "This script breaks a limit"),
    missList(broken, place),
    h("p", "Read these scenes, and redo them before you use the script."));
}

/** `place` turns a scene's number into what is shown for it. */
export function contentNotes({ notes, headline, caveat }, place = sceneLink) {
  return card("Content notes",
    h(".tight", h("p", h("strong", headline.replace(/^Content notes: (.)/, (_, first) => first.toUpperCase()))),
      h("p.quiet", caveat)),
    notes.length > 0 && h("ul.plain.ruled", notes.map((note) => h("li.tight",
      h(".row.small", h("span.tag.care", note.topic), place(note.scene), note.speaker && h("span.quiet", note.speaker)),
      h("blockquote", note.text)))));
}

export function arcFinding(run) {
  const { verdict } = run;
  if (!verdict) return card("The arc", h("p", "Scenes were added or removed outside the studio, so the arc was not measured."));
  const others = verdict.misses.filter((miss) => !miss.limit);
  return card("The arc",
    h("p", `The script ${verdict.matched ? "follows" : "misses"} the arc that you chose.`),
    chart({ target: run.target, measured: verdict.curve, marks: run.marks }),
    others.length > 0 && h(".notice.care.small", h("h3", "Worth a look"), missList(others)));
}

export function lengthAndParts({ script, brief, verdict }, studio) {
  const minutes = (words) => Math.round((words / studio.words_per_minute) * 2) / 2;
  const spoken = script.parts.map(([, words]) => words);
  const [total, most] = [spoken.reduce((a, b) => a + b, 0), Math.max(...spoken)];
  return card("Length and parts",
    h("p", h("strong", `About ${count(minutes(script.words), "minute")}`),
      ` read aloud. You asked for ${minutes(brief.words)}. `,
      verdict?.length_met === false && h("span.tag.care", "More than 15% off")),
    h("table.parts", { "aria-label": "Each part's share of the spoken words" },
      script.parts.map(([name, words]) => h("tr",
        h("th", { scope: "row" }, name),
        h("td", h(".bar", { style: { width: `${(words / most) * 100}%` } })),
        h("td", `${Math.round((words / total) * 100)}% · ${count(words, "word")}`)))));
}
