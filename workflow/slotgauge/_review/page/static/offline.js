// The store of the offline file. Entries stay in this browser until they are downloaded.
import { make } from "./dom.js";
import { changedSpans, overlap, withChange } from "./labels.js";

const NOT_KEPT = "This browser cannot keep your decisions, so download them before you leave.";

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

// It names a question in a way that outlives a new audit.
const subjectOf = ({ utterance, question }) =>
  JSON.stringify([
    utterance.mark,
    utterance.text,
    question.about,
    question.start,
    question.end,
    question.draw,
  ]);

// A correction on one card also settles those about the words, or the intent, that it changed.
function settles({ card, before, after }, { number, blank: { question } }) {
  if (card === number) return true;
  if (question.about === "intent") return before.intent !== after.intent;
  return changedSpans(before, after).some((span) => overlap(span, [question.start, question.end]));
}

export async function offlineStore(packed) {
  const review = await unpacked(packed);
  const [cards, numbers] = [{}, {}];
  for (const queue of review.queues) {
    cards[queue.name] = queue.cards;
    numbers[queue.name] = new Map(queue.cards.map((card) => [subjectOf(card.blank), card.number]));
    for (const group of queue.groups) for (const number of group) queue.cards[number].group = group;
  }
  // Each entry has an item of its own, so two tabs never write over each other.
  const prefix = `slotgauge-review:${review.corpus}:`;
  const unkept = [];
  let isDownloaded = true;

  function kept() {
    try {
      return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
    } catch {
      return []; // a browser may forbid storage
    }
  }

  // All local files share one storage, so it may hold the review of another corpus of this name.
  function entries() {
    const all = [...kept().map(([, item]) => JSON.parse(item)), ...unkept];
    const isAsked = (entry) =>
      entry.utterance && Object.values(numbers).some((its) => its.has(subjectOf(entry)));
    const ours = all.filter(({ page, entry }) => page === location.pathname || isAsked(entry));
    const ids = new Set(ours.map(({ entry }) => entry.id));
    const own = all.filter(({ entry }) => ids.has(entry.id) || ids.has(entry.decision));
    return own.sort((one, other) => one.order - other.order).map(({ entry }) => entry);
  }

  function state(queue) {
    const all = entries();
    const undone = new Set(all.map((entry) => entry.decision));
    const standing = all.filter(({ kind, id }) => kind !== "undo" && !undone.has(id));
    const decided = standing.flatMap((entry) => {
      const { id, choice, utterance, spans, intent } = entry;
      const card = numbers[queue].get(subjectOf(entry));
      if (card === undefined) return [];
      return { id, card, choice, before: utterance, after: { spans, intent } };
    });
    const byUtterance = Map.groupBy(decided, ({ card }) => cards[queue][card].index);
    const isOpen = (card) => !byUtterance.get(card.index)?.some((one) => settles(one, card));
    const open = cards[queue].filter(isOpen).map((card) => card.number);
    return { decided, open, notes: unkept.length ? [NOT_KEPT] : [] };
  }

  // A sample shows the labels as they were audited, since they are what it measures.
  function cardsOf(queue, wanted) {
    const decided = queue === "sample" ? [] : state(queue).decided;
    return wanted
      .flatMap((number) => cards[queue][number] ?? [])
      .map((card) => {
        const { spans, intent } = card.blank.utterance;
        const labels = decided
          .filter(
            (other) => other.card !== card.number && cards[queue][other.card].index === card.index,
          )
          .reduce((now, { before, after }) => withChange(now, before, after), { spans, intent });
        return { group: [], ...card, labels };
      });
  }

  function add(queue, added) {
    added.forEach((entry, n) => {
      const item = { entry, page: location.pathname, order: Date.now() + n / added.length };
      try {
        localStorage.setItem(prefix + entry.id, JSON.stringify(item));
      } catch {
        unkept.push(item); // storage is forbidden, or full
      }
    });
    isDownloaded = false;
    return state(queue);
  }

  function download() {
    const file = new Blob(
      entries().map((entry) => `${JSON.stringify(entry)}\n`),
      { type: "application/jsonl" },
    );
    make("a", { href: URL.createObjectURL(file), download: "decisions.jsonl" }).click();
    isDownloaded = true;
  }

  addEventListener(
    "beforeunload",
    (event) => unkept.length && !isDownloaded && event.preventDefault(),
  );
  return {
    ...review,
    state,
    add,
    download,
    cards: cardsOf,
    onOtherTab: (listener) => addEventListener("storage", listener),
  };
}
