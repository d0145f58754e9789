// The store of `slotgauge review open`. A decision counts once the server has written it.

export class Refusal extends Error {}

const SERVER_GONE =
  "slotgauge is no longer running, so nothing more can be saved. Earlier decisions are safe. " +
  "Run `slotgauge review open` again to go on.";

async function call(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, body && post).catch(() => null);
  // Another run may have taken the port, and does not know this page's token.
  if (!response || response.status === 404) throw new Refusal(SERVER_GONE);
  if (response.status === 409) throw new Refusal((await response.json()).problem);
  if (!response.ok) throw new Refusal("slotgauge could not do that. Its terminal may say why.");
  return response.json();
}

export async function servedStore() {
  const tabs = new BroadcastChannel(location.pathname);
  const shared = (answer) => {
    tabs.postMessage(null);
    return answer;
  };
  return {
    ...(await call("api/review")),
    state: (queue) => call(`api/queues/${queue}`),
    cards: (queue, numbers) => call(`api/queues/${queue}/cards`, numbers),
    add: (queue, entries) => call(`api/queues/${queue}/entries`, entries).then(shared),
    changes: () => call("api/changes", {}),
    apply: (plan) => call(`api/changes/${plan}`, {}).then(shared),
    onOtherTab: (listener) => (tabs.onmessage = listener),
  };
}
