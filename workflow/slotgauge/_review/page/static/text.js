// An utterance as it was written, with its spans drawn.
import { button, make } from "./dom.js";
import { covers, longestFirst } from "./labels.js";

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;

// A browser would go by the first letter, which may be that of a foreign name.
export function scriptOf(text) {
  const count = (pattern) => text.match(pattern)?.length ?? 0;
  const dir = 3 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
  return { dir, lang: KANA.test(text) ? "ja" : "" };
}

// Hues lie a golden angle apart, so that slots that are next in the list look least alike.
export function tinted(element, slot, slots) {
  element.style.setProperty("--hue", (95 + 137.5 * slots.indexOf(slot)) % 360);
  return element;
}

export const intentChip = (intent) => make("bdi", { class: "intent" }, intent ?? "no intent");

function spacesBefore({ text, words }) {
  let position = 0;
  return words.map((word) => {
    const start = position;
    const pieces = word.trim().split(/\s+/);
    const space = text.slice(start, Math.max(start, text.indexOf(pieces[0], start)));
    for (const piece of pieces) position = text.indexOf(piece, position) + piece.length;
    return space;
  });
}

// `marked` and `shown` are [start, end] in words. A span that crosses another is drawn in pieces.
export function drawText(
  utterance,
  spans,
  { slots, marked = [0, 0], shown, elides = true, onRemove },
) {
  const { words } = utterance;
  const [first, last] = [Math.max(shown?.[0] ?? 0, 0), Math.min(shown?.[1] ?? 1e9, words.length)];
  const line = make(
    "span",
    { class: "text", ...scriptOf(utterance.text) },
    elides && first > 0 && "… ",
  );
  const [spaces, outerFirst, open] = [spacesBefore(utterance), longestFirst(spans), []];
  const innermost = () => open.at(-1)?.element ?? line;

  function closeDownTo(depth) {
    for (const { span, element } of open.splice(depth).reverse()) {
      const name = `Remove ${span[2]} from ${words.slice(span[0], span[1]).join(" ")}`;
      const remover = onRemove && button("×", () => onRemove(span), { "aria-label": name });
      const slot = make("span", { class: "slot", "data-words": span.slice(0, 2) });
      slot.append(make("bdi", {}, span[2]), remover || "");
      element.append(slot);
    }
  }

  for (let position = first; position < last; position++) {
    const here = outerFirst.filter((span) => covers(span, position));
    const differing = open.findIndex(({ span }, depth) => span !== here[depth]);
    if (differing >= 0) closeDownTo(differing);
    const tagOf = (...positions) => (positions.every((n) => covers(marked, n)) ? "mark" : "span");
    const space = make(
      tagOf(position - 1, position),
      { class: "space", "data-position": position },
      spaces[position],
    );
    if (position > first && spaces[position]) innermost().append(space);
    for (const span of here.slice(open.length)) {
      const element = tinted(make("span", { class: "span" }), span[2], slots);
      open.push({ span, element: innermost().appendChild(element) });
    }
    innermost().append(
      make(tagOf(position), { class: "word", "data-position": position }, words[position]),
    );
  }
  closeDownTo(0);
  if (elides && last < words.length) line.append(" …");
  return line;
}
