// What helps a reviewer to decide: the proposal, the judge, each system's answer, and precedents.
import { button, make } from "./dom.js";
import { areSame, changedSpans, fit, without } from "./labels.js";
import { drawText, intentChip, scriptOf } from "./text.js";

const WORDS_AROUND = 7;

// Words of Japanese or Chinese are single characters, so more of them are needed.
function around(utterance, [start, end], words = WORDS_AROUND) {
  const reach = utterance.text.length < 2 * utterance.words.length ? 2 * words : words;
  return start === end ? undefined : [start - reach, end + reach];
}

export const wordsInQuestion = ({ question: { about, start, end } }) =>
  about === "spans" ? [start, end] : [0, 0];

// The words on which two labellings differ, as they are and as they would be.
export function drawChange(utterance, before, after, { slots }) {
  const changed = changedSpans(before, after);
  const shown = [Math.min(...changed.map((s) => s[0])), Math.max(...changed.map((s) => s[1]))];
  const within = ({ spans }) => spans.filter((span) => shown[0] <= span[0] && span[1] <= shown[1]);
  const side = (labels) => [
    drawText(utterance, within(labels), { slots, shown, elides: false }),
    !within(labels).length && make("span", { class: "note" }, "no label"),
  ];
  const { dir } = scriptOf(utterance.text);
  const arrow = make("span", { class: "arrow" }, dir === "rtl" ? "←" : "→");
  const line = (from, to) =>
    make(
      "p",
      { class: "change", dir },
      make("span", {}, from),
      arrow.cloneNode(true),
      make("span", {}, to),
    );
  return [
    changed.length && line(side(before), side(after)),
    before.intent !== after.intent && line(intentChip(before.intent), intentChip(after.intent)),
  ];
}

export function drawJudge({ wrong, why }) {
  const verdict = make("strong", {}, `The judge: ${Math.round(100 * wrong)}% likely to be wrong. `);
  return make("p", { class: "judge" }, verdict, make("bdi", {}, why));
}

function section(title, rows) {
  return rows.length && make("section", {}, make("h2", {}, title), make("ul", {}, rows));
}

function example({ utterance, marked, place }, isAnIntent, { slots }) {
  const text = drawText(utterance, utterance.spans, {
    slots,
    marked,
    shown: around(utterance, marked),
  });
  const line = make("p", { dir: text.dir }, text, " ", isAnIntent && intentChip(utterance.intent));
  return make("li", {}, line, make("p", { class: "note" }, make("bdi", {}, place)));
}

// `onUse` takes an answer's labels as a draft.
export function drawEvidence(card, alike, alikeCount, rules, onUse) {
  const { utterance, question } = card.blank;
  const marked = wordsInQuestion(card.blank);
  const isAnIntent = ["intent", "message"].includes(question.about) && Boolean(utterance.intent);
  const isKnown = ({ spans, intent }) =>
    without(spans, utterance.spans).every((span) => rules.slots.includes(span[2])) &&
    (intent === utterance.intent || rules.intents.includes(intent));
  const answers = card.answers.map(({ names, labels }) => {
    const text = drawText(utterance, labels.spans, {
      ...rules,
      marked,
      shown: around(utterance, marked, 3),
    });
    const isUsable = !areSame(labels, utterance) && isKnown(labels) && fit(labels.spans, rules);
    const use =
      isUsable &&
      button("Use", () => onUse(labels), { "aria-label": `Use the answer of ${names}` });
    const said = make(
      "p",
      { dir: !isAnIntent && text.dir },
      isAnIntent ? intentChip(labels.intent) : text,
    );
    const who = [
      make("bdi", {}, names.join(", ")),
      areSame(labels, utterance) && " · as labelled",
      use,
    ];
    return make("li", {}, said, make("p", { class: "note" }, who));
  });
  const examples = (all) => all.map((one) => example(one, isAnIntent, rules));
  const others = alike.map(({ blank, place }) => {
    return { utterance: blank.utterance, marked: wordsInQuestion(blank), place };
  });
  return [
    section("Other copies of this text", examples(card.copies)),
    section("Answers", answers),
    section("Precedents", examples(card.precedents)),
    section(
      "Notes",
      card.notes.map((note) => make("li", { dir: "auto" }, note)),
    ),
    section(`The same change is proposed in ${alikeCount} more`, examples(others)),
  ];
}
