// The home page: coming in by link or code, opening a game, and the list of games.

import { post, switchLanguage } from "./net.js";
import { draft, html, lasting, state, thisTab, toast, update, useEffect, useState, word } from "./store.js";
import { Button, Chips, Field, Form, Link, Stepper, Switch, classes, closeSheet, confirmFirst, openSheet } from "./ui.js";

async function load() {
  update({ home: await (await fetch(`/api/home?language=${state.language}`)).json() });
}

async function follow(answer) {
  if (!answer.ok) return answer;
  history.replaceState(null, "", "/");
  thisTab.set(`chair:${answer.url}`, 0);
  await (answer.url === "/" ? load() : location.assign(answer.url));
  return answer;
}

// A seat's link waits for a tap, so that a chat app's scanner, which only loads the page, gets no session.
const Ticket = ({ token }) => html`
  <${Form} kind="card" action=${word("enter_seat")} onSubmit=${() => post("/api/enter", { token }).then(follow)}>
    <p>${word("enter_about")}</p>
  <//>`;

function Code() {
  const [code, setCode] = useState("");
  return html`
    <${Form} kind="card" action=${word("enter")} ready=${!!code.trim()} onSubmit=${() => post("/api/enter", { code }).then(follow)}>
      <${Field} name=${word("code")} value=${code} onChange=${setCode} placeholder="ABCD-1234" autocapitalize="characters" maxLength="40" />
      <p class="hint">${word("code_about")}</p>
    <//>`;
}

function NewGame({ games }) {
  const [kept, keep] = draft("new");
  const wanted = { game: games[0].id, board: "", variants: [], place: "one", seats: 2, name: lasting.get("name") ?? "", rules: "", ...kept };
  const change = (changes) => keep({ ...wanted, ...changes });
  const game = games.find(({ id }) => id === wanted.game) ?? games[0];
  const board = game.boards.find(({ id }) => id === wanted.board);
  const ranges = [board ?? game, ...game.variants.filter(({ id }) => wanted.variants.includes(id))];
  const [least, most] = [Math.max(...ranges.map((each) => each.least)), Math.min(...ranges.map((each) => each.most))];
  const size = Math.min(Math.max(wanted.size ?? 12, least), most);
  const seats = { one: 1, several: Math.min(wanted.seats, size), director: 0 }[wanted.place];
  const after = new URLSearchParams(location.search).get("after") ?? "";
  const open = (deal) => {
    lasting.set("name", wanted.name);
    const { board, variants, name, rules } = wanted;
    const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    return post("/api/rooms", { game: game.id, size, seats, board, variants, name, rules, timezone, language: state.language, deal, after }).then((answer) => {
      if (answer.ok) thisTab.set(`size:${answer.url}`, size);
      return follow(answer);
    });
  };
  const openRoom = () => open(false).then((answer) => answer.ok || toast(answer.text, true));
  const toggle = (id) => (on) => change({ variants: on ? [...wanted.variants, id] : wanted.variants.filter((each) => each !== id) });
  const places = ["one", "several", "director"].map((id) => ({ id, name: word(`place_${id}`) }));
  return html`
    <${Form} kind="new-game" action=${word("deal")} onSubmit=${() => open(true)} beside=${html`<${Button} onClick=${openRoom}>${word("open_room")}<//>`}>
      <div class="games">
        ${games.map((each) => html`
          <${Button} key=${each.id} kind="game" aria-pressed=${each === game} onClick=${() => change({ game: each.id, board: "", variants: [] })}>
            <b>${each.name}</b><small>${word("range", each)}</small>
          <//>`)}
      </div>
      <div class="card stack">
        <p class="hint text">${game.about}</p>
        <${Stepper} name=${word("size")} value=${size} least=${least} most=${most} onChange=${(size) => change({ size })} />
        <${Chips} options=${places} value=${wanted.place} onPick=${(place) => change({ place })} />
        <p class="hint">${word(`place_${wanted.place}_about`)}</p>
        ${wanted.place === "several" && html`<${Stepper} name=${word("own_seats")} value=${seats} least=${2} most=${size} onChange=${(seats) => change({ seats })} />`}
        <${Field} name=${word("name")} value=${wanted.name} onChange=${(name) => change({ name })} placeholder=${word("default_name")} maxLength="20" />
        ${game.boards.length > 0 && html`<${Chips} options=${[{ id: "", name: word("by_head_count") }, ...game.boards]} value=${wanted.board} onPick=${(id) => change({ board: id })} />`}
        ${board && html`<p class="hint">${board.about}</p>`}
        <details>
          <summary>${word("variants_and_rules")}</summary>
          <div class="stack">
            ${game.variants.map(({ id, name, about }) => html`<${Switch} key=${id} name=${name} about=${about} on=${wanted.variants.includes(id)} onChange=${toggle(id)} />`)}
            <${Field} name=${word("house_rules")} value=${wanted.rules} onChange=${(rules) => change({ rules })} placeholder=${word("house_rules_hint")} maxLength="500" />
          </div>
        </details>
      </div>
    <//>`;
}

