// Elements are built, never parsed from strings, so that text stays text.

/** `h("p.quiet", {id: "x", onclick}, "text", child)`. Empty attributes and children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = ["svg", "path"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Moves the keyboard and the view to an element that is not a control. */
export function goTo(element) {
  if (!element) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView();
}

export const card = (title, ...children) => h("section.card", h("h2", title), ...children);
export const pageHeading = (title, lead) => h("header.tight", h("h1", title), lead && h("p.lead", lead));
export const more = (summary, open, ...children) =>
  h("details", { open: Boolean(open) }, h("summary", summary), h(".stack", ...children));
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
