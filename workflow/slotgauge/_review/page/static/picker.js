// A list of labels that can be searched.
import { fill, make } from "./dom.js";

const MOST_LISTED = 200;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function matching(names, query) {
  const parts = folded(query).split(/\s+/);
  const closeness = (name) =>
    (name === query) + folded(name).startsWith(parts[0]) + (folded(name) === folded(query));
  const found = names.filter((name) => parts.every((part) => folded(name).includes(part)));
  return query ? found.sort((one, other) => closeness(other) - closeness(one)) : found;
}

// `mayAdd` says whether a name that is not listed may be picked.
export function makePicker({ noun, names, mayAdd, decorate = (option) => option, onPick }) {
  const list = make("ul", {
    id: "options",
    role: "listbox",
    tabindex: -1,
    "aria-label": `${noun}s`,
  });
  const input = make("input", {
    role: "combobox",
    "aria-controls": "options",
    "aria-expanded": "true",
    dir: "auto",
    "aria-label": `Search the ${noun}s`,
    placeholder: `Search the ${noun}s`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  let listed = [];
  let current = 0;

  function highlight(index) {
    current = (index + listed.length) % listed.length || 0;
    listed.forEach((_, n) => list.children[n].setAttribute("aria-selected", n === current));
    input.setAttribute("aria-activedescendant", listed.length ? `option-${current}` : "");
    list.scrollTop = list.children[current].offsetTop - list.clientHeight / 2;
  }

  function search() {
    const query = input.value.trim();
    const isNew = query && !names.includes(query) && mayAdd(query);
    listed = [...matching(names, query).slice(0, MOST_LISTED), ...(isNew ? [query] : [])];
    const options = listed.map((name, n) => {
      const label = [!names.includes(name) && `New ${noun}: `, make("bdi", {}, name)];
      const attributes = { id: `option-${n}`, role: "option", onclick: () => onPick(name) };
      return decorate(make("li", attributes, label), name);
    });
    const none = `The corpus has no such ${noun}.`;
    fill(list, options, !listed.length && make("li", { class: "note" }, none));
    highlight(0);
  }

  input.oninput = search;
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (step) highlight(current + step);
    else if (listed.length) onPick(listed[current]);
  };
  search();
  return { input, list };
}
