// The dialog that takes decisions to the user's files: a diff to apply, or a file to download.
import { button, byId, counted, fill, make } from "./dom.js";

const LINE_KINDS = [
  ["+++", "file"],
  ["---", "file"],
  ["@@", "place"],
  ["+", "added"],
  ["-", "removed"],
];

const ON_A_COPY =
  "The button edits those files. For a corrected copy instead, run " +
  "“slotgauge review apply” with “--out FOLDER --no-audit”.";

function showInDialog(title, body, action) {
  const dialog = byId("changes");
  const close = button("Close", () => dialog.close(), { key: "Esc" });
  fill(
    dialog,
    make("h2", { id: "changes-title" }, title),
    body,
    make("p", { class: "row end" }, close, action),
  );
  if (!dialog.open) dialog.showModal();
  close.focus();
}

function drawDiff(diff) {
  const lines = diff.split("\n").map((line) => {
    const kind = LINE_KINDS.find(([start]) => line.startsWith(start))?.[1];
    return make("span", { class: kind }, line[0] ?? " ", make("bdi", {}, line.slice(1)));
  });
  return make("pre", { tabindex: 0, "aria-label": "The diff" }, lines);
}

const warning = (text) => make("p", { class: "warning", role: "alert" }, text);

export async function showChanges(store) {
  const title = "Changes to your files";
  const attempt = (work) => work().catch((error) => showInDialog(title, warning(error.message)));
  showInDialog(title, make("p", {}, "Reading your files…"));
  await attempt(async () => {
    const { plan, diff, corrected, added, files, problems, obstacle } = await store.changes();
    const what = (...verbs) => {
      const parts = [corrected, added].map((n, k) => n && `${verbs[k]} ${counted(n, "utterance")}`);
      return `${parts.filter(Boolean).join(" and ")} in ${files.join(", ")}`;
    };
    const apply = async ({ currentTarget }) => {
      currentTarget.disabled = true;
      await attempt(async () => {
        await store.apply(plan);
        const done = what("Corrected", corrected ? "added" : "Added");
        showInDialog(title, make("p", {}, `${done}. Audit again for new figures.`));
      });
    };
    const summary = make(
      "p",
      {},
      files.length ? `This ${what("corrects", "adds")}.` : "There is nothing to apply.",
    );
    const body = [
      summary,
      files.length && make("p", { class: "note" }, ON_A_COPY),
      obstacle && warning(obstacle),
      problems.map(warning),
      diff && drawDiff(diff),
    ];
    const action =
      files.length && !obstacle && button("Apply to my files", apply, { class: "primary" });
    if (byId("changes").open) showInDialog(title, body, action);
  });
}

export function showDownload(store) {
  store.download();
  const command = make("pre", {}, "slotgauge review apply AUDIT decisions.jsonl --patch fix.patch");
  const words =
    "All your decisions are in decisions.jsonl. Whoever has the audit takes them to the files with:";
  showInDialog("Downloaded", [make("p", {}, words), command]);
}
