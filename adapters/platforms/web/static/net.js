// The game's socket, and the few requests that go by HTTP because they set a cookie.

import { draft, forgetDrafts, here, lasting, loadWords, state, thisTab, toast, update, word } from "./store.js";

const CHANGED = 4001; // The browser's session has begun or ended.
const NO_SUCH_CHAIR = 4003;
const MOST_VISITED = 30;

let socket = null;
let failures = 0;
let retry = 0;
const waiting = new Map(); // Requests that have no answer yet, by id.
const unsure = new Map(); // The ids of those whose answer was lost. Sent again under that id, none can run twice.

export async function post(path, body = {}) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    return { ok: response.ok, ...(await response.json()) };
  } catch {
    return { ok: false, text: () => word("unreachable") };
  }
}

// Resolves to the answer, once the request is saved or refused.
export function ask(type, fields = {}) {
  if (!state.online) return Promise.resolve({ ok: false, text: () => word("not_sent") });
  const content = JSON.stringify([state.me?.id, type, fields]);
  const id = unsure.get(content) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  unsure.delete(content);
  socket.send(JSON.stringify({ type, id, ...fields }));
  return new Promise((resolve) => waiting.set(id, { resolve, content }));
}

export async function command(name, fields = {}) {
  const answer = await ask("command", { command: name, ...fields });
  if (!answer.ok) toast(answer.text, true);
  return answer;
}

const nowOnServer = () => Date.now() / 1000 + state.skew;

// An answer or a typed line, which the server does not keep.
export function aside(tab, style, text) {
  const after = state.posts.at(-1)?.at ?? 0;
  update({ asides: [...state.asides, { tab, style, text, at: Math.max(after, Math.floor(nowOnServer())) }] });
}

function rememberVisit({ game, title }) {
  const others = (lasting.get("visited") ?? []).filter(({ url }) => url !== here);
  lasting.set("visited", [{ url: here, game, title }, ...others].slice(0, MOST_VISITED));
}

const frames = {
  start({ now, ...parts }) {
    const same = parts.me?.id === state.me?.id;
    if (!same) state.toast = null;
    if (state.me && !parts.me) {
      forgetDrafts();
      toast(() => word("signed_out"), true);
    }
    failures = 0;
    const fresh = same && state.table ? {} : { asides: [], unread: {}, sheet: null };
    update({ ...fresh, ...parts, skew: now - Date.now() / 1000, online: true });
    rememberVisit(parts.table);
  },
  view: update,
  posts({ posts }) {
    for (const { tab, style, text, seat } of posts) {
      const mine = seat && seat === state.me?.seat;
      if (!mine && ["said", "notice", "result", "stage"].includes(style)) state.unread[tab] = (state.unread[tab] ?? 0) + 1;
      if (tab === "dm" && ["notice", "receipt"].includes(style) && state.tab !== "private" && !draft("hidden")[0]) state.toast = { text };
    }
    update({ posts: [...state.posts, ...posts] });
  },
  language: ({ language }) => switchLanguage(language),
  answer({ id, ...answer }) {
    waiting.get(id)?.resolve(answer);
    waiting.delete(id);
    dispatchEvent(new Event("answered"));
  },
};

function abandon() {
  for (const [id, { resolve, content }] of waiting) {
    unsure.set(content, id);
    resolve({ ok: false, text: () => word("unsure") });
  }
  waiting.clear();
}

export function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    abandon();
  }
  state.online = false;
  const chair = thisTab.get(`chair:${here}`) ?? 0;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${here}socket?language=${state.language}&chair=${chair}`);
  socket.onmessage = ({ data }) => {
    const { type, ...frame } = JSON.parse(data);
    frames[type](frame);
  };
  socket.onclose = ({ code }) => {
    abandon();
    if (code === NO_SUCH_CHAIR) thisTab.set(`chair:${here}`, 0);
    if (code === CHANGED || code === NO_SUCH_CHAIR) return connect();
    update({ online: false, lost: true });
    retry = setTimeout(connect, Math.min(300 * 2 ** failures++, 8000) * (1 + Math.random() / 2));
  };
  socket.onopen = () => update({ lost: false });
}

export function takeChair(chair) {
  thisTab.set(`chair:${here}`, chair);
  connect();
}

export async function switchLanguage(language) {
  lasting.set("language", language);
  await loadWords(language);
  if (socket) connect();
}

// A phone that has slept may hold a socket that is dead and does not know it.
let hiddenAt = 0;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (socket && (!state.online || Date.now() - hiddenAt > 30_000)) connect();
});