function Games({ rooms }) {
  const visited = (lasting.get("visited") ?? []).filter(({ url }) => !rooms.some((room) => room.url === url));
  const resume = (url) => (event) => {
    event.preventDefault();
    post("/api/resume", { url }).then(() => location.assign(url));
  };
  const row = ({ url, game, title, standing, playing }, onClick) => html`
    <a key=${url} class=${classes("row", playing && "playing")} href=${url} onClick=${onClick}>
      <span><b>${game}</b><small>${title}</small></span><em>${standing}</em>
    </a>`;
  if (!rooms.length && !visited.length) return null;
  return html`<section class="card rows"><h2>${word("your_games")}</h2>${rooms.map((room) => row(room, resume(room.url)))}${visited.map((each) => row(each))}</section>`;
}

function Invitations() {
  const invite = async () => {
    const { ok, url, text } = await post("/api/invite");
    if (ok) openSheet(() => word("invite"), () => html`<p>${word("invite_about")}</p><${Link} url=${url} />`);
    else toast(text, true);
  };
  const revoke = () => confirmFirst(() => word("uninvite"), () => word("uninvite_sure"), () => post("/api/uninvite").finally(closeSheet));
  return html`<div class="pair"><${Button} kind="quiet" onClick=${invite}>${word("invite")}<//><${Button} kind="quiet" onClick=${revoke}>${word("uninvite")}<//></div>`;
}

export function Home() {
  const [, kind, token] = location.hash.match(/^#(seat|host)=([\w-]+)/) ?? [];
  useEffect(() => {
    addEventListener("hashchange", () => update());
  }, []);
  useEffect(() => {
    const refused = (answer) => answer.ok || (toast(answer.text, true), load());
    if (kind === "host") post("/api/enter", { token }).then(follow).then(refused);
    else load();
  }, [state.language, token]);
  const { home } = state;
  const live = home?.rooms.some(({ playing }) => playing);
  return html`
    <main class="home stack">
      <header>
        <${Button} kind="quiet" onClick=${() => switchLanguage(state.language === "zh" ? "en" : "zh")}>${word("other_language")}<//>
        <div class="moon" /><h1>${word("brand")}</h1><p class="hint">${word(home?.opener && kind !== "seat" ? "tagline" : "tagline_guest")}</p>
      </header>
      ${kind === "seat" ? html`<${Ticket} token=${token} /><${Code} />` : home && html`
        ${live && html`<${Games} rooms=${home.rooms} />`}
        ${home.opener && html`<${NewGame} games=${home.games} />`}
        ${(!home.opener || home.shared) && html`<${Code} />`}
        ${!live && html`<${Games} rooms=${home.rooms} />`}
        ${home.operator && home.shared && html`<${Invitations} />`}
        ${!home.opener && html`<p class="hint centred">${word("who_opens")}</p>`}`}
    </main>`;
}
