// Before the deal: the invitation, who has come, and the host's start.

import { openEditor } from "./editor.js";
import { ask, command, connect, post } from "./net.js";
import { draft, here, html, lasting, state, thisTab, toast, useState, word } from "./store.js";
import { Button, Field, Form, Link, Stepper, classes, confirmFirst, openSheet } from "./ui.js";

export const Share = () => html`
  <div class="share stack">
    <img src=${`${here}qr.svg`} alt=${word("qr")} width="168" height="168" />
    <p class="hint">${word(state.table.shared ? (state.table.open && state.table.phase === "lobby" ? "share_room" : "share_public") : "share_local")}</p>
    <${Link} url=${location.origin + here} />
  </div>`;

export function Join() {
  const [name, setName] = useState(lasting.get("name") ?? "");
  const join = async () => {
    const answer = await post(`${here}join`, { name });
    if (answer.ok) {
      lasting.set("name", name);
      connect();
    }
    return answer;
  };
  return html`<${Form} action=${word("join")} ready=${!!name.trim()} onSubmit=${join}><${Field} name=${word("name")} value=${name} onChange=${setName} maxLength="20" /><//>`;
}

// The code grants nothing by itself. Once it has been sent in the group or given to the director, this page signs in.
export function PairButton() {
  const signsUp = () => state.table.phase === "lobby" && !state.table.open;
  const title = () => word(signsUp() ? "pair_lobby" : "pair");
  const pair = async () => {
    const { ok, text, code } = await post(`${here}pairing`);
    if (!ok) return toast(text, true);
    connect();
    openSheet(title, () => html`
      <p class="pairing">${code}</p>
      ${signsUp() && html`<${Link} url=${word("pair_command", { code })} />`}
      <p class="text">${word(signsUp() ? "pair_signup" : "pair_director", { code })}</p>`);
  };
  return html`<${Button} kind=${signsUp() ? "primary" : ""} onClick=${pair}>${title()}<//>`;
}

function People() {
  const { lobby } = state.table;
  const { me } = state;
  const remove = ({ id, name }) => confirmFirst(() => word("kick"), () => word("kick_sure", { name }), () => ask("command", { command: "kick", person: id }));
  return html`
    <section class="card stack">
      <h2>${word("signed_up", { count: lobby.players.length })} <small>${word(lobby.least === lobby.most ? "exactly" : "range", lobby)}</small></h2>
      <div class="chips people">
        ${lobby.players.map((each) => (me?.directs && each.id !== me.id
          ? html`<${Button} key=${each.id} kind="chip" onClick=${() => remove(each)}>${each.name} <small>✕</small><//>`
          : html`<span key=${each.id} class=${classes("chip", each.id === me?.id && "own")}>${each.name}</span>`))}
      </div>
      <p class="hint">${word("hosted_by", { names: lobby.hosts.join(word("comma")) })}</p>
    </section>`;
}

export const wantedSize = () => draft("size")[0] ?? thisTab.get(`size:${here}`) ?? 1;

function Start() {
  const { players, least, most } = state.table.lobby;
  const [, want] = draft("size");
  const fewest = Math.min(Math.max(least, players.length), most);
  const size = Math.min(Math.max(wantedSize(), fewest), most);
  const computers = Math.max(size - players.length, 0);
  return html`
    <${Form} action=${computers ? word("fill_and_start", { count: computers }) : word("start")} onSubmit=${() => ask("deal", { size })}>
      ${fewest < most && html`<${Stepper} name=${word("size")} value=${size} least=${fewest} most=${most} onChange=${want} />`}
    <//>`;
}

export function Lobby() {
  const { me, table } = state;
  if (table.phase === "ended") return html`<main class="home stack"><p class="card">${word("lobby_closed")}</p><a class="button" href="/">${word("home")}</a></main>`;
  const own = () => html`<${Button} onClick=${() => command(me.signed ? "leave" : "join")}>${word(me.signed ? "leave" : "play_too")}<//>`;
  return html`
    <main>
      <section class="panel lobby">
        <div class="scroll stack">
          ${!me && table.open && html`<section class="card stack"><h2>${table.title}</h2><${Join} /></section>`}
          <${People} />
          ${me && table.open && html`<section class="card"><${Share} /></section>`}
          <section class="card stack">
            ${me && html`<div class="pair">${me.directs && html`<${Button} onClick=${openEditor}>${word("edit_board")}<//>`}${own()}</div>`}
            <details><summary>${word("settings")}</summary><p class="text hint">${table.settings}</p></details>
          </section>
        </div>
        <div class="dock stack" hidden=${!me && !table.pairs}>
          ${me?.directs ? html`<${Start} />` : me ? html`<p class="hint centred">${word("wait_for_start")}</p>` : html`<${PairButton} />`}
        </div>
      </section>
    </main>`;
}
