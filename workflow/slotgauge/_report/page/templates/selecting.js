// Which items a view has. packing.py describes the data, and lists.py decides what an item is.
const vocabulary = JSON.parse(document.getElementById("vocabulary").textContent);
const unpacked = new Map();

async function unpack(script) {
  const text = atob(script.textContent);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return { ...(await new Response(stream).json()), ...script.dataset };
}

function corpusNamed(name) {
  const scripts = [...document.querySelectorAll("script.corpus")];
  const script = scripts.find(({ dataset }) => dataset.name === name) ?? scripts[0];
  if (!unpacked.has(script)) unpacked.set(script, unpack(script));
  return unpacked.get(script);
}

function rowOf(corpus, row) {
  const [split, number, place, words, spans, intent, proposal] = corpus.rows[row];
  return { split, number, place, words, spans, intent, proposal };
}

function itemOf(list, packed) {
  const [, kind, words, otherWords, other] = packed;
  return { packed, filters: list.kinds[kind].filters, words, otherWords, other };
}

function byRow(items) {
  const groups = new Map();
  for (const item of items) groups.get(item[0])?.push(item) ?? groups.set(item[0], [item]);
  return groups;
}

function itemsAt(list, row) {
  if (!list) return [];
  list.byRow ??= byRow(list.items);
  return (list.byRow.get(row) ?? []).map((packed) => itemOf(list, packed));
}

const folded = (text) => text.normalize().toLowerCase().replaceAll("’", "'");

// A tokeniser may have cut what is searched for, as in "do n't".
function hasText(words, search) {
  const text = folded(words.join(""));
  if (text.includes(search)) return true;
  const unspaced = (some) => some.replace(/\s/g, "");
  if (!unspaced(text).includes(unspaced(search))) return false;
  return words.some((_, at) => unspaced(folded(words.slice(at).join(""))).startsWith(unspaced(search)));
}

// `total` takes in the items that the page does not hold, unless only some rows are asked for.
function select(corpus, view) {
  const list = corpus.lists[view.show] ?? { kinds: [], items: [] };
  const chosen = Object.keys(vocabulary.filters).filter((name) => view[name]);
  const fits = list.kinds.map(({ filters }) => chosen.every((name) => filters[name]?.includes(view[name])));
  const groups = byRow(list.items.filter(([, kind]) => fits[kind]));
  const search = folded(view.search ?? "").trim();
  const asksForRows = Boolean(search || view.number);
  const isAskedFor = ({ number, words }) => (!view.number || number === Number(view.number)) && hasText(words, search);
  const rows = [...groups].filter(([row]) => !asksForRows || isAskedFor(rowOf(corpus, row)));
  const held = rows.reduce((sum, [, items]) => sum + items.length, 0);
  const total = asksForRows ? held : list.kinds.reduce((sum, kind, at) => sum + fits[at] * kind.total, 0);
  return { list, chosen, rows, held, total };
}
