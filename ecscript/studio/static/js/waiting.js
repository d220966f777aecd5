// While the model works: what it is doing, how long that takes, and a way to stop it.
import { button, problemBox } from "./actions.js";
import { api } from "./api.js";
import { fill, h } from "./dom.js";

const POLL = 1000;
const TITLES = {
  plan: "Making the plan", script: "Writing the script", redo: "Redoing the scene",
  backstories: "Trying backstories",
};
const EMBEDDED_TIMES = {
  plan: "A plan takes about a minute.",
  script: "A 20-minute script takes about five minutes. The scenes are written side by side, "
    + "so it is quiet at first and then they arrive close together.",
  redo: "This can take a few minutes.",
  backstories: "This can take a few minutes, and longer with many feelings.",
};
const LOADING = "The very first time, this downloads the model: 3.4 GB, which can take a good while. "
  + "None of your text is sent. After that it takes a few seconds.";

const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Follows the job at `path`, telling `onProgress` of it, and refreshes the page when it ends. */
export function waiting({ studio, signal, refresh }, path, job, onProgress = () => {}) {
  const [step, elapsed, expect, trouble] = [h("p", { role: "status" }), h("span.quiet"), h("p.quiet"), h(".tight")];
  const embedded = studio.model.place === "embedded";

  function show(now) {
    const loading = embedded && now.loading;
    const doing = now.stopping ? "Stopping" : loading ? "Getting the model ready" : now.step;
    if (step.textContent !== `${doing}…`) step.textContent = `${doing}…`;
    elapsed.textContent = clock(now.seconds);
    const time = loading ? LOADING : embedded ? EMBEDDED_TIMES[now.kind] : "";
    expect.textContent = `${time} You can close this tab and come back: the work goes on.`;
    onProgress(now);
  }

  async function poll() {
    if (signal.aborted) return;
    try {
      const now = await api("GET", path);
      if (signal.aborted) return;
      if (!now) return refresh();
      fill(trouble);
      show(now);
    } catch (problem) {
      if (trouble.textContent !== problem.message) fill(trouble, problemBox(problem));
    }
    setTimeout(poll, POLL);
  }

  show(job);
  setTimeout(poll, POLL / 4);
  return h("section.card",
    h(".row.apart", h("h2", TITLES[job.kind]), button("Stop", () => api("DELETE", path))),
    h(".tight", h(".row", h("span.pulse"), step, elapsed), expect),
    trouble);
}
