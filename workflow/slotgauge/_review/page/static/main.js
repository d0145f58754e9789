// The page: its address names a queue and a card, so a reload and Back return to them.
import { CardView, drawActions } from "./card.js";
import { showChanges, showDownload } from "./changes.js";
import { button, byId, counted, fill, make, number } from "./dom.js";
import { withChange } from "./labels.js";
import { offlineStore } from "./offline.js";
import { drawProgress } from "./progress.js";
import { Refusal, servedStore } from "./served.js";
import { Session } from "./session.js";

const ALIKE_SHOWN = 3;
const TITLES = {
  suspects: "Suspects",
  sample: "Random sample",
  traffic: "Traffic",
  disputes: "Disputes",
};
const ALIASES = { ArrowRight: "s", j: "s", ArrowLeft: "b", k: "b" };

let store, sessions, session;
let view = null; // null at the end of a queue
let waiting = Promise.resolve();
let failures = 0;

// Keys that are typed ahead wait their turn. After a failure they would hit the wrong card.
function inTurn(action) {
  const failuresBefore = failures;
  waiting = waiting.then(async () => {
    if (failures !== failuresBefore) return;
    try {
      await action();
    } catch (error) {
      failures++;
      fill(byId("problem"), error.message);
      fill(byId("saved"));
      if (!(error instanceof Refusal)) reportError(error);
    }
  });
}

// The history of the tab keeps an unsaved draft through a reload.
function remember(state, address) {
  history.replaceState({ ...history.state, ...state }, "", address);
}

async function followAddress() {
  const [name, asked] = location.hash.slice(1).split("/");
  session = sessions.find(({ queue }) => queue.name === name) ?? sessions[0];
  await session.refresh();
  await show(/^\d+$/.test(asked) ? Number(asked) : session.next);
}

async function show(chosen) {
  const [card] = await session.cards(chosen === undefined ? [] : [chosen]);
  if (!card && chosen !== session.next) return goTo();
  const examples = card && (await session.cards(session.alike(card).slice(0, ALIKE_SHOWN)));
  remember({}, `#${session.queue.name}/${chosen ?? "end"}`);
  view = card && new CardView(session, card, examples, { decide, onDraft });
  if (!view) drawEnd();
  for (const link of byId("queues").children) {
    link.ariaCurrent = link.hash === `#${session.queue.name}` ? "page" : null;
  }
  fill(byId("progress"), drawProgress(session.queue, session.state));
  drawBar();
  const { draft } = history.state;
  if (view && draft) view.editor.setDraft(withChange(view.labels, ...draft));
}

async function goTo(card = session.next) {
  history.pushState({ canGoBack: true }, "", `#${session.queue.name}/${card ?? "end"}`);
  fill(byId("problem"));
  await show(card);
  scrollTo(0, 0);
  byId("card").focus({ preventScroll: true });
}

async function decide(choice, how) {
  await session.decide(view.card, choice, how);
  remember({ draft: null });
  fill(byId("saved"), store.download ? "Kept in this browser" : "Saved");
  await goTo();
}

async function undo() {
  const card = await session.undo();
  fill(byId("saved"), "Undone");
  await goTo(card);
}

function skip() {
  session.skipped.add(view.card.number);
  return goTo();
}

function onDraft(draft) {
  remember({ draft: draft && [view.labels, draft] });
  drawBar();
  const save = draft && byId("actions").querySelector(".primary:enabled");
  (save ?? byId("card")).focus({ preventScroll: true });
}

function drawEnd() {
  const { open } = session.state;
  const again = () => {
    session.skipped.clear();
    inTurn(goTo);
  };
  const title = open.length
    ? `You skipped ${counted(open.length, "question")}.`
    : "Nothing is left to decide here.";
  const buttons = [
    open.length && button("Go through them", again),
    button(finishing(), finish, { class: "primary" }),
  ];
  fill(
    byId("card"),
    make("div", { id: "end" }, make("h1", {}, title), make("p", { class: "row" }, buttons)),
  );
  fill(byId("evidence"));
}

const finishing = () => (store.download ? "Download decisions" : "Show changes");
const finish = () => (store.download ? showDownload(store) : showChanges(store));

function actions() {
  if (view?.editor.draft) return view.actions;
  return [
    ...(view?.actions ?? []),
    ["b", "Back", history.state?.canGoBack && (() => history.back()), "quiet"],
    ["s", "Skip", view && skip, "quiet"],
    ["u", "Undo", undo, "quiet"],
  ];
}

function drawBar() {
  document.body.classList.toggle("editing", Boolean(view?.editor.draft));
  fill(
    byId("actions"),
    drawActions(actions(), (key) => inTurn(() => perform(key))),
  );
}

function perform(key) {
  if (key === "i") return view?.editor.pickIntent();
  if (key === "d") return void finish();
  if (key === "?") return byId("help").showModal();
  if (key === "c" && view?.editor.draft) return view.startToCorrect();
  const [, , action] = actions().find(([its]) => its === key) ?? [];
  return action && action();
}

// On a keyboard of another script, a letter's key is known by where it lies.
function keyOf({ key, code, shiftKey }) {
  let named = /^[ -~]+$/.test(key) ? key : code.replace(/^Key/, "");
  if (named.length === 1) named = shiftKey ? named.toUpperCase() : named.toLowerCase();
  return ALIASES[named] ?? named;
}

function onKey(event) {
  if (event.isComposing || event.altKey || document.querySelector("dialog[open]")) return;
  const [key, { target }] = [keyOf(event), event];
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" && !target.matches("input")) inTurn(() => perform("u"));
  } else if (view?.editor.draft && view.editor.handleKey(event)) event.preventDefault();
  else if (event.key === "Escape") inTurn(() => view?.editor.draft && view.editor.setDraft(null));
  else if (target.matches("input") || (key === "Enter" && target.matches("a, button"))) return;
  else if (!event.repeat && /^(\w|\?|Enter)$/.test(key)) {
    event.preventDefault(); // or the letter would be typed into the list that it opens
    inTurn(() => perform(key));
  }
}

// A reviewer who is in the middle of a correction is not disturbed.
async function catchUp() {
  if (!view?.editor.draft) await followAddress();
}

inTurn(async () => {
  store = await (byId("packed") ? offlineStore(byId("packed").textContent) : servedStore());
  sessions = store.queues.map((queue) => new Session(store, queue));
  const links = store.queues.map(({ name, size }) =>
    make(
      "a",
      { href: `#${name}` },
      TITLES[name],
      " ",
      make("span", { class: "note" }, number(size)),
    ),
  );
  fill(byId("queues"), links);
  fill(
    byId("menu"),
    button("Keys", () => perform("?"), { key: "?", class: "quiet keys" }),
    button(finishing(), finish, { key: "d" }),
  );
  addEventListener("popstate", () => inTurn(followAddress));
  store.onOtherTab(() => inTurn(catchUp));
  await followAddress();
});
addEventListener("keydown", onKey);
