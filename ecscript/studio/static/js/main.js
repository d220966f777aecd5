// Shows the page that the address names.
import { problemBox } from "./actions.js";
import { api } from "./api.js";
import { saved } from "./autosave.js";
import { fill, goTo, h } from "./dom.js";
import { backstoriesPage } from "./pages/backstories.js";
import { draftPage } from "./pages/draft.js";
import { newPage } from "./pages/new.js";
import { runPage } from "./pages/run.js";
import { runsPage } from "./pages/runs.js";

const PAGES = {
  new: newPage, draft: draftPage, backstories: backstoriesPage,
  runs: (page, name, tab) => (name ? runPage(page, decodeURIComponent(name), tab) : runsPage(page)),
};
const main = document.querySelector("main");
let studio;
let showing;

async function content(signal) {
  studio ??= await api("GET", "studio");
  let [, section, ...rest] = location.hash.split("/");
  if (!Object.hasOwn(PAGES, section)) {
    section = (await api("GET", "runs")).length ? "runs" : "new";
    history.replaceState(null, "", `#/${section}`);
  }
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.hash === `#/${section}` ? "page" : null;
  }
  return PAGES[section]({ studio, signal, refresh }, ...rest);
}

/** Draws the page anew, and goes to the element with the id `place` or else to the top. */
async function refresh(place) {
  showing?.abort();
  const { signal } = (showing = new AbortController());
  await saved();
  const page = await content(signal).catch((problem) => [h("h1", "This page cannot be shown"), problemBox(problem)]);
  if (signal.aborted) return;
  fill(main, h(".stack", page));
  const [heading, wanted] = [main.querySelector("h1"), document.getElementById(place)];
  document.title = `${heading.textContent} · ecscript studio`;
  goTo(wanted ?? heading);
  if (!wanted) scrollTo(0, 0);
}

addEventListener("hashchange", () => refresh());
// A file dropped beside its target would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
refresh();
