// The director's console: every seat's truth, and a control for each intervention.

import { ClockControls, choosePerson, promptFor } from "./menu.js";
import { ask, command } from "./net.js";
import { Pending } from "./orders.js";
import { Token, label, seatOf } from "./ring.js";
import { html, state, toast, update, useState, word } from "./store.js";
import { Button, Chips, Form, Switch, classes, closeSheet, confirmFirst, openSheet } from "./ui.js";

// A spectator with leave reads the console, and has none of its controls.
export const directing = () => state.console?.controls && state.table.phase === "playing";

// Brings a seat's own menu to the table tab. 0 puts it away.
export async function watch(seat) {
  update({ tab: "table", sheet: null });
  const { ok, text } = await ask("watch", { seat });
  if (!ok) toast(text, true);
}

async function amend(seat) {
  const { ok, text, data } = await ask("amendments", { seat });
  if (!ok) return toast(text, true);
  openSheet(() => `${word("amend")} · ${label(seat)}`, () => {
    const [field, setField] = useState(data[0].id);
    const [value, setValue] = useState("");
    const submit = async () => {
      const answer = await ask("command", { command: "amend", seat, text: value });
      if (answer.ok) {
        closeSheet();
        toast(answer.text);
      }
      return answer;
    };
    return html`
      <${Form} action=${word("confirm")} ready=${!!value} onSubmit=${submit}>
        <${Chips} options=${data.map(({ id }) => ({ id, name: word(`amend_${id}`) }))} value=${field} onPick=${(id) => (setField(id), setValue(""))} />
        <hr />
        <${Chips} options=${data.find(({ id }) => id === field).values} value=${value} onPick=${setValue} />
      <//>`;
  });
}

export function SeatControls({ seat }) {
  const { role, faction, status, facts, orders, holder, unreachable, on_page } = state.console.seats[seat - 1];
  const title = (key) => () => `${word(key)} · ${label(seat)}`;
  const substitute = () => choosePerson(title("substitute"), "substitute_sure", state.console.waiting, (person) => ask("command", { command: "substitute", seat, person }));
  return html`
    <p><b class="gold">${role}</b> · ${faction} · ${status}</p>
    <div class="facts">
      ${facts.map((fact) => html`<p>${fact}</p>`)}
      <p>${[word("held_by", { name: holder }), on_page && word("has_page"), unreachable && word("unreachable_seat")].filter(Boolean).join(" · ")}</p>
    </div>
    ${!directing() && orders.map(({ text }) => html`<p class="hint">${text}</p>`)}
    ${directing() && html`
      <${Pending} orders=${orders} />
      <div class="chips">
        <${Button} kind="skill asked" onClick=${() => watch(seat)}>${word("proxy")}<//>
        <${Button} kind="skill" onClick=${() => amend(seat)}>${word("amend")}<//>
        <${Button} kind="skill" onClick=${() => promptFor(title("warn"), "warn", { seat }, { optional: true })}>${word("warn")}<//>
        <${Button} kind="skill" onClick=${() => promptFor(title("expel"), "expel", { seat }, { optional: true, danger: true, about: "expel_about" })}>${word("expel")}<//>
        <${Button} kind="skill" onClick=${substitute}>${word("substitute")}<//>
      </div>`}`;
}

async function undo() {
  const { ok, text, data } = await ask("steps");
  if (!ok) return toast(text, true);
  const title = () => word("undo");
  const pick = (step) => confirmFirst(title, () => `${step.text}\n\n${word("undo_sure")}`, (turn) => ask("command", { command: "undo", turn, text: `#${step.id}` }));
  openSheet(title, () => html`
    <p class="hint">${word(data.length ? "undo_about" : "no_steps")}</p>
    <div class="rows">${data.map((step) => html`<${Button} key=${step.id} kind="row" onClick=${() => pick(step)}><span class="text">${step.text}</span><//>`)}</div>`);
}

function SeatRow({ truth, openSeat }) {
  const { seat, role, faction, status, home, orders, waiting, unreachable } = truth;
  return html`
    <${Button} kind=${classes("row truth", truth.out && "out")} data-seat=${seat} onClick=${() => openSeat(seat)}>
      <${Token} seat=${seat} kind="small" />
      <span>
        <span><b class="gold">${role}</b> ${seatOf(seat).name}</span>
        <small>${[faction, home, status].filter(Boolean).join(" · ")}</small>
        ${orders.map(({ text }) => html`<small class="order">${text}</small>`)}
      </span>
      ${unreachable ? html`<em class="warning">${word("unreachable_seat")}</em>` : waiting && html`<em>${word("waiting")}</em>`}
    <//>`;
}

export function Console({ openSeat }) {
  const { seats, secrets, preview, previews } = state.console;
  const [filter, setFilter] = useState("all");
  const filters = { all: () => true, waiting: (seat) => seat.waiting, ordered: (seat) => seat.orders.length, unreachable: (seat) => seat.unreachable };
  const options = Object.entries(filters).map(([id, fits]) => ({ id, name: word(`filter_${id}`, { count: seats.filter(fits).length }) }));
  return html`
    <div class="scroll stack console">
      ${preview && html`<section class="card preview"><h3>${word("preview")}</h3><p class="text">${preview}</p></section>`}
      ${directing() && html`
        <section class="card stack">
          <${ClockControls}><${Button} kind="chip" onClick=${undo}>${word("undo")}<//><//>
          <${Switch} name=${word("previews")} about=${word("previews_about")} on=${previews} onChange=${(on) => command("hold", { text: on ? "on" : "off" })} />
        </section>`}
      <${Chips} options=${options} value=${filter} onPick=${setFilter} />
      <div class="card rows">
        ${seats.filter(filters[filter]).map((truth) => html`<${SeatRow} key=${truth.seat} truth=${truth} openSeat=${openSeat} />`)}
        ${!seats.some(filters[filter]) && html`<p class="hint centred">${word("nobody")}</p>`}
      </div>
      <details class="card"><summary>${word("secrets")}</summary><p class="text hint">${secrets}</p></details>
    </div>`;
}
