// One utterance, whose spans and intent can be changed. It edits a draft, and saves nothing.
import { button, fill, make } from "./dom.js";
import { areSame, covers, fit, onSameWords, overlap, withSpan, without } from "./labels.js";
import { makePicker } from "./picker.js";
import { drawText, intentChip, tinted } from "./text.js";

const NEW_NAME = /^(?!O$)[\p{L}\p{N}][\p{L}\p{M}\p{N}_.\/-]*$/u;

// Whether the reviewer last used a finger, and not a mouse or a key.
let isTouched = false;
addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"), true);
addEventListener("keydown", () => (isTouched = false), true);

const howToSelect = () =>
  isTouched
    ? "Tap the first word, then the last."
    : "Drag over words, or select them with ← → and Shift.";

export class Editor {
  draft = null; // null until the reviewer starts to correct
  #anchor = null; // the selection runs from this word to `#head`
  #head = null;
  #isFresh = false; // whether Shift and an arrow may still move either end
  #tapped = null; // the first word of two
  #picksIntent = false;

  // `onChange` is called whenever the draft is set.
  constructor({ utterance, labels, marked, rules, proposal, onChange }) {
    Object.assign(this, { utterance, labels, marked, rules, proposal, onChange });
    this.line = make("p", { id: "utterance", onpointerdown: (event) => this.#press(event) });
    this.line.onclick = (event) => this.#click(event);
    this.intent = make("p", { id: "intent" });
    this.tools = make("div", { id: "tools" });
    this.element = make("div", {}, this.line, this.intent, this.tools);
    this.#draw();
  }

  get isChanged() {
    return this.draft !== null && !areSame(this.draft, this.labels);
  }

  get #selection() {
    if (this.#head === null) return null;
    return [Math.min(this.#anchor, this.#head), Math.max(this.#anchor, this.#head) + 1];
  }

  setDraft(draft) {
    this.draft = draft;
    this.#anchor = this.#head = this.#tapped = null;
    this.#picksIntent = false;
    this.#draw();
    this.onChange();
  }

  select(start, end) {
    this.#start();
    [this.#anchor, this.#head, this.#isFresh] = [start, end - 1, true];
    this.#showSelection();
    this.#drawTools();
  }

  pickIntent() {
    if (!this.labels.intent) return;
    this.setDraft(this.draft ?? this.labels);
    this.#picksIntent = true;
    this.#drawTools();
  }

  // Return whether the key was used.
  handleKey({ key, shiftKey, repeat }) {
    const isTyping = Boolean(this.tools.querySelector("[role=combobox]")?.value);
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (key === "Escape")
      this.setDraft(this.isChanged && this.tools.firstChild ? this.draft : null);
    else if (isTyping || this.#picksIntent) return false;
    else if (step) this.#move(this.line.dir === "rtl" ? -step : step, shiftKey);
    else if (["Delete", "Backspace"].includes(key) && this.#selection && !repeat) this.#remove();
    else return false;
    return true;
  }

  #start() {
    this.#picksIntent = false;
    if (!this.draft) this.setDraft(this.labels);
  }

  #move(step, extending) {
    if (!this.#selection) return this.select(this.marked[0], this.marked[0] + 1);
    const [start, end] = this.#selection;
    const [near, far] = step > 0 ? [start, end - 1] : [end - 1, start];
    if (this.#isFresh || !extending) [this.#anchor, this.#head] = [near, far];
    this.#head = Math.min(Math.max(this.#head + step, 0), this.utterance.words.length - 1);
    if (!extending) this.#anchor = this.#head;
    this.#isFresh = false;
    this.#showSelection();
    this.#drawTools();
  }

  // A mouse drags over words. A finger must stay free to scroll, so it taps the first and the last.
  #press(event) {
    const position = positionAt(event);
    if (isTouched || event.button || position === null) return;
    event.preventDefault();
    this.#start();
    if (!event.shiftKey || !this.#selection) this.#anchor = position;
    [this.#head, this.#isFresh] = [position, true];
    this.#showSelection();
    const dragging = new AbortController();
    const listen = (type, listener) =>
      addEventListener(type, listener, { signal: dragging.signal });
    listen("pointermove", (moved) => {
      this.#head = positionAt(moved) ?? this.#head;
      this.#showSelection();
    });
    listen("pointerup", () => {
      dragging.abort();
      this.#drawTools();
    });
  }

  #click(event) {
    const slot = !event.target.closest("button") && event.target.closest(".slot");
    const position = positionAt(event);
    if (slot) this.select(...slot.dataset.words.split(",").map(Number));
    else if (position !== null && isTouched) {
      const other = this.#tapped ?? position;
      const isFirst = this.#tapped === null;
      this.select(Math.min(other, position), Math.max(other, position) + 1);
      this.#tapped = isFirst ? position : null;
    }
  }

  #remove(spans = this.#selectedSpans()) {
    this.setDraft({ ...this.draft, spans: without(this.draft.spans, spans) });
  }

  #selectedSpans() {
    const overlapped = this.draft.spans.filter((span) => overlap(span, this.#selection));
    const exact = overlapped.filter((span) => onSameWords(span, this.#selection));
    return exact.length ? exact : overlapped;
  }

  #draw() {
    const { spans, intent } = this.draft ?? this.labels;
    const onRemove = this.draft && ((span) => this.#remove([span]));
    const text = drawText(this.utterance, spans, { ...this.rules, marked: this.marked, onRemove });
    fill(this.line, text).dir = text.dir;
    const change = { key: "i", "aria-label": `Change the intent ${intent}` };
    fill(
      this.intent,
      intent && ["Intent ", button(intentChip(intent), () => this.pickIntent(), change)],
    );
    fill(this.tools);
  }

  #showSelection() {
    const [start, end] = this.#selection;
    for (const { classList, dataset } of this.line.querySelectorAll(".word, .space")) {
      const first = classList.contains("space") ? start + 1 : start;
      classList.toggle("selected", covers([first, end], Number(dataset.position)));
    }
  }

  #drawTools() {
    const { input, list, others } = this.#picksIntent ? this.#intentTools() : this.#spanTools();
    const hint = !this.#picksIntent && make("p", { class: "note" }, howToSelect());
    fill(this.tools, make("div", { class: "row" }, input, others), list, hint);
    this.tools.scrollIntoView({ block: "nearest" });
    if (!isTouched) input.focus(); // a phone's keyboard would cover the words
  }

  #spanTools() {
    const [{ spans }, selection, { slots }] = [this.draft, this.#selection, this.rules];
    const selected = this.#selectedSpans();
    const proposed = (this.proposal?.spans ?? []).filter((span) => overlap(span, selection));
    const likeliest = [...selected, ...proposed];
    const added = (slot) => [...without(spans, [[...selection, slot]]), [...selection, slot]];
    const keep =
      selected.length && fit(added(""), this.rules) && checkbox("Keep the spans there too");
    const picker = makePicker({
      noun: "type",
      names: [...new Set([...likeliest.map((span) => span[2]), ...slots])],
      mayAdd: (name) => this.rules.takesNewLabels && NEW_NAME.test(name),
      decorate: (option, slot) => tinted(option, slot, slots),
      onPick: (slot) => {
        const all = keep?.control?.checked
          ? added(slot)
          : withSpan(spans, [...selection, slot], this.rules);
        this.setDraft({ ...this.draft, spans: all });
      },
    });
    const words = this.utterance.words.slice(...selection).join(" ");
    const spoken = make("span", { id: "selected", class: "unseen" }, `Selected: ${words}`);
    picker.input.setAttribute("aria-describedby", "selected");
    const remove = selected.length && button("No label", () => this.#remove(), { key: "Del" });
    return { ...picker, others: [remove, keep, spoken] };
  }

  #intentTools() {
    const [{ intent }, { intents, joint, takesNewLabels, takesNewIntents }] = [this.draft, this.rules];
    const keep = joint && checkbox("Keep the intent that it has too");
    const joined = (name) =>
      [...new Set([intent, name].flatMap((one) => one.split(joint)))].join(joint);
    const picker = makePicker({
      noun: "intent",
      names: [...new Set([intent, this.proposal?.intent ?? intent, ...intents])],
      mayAdd: (name) => (takesNewLabels || takesNewIntents) && NEW_NAME.test(name),
      onPick: (name) =>
        this.setDraft({ ...this.draft, intent: keep?.control?.checked ? joined(name) : name }),
    });
    return { ...picker, others: keep };
  }
}

const checkbox = (label) => make("label", {}, make("input", { type: "checkbox" }), label);

function positionAt({ target }) {
  return target.matches?.("#utterance .word") ? Number(target.dataset.position) : null;
}
