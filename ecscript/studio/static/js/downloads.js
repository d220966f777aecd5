// The reading pack, and the script in each format.
import { button } from "./actions.js";
import { request, runPath } from "./api.js";
import { card, h } from "./dom.js";

const FORMATS = [
  ["pdf", "Screenplay PDF"], ["docx", "Word"], ["fdx", "Final Draft"], ["fountain", "Fountain"],
  ["html", "Web page"], ["json", "JSON"], ["report", "Arc report"],
];
const ENDINGS = { zip: " reading pack.zip", report: " arc report.html" };

async function download(run, kind) {
  const file = await (await request("GET", `${runPath(run.name)}/download/${kind}`)).blob();
  const href = URL.createObjectURL(file);
  h("a", { href, download: run.title.slice(0, 80) + (ENDINGS[kind] ?? `.${kind}`) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloads(run) {
  return card("Print and download",
    h(".row",
      h("p.quiet.grow", "The reading pack has a large-type copy for each reader, with that part marked, "
        + "and a separate sheet for you."),
      button("Download the reading pack", () => download(run, "zip"), ".primary")),
    h(".row", h("span.quiet.small", "Or the script alone:"), FORMATS.map(([kind, label]) =>
      button(label, () => download(run, kind), ".light", { "aria-label": `Download ${label}` }))));
}
