// Looking back: the votes by day, one's notes, and the game's settings.

import { Token, label } from "./ring.js";
import { html, state, word } from "./store.js";
import { Button } from "./ui.js";

const polls = () => state.posts.filter(({ tab }) => tab === "votes");

function Poll({ title, rows }) {
  const top = Math.max(...rows.map(({ votes }) => votes), 1);
  return html`
    <section class="card poll">
      <h3>${title}</h3>
      ${rows.map(({ target, votes, voters }) => html`
        <div class="count" style=${{ "--share": votes / top }}>
          <p><b>${target ? label(target) : word("abstained")}</b>${target > 0 && html`<em>${word("votes", { votes })}</em>`}</p>
          <p class="voters">${voters.map((seat) => html`<${Token} seat=${seat} kind="small" />`)}</p>
        </div>`)}
    </section>`;
}

function openPoll() {
  const rows = new Map();
  for (const { seat, targets } of state.table.ballots) {
    for (const target of targets.length ? targets : [0]) rows.set(target, [...(rows.get(target) ?? []), seat]);
  }
  return [...rows].map(([target, voters]) => ({ target, voters, votes: voters.length })).sort((one, other) => other.votes - one.votes);
}

// How one seat has voted.
export function Ballots({ seat }) {
  const named = (rows) => rows.filter(({ voters }) => voters.includes(seat)).map(({ target }) => (target ? label(target) : word("abstained")));
  const cast = polls().map(({ title, rows }) => [title, named(rows)]).filter(([, targets]) => targets.length);
  return cast.length > 0 && html`<div>${cast.map(([title, targets]) => html`<p class="hint">${title} → ${targets.join(word("comma"))}</p>`)}</div>`;
}

export function Review({ openSeat }) {
  const { table, notes, me } = state;
  const noted = table.ring.filter(({ seat }) => notes[seat]);
  const open = openPoll();
  return html`
    <div class="scroll stack">
      <h2>${word("votes_by_day")}</h2>
      ${open.length > 0 && html`<${Poll} title=${word("open_vote", table)} rows=${open} />`}
      ${polls().reverse().map((poll) => html`<${Poll} ...${poll} />`)}
      ${!open.length && !polls().length && html`<p class="hint">${word("no_votes")}</p>`}
      ${me && html`
        <h2>${word("notes")}</h2>
        ${noted.length ? html`
          <div class="card rows">
            ${noted.map(({ seat }) => html`<${Button} key=${seat} kind="row" onClick=${() => openSeat(seat)}><span><b>${label(seat)}</b><small class="text">${notes[seat]}</small></span><//>`)}
          </div>` : html`<p class="hint">${word("no_notes")}</p>`}`}
      <h2>${word("settings")}</h2>
      <p class="card text hint">${table.settings}</p>
    </div>`;
}
