// The menu, and the host's control of the clock.

import { Share } from "./lobby.js";
import { ask, command, connect, post, switchLanguage } from "./net.js";
import { draft, here, html, state, toast, word } from "./store.js";
import { Button, Chips, Field, Form, Switch, closeSheet, confirmFirst, openSheet, showText } from "./ui.js";

const EXTENSIONS = [1, 10, 60]; // Minutes.

export const advanceWord = ({ held, turns } = state.table) => word(held ? "publish" : turns.length > 1 ? "next_speaker" : "advance");

// Whether a host who plays with computers alone would only be waiting for the clock. Turns to speak move on by themselves.
export function onlyComputersLeft() {
  const { me, seat, table } = state;
  return me?.alone && seat && !table.speaker && !seat.offers.some((offer) => offer.asked) && !me.chairs.some((chair) => chair?.asked);
}

export const togglePause = () => command(state.table.deadline ? "pause" : "resume");

export function closeStage() {
  const { me, table } = state;
  const close = (turn) => ask("command", { command: "advance", turn });
  if (me.alone || table.held) return close(table.turn).then((answer) => answer.ok || toast(answer.text, true));
  confirmFirst(() => word("advance"), () => word("advance_sure", table), close, false);
}

export const abandon = () => confirmFirst(() => word("abort"), () => word("abort_sure"), () => ask("command", { command: "abort" }));

export function ClockControls({ children }) {
  const { deadline, turn } = state.table;
  const extend = (minutes) => command("extend", { turn, text: `${minutes}m` }).then(({ ok }) => ok && toast(() => word("extended", { minutes })));
  return html`
    <div class="chips">
      <${Button} kind="chip" onClick=${togglePause}>${word(deadline ? "pause" : "resume")}<//>
      ${EXTENSIONS.map((minutes) => html`<${Button} key=${minutes} kind="chip" onClick=${() => extend(minutes)}>${word("extend", { minutes })}<//>`)}
      <${Button} kind="chip" onClick=${() => command("nudge").then(({ ok, text }) => ok && text && toast(text))}>${word("nudge")}<//>
      ${children}
    </div>`;
}

// Asks for one line of text, for a command.
export function promptFor(title, name, fields = {}, { optional, danger, about } = {}) {
  openSheet(title, () => {
    const [text, keep] = draft(`${name}:${fields.seat}`);
    const submit = async () => {
      const answer = await ask("command", { command: name, text: text ?? "", ...fields });
      if (answer.ok) {
        keep(null);
        closeSheet();
        if (answer.text) toast(answer.text);
      }
      return answer;
    };
    return html`
      <${Form} action=${word("confirm")} danger=${danger} ready=${optional || !!text?.trim()} onSubmit=${submit}>
        ${about && html`<p class="hint">${word(about)}</p>`}
        <${Field} name=${word(`${name}_text`)} value=${text} onChange=${keep} maxLength="500" />
      <//>`;
  });
}

export function choosePerson(title, about, people, act) {
  const pick = (id) => confirmFirst(title, () => word(about, people.find((each) => each.id === id)), () => act(id));
  openSheet(title, () => (people.length ? html`<${Chips} options=${people} onPick=${pick} />` : html`<p class="hint">${word("nobody")}</p>`));
}

function Menu() {
  const { me, table } = state;
  const playing = table.phase === "playing";
  const row = (key, onClick, kind = "") => html`<${Button} key=${key} kind=${`row ${kind}`} onClick=${onClick}>${word(key)}<//>`;
  const lookUp = (name) => () => command(name).then(({ ok, text }) => ok && showText(() => word(name), text));
  const others = me?.people.filter(({ id, computer }) => id !== me.id && !computer) ?? [];
  const handOver = () => choosePerson(() => word("handover"), "handover_sure", others, (person) => ask("command", { command: "handover", person }));
  const rebind = () => promptFor(() => word("rebind"), "rebind", {}, { about: "rebind_about" });
  const signOut = () => confirmFirst(() => word("sign_out"), () => word(me.chat ? "sign_out_sure" : "sign_out_room"), () => post(`${here}sign-out`).finally(connect));
  return html`
    ${playing && me?.directs && html`<${ClockControls} />`}
    ${me?.chat && me.seat > 0 && html`<${Switch} name=${word("only_reminders")} about=${word("only_reminders_about")} on=${me.only_reminders} onChange=${(on) => ask("reminders", { only: on })} />`}
    <div class="rows">
      ${me && row("rules", lookUp("rules"))}
      ${row("share", () => openSheet(() => word("share"), Share))}
      ${row("other_language", () => switchLanguage(state.language === "zh" ? "en" : "zh").then(closeSheet))}
      <a class="row" href="/">${word("home")}</a>
      ${playing && me?.directs && !me.alone && row("rebind", rebind)}
      ${table.phase !== "ended" && me?.directs && others.length > 0 && !me.alone && row("handover", handOver)}
      ${table.phase !== "ended" && me?.directs && row("abort", abandon, "warning")}
      ${me && row("sign_out", signOut, "warning")}
    </div>`;
}

export const openMenu = () => openSheet(() => state.table.title, Menu);
