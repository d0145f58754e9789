// One question on the screen, and what can be done about it.
import { button, byId, fill, make } from "./dom.js";
import { Editor } from "./editor.js";
import { drawChange, drawEvidence, drawJudge, wordsInQuestion } from "./evidence.js";
import { areSame, fit, withChange } from "./labels.js";
import { scriptOf } from "./text.js";

const OUTCOMES = {
  accept: "Accepted",
  correct: "Corrected",
  reject: "Kept as it is",
  right: "Marked right",
  wrong: "Marked wrong, with no correction",
  "out of scope": "Out of scope",
  "leave out": "Left out",
};

const neighbour = (text) => text && make("p", { class: "context", ...scriptOf(text) }, text);

function drawHeading({ reason, place, copies }, queue) {
  const doubt = queue.name === "suspects" ? `${reason}?` : reason;
  const title = make("h1", {}, copies.length ? "Copies of this text differ" : doubt);
  return make("div", { class: "row note" }, title, make("bdi", {}, place));
}

export class CardView {
  // `examples` are a few of the cards that are alike. `onDraft` is told of every draft.
  constructor(session, card, examples, { decide, onDraft }) {
    const rules = { ...session.store.rules, ...card.rules };
    const { utterance } = card.blank;
    const [{ labels }, decision, alike] = [card, session.decisionOn(card), session.alike(card)];
    const withAnswer = (answer) => withChange(labels, utterance, answer);
    const proposal = card.proposal && withAnswer(card.proposal);
    const isOpen = proposal && (card.copies.length || !areSame(proposal, labels));
    Object.assign(this, { card, alike, decide, labels });
    this.canAccept = isOpen && fit(proposal.spans, rules);

    const marked = wordsInQuestion(card.blank);
    this.editor = new Editor({
      utterance,
      labels,
      marked,
      rules,
      proposal,
      onChange: () => onDraft(this.editor.draft),
    });
    const use = (answer) => this.editor.setDraft(withAnswer(answer));
    const panel = (id, title, before, after, ...more) =>
      make("div", { id }, make("h2", {}, title), drawChange(utterance, before, after, rules), more);
    const cannotHold = !this.canAccept && "Your files cannot hold these spans together.";
    fill(
      byId("card"),
      drawHeading(card, session.queue),
      neighbour(card.before),
      this.editor.element,
      neighbour(card.after),
      isOpen && panel("proposal", "Proposed", labels, proposal, cannotHold),
      card.judge && drawJudge(card.judge),
      decision && panel("outcome", OUTCOMES[decision.choice], decision.before, decision.after),
    );
    fill(byId("evidence"), drawEvidence(card, examples, alike.length, rules, use));
  }

  // Each is [key, label, what it does, its look]. They are the buttons, and the keys too.
  get actions() {
    const { card, alike, editor, decide, labels } = this;
    const correct = (draft) => () => decide("correct", { correction: [labels, draft] });
    if (editor.draft) {
      const save = editor.isChanged || card.copies.length ? correct(editor.draft) : null;
      return [
        ["Enter", card.copies.length ? "Save for every copy" : "Save", save, "primary"],
        ["Esc", "Cancel", () => editor.setDraft(null)],
      ];
    }
    const choose = (choice, withAlike) => () => decide(choice, { withAlike });
    const edit = ["c", "Correct", () => this.startToCorrect()];
    if (card.blank.question.about === "sample") {
      return [["r", "Right", choose("right"), "primary"], edit, ["w", "Wrong", choose("wrong")]];
    }
    if (card.blank.question.about === "message") {
      const intent = editor.rules.outOfScope;
      const correction = [labels, { spans: [], intent }];
      return [
        ["a", "Accept", choose("accept"), "primary"],
        edit,
        intent && ["o", "Out of scope", () => decide("out of scope", { correction })],
        ["l", "Leave out", choose("leave out")],
      ].filter(Boolean);
    }
    const all = alike.length + 1;
    return [
      this.canAccept && ["a", "Accept", choose("accept"), "primary"],
      ["r", card.copies.length ? "They rightly differ" : "Reject", choose("reject")],
      edit,
      card.copies.length && ["t", "These labels for every copy", correct(labels), "lesser"],
      alike.length &&
        this.canAccept && ["A", `Accept all ${all}`, choose("accept", true), "lesser"],
      alike.length && ["R", `Reject all ${all}`, choose("reject", true), "lesser"],
    ].filter(Boolean);
  }

  startToCorrect() {
    const { about, start, end } = this.card.blank.question;
    const { slots, takesNewLabels } = this.editor.rules;
    if (about === "spans") this.editor.select(start, end);
    else if (about === "intent" || !(slots.length || takesNewLabels)) this.editor.pickIntent();
    else this.editor.select(0, 1);
  }
}

export function drawActions(actions, run) {
  const draw = ([key, label, action, look]) => {
    const hint = /^[A-Z]$/.test(key) ? `⇧${key}` : key;
    return button(label, () => run(key), { key: hint, class: look, disabled: !action && "" });
  };
  const rowOf = ([, , , look]) => (["lesser", "quiet"].includes(look) ? look : "main");
  return ["lesser", "main", "quiet"].map((row) =>
    make("div", { class: `${row}-row` }, actions.filter((one) => rowOf(one) === row).map(draw)),
  );
}
