// Buttons that ask the studio for something, and say so in plain words when it fails.
import { Problem } from "./api.js";
import { h, more } from "./dom.js";

export function problemBox(problem) {
  if (problem instanceof Error && !(problem instanceof Problem)) {
    console.error(problem);
    problem = { message: "Something went wrong on this page. Reload it: your work is kept." };
  }
  return h(".notice.alarm.problem", { role: "alert" },
    h("p", problem.message),
    problem.detail && more("Details", false, h("p.small", problem.detail)));
}

/** Runs `work` once at a time for `control`. A failure is shown under the control's row. */
export async function attempt(control, work) {
  if (control.ariaBusy) return;
  const row = control.closest(".actions, .row") ?? control;
  if (row.nextElementSibling?.matches(".problem")) row.nextElementSibling.remove();
  control.ariaBusy = "true";
  try {
    await work();
  } catch (problem) {
    row.after(problemBox(problem));
    row.nextElementSibling.scrollIntoView({ block: "nearest" });
  } finally {
    control.ariaBusy = null;
  }
}

export function button(label, work, kind = "", attributes = {}) {
  const onclick = (event) => attempt(event.currentTarget, work);
  return h(`button${kind}`, { type: "button", onclick, ...attributes }, label);
}

export function form(work, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(event.submitter, work);
  };
  return h("form.stack", { onsubmit }, ...children);
}

/** Enter in one of its fields must not start minutes of work on a form that is half filled in. */
export function longForm(work, ...children) {
  const whole = form(work, ...children);
  whole.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  return whole;
}

export const submit = (label) => h("button.primary", { type: "submit" }, label);

export function confirmed(title, text, yes) {
  const dialog = h("dialog", { "aria-label": title }, h("form.stack", { method: "dialog" },
    h("h2", title),
    h("p", text),
    h(".actions", h("button", { value: "" }, "Cancel"), h("button.primary", { value: "yes" }, yes))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes");
  }));
}
