// The table tab: one's role, the seats, the latest news, and below them what one can do.

import { Post } from "./chat.js";
import { SeatControls, directing, watch } from "./console.js";
import { advanceWord, onlyComputersLeft } from "./menu.js";
import { ask, command, takeChair } from "./net.js";
import { OrderForm, Pending, Skills, actingSeat, covered, useOrder } from "./orders.js";
import { Ring, Token, label, seatOf } from "./ring.js";
import { Ballots } from "./review.js";
import { draft, here, html, state, toast, update, useEffect, useLayoutEffect, useRef, word } from "./store.js";
import { Button, Chip, Field, classes, openSheet } from "./ui.js";
import { Join, PairButton } from "./lobby.js";

const NEWS = 3;
const CLOSING_WORDS = 5; // Seconds.

function Chairs() {
  const { chairs, id } = state.me;
  return html`
    <div class="chips chairs">
      ${chairs.map((each, chair) => each && html`
        <${Chip} key=${chair} on=${each.id === id} onClick=${() => takeChair(chair)}>
          ${each.seat ? word("seat", each) : each.name}${each.asked && !covered() && html`<i class="dot" role="img" aria-label=${word("has_question")} />`}
        <//>`)}
    </div>`;
}

function RoleCard() {
  const { seat, role, brief, faction, status, facts, skills } = state.seat;
  const [hidden, hide] = draft("hidden");
  const explain = () => openSheet(() => state.seat.role, () => html`
    <p>${brief}</p>
    ${skills.map(({ name, brief }) => html`<p><b class="gold">${name}</b><br /><span class="hint">${brief}</span></p>`)}`);
  return html`
    <section class="card self">
      <${Token} seat=${seat} />
      ${hidden ? html`<p class="hint">${word("role_hidden")}</p>` : html`
        <${Button} kind="identity" onClick=${explain}><b>${role}</b> <small>${faction} · ${status} ›</small><//>`}
      <${Button} kind="quiet" onClick=${() => hide(hidden ? null : true)}>${word(hidden ? "show" : "hide")}<//>
      ${!hidden && facts.length > 0 && html`<div class="facts">${facts.map((fact) => html`<p>${fact}</p>`)}</div>`}
    </section>`;
}

// It saves as one types, and keeps a draft until the server has the text.
function Note({ seat }) {
  const [typed, keep, latest] = draft(`note:${seat}`);
  const save = async () => {
    const text = latest();
    if (text === undefined || !(await ask("note", { seat, text })).ok) return;
    update({ notes: { ...state.notes, [seat]: text.trim() } });
  };
  useEffect(() => {
    const timer = setTimeout(save, 600);
    return () => clearTimeout(timer);
  }, [typed, state.online]);
  useEffect(() => () => save().then(() => latest()?.trim() === state.notes[seat] && keep(null)), []);
  return html`<${Field} name=${word("note")} lines=${2} value=${typed ?? state.notes[seat]} onChange=${keep} maxLength="300" placeholder=${word("note_hint")} />`;
}

export function openSeat(number) {
  openSheet(() => label(number), () => {
    const { role, faction, out, badges } = seatOf(number);
    const known = [role, faction, ...badges.map(({ icon, name }) => `${icon} ${name}`), out && word("out")].filter(Boolean);
    const offers = (!covered() && actingSeat()?.offers.filter(({ targets }) => targets.includes(number))) || [];
    return html`
      ${known.length > 0 && html`<p class="gold">${known.join(" · ")}</p>`}
      ${offers.length > 0 && html`<${Skills} offers=${offers} targets=${[number]} />`}
      ${state.console && html`<${SeatControls} seat=${number} />`}
      <${Ballots} seat=${number} />
      ${state.me && html`<${Note} key=${number} seat=${number} />`}`;
  });
}

// On a phone the news lies below the ring, so the speech just made is shown where it cannot be missed.
function latestSpeech() {
  const [last, before] = state.posts.filter(({ tab, style }) => tab === "group" && ["said", "stage"].includes(style)).slice(-2).reverse();
  // The last speaker's words close their stage, and must still be read.
  const post = last?.style === "stage" && !state.table.night && last.at - before?.at <= CLOSING_WORDS ? before : last;
  return !state.wide && state.table.phase === "playing" && post?.style === "said" && post;
}

function News() {
  const tabs = covered() ? ["group"] : ["group", "dm"];
  const speech = latestSpeech();
  const news = state.posts.filter((post) => post !== speech && tabs.includes(post.tab) && ["notice", "said"].includes(post.style)).slice(-NEWS);
  return news.length > 0 && html`<section class="news"><h3>${word("latest")}</h3>${news.reverse().map((post) => html`<${Post} post=${post} marked />`)}</section>`;
}

function Sides() {
  const { ring } = state.table;
  const sides = [...new Set([...ring].sort((one, other) => other.won - one.won).map(({ faction }) => faction))];
  return html`
    <section class="card stack sides">
      ${sides.map((side) => html`
        <div><h3>${side}</h3>
          ${ring.filter(({ faction }) => faction === side).map(({ seat, name, role, won, out }) => html`
            <p><${Token} seat=${seat} kind="small" /><span>${name}</span><b>${role}</b><small>${[out && word("out"), won && "🏆"].filter(Boolean).join(" ")}</small></p>`)}
        </div>`)}
    </section>
    <p class="card text recap">${state.table.recap}</p>`;
}

function Ending() {
  const { me, table } = state;
  const again = me?.next ? [me.next, "next_game"] : me?.directs && table.open && [`/?after=${here.split("/")[2]}`, "again"];
  return html`<div class="pair">${again && html`<a class="button" href=${again[0]}>${word(again[1])}</a>`}<a class="button primary" href=${`${here}replay`}>${word("replay")}</a></div>`;
}

function Choices() {
  const { me, table, proxy } = state;
  const acting = actingSeat();
  const skip = () => ask("skip").then((answer) => answer.ok || toast(answer.text, true));
  if (table.phase === "ended") return html`<${Ending} />`;
  if (!me) return html`<p class="hint">${word("watching")}</p><div class="pair">${table.open ? html`<${Button} onClick=${() => openSheet(() => word("wait_for_seat"), Join)}>${word("wait_for_seat")}<//>` : html`<a class="button" href="/">${word("enter_code")}</a>`}<${PairButton} /></div>`;
  if (covered()) return html`<p class="hint">${word("role_hidden")}</p>`;
  const idle = !acting?.offers.length && !latestSpeech() && !(me.may_skip && acting);
  const hint = onlyComputersLeft() && !me.may_skip ? "no_need_to_wait" : idle && (acting ? "nothing_to_do" : directing() ? "pick_to_direct" : state.console ? "seeing_all" : "no_seat");
  return html`
    ${acting && html`<${Pending} orders=${acting.orders} />`}
    ${acting?.offers.length > 0 && html`
      <${Skills} offers=${acting.offers}>
        ${acting.offers.some((offer) => offer.asked) && table.speaker !== acting.seat && html`<small class="gold">${word("you_can")}</small>`}
        ${table.speaker === me.seat && me.seat > 0 && !state.wide && html`<${Button} kind="primary" onClick=${() => update({ tab: "group" })}>${word("your_turn")} ›<//>`}
      <//>`}
    ${hint && html`<p class="hint">${word(hint, { button: advanceWord() })}</p>`}
    ${me.lent && html`<${Button} kind="primary" onClick=${() => command("take_back")}>${word("take_back")}<//>`}
    ${me.may_skip && !proxy && html`<${Button} onClick=${skip}>${word("skip")}<//>`}`;
}

export function Table() {
  const { me, seat, table, proxy } = state;
  const { order: begun, pick } = useOrder();
  const order = covered() ? null : begun;
  const dock = useRef();
  const before = useRef({});
  useLayoutEffect(() => {
    const { writing, turn, id } = before.current;
    if (writing && !begun && id === me?.id) {
      if (turn !== table.turn && table.phase !== "ended") toast(() => word("order_lapsed"));
      if (document.activeElement === document.body) dock.current.focus({ preventScroll: true });
    }
    before.current = { writing: !!begun, turn: table.turn, id: me?.id };
  });
  const speech = !order && latestSpeech();
  const aiming = order?.offer.most > 0;
  useEffect(() => {
    if (aiming) document.querySelector(".ring, .seats").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }, [order?.key]);
  return html`
    <div class="scroll stack">
      ${me?.chairs.length > 1 && html`<${Chairs} />`}
      ${seat && html`<${RoleCard} />`}
      <${Ring} picked=${order?.targets ?? []} allowed=${aiming ? order.offer.targets : null} onTap=${aiming ? pick : openSeat} />
      ${table.phase === "ended" ? html`<${Sides} />` : html`<${News} />`}
    </div>
    <div class=${classes("dock stack", order && "open")} tabindex="-1" ref=${dock}>
      ${proxy && html`<div class="pending acting"><span>${word("acting_for", { who: label(proxy.seat), role: proxy.role })}</span><${Button} kind="quiet" onClick=${() => watch(0)}>${word("stop_acting")}<//></div>`}
      ${speech && html`<div class="speech"><${Post} post=${speech} marked /></div>`}
      ${order ? html`<${OrderForm} key=${`${table.turn}:${order.key}`} />` : html`<${Choices} />`}
    </div>`;
}
