// The board editor: a cast and house options as controls, with how often each side wins.

import { wantedSize } from "./lobby.js";
import { ask } from "./net.js";
import { draft, html, toast, useState, word, worded } from "./store.js";
import { Button, Chips, Field, Form, Stepper, Switch, closeSheet, openSheet } from "./ui.js";

const MOST_OF_A_ROLE = 20;
const LONGEST_FILE = 20_000; // Bytes.

function Option({ option: { name, about, choices, least, most, step }, value, onChange }) {
  if (typeof value === "boolean") return html`<${Switch} name=${name} about=${about} on=${value} onChange=${onChange} />`;
  if (typeof value === "number") return html`<${Stepper} name=${name} about=${about} value=${value} least=${least} most=${most} step=${step} onChange=${onChange} />`;
  return html`<div class="option"><b>${name}</b><small>${about}</small><${Chips} options=${choices} value=${value} onPick=${onChange} /></div>`;
}

function Editor({ offered }) {
  const [kept, keep] = draft("board");
  const { cast, options, more } = { cast: offered.cast, options: {}, more: "", ...kept };
  const [outcome, setOutcome] = useState(null);
  const change = (changes) => keep({ cast, options, more, ...changes });
  const recast = offered.roles.some(({ id }) => (cast[id] ?? 0) !== (offered.cast[id] ?? 0));
  const wanted = { cast: recast ? cast : null, options, more };
  const text = JSON.stringify(wanted);
  const size = Object.values(cast).reduce((sum, count) => sum + count, 0);
  const board = offered.boards.find((each) => offered.roles.every(({ id }) => (each.cast[id] ?? 0) === (cast[id] ?? 0)));
  const boards = [{ id: "", name: word("by_head_count"), cast: {} }, ...offered.boards];
  // Figures and refusals share one place, and go as soon as the board is changed.
  const show = (answer) => setOutcome({ for: text, ...answer });
  const saved = (answer) => {
    if (!answer.ok) return show(answer);
    keep(null);
    closeSheet();
  };
  const save = () => ask("configure", wanted).then(saved).then(() => ({ ok: true }));
  const weigh = async () => {
    show({ ok: true, text: () => word("weighing") });
    show(await ask("configure", { ...wanted, weigh_for: wantedSize() }));
  };
  const upload = async ({ target }) => {
    const [file] = target.files;
    const tooLong = { ok: false, text: () => word("board_too_long") };
    saved(file.size > LONGEST_FILE ? tooLong : await ask("upload", { text: await file.text() }));
    target.value = "";
  };
  const figures = outcome?.for === text && html`<p class=${outcome.ok ? "text balance" : "refusal"} role="status">${worded(outcome.text)}</p>`;
  const chosen = offered.roles.filter(({ id }) => cast[id]).map(({ id, name }) => (cast[id] > 1 ? `${name}×${cast[id]}` : name));
  const summary = size > 0 && html`<p class="hint cast">${word("cast_summary", { size, roles: chosen.join(word("comma")) })}</p>`;
  return html`
    <${Form} kind="editor" action=${word("use_board")} onSubmit=${save} above=${[summary, figures]} beside=${html`<${Button} onClick=${weigh}>${word("balance")}<//>`}>
      <${Chips} options=${boards} value=${size ? board?.id : ""} onPick=${(id) => change({ cast: boards.find((each) => each.id === id).cast })} />
      <h3>${word(size ? "roles" : "no_cast")}</h3>
      ${offered.roles.map(({ id, name, about }) => html`
        <${Stepper} key=${id} name=${name} about=${about} value=${cast[id] ?? 0} least=${0} most=${MOST_OF_A_ROLE} onChange=${(count) => change({ cast: { ...cast, [id]: count } })} />`)}
      <h3>${word("house_rules")}</h3>
      ${offered.options.map((option) => html`
        <${Option} key=${option.id} option=${option} value=${options[option.id] ?? option.value} onChange=${(value) => change({ options: { ...options, [option.id]: value } })} />`)}
      <${Field} name=${word("more_settings")} value=${more} onChange=${(more) => change({ more })} placeholder=${word("house_rules_hint")} maxLength="500" />
      <label class="field"><span>${word("board_file")}</span><input type="file" onChange=${upload} /></label>
    <//>`;
}

export async function openEditor() {
  const { ok, text, data } = await ask("board");
  if (ok) openSheet(() => word("edit_board"), () => html`<${Editor} offered=${data} />`);
  else toast(text, true);
}
