// How far a queue has got, and what it has lately yielded.
import { make, number } from "./dom.js";
import { areSame } from "./labels.js";

const RECENT = 30;
const MOST_FOUND_TO_STOP = 1;

export const stepOf = (decision) => decision.id.replace(/\/\d+$/, "");
const foundAnError = ({ choice }) => !["reject", "right"].includes(choice);
const mendsAProposal = ({ before, after }) => !areSame(before, after);

// A group that was decided at once counts once, or it would hide the recent yield.
function recent(decided) {
  return [...new Map(decided.map((decision) => [stepOf(decision), decision])).values()].slice(
    -RECENT,
  );
}

function drawYield(queue, last) {
  const [isWrong, what] =
    queue.name === "traffic" ? [mendsAProposal, "corrected"] : [foundAnError, "found mislabelled"];
  const dots = last.map((decision) => {
    const [href, name] = [
      decision.card !== null && `#${queue.name}/${decision.card}`,
      isWrong(decision) ? "wrong" : "right",
    ];
    return make("a", { href, class: name, tabindex: -1, "aria-label": `Decided: ${name}` });
  });
  const found = `${last.filter(isWrong).length} ${what} in the last ${last.length}`;
  return make("span", { id: "yield" }, make("span", { class: "dots" }, dots), found);
}

function drawEstimate({ wrong, wrong_low, wrong_high, utterances }) {
  const [range, point] = [make("span", { class: "range" }), make("span", { class: "point" })];
  Object.assign(range.style, { left: `${wrong_low}%`, width: `${wrong_high - wrong_low}%` });
  point.style.left = `${wrong}%`;
  const interval = `95% interval ${wrong_low.toFixed(1)} to ${wrong_high.toFixed(1)}`;
  const share = make("strong", {}, `${wrong.toFixed(1)}%`);
  const words = [
    share,
    ` of the ${number(utterances)} test utterances have a wrong label (${interval}).`,
  ];
  return make(
    "div",
    { id: "estimate" },
    make("p", {}, words),
    make("div", { class: "scale" }, range, point),
  );
}

export function drawProgress(queue, { decided, open, notes, estimate }) {
  const [done, last] = [Math.max(queue.size - open.length, 0), recent(decided)];
  const isRanked = queue.name === "suspects";
  const hasDriedUp =
    last.length === RECENT && last.filter(foundAnError).length <= MOST_FOUND_TO_STOP;
  const advice = "Going on may no longer pay: the suspects that remain are less likely still.";
  return [
    make("progress", { value: done, max: queue.size || 1, "aria-label": "Decided" }),
    make(
      "p",
      { class: "row note" },
      make("span", { id: "tally" }, `${number(done)} of ${number(queue.size)} decided`),
      last.length && drawYield(queue, last),
    ),
    isRanked && hasDriedUp && open.length && make("p", { class: "warning" }, advice),
    estimate && drawEstimate(estimate),
    [...queue.notes, ...notes].map((note) => make("p", { class: "note" }, note)),
  ];
}
