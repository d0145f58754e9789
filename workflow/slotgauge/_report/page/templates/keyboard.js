// A table or a chart is one stop of the Tab key, and the arrows move among its links.
const controlsIn = (stop) => [...stop.querySelectorAll("a, button")];

function makeOneStop(stop, current = controlsIn(stop)[0]) {
  for (const control of controlsIn(stop)) control.tabIndex = control === current ? 0 : -1;
}

function nearestInAnotherRow(from, candidates) {
  const own = from.getBoundingClientRect();
  const boxes = candidates.map((control) => [control, control.getBoundingClientRect()]);
  const elsewhere = boxes.filter(([, box]) => box.top >= own.bottom - 2 || box.bottom <= own.top + 2);
  const distance = ([, box]) => 1000 * Math.round(Math.abs(box.top - own.top) / 8) + Math.abs(box.right - own.right);
  return elsewhere.sort((one, other) => distance(one) - distance(other))[0]?.[0];
}

addEventListener("keydown", (event) => {
  const stop = event.target.closest(".stop");
  if (!stop || event.altKey || event.ctrlKey || event.metaKey) return;
  const controls = controlsIn(stop);
  const at = controls.indexOf(event.target);
  const next = {
    ArrowLeft: () => controls[at - 1],
    ArrowRight: () => controls[at + 1],
    ArrowUp: () => nearestInAnotherRow(event.target, controls.slice(0, at)),
    ArrowDown: () => nearestInAnotherRow(event.target, controls.slice(at + 1)),
    Home: () => controls[0],
    End: () => controls.at(-1),
  }[event.key]?.();
  if (at < 0 || !next) return;
  event.preventDefault();
  next.focus();
});
addEventListener("focusin", ({ target }) => {
  if (target.matches(".stop :is(a, button)")) makeOneStop(target.closest(".stop"), target);
});
for (const stop of document.querySelectorAll(".stop")) makeOneStop(stop);
