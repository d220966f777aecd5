// A run while the model works on it: the scenes as they arrive, and the curve that they make.
import { runPath } from "./api.js";
import { chart } from "./chart.js";
import { card, fill, h } from "./dom.js";
import { lines, sceneHeading } from "./scene.js";
import { waiting } from "./waiting.js";

export function liveView(page, run) {
  const path = `${runPath(run.name)}/job`;
  if (run.job.kind !== "script") return waiting(page, path, run.job);
  const [figure, tally] = [h(".tight"), h("p.quiet", { role: "status" })];
  const slots = run.plan.beats.map(() => h("article.scene"));
  const drawn = new Map();

  /** Only what changed is drawn again, so that she can read on undisturbed. */
  function update(element, data, content) {
    if (drawn.get(element) === JSON.stringify(data)) return;
    drawn.set(element, JSON.stringify(data));
    fill(element, content());
  }

  function show({ scenes, curve }) {
    const arrived = Object.keys(scenes).length;
    update(figure, curve, () => chart({ target: run.target, measured: curve, marks: run.marks }));
    update(tally, arrived, () => `${arrived} of ${slots.length} scenes have arrived. `
      + (arrived < slots.length ? "The curve is rough until all are in." : "Some may still be improved."));
    slots.forEach((slot, index) => {
      const [scene, label] = [scenes[index + 1] ?? null, `Scene ${index + 1}`];
      update(slot, scene, () => (scene
        ? [sceneHeading(label, scene), lines(scene)]
        : [sceneHeading(label, { heading: "On its way" }), h("p.quiet", run.plan.beats[index].event)]));
    });
  }

  return [
    waiting(page, path, run.job, show),
    card("The arc so far", tally, figure),
    card("The scenes so far", h("p.quiet", "These are first takes, and have no content notes yet."), h(".ruled", slots)),
  ];
}
