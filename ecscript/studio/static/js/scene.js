// A scene as it is read.
import { h } from "./dom.js";

const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function line(element, notes) {
  const text = letters(`${element.parenthetical ?? ""} ${element.text}`);
  const found = notes.filter((note) => note.speaker == element.speaker && text.includes(letters(note.text)));
  const tags = [...new Set(found.map((note) => note.topic))].map((topic) => h("span.tag.care", topic));
  const flagged = tags.length ? ".flagged" : "";
  if (!element.speaker) return h(`p.line.action${flagged}`, element.text, tags);
  return h(`p.line.speech${flagged}`,
    h("b", element.speaker, element.extension && ` (${element.extension})`),
    h("span", element.parenthetical && h("i", `(${element.parenthetical}) `), element.text, tags));
}

/** Lines that `notes` quote are marked with their topics. */
export const lines = (scene, notes = []) => scene.elements.map((element) => line(element, notes));
export const sceneHeading = (label, scene) => h("h3", label, " ", h("span", scene.heading));
