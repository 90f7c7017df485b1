// What every part of the page uses. Nothing is ever parsed as HTML, so text stays text.

export const state = {
  words: {},
  games: [],
  view: null,
  result: "", // How the group was told that the game ended.
  // The order being put together. With no offer yet, `targets` holds the seat that was tapped first.
  draft: { offer: null, targets: [], word: "", text: "" },
  socket: null,
};

export const token = new URLSearchParams(location.search).get("token");

export const $ = (selector) => document.querySelector(selector);

export function word(key, values = {}) {
  return state.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const text = (tag, className, content) => element(tag, { className }, String(content));

export function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, ...children);
}

export function choice(className, chosen, onclick, ...children) {
  return Object.assign(button(className, onclick, ...children), { ariaPressed: String(chosen) });
}

// Keeps the keyboard's place, by position, when a part of the page is drawn again.
export function fill(parent, ...children) {
  const controls = () => [...parent.querySelectorAll("button, input, a")];
  const { activeElement } = document;
  const place = controls().indexOf(activeElement);
  parent.replaceChildren(...children.flat().filter(Boolean));
  const successor = controls()[place];
  if (successor?.type === activeElement.type) successor?.focus({ preventScroll: true });
}

// Returns whether it went, so that what was typed can be kept.
export function send(type, fields) {
  const open = state.socket?.readyState === WebSocket.OPEN;
  if (open) state.socket.send(JSON.stringify({ type, ...fields }));
  return open;
}
