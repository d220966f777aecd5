// One of the six shapes, or a curve drawn by moving its points.
import { button } from "./actions.js";
import { arcThrough, axis, canvas, curve, ends, outline } from "./chart.js";
import { fill, h } from "./dom.js";
import { changed, choices } from "./fields.js";

export const DRAWN = "drawn";
// Each change of direction takes a scene, and a script has eight unless asked otherwise.
const MOST_POINTS = 9;
const KEYS = { ArrowUp: 0.1, ArrowRight: 0.1, ArrowDown: -0.1, ArrowLeft: -0.1, End: 2, Home: -2 };

/** Sets `brief.arc` to a shape's name, or to DRAWN with `brief.points`. */
export function arcPicker(brief, arcs) {
  const shapes = choices("How the mood moves", brief, "arc", [
    ...arcs.map(({ name, label, about, points }) =>
      ({ value: name, label, about, picture: canvas(curve("shape", arcThrough(points))) })),
    {
      value: DRAWN, label: "Draw my own", about: "Drag the points yourself.",
      picture: canvas(curve("target", arcThrough([0, 0.7, -1, 0.2, 1]))),
    },
  ]);
  const board = drawingBoard(brief.points);
  const show = () => (board.hidden = brief.arc !== DRAWN);
  shapes.addEventListener("input", show);
  show();
  return [shapes, board];
}

function drawingBoard(points) {
  const plot = h(".plot");
  const line = curve("shape", []);
  const resize = (change) => () => {
    change();
    draw();
    changed(plot);
  };
  const add = button("Add a point", resize(() => points.push(0)), ".light");
  const remove = button("Remove the last point", resize(() => points.pop()), ".light");

  function handle(index) {
    const place = () => {
      knob.style.top = `${(1 - points[index]) * 50}%`;
      knob.ariaValueNow = points[index];
      line.setAttribute("d", outline(arcThrough(points)));
    };
    const move = (level) => {
      points[index] = Math.round(Math.max(-1, Math.min(1, level)) * 20) / 20;
      place();
      changed(plot);
    };
    const knob = h(".handle", {
      role: "slider", tabindex: 0, "aria-label": `Point ${index + 1}`, "aria-orientation": "vertical",
      "aria-valuemin": -1, "aria-valuemax": 1, style: { left: `${(index / (points.length - 1)) * 100}%` },
      onpointerdown: (event) => knob.setPointerCapture(event.pointerId),
      onpointermove(event) {
        const { top, height } = plot.getBoundingClientRect();
        if (knob.hasPointerCapture(event.pointerId)) move(1 - (2 * (event.clientY - top)) / height);
      },
      onkeydown(event) {
        if (!(event.key in KEYS)) return;
        event.preventDefault();
        move(points[index] + KEYS[event.key]);
      },
    });
    place();
    return knob;
  }

  function draw() {
    fill(plot, canvas(curve("level", [0, 0]), line), points.map((_, index) => handle(index)));
    add.disabled = points.length >= MOST_POINTS;
    remove.disabled = points.length <= 2;
  }

  draw();
  return h(".tight", h("figure.chart", axis(), plot, ends()),
    h(".row", h("p.hint.grow", "Drag a point up or down, or tab to it and use the arrow keys."), add, remove));
}
