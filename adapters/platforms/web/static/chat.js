// A chat: the group's, a secret one, or the DMs with the bot.

import { aside, ask } from "./net.js";
import { askedOf, useOrder } from "./orders.js";
import { Token } from "./ring.js";
import { draft, html, state, toast, update, useLayoutEffect, useRef, useState, word, worded } from "./store.js";
import { Button, classes, useBusy } from "./ui.js";

const NEAR_THE_END = 80; // Pixels. Somebody who has scrolled further up is reading, and is left there.
const PAUSE = 600; // Seconds of silence after which the time is shown again.
const hasKeyboard = matchMedia("(hover: hover)").matches;

export function Post({ post: { tab, style, text, seat, who }, marked }) {
  if (style !== "said") {
    return html`<p class=${classes("post", style)}>${marked && tab === "dm" && html`<small>${word("only_you")}</small>`}${worded(text)}</p>`;
  }
  return html`
    <div class=${classes("post said", !marked && seat === state.me?.seat && "mine")}>
      <${Token} seat=${seat} kind="small" /><div><small>${who}</small><p>${text}</p></div>
    </div>`;
}

export function Earlier({ tab }) {
  const fetch = async () => {
    const { ok, text, data } = await ask("earlier", { tab, before: state.earlier[tab] });
    if (ok) update({ posts: [...data.posts, ...state.posts], earlier: { ...state.earlier, [tab]: data.earlier } });
    else toast(text, true);
  };
  return state.earlier[tab] > 0 && html`<${Button} kind="quiet" onClick=${fetch}>${word("earlier")}<//>`;
}

const timeOf = (at) => new Date(at * 1000).toLocaleString(state.language, { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });

export function Log({ tab, empty, note }) {
  const posts = [...state.posts, ...state.asides].filter((post) => post.tab === tab).sort((one, other) => one.at - other.at);
  const log = useRef();
  const place = useRef({ fromEnd: 0 });
  const measure = ({ scrollHeight, scrollTop, clientHeight } = log.current) => scrollHeight - scrollTop - clientHeight;
  useLayoutEffect(() => {
    const { fromEnd, first } = place.current;
    const following = fromEnd < NEAR_THE_END;
    if (following || first !== posts[0]) log.current.scrollTop += measure() - (following ? 0 : fromEnd);
    place.current = { fromEnd: measure(), first: posts[0] };
    if (state.unread[tab]) update({ unread: { ...state.unread, [tab]: 0 } });
  });
  return html`
    <div class="scroll log" role="log" ref=${log} onScroll=${() => (place.current.fromEnd = measure())}>
      ${note && html`<p class="hint centred">${note}</p>`}
      <${Earlier} tab=${tab} />
      ${posts.map((post, at) => html`${post.at - (posts[at - 1]?.at ?? 0) > PAUSE && html`<time>${timeOf(post.at)}</time>`}
        ${post.title && post.title !== posts[at - 1]?.title && html`<p class="post stage">${post.title}</p>`}
        <${Post} post=${post} />`)}
      ${!posts.length && html`<p class="hint centred">${empty}</p>`}
    </div>`;
}

async function write(tab, text) {
  const answer = await ask("write", { tab, text });
  if (answer.ok && tab === "dm") aside(tab, "typed", text);
  if (answer.ok && answer.text) aside(tab, "reply", answer.text);
  return answer;
}

// The box is never disabled or rebuilt, so that a redraw cannot break off a word being composed.
function Composer({ tab, hint, barred }) {
  const [text, keep, latest] = draft(`write:${tab}`);
  const [refused, setRefused] = useState(null);
  const [busy, run] = useBusy();
  const box = useRef();
  useLayoutEffect(() => {
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight + 2}px`;
  }, [text, hint]);
  const send = async () => {
    const answer = await write(tab, text);
    // Whatever was typed while the answer was on its way stays.
    if (answer.ok && latest()?.startsWith(text)) keep(latest().slice(text.length) || null);
    setRefused(answer.ok ? null : { text: answer.text });
  };
  const submit = (event) => {
    event.preventDefault();
    if (text?.trim()) run(send);
  };
  // Safari ends a composition before its Enter arrives, and marks that key only by this code.
  const composing = (event) => event.isComposing || event.keyCode === 229;
  const onKeyDown = (event) => event.key === "Enter" && hasKeyboard && !event.shiftKey && !composing(event) && submit(event);
  return html`
    <form class="composer" onSubmit=${submit}>
      <p class=${refused ? "refusal" : "hint"} role="alert" hidden=${!refused && !barred}>${refused ? worded(refused.text) : barred}</p>
      <textarea ref=${box} rows="1" maxLength="2000" aria-label=${hint} placeholder=${hint} value=${text ?? ""} onInput=${({ target }) => keep(target.value || null)} onKeyDown=${onKeyDown} />
      <button class="primary" aria-disabled=${!text?.trim()} aria-busy=${busy} onMouseDown=${(event) => event.preventDefault()}>${word("send")}</button>
    </form>`;
}

// What the seat is asked for, so that a speaker can pass, or a voter vote, without leaving the talk.
function Asked() {
  const { begin } = useOrder();
  const asked = askedOf();
  return asked.length > 0 && html`
    <div class="chips asked-bar">
      <span>${word(state.table.speaker === state.seat.seat ? "your_turn" : "you_can")}</span>
      ${asked.map((offer) => html`<${Button} key=${offer.key} kind="skill asked" onClick=${() => begin(offer)}>${offer.name}<//>`)}
    </div>`;
}

export function Chat({ tab, hint, empty, note, barred, writable = true, children }) {
  const key = `${state.me?.id}:${tab}`;
  return html`
    <${Log} key=${`log:${key}`} tab=${tab} empty=${empty} note=${note} />
    <div class="extras" key="extras">${!state.wide && html`<${Asked} />`}${children}</div>
    ${writable && html`<${Composer} key=${key} tab=${tab} hint=${hint} barred=${barred} />`}`;
}

export const Lookups = () => html`
  <div class="chips">
    ${state.me.lookups.map((name) => html`<${Button} key=${name} kind="chip" onClick=${() => write("dm", name).then((answer) => answer.ok || toast(answer.text, true))}>${name}<//>`)}
  </div>`;
