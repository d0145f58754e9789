// One reviewer's way through one queue: which card is next, and what a decision writes.
import { fit, withChange } from "./labels.js";
import { stepOf } from "./progress.js";
import { Refusal } from "./served.js";

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

export class Session {
  skipped = new Set();
  #replaced = new Map(); // the decision that a step took the place of

  constructor(store, queue) {
    Object.assign(this, { store, queue });
  }

  async refresh() {
    this.state = await this.store.state(this.queue.name);
  }

  // A card's `labels` hold what was decided on other cards about its utterance.
  async cards(numbers) {
    const cards = numbers.length ? await this.store.cards(this.queue.name, numbers) : [];
    return cards.map((card) => ({ answers: [], precedents: [], copies: [], notes: [], ...card }));
  }

  get next() {
    return this.state.open.find((number) => !this.skipped.has(number));
  }

  decisionOn(card) {
    return this.state.decided.findLast((decision) => decision.card === card.number);
  }

  // The numbers of the other open cards that make the same change to the same words.
  alike(card) {
    const open = new Set(this.state.open);
    return card.group.filter((number) => number !== card.number && open.has(number));
  }

  // `correction` is the labels that were shown, and those that the reviewer made of them.
  // The ids of one step's decisions share their start, so that they are undone together.
  async decide(card, choice, { correction, withAlike } = {}) {
    await this.refresh(); // another tab may have decided meanwhile
    const [step, earlier] = [newId(), this.decisionOn(card)];
    const cards = await this.cards([card.number, ...(withAlike ? this.alike(card) : [])]);
    const decisions = cards.map(({ blank, labels, proposal }, n) => {
      const change = choice === "accept" ? [blank.utterance, proposal] : correction;
      const after = change ? withChange(labels, ...change) : labels;
      const utterance = { ...blank.utterance, ...labels };
      return { ...blank, id: `${step}/${n}`, utterance, choice, ...after };
    });
    // Another card of the group may have further spans, beside which the change does not fit.
    const sound = decisions.filter(
      ({ spans }, n) => n === 0 || choice !== "accept" || fit(spans, this.store.rules),
    );
    const entries = [...this.#undoing(earlier ? [earlier] : []), ...sound];
    this.state = await this.store.add(this.queue.name, entries);
    this.#replaced.set(step, earlier);
  }

  // Return the number of the card whose decision was taken back.
  async undo() {
    await this.refresh();
    const last = this.state.decided.at(-1);
    if (!last) throw new Refusal("There is no decision to undo.");
    const step = this.state.decided.filter((decision) => stepOf(decision) === stepOf(last));
    this.state = await this.store.add(this.queue.name, this.#undoing(step));
    const earlier = this.#replaced.get(stepOf(last));
    if (earlier) {
      const correction = [earlier.before, earlier.after];
      await this.decide({ number: earlier.card }, earlier.choice, { correction });
    }
    return step[0].card ?? this.next;
  }

  #undoing(decisions) {
    if (decisions.some((one) => one.isApplied)) {
      throw new Refusal("That decision is already in your files. Change it there, or audit again.");
    }
    const { version, corpus } = this.store;
    return decisions.map(({ id }) => ({
      version,
      kind: "undo",
      id: newId(),
      corpus,
      decision: id,
    }));
  }
}
