"use strict";
// Drawing one utterance of the browser. Users' text only ever goes into textContent.
function add(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  return Object.assign(child, { textContent: text, className });
}

function spansOf(tags) {
  const spans = [];
  tags.forEach((tag, at) => {
    if (tag.startsWith("B-")) spans.push({ slot: tag.slice(2), positions: [at] });
    else if (tag.startsWith("I-")) spans.at(-1).positions.push(at);
  });
  return spans;
}

const keyOf = ({ positions, slot }) => `${positions} ${slot}`;
const without = (spans, others) => spans.filter((span) => !others.map(keyOf).includes(keyOf(span)));

function drawSentence(line, { words, clusters, reference }) {
  const starts = new Map(spansOf(reference).map((span) => [span.positions[0], span]));
  const drawWord = (parent, at) => add(parent, "span", words[at], `word ${clusters[at] ?? ""}`);
  for (let at = 0; at < words.length; ) {
    const span = starts.get(at);
    if (span) {
      const underlined = add(line, "u");
      const last = span.positions.at(-1);
      for (; at <= last; at += 1) drawWord(underlined, at).after(at < last ? " " : "");
      add(line, "sub", span.slot);
    } else drawWord(line, at++);
    line.append(" ");
  }
}

// Systems that give the same wrong answer share a line.
function bySameAnswer(answers, isWrong) {
  const groups = new Map();
  for (const [system, answer] of answers.filter(([, answer]) => isWrong(answer))) {
    const key = JSON.stringify(answer);
    groups.set(key, { answer, systems: [...(groups.get(key)?.systems ?? []), system] });
  }
  return [...groups.values()];
}

function drawSpans(line, verb, spans, words) {
  if (spans.length) add(line, "em", `${verb} `);
  for (const { positions, slot } of spans) {
    const pieces = positions.map((at, nth) => (nth && at > positions[nth - 1] + 1 ? `… ${words[at]}` : words[at]));
    add(line, "u", pieces.join(" "));
    add(line, "sub", slot).after(" ");
  }
}

function drawSpanErrors(box, { words, errors }) {
  for (const { answer, systems } of bySameAnswer(errors, ({ missed, gave }) => missed.length || gave.length)) {
    const line = add(box, "p", `${systems.join(", ")}: `, "error");
    for (const [verb, spans] of Object.entries(answer)) drawSpans(line, verb, spans, words);
  }
}

function drawUtterance(parent, utterance) {
  const box = add(parent, "div", "", "utterance");
  const line = add(box, "p");
  add(line, "span", `#${utterance.number}`, "rank").after(" ");
  drawSentence(line, utterance);
  if (utterance.intent) add(line, "span", `intent: ${utterance.intent}`, `word intent ${utterance.intentCluster}`);
  const outsideFlatView = without(utterance.labelled, spansOf(utterance.reference));
  if (outsideFlatView.length) drawSpans(add(box, "p", "", "also"), "also labelled", outsideFlatView, utterance.words);
  drawSpanErrors(box, utterance);
  for (const { answer, systems } of bySameAnswer(utterance.intents, (answer) => answer !== utterance.intent)) {
    const error = add(box, "p", `${systems.join(", ")}: `, "error");
    add(error, "em", answer ? "gave the intent " : "gave no intent").after(answer);
  }
}
