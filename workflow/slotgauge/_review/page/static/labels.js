// Labels are {spans, intent}. A span is [start, end, slot], in words, and may have a list of gaps.

export function covers([start, end, , gaps = []], position) {
  const isIn = ([first, last]) => first <= position && position < last;
  return isIn([start, end]) && !gaps.some(isIn);
}

const positionsOf = (span) =>
  Array.from({ length: span[1] - span[0] }, (_, n) => span[0] + n).filter((n) => covers(span, n));

export const overlap = (one, other) => positionsOf(one).some((n) => covers(other, n));
export const onSameWords = (one, other) => `${positionsOf(one)}` === `${positionsOf(other)}`;
const holds = (outer, inner) => positionsOf(inner).every((n) => covers(outer, n));
const isSame = (one, other) => one[2] === other[2] && onSameWords(one, other);

export const without = (spans, others) =>
  spans.filter((span) => !others.some((other) => isSame(span, other)));

export const longestFirst = (spans) =>
  spans.toSorted((one, other) => positionsOf(other).length - positionsOf(one).length);

export const changedSpans = (before, after) => [
  ...without(before.spans, after.spans),
  ...without(after.spans, before.spans),
];

export const areSame = (one, other) =>
  one.intent === other.intent && changedSpans(one, other).length === 0;

// Make in `labels` the change that leads from `before` to `after`.
export function withChange(labels, before, after) {
  const added = without(after.spans, before.spans);
  const isInTheWay = (span) => added.some((one) => overlap(one, span));
  const gone = [
    ...without(before.spans, after.spans),
    ...without(labels.spans, after.spans).filter(isInTheWay),
  ];
  return {
    spans: [...without(labels.spans, [...gone, ...added]), ...added],
    intent: after.intent === before.intent ? labels.intent : after.intent,
  };
}

// Whether the user's files can hold these spans. See `editing_rules.py`.
export function fit(spans, { layers, sharesWords }) {
  const isFirstOnItsWords = (span, n) => spans.findIndex((one) => onSameWords(one, span)) === n;
  const inOrder = spans.toSorted((one, other) => one[0] - other[0]);
  let rest = longestFirst(inOrder).filter(
    (span) => !sharesWords || isFirstOnItsWords(span, spans.indexOf(span)),
  );
  for (let layer = 0; layer < (layers ?? spans.length); layer++) {
    const kept = [];
    for (const span of rest) if (!kept.some((other) => overlap(span, other))) kept.push(span);
    rest = rest.filter((span) => !kept.includes(span));
  }
  return rest.length === 0;
}

// A new span widens, narrows or retypes the span that it is most like, and nests with the others.
// Where the files cannot hold that, it replaces all that it overlaps.
export function withSpan(spans, span, rules) {
  const overlapped = spans.filter((other) => overlap(span, other));
  const onItsWords = overlapped.filter((other) => onSameWords(span, other));
  const ofItsSlot = longestFirst(overlapped).filter((other) => other[2] === span[2]);
  const crossed = overlapped.filter((other) => !holds(span, other) && !holds(other, span));
  const resized = [
    ...ofItsSlot.filter((other) => holds(span, other)),
    ...ofItsSlot.filter((other) => holds(other, span)).reverse(),
  ].slice(0, 1);
  const replaced = onItsWords.length ? onItsWords.slice(0, 1) : [...resized, ...crossed];
  const nested = [...without(spans, [...replaced, span]), span];
  return fit(nested, rules) ? nested : [...without(spans, overlapped), span];
}
