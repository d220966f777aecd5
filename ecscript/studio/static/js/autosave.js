// What is typed goes to the studio's folder as it is typed, so that closing the tab loses none of it.
import { request } from "./api.js";

const PAUSE = 300;
const unsaved = new Map();
let timer;
let saving = Promise.resolve();

export function autosave(path, fields) {
  unsaved.set(path, fields);
  clearTimeout(timer);
  timer = setTimeout(saved, PAUSE);
}

/** Sends whatever is waiting. A failure is tried again with the next change. */
export function saved(keepalive = false) {
  for (const [path, fields] of unsaved) {
    const send = () => request("PUT", path, fields, { keepalive }).catch(() => {});
    saving = keepalive ? send() : saving.then(send);
  }
  unsaved.clear();
  return saving;
}

addEventListener("pagehide", () => saved(true));
