// Drawing one utterance of a list. Users' text only ever goes into text nodes.
function add(parent, tag, className = "", text = "") {
  return Object.assign(parent.appendChild(document.createElement(tag)), { className, textContent: text });
}

function drawPhrase(parent, words, positions, label, className) {
  const box = add(parent, "span", `span ${className}`);
  const pieces = positions.map((at, nth) => (nth && at > positions[nth - 1] + 1 ? `… ${words[at]}` : words[at]));
  add(box, "bdi", "", pieces.join("").trim() || "not among the words");
  add(box, "span", "label", label);
}

// Spans nest as boxes. One that crosses another, or has a gap, is drawn under the sentence.
function drawSentence(parent, { words, spans, intent }, marked) {
  const line = Object.assign(add(parent, "p", "sentence"), { dir: "auto" });
  const waiting = spans.map(([slot, positions]) => ({ slot, positions, start: positions[0], last: positions.at(-1) }));
  waiting.sort((one, other) => one.start - other.start || other.last - one.last);
  const [open, apart] = [[{ box: line, last: words.length }], []];
  words.forEach((word, at) => {
    while (waiting[0]?.start === at) {
      const span = waiting.shift();
      if (span.last > open.at(-1).last || span.last - at >= span.positions.length) apart.push(span);
      else open.push({ ...span, box: add(open.at(-1).box, "span", "span") });
    }
    const bare = word.trimEnd();
    if (marked.has(at)) add(open.at(-1).box, "mark", "", bare);
    else open.at(-1).box.append(bare);
    while (open.at(-1).last === at) add(open.at(-1).box, "span", "label", open.pop().slot);
    // A run of marked words is marked as one, unless a box opens or closes within it.
    const joins = marked.has(at + 1) && open.at(-1).box.lastChild.nodeName === "MARK" && waiting[0]?.start !== at + 1;
    if (joins) add(open.at(-1).box, "span", "between", word.slice(bare.length));
    else open.at(-1).box.append(word.slice(bare.length));
  });
  if (intent) add(line, "bdi", "intent", intent).before(" ");
  if (!apart.length) return;
  const also = add(parent, "p", "also", "Also labelled: ");
  for (const { positions, slot } of apart) drawPhrase(also, words, positions, slot, "");
}

function drawAnswer(parent, { words }, { filters, words: labelled, otherWords: given }, isOfSpans) {
  const [[kind], [label], [predicted]] = [filters.kind, filters.label, filters.predicted];
  const isWrong = filters.kind.includes(vocabulary.error);
  const line = add(parent, "p", `answered ${isWrong ? "wrong" : "right"}`);
  add(line, "span", "kind", kind);
  const what = add(line, "span");
  if (!isOfSpans) {
    add(what, "bdi", "intent", predicted);
    if (filters.before.length) add(what, "bdi", "intent", filters.before[0]).before(" though its best guess was ");
  } else {
    if (labelled.length) drawPhrase(what, words, labelled, label, "");
    if (isWrong && kind !== "missed") {
      if (labelled.length) what.append(" → ");
      drawPhrase(what, words, given, predicted, "given");
    }
  }
  add(what, "span", "systems", filters.system.join(", ")).before(" ");
}

function drawPlace(parent, { place, split, number }) {
  const line = add(parent, "p", "about");
  add(line, "bdi", "place", place || (number === null ? "" : `#${number}`));
  if (split) add(line, "span", "", split);
  return line;
}

function drawPair(parent, corpus, utterance, pair) {
  const sides = add(parent, "div", "pair");
  const [own, other] = [add(sides, "div"), add(sides, "div")];
  const about = drawPlace(own, utterance);
  for (const kind of pair.filters.leak) add(about, "span", "chip", kind);
  if (pair.filters.labels[0] === "different") add(about, "span", "chip differs", "labels differ");
  drawSentence(own, utterance, new Set(pair.words));
  drawPlace(other, rowOf(corpus, pair.other));
  drawSentence(other, rowOf(corpus, pair.other), new Set(pair.otherWords));
}

// Under cross-validation a pair is stored once, under either of its utterances.
function pairsWith(corpus, row) {
  const { leaks } = corpus.lists;
  if (!leaks) return [];
  const turned = ([own, kind, words, otherWords, other]) => [other, kind, otherWords, words, own];
  leaks.turned ??= { ...leaks, items: leaks.items.filter(([, kind]) => leaks.kinds[kind].filters.source[0] === "another fold").map(turned) };
  return [...itemsAt(leaks, row), ...itemsAt(leaks.turned, row)];
}

function drawUtterance(parent, corpus, view, row, counted) {
  const [box, utterance] = [add(parent, "li", "utterance"), rowOf(corpus, row)];
  Object.assign(box.dataset, { split: utterance.split, number: utterance.number, items: counted.length });
  const asksForCopies = view.leak && view.leak !== "no copy";
  const pairs = view.show === "leaks" ? counted : asksForCopies ? pairsWith(corpus, row) : [];
  const marked = new Set(counted.flatMap(({ words, otherWords }) => [...words, ...otherWords]));
  for (const pair of pairs) drawPair(box, corpus, utterance, pair);
  if (!pairs.length) {
    drawPlace(box, utterance);
    drawSentence(box, utterance, marked);
  }
  if (utterance.proposal) add(add(box, "p", "also", "Proposed: "), "bdi", "", utterance.proposal);
  const explains = ({ filters, words, otherWords }) =>
    filters.kind.includes(vocabulary.error) && (!marked.size || [...words, ...otherWords].some((at) => marked.has(at)));
  for (const name of vocabulary.lists[view.show].explained_by) {
    const answers = name === view.show ? counted : itemsAt(corpus.lists[name], row).filter(explains);
    for (const answer of answers) drawAnswer(box, utterance, answer, name === "spans");
  }
}
