// The seats: around a table while they fit, and in rows beyond that.

import { html, state, word } from "./store.js";
import { classes } from "./ui.js";

const LARGEST_RING = 18;

export const seatOf = (number) => state.table.ring.find(({ seat }) => seat === number);
export const label = (number) => `${word("seat", { seat: number })} ${seatOf(number).name}`;
export const Token = ({ seat, kind }) => html`<span class=${classes("token", kind)} style=${{ "--hue": (seat * 137.5) % 360 }}>${seat}</span>`;

function Seat({ shown, picked, allowed, onTap }) {
  const { seat, name, out, badges, faction, won } = shown;
  const { table, me, notes } = state;
  const truth = state.console?.seats[seat - 1];
  const role = shown.role || truth?.role;
  const votes = table.ballots.filter(({ targets }) => targets.includes(seat)).length;
  const off = allowed && !allowed.includes(seat);
  const marks = [out && "out", seat === me?.seat && "own", seat === table.speaker && "speaking", allowed && !off && "allowed", won && "won"];
  const spoken = [label(seat), role, faction, out && word("out"), ...badges.map((badge) => badge.name)].filter(Boolean).join(", ");
  return html`
    <button type="button" class=${classes("seat", ...marks)} data-seat=${seat} aria-label=${spoken} aria-pressed=${picked.includes(seat)} aria-disabled=${!!off} onClick=${() => off || onTap(seat)}>
      <span class="face">
        <${Token} seat=${seat} />
        ${(badges.length > 0 || won) && html`<i class="badge">${won ? "🏆" : badges.map(({ icon }) => icon)}</i>`}
        ${votes > 0 && html`<i class="votes">${votes}</i>`}
        ${notes[seat] && html`<i class="noted">✎</i>`}
        ${picked.length > 1 && picked.includes(seat) && html`<i class="nth">${picked.indexOf(seat) + 1}</i>`}
      </span>
      <span class="name">${name}</span>
      ${role && html`<span class="role">${role}</span>`}
    </button>`;
}

function Centre() {
  const { emblem, omens, result, speaker, turns, when, ring } = state.table;
  const next = turns.filter((seat) => seat !== speaker);
  return html`
    <div class="centre">
      <div class="emblem" aria-hidden="true">${emblem}</div>
      <div>
        ${result ? html`<p class="headline">${result}</p>` : html`
          <p class="headline">${speaker ? word("speaking", { who: label(speaker) }) : when}</p>
          ${next.length > 0 && html`<p>${word("next_speakers", { seats: next.join(" → ") })}</p>`}
          ${omens.map((omen) => html`<p>${omen}</p>`)}
          <p class="hint">${word("present", { count: ring.filter(({ out }) => !out).length, size: ring.length })}</p>`}
      </div>
    </div>`;
}

export function Ring(props) {
  const { ring } = state.table;
  const seats = ring.map((shown) => html`<${Seat} key=${shown.seat} shown=${shown} ...${props} />`);
  if (ring.length > LARGEST_RING) return html`<div class="crowd"><${Centre} /><div class="seats">${seats}</div></div>`;
  // Clockwise from the top left.
  const side = Math.max(Math.floor(ring.length / 4), ring.length > 9 ? 2 : 1);
  const top = Math.ceil((ring.length - 2 * side) / 2);
  const bottom = ring.length - 2 * side - top;
  return html`
    <div class="ring">
      <div class="top">${seats.slice(0, top)}</div>
      <div class="right">${seats.slice(top, top + side)}</div>
      <div class="bottom">${seats.slice(top + side, top + side + bottom)}</div>
      <div class="left">${seats.slice(top + side + bottom)}</div>
      <${Centre} />
    </div>`;
}
