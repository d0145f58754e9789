// The address is the only state: `#TARGET?PARAMETERS`. Whatever a reader does writes it, and the
// page is then drawn from it. `open` and `sort` name the opened sections and the sorted tables.
const parametersOf = (hash) => Object.fromEntries(new URLSearchParams(hash.split("?")[1]));
const targetOf = (hash) => hash.slice(1).split("?")[0];
const tables = [...document.querySelectorAll("table")].map((table) => ({ table, rows: [...table.tBodies[0].rows] }));
const followed = []; // the links that were followed, for the focus to go back to

function sortTable({ table, rows }, column, direction) {
  for (const header of table.tHead.rows[0].cells) header.ariaSort = header.cellIndex === column ? direction : null;
  const textOf = (row) => row.cells[column]?.textContent ?? "";
  const numberOf = (row) => parseFloat(textOf(row).replaceAll(",", ""));
  const order = (a, b) => numberOf(a) - numberOf(b) || textOf(a).localeCompare(textOf(b));
  const filled = rows.filter(textOf).sort((a, b) => (direction === "ascending" ? order(a, b) : order(b, a)));
  const sorted = [...filled, ...rows.filter((row) => !textOf(row))];
  if (sorted.some((row, at) => row.sectionRowIndex !== at)) table.tBodies[0].append(...sorted);
}

const listed = (parameter) => (parameter ?? "").split(" ").filter(Boolean);

async function draw() {
  const parameters = parametersOf(location.hash);
  for (const section of document.querySelectorAll("details")) section.open = listed(parameters.open).includes(section.id);
  tables.forEach((table, number) => {
    const [, column, direction] = listed(parameters.sort).find((one) => one.startsWith(`${number}.`))?.split(".") ?? [];
    sortTable(table, Number(column), direction);
  });
  byId("list").ariaBusy = "true";
  await drawList(parameters);
  byId("list").ariaBusy = "false";
}

function go(target, parameters, how = "pushState") {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  history[how](null, "", `#${target}${query.size ? "?" : ""}${query}`);
  return draw();
}

function focusOn(element) {
  if (!element) return;
  if (!element.hasAttribute("tabindex") && element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: element.matches("a") ? "nearest" : "start" });
}

const showAddress = () => draw().then(() => focusOn(followed[history.state?.followed] ?? byId(targetOf(location.hash))));

addEventListener("click", async (event) => {
  const now = parametersOf(location.hash);
  const link = event.target.closest("a[href^='#']");
  const [summary, header] = [event.target.closest("summary"), event.target.closest("th")];
  const section = event.target.closest("section")?.id;
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    history.replaceState({ followed: followed.push(link) - 1 }, "");
    const asked = parametersOf(link.hash);
    await go(targetOf(link.hash), asked.show ? { ...asked, open: now.open, sort: now.sort } : now);
    focusOn(byId(targetOf(link.hash)));
  } else if (summary) {
    event.preventDefault();
    const { id, open } = summary.parentNode;
    go(section, { ...now, open: [...listed(now.open).filter((one) => one !== id), open ? "" : id].join(" ").trim() });
  } else if (header) {
    const number = tables.findIndex(({ table }) => table.contains(header));
    const sort = `${number}.${header.cellIndex}.${header.ariaSort === "descending" ? "ascending" : "descending"}`;
    go(section, { ...now, sort: [...listed(now.sort).filter((one) => !one.startsWith(`${number}.`)), sort].join(" ") });
  } else if (event.target === byId("more")) {
    const shown = byId("utterances").children.length;
    await go("list", { ...now, rows: shown + 5 * ROWS_AT_FIRST }, "replaceState");
    focusOn(byId("utterances").children[shown]);
  }
});

let lastChanged = null;
form.addEventListener("input", ({ target }) => {
  const { open, sort } = parametersOf(location.hash);
  const { corpus, show, search, ...filters } = Object.fromEntries(new FormData(form));
  // Another corpus or another list has other filters.
  const view = { corpus: { corpus }, show: { corpus, show, search } }[target.name] ?? { corpus, show, ...filters, search };
  // Back undoes a whole search, and not each of its letters.
  const isStillTyping = target.name === "search" && lastChanged === target;
  lastChanged = target;
  go("list", { ...view, open, sort }, isStillTyping ? "replaceState" : "pushState");
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", () => {
  lastChanged = null;
  showAddress();
});
history.replaceState(null, "");
showAddress();
