// A finished script, under what should be known before it is read.
import { card, h } from "./dom.js";
import { downloads } from "./downloads.js";
import { arcFinding, brokenLimits, contentNotes, lengthAndParts } from "./findings.js";
import { redoControls } from "./redo.js";
import { lines, sceneHeading } from "./scene.js";

export function scriptView(page, run) {
  const scenes = run.script.scenes.map((scene, index) => {
    const number = index + 1;
    const [opener, asking] = run.status === "written" ? redoControls(page, run, number) : [];
    return h("article.scene", { id: `scene-${number}` },
      h(".row.apart", sceneHeading(`Scene ${number}`, scene), opener),
      asking,
      lines(scene, run.content.notes.filter((note) => note.scene === number)));
  });
  return [
    brokenLimits(run.verdict),
    h(".columns", arcFinding(run), lengthAndParts(run, page.studio)),
    contentNotes(run.content),
    downloads(run),
    card("The script", h(".ruled", scenes)),
  ];
}
