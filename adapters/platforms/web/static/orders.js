// Making an order by taps: for one's own seat, or for another's as the director.

import { ask } from "./net.js";
import { label } from "./ring.js";
import { draft, html, state, toast, update, useLayoutEffect, useRef, word } from "./store.js";
import { Button, Chips, Field, Form, closeSheet } from "./ui.js";

export const actingSeat = () => state.seat ?? state.proxy;

// Against a neighbour's glance, a page can be left showing only what is public.
export const covered = () => state.seat && draft("hidden")[0];
export const askedOf = () => (!covered() && state.seat?.offers.filter((offer) => offer.asked || offer.ends_turn)) || [];

// The order being made. It lapses with its stage, but not as the next player begins to speak, and keeps only what is on offer.
export function useOrder() {
  const acting = actingSeat();
  const { turn, turns, stage } = state.table;
  const [kept, keep] = draft(`order:${acting?.seat}`, turns.length ? stage : turn);
  const offer = kept && acting?.offers.find(({ key }) => key === kept.key);
  const order = offer && { ...kept, offer, targets: kept.targets.filter((seat) => offer.targets.includes(seat)) };
  const change = (changes) => keep({ ...kept, targets: order.targets, ...changes });
  return {
    order,
    change,
    cancel: () => keep(null),
    begin(offer, targets = []) {
      const { key, words } = offer;
      if (offer.ends_turn && !offer.most && !offer.text) return sendOrder(offer).then((answer) => answer.ok || toast(answer.text, true));
      keep({ key, targets, word: words.length === 1 ? words[0].id : "", text: "" });
      update({ tab: "table", toast: null });
      closeSheet();
    },
    pick(seat) {
      const others = order.targets.filter((each) => each !== seat);
      change({ targets: others.length < order.targets.length ? others : [...others, seat].slice(-offer.most) });
    },
  };
}

const sendOrder = (offer, parts = {}) => ask("use", { turn: state.table.turn, seat: actingSeat().seat, ...offer.order, ...parts });

export function OrderForm() {
  const { order, change, cancel } = useOrder();
  const { offer, targets, text } = order;
  const heading = useRef();
  useLayoutEffect(() => heading.current.focus({ preventScroll: true }), [offer.key]);
  const ready = targets.length >= offer.least && (order.word || !offer.words.length) && (text.trim() || !offer.text || offer.text_optional);
  const submit = async () => {
    const answer = await sendOrder(offer, { targets, word: order.word, text });
    if (answer.ok) cancel();
    return answer;
  };
  const most = Math.min(offer.most, offer.targets.length);
  const asking = most === 1 ? "pick_one" : offer.least === most ? "pick_exactly" : "pick_between";
  const wanted = most > 0 && targets.length < Math.max(offer.least, 1);
  return html`
    <${Form} kind="order" action=${word("confirm")} ready=${!!ready} onSubmit=${submit} beside=${html`<${Button} onClick=${cancel}>${word("cancel")}<//>`}>
      <h3 tabindex="-1" ref=${heading}>
        ${offer.name}${targets.length > 0 && html` <em>→ ${targets.map(label).join(word("comma"))}</em>`}
        ${wanted && html` <small>${word(asking, { least: offer.least, most })}</small>`}
      </h3>
      <p class="hint">${offer.brief}</p>
      ${offer.words.length > 0 && html`<${Chips} options=${offer.words} value=${order.word} onPick=${(id) => change({ word: id })} />`}
      ${offer.text > 0 && html`<${Field} key="text" bare name=${word(offer.text_optional ? "text_optional" : "text")} lines=${offer.text_optional ? 0 : 2} value=${text} maxLength=${offer.text} onChange=${(text) => change({ text })} />`}
    <//>`;
}

export function Skills({ offers, targets, children }) {
  const { begin } = useOrder();
  const first = [...offers].sort((one, other) => other.asked - one.asked);
  return html`
    <div class="chips skills">
      ${children}
      ${first.map((offer) => html`<${Button} key=${offer.key} kind=${offer.asked || offer.ends_turn ? "skill asked" : "skill"} onClick=${() => begin(offer, targets)}>${offer.name}<//>`)}
    </div>`;
}

export function Pending({ orders }) {
  const withdraw = async (order) => {
    const answer = await ask("withdraw", { turn: state.table.turn, order });
    if (!answer.ok) toast(answer.text, true);
  };
  return orders.map(({ order, text }) => html`
    <div class="pending" key=${JSON.stringify(order)}>
      <span>${text}</span><${Button} kind="quiet" onClick=${() => withdraw(order)}>${word("withdraw")}<//>
    </div>`);
}
