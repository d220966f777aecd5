// Every run in the studio's folder.
import { button, confirmed } from "../actions.js";
import { api, runPath } from "../api.js";
import { h, pageHeading } from "../dom.js";

const POLL = 2000;
const STATUSES = {
  working: ["In progress"], written: ["Written"], planned: ["Plan ready to read"],
  comparing: ["A scene waits for your choice", ".care"], stopped: ["Not finished", ".care"],
  replanned: ["Plan changed", ".care"], damaged: ["Cannot be opened", ".care"],
};
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function entry(run, refresh) {
  async function remove() {
    const text = "Its script, its plan and every earlier version go for good. Files that you downloaded stay.";
    if (!(await confirmed(`Delete “${run.title}”?`, text, "Delete for good"))) return;
    await api("DELETE", runPath(run.name));
    await refresh();
  }
  const [status, tone = ""] = STATUSES[run.status];
  return h("li.card", h(".row",
    h(".tight.grow",
      h("h2", h("a.title-link", { href: `#/${runPath(run.name)}` }, run.title)),
      run.premise && h("p.quiet", run.premise.length > 200 ? `${run.premise.slice(0, 200)}…` : run.premise),
      h(".row.small", h(`span.tag${tone}`, status), h("span.quiet", WHEN.format(run.changed * 1000)))),
    button("Delete", remove, ".light", { "aria-label": `Delete ${run.title}` })));
}

function refreshWhenDone({ signal, refresh }, working) {
  const timer = setInterval(async () => {
    const jobs = await Promise.all(working.map((run) => api("GET", `${runPath(run.name)}/job`).catch(() => null)));
    if (jobs.includes(null) && !signal.aborted) refresh();
  }, POLL);
  signal.addEventListener("abort", () => clearInterval(timer));
}

export async function runsPage(page) {
  const runs = await api("GET", "runs");
  refreshWhenDone(page, runs.filter((run) => run.status === "working"));
  return [
    h(".row.apart", pageHeading("My scripts"), h("a.button.primary", { href: "#/new" }, "Start a new script")),
    runs.length
      ? h("ul.plain.stack", runs.map((run) => entry(run, page.refresh)))
      : h(".card", h("p.quiet", "There are none yet. Each script that you start will be kept here.")),
    h("p.hint", `They are kept on this computer, in ${page.studio.folder}`),
  ];
}
