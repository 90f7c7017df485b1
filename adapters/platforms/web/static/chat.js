// The group, the DMs and the secret chats. A phone shows one pane at a time; a wide screen shows all three.

import { $, button, choice, element, fill, send, state, text, word } from "./shared.js";

const TOAST_TIME = 5000;
const TOAST_LINES = 4;
const ANSWERS = ["refusal", "reply"];
const ON_THE_TABLE = ["stage", "prompt", "result"]; // The bar, the buttons and the ring say these too.

const logs = new Map(); // By tab: its title, its posts, what is unread, and what has been typed and not sent.
let current = "table";
let inPrivate = "dm"; // The tab that the private pane holds.

function logOf(tab) {
  if (!logs.has(tab)) logs.set(tab, { title: "", posts: element("div", {}), unread: 0, typed: "" });
  return logs.get(tab);
}

const paneOf = (tab) => $(tab === "group" ? "#public" : "#private");
const inSight = (tab) => logOf(tab).posts.offsetParent !== null;

// Returns whether it made a new bubble.
function append(post) {
  const log = logOf(post.tab);
  log.title ||= post.title;
  if (post.style === "result") state.result = post.text;
  const last = log.posts.lastElementChild;
  const brief = post.tab === "group" && post.style === "notice" && !post.text.includes("\n");
  // A dozen ballots in a row share one bubble.
  if (brief && last?.classList.contains("brief")) {
    last.append(`\n${post.text}`);
    return false;
  }
  const own = post.style === "typed" || (post.seat && post.seat === state.view.seat);
  const className = ["post", post.style, own && "own", brief && "brief"].filter(Boolean).join(" ");
  log.posts.append(element("p", { className }, post.who && text("b", "", post.who), post.text));
  return true;
}

function scrollToEnd(tab) {
  const scroller = logOf(tab).posts.parentElement;
  scroller?.scrollTo(0, scroller.scrollHeight);
}

// News from a tab that is out of sight: the latest for each tab, until the next tap.
function toast({ tab, style, who, text: said }) {
  const lines = said.split("\n").slice(-TOAST_LINES).join("\n");
  const made = element("p", { className: style, onclick: () => show(tab) }, who && `${who}: `, lines);
  logOf(tab).toast?.remove();
  $("#toasts").append((logOf(tab).toast = made));
  setTimeout(() => made.remove(), TOAST_TIME);
}

export function resetChat(posts) {
  for (const [tab, log] of logs) {
    if (tab !== "group" && tab !== "dm") logs.delete(tab);
    log.posts.replaceChildren();
    log.unread = 0;
  }
  posts.forEach(append);
  logOf("dm").unread = Number(Boolean(state.view.seat));
  inPrivate = "dm";
  show(current === "group" || current === "dm" ? current : "table");
}

export function addPosts(posts) {
  const closing = posts.some(({ style }) => style === "stage");
  for (const post of posts) {
    const scroller = logOf(post.tab).posts.parentElement;
    const following = !scroller || scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
    const fresh = append(post);
    if (following || ANSWERS.includes(post.style)) scrollToEnd(post.tab);
    if (inSight(post.tab) || ON_THE_TABLE.includes(post.style)) continue;
    logOf(post.tab).unread += fresh;
    if (post.tab !== "group" || closing || post.style === "refusal") toast(post);
  }
  drawChat();
}

function show(tab) {
  current = $("#play").dataset.tab = tab;
  if (tab !== "table" && tab !== "group") inPrivate = tab;
  for (const each of ["group", inPrivate]) {
    paneOf(each).querySelector(".log").replaceChildren(logOf(each).posts);
    paneOf(each).querySelector("input").value = logOf(each).typed;
  }
  drawChat();
  ["group", inPrivate].forEach(scrollToEnd);
}

export function write(tab, typed) {
  if (!send("write", { tab, text: typed })) return false;
  if (tab === "dm") append({ tab, style: "typed", text: typed });
  show(tab);
  return true;
}

export function compose(opening) {
  logOf("dm").typed = opening;
  show("dm");
  $("#private input").focus();
}

function drawPane(tab) {
  const { lookups, channels, silenced } = state.view;
  const pane = paneOf(tab);
  const input = pane.querySelector("input");
  const muted = tab !== "group" && tab !== "dm" && (channels.find(({ id }) => id === tab)?.muted ?? true);
  const hints = { group: silenced || word("say_group"), dm: word("say_dm") };
  input.placeholder = input.ariaLabel = hints[tab] ?? word(muted ? "muted" : "say_channel");
  logOf(tab).posts.dataset.empty = word(tab === "dm" ? "no_dms" : "no_posts");
  input.oninput = () => (logOf(tab).typed = input.value);
  pane.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    // What is sure to be refused stays in the box, for later.
    const barred = muted || (tab === "group" && silenced && !/^[/／]/.test(typed));
    if (typed && write(tab, typed) && !barred) input.value = logOf(tab).typed = "";
  };
  const shortcuts = (lookups[tab] ?? []).map(({ name, brief }) => {
    const look = () => write(tab, tab === "group" ? `/${name}` : name);
    return Object.assign(button("chip", look, name), { title: brief });
  });
  fill(pane.querySelector(".lookups"), shortcuts);
}

export function drawChat() {
  for (const { id, name } of state.view.channels) logOf(id).title = name;
  const channels = [...logs].filter(([, log]) => log.title).map(([tab, log]) => [tab, log.title]);
  const tabs = [...["table", "group", "dm"].map((tab) => [tab, word(tab)]), ...channels].map(([tab, title]) => {
    if (inSight(tab)) logOf(tab).unread = 0;
    const { unread } = logOf(tab);
    const made = choice(tab === inPrivate ? "held" : "", tab === current, () => show(tab), title, unread && text("i", "", unread));
    made.dataset.tab = tab;
    return made;
  });
  fill($("#tabs"), tabs);
  ["group", inPrivate].forEach(drawPane);
}

addEventListener("click", () => $("#toasts").replaceChildren(), { capture: true });
