// Controls that every screen uses.

import { html, state, toast, update, useEffect, useLayoutEffect, useRef, useState, word, worded } from "./store.js";

export const classes = (...names) => names.filter(Boolean).join(" ");

// Runs one task at a time.
export function useBusy() {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  const run = async (task) => {
    if (running.current) return;
    setBusy((running.current = true));
    try {
      await task();
    } finally {
      setBusy((running.current = false));
    }
  };
  return [busy, run];
}

// It is never `disabled`, since a disabled button drops the focus.
export function Button({ onClick, off, kind, children, ...rest }) {
  const [busy, run] = useBusy();
  const click = () => off || run(onClick);
  return html`<button type="button" class=${kind} aria-disabled=${!!off} aria-busy=${busy} onClick=${click} ...${rest}>${children}</button>`;
}

export const Chip = ({ on, kind, ...rest }) => html`<${Button} kind=${classes("chip", kind)} aria-pressed=${!!on} ...${rest} />`;

export const Chips = ({ options, value, onPick }) => html`
  <div class="chips">
    ${options.map(({ id, name }) => html`<${Chip} key=${id} on=${id === value} onClick=${() => onPick(id)}>${name}<//>`)}
  </div>`;

export const Switch = ({ on, name, about, onChange }) => html`
  <${Button} kind="switch" role="switch" aria-checked=${!!on} onClick=${() => onChange(!on)}>
    <span><b>${name}</b>${about && html`<small>${about}</small>`}</span><i />
  <//>`;

export const Stepper = ({ name, about, value, least, most, step = 1, onChange }) => html`
  <div class="stepper" role="group" aria-label=${name}>
    <span><b>${name}</b>${about && html`<small>${about}</small>`}</span>
    <${Button} data-repeats aria-label=${word("fewer")} off=${value <= least} onClick=${() => onChange(value - step)}>−<//>
    <output>${value}</output>
    <${Button} data-repeats aria-label=${word("more")} off=${value >= most} onClick=${() => onChange(value + step)}>+<//>
  </div>`;

export const Field = ({ name, value, onChange, lines, bare, ...rest }) => html`
  <label class="field">
    ${!bare && html`<span>${name}</span>`}
    <${lines ? "textarea" : "input"} rows=${lines} value=${value ?? ""} onInput=${(event) => onChange(event.target.value)} autocomplete="off" ...${bare && { placeholder: name, "aria-label": name }} ...${rest} />
  </label>`;

// `onSubmit` resolves to the server's answer. A refusal stays on show, and nothing that was filled in is lost.
export function Form({ onSubmit, action, ready = true, kind, danger, above, beside, children }) {
  const [refused, setRefused] = useState(null);
  const [busy, run] = useBusy();
  const submit = (event) => {
    event.preventDefault();
    if (ready) run(async () => setRefused(await onSubmit().then((answer) => (answer.ok ? null : { text: answer.text }))));
  };
  return html`
    <form class=${classes("stack", kind)} onSubmit=${submit}>
      ${children}
      <footer class="stack">
        ${above}
        ${refused && html`<p class="refusal" role="alert">${worded(refused.text)}</p>`}
        <div class="pair">${beside}<button class=${danger ? "danger" : "primary"} aria-disabled=${!ready} aria-busy=${busy}>${action}</button></div>
      </footer>
    </form>`;
}

export const openSheet = (title, draw) => update({ sheet: { title, draw }, toast: null });
export const closeSheet = () => update({ sheet: null });
export const showText = (title, text) => openSheet(title, () => html`<p class="text">${worded(text)}</p>`);

// The act is for the turn in which it was asked about, however long the question stays open.
export function confirmFirst(title, question, act, danger = true) {
  const { turn } = state.table ?? {};
  const submit = async () => {
    const answer = await act(turn);
    if (answer.ok) closeSheet();
    return answer;
  };
  const cancel = () => html`<${Button} onClick=${closeSheet}>${word("cancel")}<//>`;
  openSheet(title, () => html`
    <${Form} onSubmit=${submit} action=${word("confirm")} danger=${danger} beside=${cancel()}>
      <p class="text">${worded(question)}</p>
    <//>`);
}

export function Sheet() {
  const dialog = useRef();
  const { title, draw } = state.sheet;
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current.showModal();
    return () => setTimeout(() => opener.isConnected && document.activeElement === document.body && opener.focus());
  }, []);
  return html`
    <dialog ref=${dialog} onClose=${closeSheet} onClick=${({ target }) => target === dialog.current && closeSheet()}>
      <header><h2>${worded(title)}</h2><${Button} kind="icon" aria-label=${word("close")} onClick=${closeSheet}>✕<//></header>
      <div class="stack"><${draw} /></div>
      <${Toast} />
    </dialog>`;
}

export function Toast() {
  const shown = state.toast;
  const dismiss = () => state.toast === shown && update({ toast: null });
  useEffect(() => {
    const timer = shown && setTimeout(dismiss, Math.min((shown.bad ? 5000 : 2000) + worded(shown.text).length * 50, 9000));
    return () => clearTimeout(timer);
  }, [shown]);
  return html`<div class="toasts" role="status">${shown && html`<p class=${classes("toast", shown.bad && "bad")} onClick=${dismiss}>${worded(shown.text)}</p>`}</div>`;
}

// The clipboard is closed to pages on plain http, so the link can also be selected.
export function Link({ url }) {
  const copy = () => navigator.clipboard.writeText(url).then(() => toast(() => word("copied")));
  return html`<div class="link"><code>${url}</code>${navigator.clipboard && html`<${Button} onClick=${copy}>${word("copy")}<//>`}</div>`;
}
