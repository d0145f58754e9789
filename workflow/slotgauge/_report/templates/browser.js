"use strict";
// Users' text only ever goes into textContent.
const byId = (id) => document.getElementById(id);
const { clusters, corpora } = JSON.parse(byId("data").textContent);
const PAGE = 25;
let matches = [];
let shown = 0;

const chosenCorpus = () => corpora[byId("corpus").value];
const slotOf = (tag) => tag.replace(/^[BI]-/, "");

function add(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  return Object.assign(child, { textContent: text, className });
}

function listSlots() {
  const slots = [...new Set(chosenCorpus().tags.map(slotOf))].sort();
  byId("slot").replaceChildren(new Option("any", ""), ...slots.map((slot) => new Option(slot, slot)));
}

function filter() {
  const { rows, tags, total } = chosenCorpus();
  const [cluster, slot] = [byId("cluster").value, byId("slot").value];
  const search = byId("search").value.trim().toLowerCase();
  const slots = tags.map(slotOf);
  matches = rows.filter(
    ([, words, inCluster, reference]) =>
      words.some(
        (_, at) =>
          (!cluster || clusters[inCluster[at]] === cluster) && (!slot || slots[reference[at]] === slot),
      ) && words.join(" ").toLowerCase().includes(search),
  );
  const cut = rows.length < total ? ` (this page holds ${rows.length}, unsolved ones first)` : "";
  byId("count").textContent = `${matches.length} of ${total} utterances${cut}`;
  byId("utterances").replaceChildren();
  shown = 0;
  showMore();
}

function showMore() {
  matches.slice(shown, (shown += PAGE)).forEach(showUtterance);
  byId("more").hidden = shown >= matches.length;
}

function showUtterance([number, words, inCluster, reference, ...answers]) {
  const { members, tags } = chosenCorpus();
  const box = add(byId("utterances"), "div", "", "utterance");
  add(box, "p", words.join(" "), "sentence"); // a narrow screen shows little of the table at once
  const table = add(box, "table");
  const addRow = (label) => add(add(table, "tr"), "th", label).parentNode;
  const wordRow = addRow(`#${number}`);
  words.forEach((word, at) => {
    const cluster = clusters[inCluster[at]];
    add(wordRow, "td", word, `word ${cluster}`).title = cluster;
  });
  const referenceRow = addRow("reference");
  reference.forEach((tag) => add(referenceRow, "td", tags[tag]));
  answers.forEach((answer, member) => {
    const row = addRow(members[member]);
    (answer || reference).forEach((tag, at) =>
      tag === reference[at] ? add(row, "td", "·", "same") : add(row, "td", tags[tag], "differs"),
    );
  });
}

byId("corpus").append(...corpora.map(({ name }, index) => new Option(name, index)));
byId("corpus").addEventListener("input", listSlots);
byId("filters").addEventListener("input", filter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
listSlots();
filter();
