// The list of utterances: its filters, its count and its rows.
const byId = (id) => document.getElementById(id);
const form = byId("filters");
const ROWS_AT_FIRST = 20;
const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

function offer(select, choices, value) {
  select.replaceChildren(...choices.map(([own, text]) => new Option(text, own)));
  select.value = value;
}

function drawFilters(corpus, view, list) {
  const { elements } = form;
  elements.corpus.value = corpus.name;
  const lists = Object.entries(vocabulary.lists).filter(([name]) => name in corpus.lists || name === view.show);
  offer(elements.show, lists.map(([name, { title }]) => [name, title]), view.show);
  for (const name of Object.keys(vocabulary.filters)) {
    const values = new Set([...list.kinds.flatMap(({ filters }) => filters[name] ?? []), view[name]].filter(Boolean));
    const sorted = [...values].sort((one, other) => one.localeCompare(other));
    offer(elements[name], [["", "all"], ...sorted.map((value) => [value, value])], view[name] ?? "");
    elements[name].parentNode.hidden = values.size < 2 && !view[name] && elements[name] !== document.activeElement;
    elements[name].classList.toggle("chosen", Boolean(view[name]));
  }
  if (elements.search.value !== (view.search ?? "")) elements.search.value = view.search ?? "";
}

function drawSummary(corpus, view, { chosen, rows, held, total }) {
  const { title, thing } = vocabulary.lists[view.show];
  const isOneEach = thing === vocabulary.utterance || ["leaks", "plan"].includes(view.show);
  const isOfAnySystem = ["spans", "intents"].includes(view.show) && !view.system;
  const within = isOneEach || held < total || held === rows.length ? "" : ` in ${counted(rows.length, vocabulary.utterance)}`;
  byId("count").textContent = counted(total, isOfAnySystem ? "different answer" : thing) + within;
  const named = chosen.map((name) => `${vocabulary.filters[name]}: ${view[name]}`);
  const rowsAskedFor = [view.number && `Number: ${view.number}`, view.search && `Search: ${view.search}`];
  byId("chosen").textContent = [corpus.name, title, ...named, ...rowsAskedFor].filter(Boolean).join(" · ");
  byId("limit").hidden = held === total && !(view.search && corpus.held < corpus.utterances);
  byId("limit").textContent =
    `To stay small, this page holds ${corpus.held.toLocaleString("en")} of the ${counted(corpus.utterances, vocabulary.utterance)}, ` +
    `those with an error or a leak first. So ${view.search ? "only those were searched" : `it lists ${counted(held, thing)} of these`}. ` +
    "The results folder has them all.";
}

// The parameters choose a view only if they name a list. Otherwise it is the best system's errors.
async function drawList(parameters) {
  const corpus = await corpusNamed(parameters.corpus);
  const first = { ...parametersOf(corpus.firstView), search: parameters.search, rows: parameters.rows };
  const view = Object.hasOwn(vocabulary.lists, parameters.show) ? parameters : first;
  const selected = select(corpus, view);
  drawFilters(corpus, view, selected.list);
  drawSummary(corpus, view, selected);
  const shown = selected.rows.slice(0, Number(view.rows) || ROWS_AT_FIRST);
  byId("utterances").replaceChildren();
  for (const [row, items] of shown) {
    drawUtterance(byId("utterances"), corpus, view, row, items.map((item) => itemOf(selected.list, item)));
  }
  byId("progress").hidden = shown.length === selected.rows.length;
  byId("progress").firstChild.textContent = `The first ${shown.length} of ${counted(selected.rows.length, vocabulary.utterance)}.`;
}
