// A game's frame: the clock, the host's buttons, and tabs that never change places.

import { Chat, Log, Lookups } from "./chat.js";
import { Console, directing } from "./console.js";
import { Lobby } from "./lobby.js";
import { advanceWord, closeStage, onlyComputersLeft, openMenu, togglePause } from "./menu.js";
import { askedOf, covered } from "./orders.js";
import { Review } from "./review.js";
import { draft, html, state, update, useEffect, useState, word } from "./store.js";
import { Table, openSeat } from "./table.js";
import { Button, Chip, classes } from "./ui.js";

const URGENT = 15; // Seconds.
const wide = matchMedia("(min-width: 1060px)");
Object.assign(state, { tab: "table", wide: wide.matches });
wide.onchange = () => update({ wide: wide.matches });

function Clock() {
  const { deadline, stopped, held } = state.table;
  const [, tick] = useState();
  useEffect(() => {
    const timer = setInterval(() => tick({}), 500);
    return () => clearInterval(timer);
  }, []);
  if (held || stopped || !deadline) return html`<span class="clock still">${word(held ? "held" : deadline ? "stopped" : "paused")}</span>`;
  const left = Math.max(Math.ceil(deadline - Date.now() / 1000 - state.skew), 0);
  const parts = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, "0"));
  return html`<span class=${classes("clock", left <= URGENT && "urgent")} role="timer">${[...(left >= 3600 ? [Math.floor(left / 3600)] : []), ...parts].join(":")}</span>`;
}

function Header() {
  const { table, me } = state;
  const playing = table.phase === "playing";
  return html`
    <header class="bar">
      <div><small>${table.game}</small><h1>${table.when}</h1></div>
      ${playing && (me?.directs ? html`<${Button} kind="clock-button" title=${word(table.deadline ? "pause" : "resume")} onClick=${togglePause}><${Clock} /><//>` : html`<${Clock} />`)}
      ${playing && me?.directs && html`<${Button} kind=${classes("advance", !covered() && onlyComputersLeft() && "due")} onClick=${closeStage}>${advanceWord()}<//>`}
      <${Button} kind="icon" aria-label=${word("menu")} onClick=${openMenu}>⋯<//>
    </header>`;
}

const Count = ({ tabs }) => {
  const count = tabs.reduce((sum, tab) => sum + (state.unread[tab] ?? 0), 0);
  return count > 0 && html`<i class="unread">${count > 99 ? "99+" : count}</i>`;
};

function Group() {
  const { me, seat, table } = state;
  const writable = table.phase === "playing" && !!(seat || directing());
  return html`<${Chat} tab="group" hint=${word(me?.seat ? "say_group" : "announce")} empty=${word("no_posts")} note=${!table.open && word(me ? "group_heard" : "group_elsewhere")} barred=${seat?.silenced} writable=${writable} />`;
}

// A chat that the seat has left stays, to be read.
function privateTabs() {
  const fixed = state.console ? ["console", "dm", "ledger"] : ["dm"];
  const chats = new Map(state.posts.filter(({ chat }) => chat).map(({ tab, chat }) => [tab, { id: tab, name: chat, left: true }]));
  for (const channel of state.seat?.channels ?? []) chats.set(channel.id, channel);
  return [...fixed.map((id) => ({ id, name: id === "console" && !state.console.controls ? word("tab_seats") : word(`tab_${id}`) })), ...[...chats.values()].sort((one, other) => one.id.localeCompare(other.id))];
}

function Private() {
  const [, hide] = draft("hidden");
  if (covered()) return html`<div class="scroll stack"><p class="hint centred">${word("role_hidden")}</p><${Button} onClick=${() => hide(null)}>${word("show")}<//></div>`;
  const tabs = privateTabs();
  const [chosen, choose] = draft("private");
  const { id, muted, left } = tabs.find((tab) => tab.id === chosen) ?? tabs[0];
  const panes = {
    console: () => html`<${Console} openSeat=${openSeat} />`,
    ledger: () => html`<${Log} key="ledger" tab="ledger" empty=${word("no_ledger")} />`,
    dm: () => html`<${Chat} tab="dm" hint=${word("say_dm")} empty=${word("no_dms")}><${Lookups} /><//>`,
  };
  const chat = () => html`<${Chat} tab=${id} hint=${word("say_channel")} empty=${word("no_posts")} barred=${left ? word("left_chat") : muted && word("muted")} />`;
  return html`
    <div class="chips subtabs" hidden=${tabs.length < 2}>
      ${tabs.map((tab) => html`<${Chip} key=${tab.id} on=${tab.id === id} onClick=${() => choose(tab.id)}>${tab.name}${tab.id !== "ledger" && html`<${Count} tabs=${[tab.id]} />`}<//>`)}
    </div>
    ${(panes[id] ?? chat)()}`;
}

function Tabs({ names, current }) {
  const unread = { group: ["group"], private: Object.keys(covered() ? {} : state.unread).filter((tab) => !["group", "votes", "ledger"].includes(tab)) };
  const asked = askedOf().length > 0 || (!covered() && state.me?.chairs.some((chair) => chair?.asked));
  return html`
    <nav class="tabs" role="tablist">
      ${names.map((name) => html`
        <button type="button" key=${name} role="tab" data-tab=${name} aria-selected=${name === current} onClick=${() => update({ tab: name, toast: null })}>
          ${word(name === "private" && state.console ? (state.console.controls ? "tab_director" : "tab_overview") : `tab_${name}`)}
          ${name === "table" ? asked && html`<i class="dot" role="img" aria-label=${word("has_question")} />` : html`<${Count} tabs=${unread[name] ?? []} />`}
        </button>`)}
    </nav>`;
}

function Panels() {
  const panels = { table: Table, group: Group, ...(state.me && { private: Private }), review: Review };
  const panel = (name, tabs) => html`<section class=${`panel ${name}`} key=${name}>${tabs}<${panels[name]} openSeat=${openSeat} /></section>`;
  if (state.wide) {
    const left = state.tab === "review" ? "review" : "group";
    return html`<main class="columns">${panel(left, html`<${Tabs} names=${["group", "review"]} current=${left} />`)}${panel("table")}${state.me && panel("private")}</main>`;
  }
  const current = state.tab in panels ? state.tab : "table";
  return html`<main>${panel(current)}</main><${Tabs} names=${Object.keys(panels)} current=${current} />`;
}

export function Game() {
  const { table, lost } = state;
  const asked = askedOf().length > 0;
  useEffect(() => {
    if (table) document.title = `${asked ? "● " : ""}${table.when} · ${table.game}`;
  }, [table, asked]);
  useEffect(() => {
    if (asked && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  }, [asked, table?.turn]);
  return html`
    <div class=${classes("game-page", table?.night && "night")}>
      ${table && html`<${Header} />`}
      <p class="banner" role="alert" hidden=${!lost && !table?.stopped}>${word(!lost ? "stopped_about" : table?.shared === false ? "offline_local" : "offline")}</p>
      ${table && html`<${table.ring.length ? Panels : Lobby} />`}
    </div>`;
}
