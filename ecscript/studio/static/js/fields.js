// Labelled controls. Each shows `owner[key]` and writes changes back to it.
import { h } from "./dom.js";

let made = 0;

function labelled(label, hint, control) {
  control.id = `field-${++made}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(".field", h("label", { for: control.id }, label), control,
    hint && h("p.hint", { id: `${control.id}-hint` }, hint));
}

/** `as` is the element: "input", "textarea" or "textarea.prose". */
export function field(label, owner, key, { hint, as = "input", ...attributes } = {}) {
  const control = h(as, { autocomplete: "off", ...attributes });
  // Some browsers send text away to check its spelling.
  control.spellcheck = false;
  control.value = owner[key] ?? "";
  control.addEventListener("input", () => (owner[key] = control.value));
  return labelled(label, hint, control);
}

export const area = (label, owner, key, options) => field(label, owner, key, { as: "textarea", ...options });
export const number = (label, owner, key, options) => field(label, owner, key, { type: "number", ...options });

/** `options` are [value, label] pairs. */
export function select(label, options, chosen, change) {
  const control = h("select", { oninput: () => change(options[control.selectedIndex][0]) },
    options.map(([value, text]) => h("option", { selected: value === chosen }, text)));
  return labelled(label, "", control);
}

export function tick(label, checked, change) {
  const oninput = (event) => change(event.target.checked);
  return h("label.tick", h("input", { type: "checkbox", checked: Boolean(checked), oninput }), h("span", label));
}

/** A box for each [value, label], ticked while the value is in the list `chosen`. */
export function ticks(legend, options, chosen) {
  const change = (value) => (on) => (on ? chosen.push(value) : chosen.splice(chosen.indexOf(value), 1));
  return h("fieldset", h("legend", legend),
    options.map(([value, label]) => tick(label, chosen.includes(value), change(value))));
}

/** One of `options`, each with a `value`, a `label`, and perhaps an `about` and a `picture`. */
export function choices(legend, owner, key, options) {
  return h("fieldset", h("legend", legend), h(".choices", options.map(({ value, label, about, picture }) => {
    const id = `field-${++made}`;
    const radio = h("input", {
      type: "radio", name: key, checked: owner[key] === value, oninput: () => (owner[key] = value),
      "aria-label": label, "aria-describedby": id,
    });
    return h("label.choice", radio, h("span", picture, label, h("span.hint", { id }, about)));
  })));
}

/** For changes that no control announces itself, such as a row removed or a point dragged. */
export const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
