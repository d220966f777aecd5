// The words for a brief's parts, and a stored brief read back in them.
import { capitalised, card, count, h } from "./dom.js";

export const SIX_PARTS = [
  ["character", "The character", "Who is it about?"],
  ["task", "The task", "What must they do?"],
  ["obstacle", "The obstacle", "What stands in the way?"],
  ["help", "The help", "Who or what helps?"],
  ["turning_point", "The turning point", "What changes things?"],
  ["aftermath", "The aftermath", "What comes after?"],
];
export const DISTANCES = [
  { value: "", label: "No preference", about: "As the premise has it." },
  { value: "realistic", label: "Realistic", about: "Everyday life, here and now." },
  { value: "displaced", label: "Displaced", about: "People in another time or place." },
  { value: "fable", label: "Fable", about: "Told with talking animals." },
];
export const DARKNESSES = [
  { value: "", label: "No limit", about: "As dark as the arc goes." },
  { value: "moderate", label: "Moderate", about: "Real trouble, held in bounds." },
  { value: "gentle", label: "Gentle", about: "Even the low point is mild." },
];

export function briefView({ studio }, { brief }) {
  const rows = [
    ["Premise", brief.premise],
    ...SIX_PARTS.map(([key, label]) => [label, brief.story?.[key]]),
    ["Arc", studio.arcs.find((arc) => arc.name === brief.arc.name)?.label ?? "Drawn by you"],
    ["Length", `${count(Math.round(brief.words / studio.words_per_minute), "minute")}, in ${count(brief.scenes, "scene")}`],
    ["Parts", [brief.cast, brief.equal_parts && "of about equal size"].filter(Boolean).join(", ")],
    ["Characters", brief.people.map((p) => [p.name, p.description].filter(Boolean).join(": ")).join("\n")],
    ["Age of the audience", brief.age && `${brief.age}`],
    ["Distance", brief.distance && capitalised(brief.distance)],
    ["How dark", brief.darkness && capitalised(brief.darkness)],
    ["Topics to avoid", brief.avoid.join(", ")],
    ["Names to avoid", brief.avoid_names.join(", ")],
    ["Facts to keep", brief.facts.join("\n")],
  ];
  return card("What you asked for",
    h("dl.pairs", rows.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)])));
}
