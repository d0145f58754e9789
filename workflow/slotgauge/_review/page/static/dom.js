// Elements are built, and never parsed from HTML, so users' text stays text.

export const byId = (id) => document.getElementById(id);

// A child that is false, null or empty is left out.
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function button(label, onclick, { key, ...attributes } = {}) {
  const hint = key && make("kbd", { "aria-hidden": "true" }, key);
  return make("button", { type: "button", onclick, ...attributes }, label, hint);
}

export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
