// The WebSocket to the device. `latest` holds its newest message of each kind.

const SILENCE_MS = 12000;
const RETRY_MS = [250, 500, 1000, 2000, 3000];

export const latest = {};
const listeners = [];
const wishes = {};
let socket = null;
let failures = 0;
let timer = 0;

export function on(kinds, listener) {
  listeners.push([kinds.split(" "), listener]);
}

function hear(kind, value) {
  latest[kind] = value;
  for (const [kinds, listener] of listeners) if (kinds.includes(kind)) listener(value);
}

export function send(what, details = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: what, ...details }));
}

/** Ask for the messages that come only on request. */
export function want(changes) {
  const before = JSON.stringify(wishes);
  if (JSON.stringify(Object.assign(wishes, changes)) !== before) send("want", wishes);
}

/** The board on the table, once every message about it has arrived. */
export function tableGame() {
  const { hello, scene, room } = latest;
  const game = (hello?.simulator ? room : scene)?.game;
  return scene && game in hello.games ? game : null;
}

export function word(name, values = {}) {
  return (latest.hello?.words[name] ?? "").replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

function after(ms, job) {
  clearTimeout(timer);
  timer = setTimeout(job, ms);
}

function lost() {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  hear("online", false);
  after(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)], retry);
}

async function retry() {
  // A refused socket does not say why. A phone that has been forgotten must go back to the pairing page.
  const answer = await fetch("/static/icon.svg", { cache: "no-store", signal: AbortSignal.timeout?.(4000) }).catch(() => null);
  if (answer?.status === 401) location.replace("/");
  else if (answer) connect();
  else lost();
}

export function connect() {
  socket = new WebSocket(`ws://${location.host}/live`);
  after(SILENCE_MS, lost);
  socket.onclose = lost;
  socket.onopen = () => {
    failures = 0;
    send("want", wishes);
    hear("online", true);
  };
  socket.onmessage = ({ data }) => {
    after(SILENCE_MS, lost);
    if (data instanceof Blob) hear("photo", data);
    else for (const [kind, value] of Object.entries(JSON.parse(data))) hear(kind, value);
  };
}
