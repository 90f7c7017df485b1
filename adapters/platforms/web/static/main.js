// The connection, and the bar above the table.

import { addPosts, drawChat, resetChat } from "./chat.js";
import { drawSetup, refuseSetup } from "./setup.js";
import { $, choice, fill, send, state, token, word } from "./shared.js";
import { draft, drawTable, reviseDraft } from "./table.js";

const RETRY_TIME = 1500;
const URGENT = 30;

let language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let chair = sessionStorage.chair ?? 1;

function connect() {
  if (state.socket) Object.assign(state.socket, { onclose: null, onmessage: null }).close();
  const socket = new WebSocket(`ws://${location.host}/socket?${new URLSearchParams({ token, chair, language })}`);
  socket.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    HANDLERS[event.type](event);
  };
  socket.onclose = () => {
    $("#offline").hidden = !state.games.length;
    setTimeout(() => state.socket === socket && connect(), RETRY_TIME);
  };
  state.socket = socket;
}

function speak(chosen) {
  language = localStorage.language = chosen;
  connect();
}

function sit(chosen) {
  chair = sessionStorage.chair = chosen;
  connect();
}

function showScreen(setup) {
  $("#setup").hidden = !setup;
  $("#play").hidden = setup;
  if (setup) drawSetup();
}

function drawClock() {
  if (!state.view) return;
  const { deadline } = state.view;
  const left = Math.max(Math.ceil(deadline - Date.now() / 1000), 0);
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = left >= 3600 ? `${Math.floor(left / 3600)}:` : "";
  $("#clock").textContent = deadline ? `${hours}${two(left / 60)}:${two(left)}` : word("paused");
  $("#clock").className = !deadline ? "paused" : left <= URGENT ? "urgent" : "";
}

function drawBar() {
  const { game, when, over, night, held, deadline, chairs, seat } = state.view;
  document.body.classList.toggle("day", !night && !over);
  $("#game").textContent = seat ? game : `${game} · ${word("director")}`;
  $("#when").textContent = when;
  $("#advance").textContent = word(held ? "publish" : "advance");
  $("#clock").title = word(deadline ? "pause" : "resume");
  $("#clock").hidden = $("#advance").hidden = $("#abort").hidden = over;
  const own = chairs.length > 1 ? chairs.toSorted((one, other) => one.seat - other.seat) : [];
  fill($("#chairs"), own.map((each) => choice("chip", each.seat === seat, () => sit(each.chair), word("seat", each))));
  drawClock();
}

const HANDLERS = {
  hello({ words, games }) {
    Object.assign(state, { words, games });
    document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
    document.title = words.brand;
    for (const [mark, property] of [["word", "textContent"], ["hint", "placeholder"], ["label", "ariaLabel"]]) {
      for (const each of document.querySelectorAll(`[data-${mark}]`)) each[property] = words[each.dataset[mark]];
    }
    $("#offline").hidden = true;
  },
  table({ view, posts }) {
    state.view = view;
    showScreen(!view || (view.over && !$("#setup").hidden));
    if (!view) return;
    drawBar();
    resetChat(posts);
    draft();
  },
  view({ view }) {
    state.view = view;
    drawBar();
    reviseDraft();
    drawTable();
    drawChat();
  },
  posts({ posts }) {
    if ($("#setup").hidden) return addPosts(posts);
    for (const { style, text } of posts) if (style === "refusal") refuseSetup(text);
  },
  language: (event) => speak(event.language),
};

const pace = (command) => send("pace", { turn: state.view.turn, command });
// A double click must not close two stages.
$("#advance").onclick = ({ detail }) => detail < 2 && pace("advance");
$("#clock").onclick = () => pace(state.view.deadline ? "pause" : "resume");
$("#abort").onclick = () => confirm(word("abort_sure")) && pace("abort");
$("#menu").onclick = () => $("#menu").hidePopover();
$("#back").onclick = () => showScreen(false);
for (const each of document.querySelectorAll(".language")) each.onclick = () => speak(language === "zh" ? "en" : "zh");
addEventListener("setup", () => showScreen(true));
setInterval(drawClock, 250);
connect();
