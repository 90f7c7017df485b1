// The page's state, its words, and what it keeps across a reload. Every change redraws the whole page.

export const html = htm.bind(preact.h);
export const { useEffect, useLayoutEffect, useRef, useState } = preactHooks;

// Some in-app browsers deny storage, and the page must work without it.
function storage(area) {
  const attempt = (use) => {
    try {
      return use(window[area]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((kept) => JSON.parse(kept.getItem(key))),
    set: (key, value) => attempt((kept) => kept.setItem(key, JSON.stringify(value))),
  };
}
export const lasting = storage("localStorage");
export const thisTab = storage("sessionStorage");

export const here = location.pathname;
export const state = {
  language: lasting.get("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  words: {},
  toast: null,
  sheet: null, // A function that draws the open dialog.
  drafts: thisTab.get(`drafts:${here}`) ?? {},
};

let redraw = () => {};
export const onChange = (listener) => (redraw = listener);
export function update(changes = {}) {
  Object.assign(state, changes);
  redraw();
}

export const word = (key, values = {}) => state.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
// The server's answers come in every language, so that they follow a switch.
export const worded = (text) => (typeof text === "function" ? text() : (text?.[state.language] ?? text));

export async function loadWords(language) {
  const words = await (await fetch(`/words/${language}`)).json();
  document.documentElement.lang = language === "zh" ? "zh-CN" : language;
  update({ language, words });
}

export function toast(text, bad = false) {
  update({ toast: { text, bad } });
}

// Something being written. It belongs to one member, and to one turn if `turn` is given: in any other it is absent.
export function draft(name, turn = null) {
  const key = `${state.me?.id ?? ""}:${name}`;
  const kept = state.drafts[key];
  const set = (value) => {
    if (value === null) delete state.drafts[key];
    else state.drafts[key] = { turn, value };
    thisTab.set(`drafts:${here}`, state.drafts);
    update();
  };
  const now = () => state.drafts[key]?.value;
  return [kept?.turn === turn ? kept.value : null, set, now];
}

export function forgetDrafts() {
  thisTab.set(`drafts:${here}`, (state.drafts = {}));
}
