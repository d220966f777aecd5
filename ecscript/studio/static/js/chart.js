// Curves from -1 (darkest) to 1 (brightest).
import { h } from "./dom.js";

const STEPS = 100;
const MOST_MARKS = 12;

/** Points joined by half cosines, as ecscript joins them. */
export function arcThrough(points) {
  return Array.from({ length: STEPS }, (_, step) => {
    const along = (step / (STEPS - 1)) * (points.length - 1);
    const index = Math.min(Math.floor(along), points.length - 2);
    const eased = (1 - Math.cos(Math.PI * (along - index))) / 2;
    return points[index] + (points[index + 1] - points[index]) * eased;
  });
}

/** A null level leaves a gap. */
export function outline(levels) {
  const step = (level, i) => `${levels[i - 1] == null ? "M" : "L"}${i / (levels.length - 1)} ${-level}`;
  return levels.map((level, i) => (level == null ? "" : step(level, i))).join("");
}

export const curve = (kind, levels) => h(`path.${kind}`, { d: outline(levels) });
export const canvas = (...curves) =>
  h("svg", { viewBox: "0 -1 1 2", preserveAspectRatio: "none", "aria-hidden": "true" }, ...curves);
export const axis = () => h(".axis", h("span", "Bright"), h("span", "Dark"));
export const ends = () => h(".marks.ends", h("span", "Start"), h("span", "End"));

function sceneMarks(marks) {
  let last = -1;
  return h(".marks", marks.map((position, index) => {
    if (position - last < 1 / MOST_MARKS) return null;
    last = position;
    return h("span", { style: { left: `${position * 100}%` } }, `${index + 1}`);
  }));
}

/** `marks` has the place of each scene, from 0 to 1. */
export function chart({ target, measured, earlier, marks = [] }) {
  const lines = [
    ["target", target, "The arc you chose"],
    ["earlier", earlier, "Before the redo"],
    ["measured", measured, "What the text does"],
  ].filter(([, levels]) => levels?.length);
  return h("figure.chart", axis(),
    h(".plot", { role: "img", "aria-label": "The mood of the story, from start to end" },
      canvas(curve("level", [0, 0]), lines.map(([kind, levels]) => curve(kind, levels)))),
    marks.length > 1 ? [h("span", "Scene"), sceneMarks(marks)] : ends(),
    h("figcaption", lines.map(([kind, , name]) => h(`span.key.${kind}`, name))));
}
