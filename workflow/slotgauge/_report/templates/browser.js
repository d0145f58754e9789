"use strict";
// The address is the only state: the form writes it, and the view is drawn from it.
const byId = (id) => document.getElementById(id);
const { clusters, corpora, onIntents } = JSON.parse(byId("data").textContent);
const form = byId("filters");
const PAGE = 25;
let matches = [];
let shown = 0;

const covers = (spans, at) => spans.some(({ positions }) => positions.includes(at));
const folded = (text) => text.toLowerCase().replaceAll("’", "'");

// browser.py describes the rows.
function utterancesOf(corpus) {
  const name = (number) => corpus.names[number];
  corpus.utterances ??= corpus.rows.map(([number, words, tags, intents, allSpans]) => {
    const [inCluster = [], referenceNumbers = [], ...answers] = tags || [];
    const [intentCluster, intent, ...given] = intents || [];
    const reference = referenceNumbers.map(name);
    const [labelled, ...found] = allSpans
      ? allSpans.map((spans) => spans.map(([slot, ...positions]) => ({ slot: name(slot), positions })))
      : [reference, ...answers.map((answer) => (answer ? answer.map(name) : reference))].map(spansOf);
    return {
      number,
      words,
      reference,
      labelled,
      clusters: inCluster.map((cluster) => clusters[cluster]),
      errors: found.map((spans, at) => [corpus.taggers[at], { missed: without(labelled, spans), gave: without(spans, labelled) }]),
      intent: name(intent),
      intentCluster: clusters[intentCluster],
      intents: given.map((answer, at) => [corpus.classifiers[at], name(answer)]),
    };
  });
  return corpus.utterances;
}

// A tokeniser may have cut what is searched for, as in "do n't".
function hasText({ words }, search) {
  const unspaced = search.replace(/\s/g, "");
  const startsAt = (_, at) => folded(words.slice(at, at + unspaced.length).join("")).startsWith(unspaced);
  return folded(words.join(" ")).includes(search) || words.some(startsAt);
}

function fits(utterance, { cluster, slot, intent, system }) {
  const { reference, words } = utterance;
  const isInCluster = (own) => !cluster || own === cluster || (cluster === "unsolved" && own && own !== "AC");
  const isByIntent = intent || !reference.length || system?.endsWith(onIntents);
  const wrongSpans = Object.values(new Map(utterance.errors).get(system) ?? {}).flat();
  const spansOfSlot = utterance.labelled.filter((span) => span.slot === slot);
  const hasWrongIntent = utterance.intents.some(([name, given]) => name + onIntents === system && given !== utterance.intent);
  const fitsAt = (_, at) =>
    isInCluster(isByIntent ? utterance.intentCluster : utterance.clusters[at]) &&
    (!slot || covers(spansOfSlot, at)) &&
    (!system || hasWrongIntent || covers(wrongSpans, at));
  return (!intent || utterance.intent === intent) && words.some(fitsAt);
}

function offer(name, choices) {
  const options = [...new Set(choices)].filter(Boolean).sort().map((choice) => new Option(choice, choice));
  form.elements[name].replaceChildren(new Option("any", ""), ...options);
  form.elements[name].parentNode.hidden = options.length === 0;
}

function showAddress() {
  const view = Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
  const corpus = corpora.find(({ name }) => name === view.corpus) ?? corpora[0];
  const utterances = utterancesOf(corpus);
  offer("slot", [...utterances.flatMap(({ labelled }) => labelled.map(({ slot }) => slot)), view.slot]);
  offer("intent", [...utterances.map(({ intent }) => intent), view.intent]);
  offer("system", [...corpus.taggers, ...corpus.classifiers.map((name) => name + onIntents)]);
  for (const field of form.elements) {
    const value = field.name === "corpus" ? corpus.name : (view[field.name] ?? "");
    if (field.value !== value) field.value = value;
  }
  const search = folded(view.search ?? "").trim();
  matches = utterances.filter((one) => (view.number ? one.number === Number(view.number) : fits(one, view) && hasText(one, search)));
  const cut = utterances.length < corpus.total ? ` (this page holds ${utterances.length}, unsolved ones first)` : "";
  byId("count").textContent = `${matches.length} of ${corpus.total}${cut}`;
  byId("utterances").replaceChildren();
  shown = 0;
  showMore();
}

function showMore() {
  for (const utterance of matches.slice(shown, (shown += PAGE))) drawUtterance(byId("utterances"), utterance);
  byId("more").hidden = shown >= matches.length;
}

function scrollToAddress() {
  if (location.hash.startsWith("#browser?")) byId("browser").scrollIntoView();
}

let lastChanged = null;
form.addEventListener("input", ({ target }) => {
  const kept = target.name === "corpus" ? ["corpus", "cluster", "search"] : [...form.elements].map(({ name }) => name);
  const filters = kept.map((name) => [name, form.elements[name].value]).filter(([, value]) => value);
  // Back undoes a whole search, and not each of its letters.
  const isStillTyping = target.name === "search" && lastChanged === target;
  history[isStillTyping ? "replaceState" : "pushState"](null, "", `#browser?${new URLSearchParams(filters)}`);
  lastChanged = target;
  showAddress();
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => {
  lastChanged = null;
  showAddress();
  scrollToAddress();
});
// After a reload the browser restores an old scroll position, which other sections may have moved.
addEventListener("load", () => setTimeout(scrollToAddress));
byId("more").addEventListener("click", showMore);
form.elements.corpus.append(...corpora.map(({ name }) => new Option(name, name)));
form.elements.corpus.parentNode.hidden = corpora.length === 1;
showAddress();
