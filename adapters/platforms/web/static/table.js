// The ring of seats, and the buttons that make an order out of taps on it.

import { compose, write } from "./chat.js";
import { $, button, choice, element, fill, send, state, text, token, word } from "./shared.js";

const LARGEST_RING = 28; // More seats than this would be too small to tap, so they sit in rows.

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const seatOf = (number) => state.view.ring.find(({ seat }) => seat === number);
const label = (number) => `${word("seat", { seat: number })} ${seatOf(number).name}`;

export function draft(offer = null, targets = []) {
  state.draft = { offer, targets, word: offer?.words.length === 1 ? offer.words[0].id : "", text: "" };
  drawTable();
  // On a short screen the form lies over the ring.
  const covered = $("#ring").getBoundingClientRect().bottom - $("#actions").getBoundingClientRect().top;
  if (offer?.most && covered > 0) $("#table").scrollBy({ top: covered + 8, behavior: "smooth" });
}

// A new view keeps what has been picked, so far as it is still on offer.
export function reviseDraft() {
  const { draft } = state;
  if (!draft.offer) return;
  draft.offer = state.view.offers.find(({ order }) => same(order, draft.offer.order)) ?? null;
  draft.targets = draft.targets.filter((seat) => draft.offer?.targets.includes(seat));
}

function tap(seat) {
  const { draft } = state;
  const most = draft.offer?.most ?? 1;
  const others = draft.targets.filter((each) => each !== seat);
  draft.targets = others.length < draft.targets.length ? others : [...others, seat].slice(-most);
  drawTable();
}

function seatButton({ seat, name, gone, note, mark, role }, at, ring) {
  const { offer, targets } = state.draft;
  const reachable = offer?.targets.includes(seat);
  const classes = ["seat", gone && "gone", seat === state.view.seat && "own", reachable && "reachable"];
  const made = choice(
    classes.filter(Boolean).join(" "),
    targets.includes(seat),
    () => tap(seat),
    text("b", "", seat),
    text("span", role && "role", role || name),
    mark && text("i", "", mark),
  );
  made.title = made.ariaLabel = [note, role, gone && word("out")].filter(Boolean).join(" · ");
  made.disabled = Boolean(offer) && !reachable;
  made.style.setProperty("--turn", at / ring.length);
  return made;
}

function drawRing() {
  const { ring, emblem, omens, when, over } = state.view;
  const lines = (over ? [state.result] : omens.length ? omens : [when]).map((omen) => text("p", "", omen));
  const centre = element("div", { className: "centre" }, text("div", "emblem", emblem), element("div", {}, ...lines));
  $("#ring").className = ring.length > LARGEST_RING ? "rows" : "circle";
  $("#ring").style.setProperty("--seats", ring.length);
  fill($("#ring"), centre, ring.map(seatButton));
}

const chips = (buttons) => buttons.length && element("div", { className: "chips" }, ...buttons);
const hint = (key, values) => text("p", "hint", word(key, values));

function orderForm() {
  const { draft: picked, view } = state;
  const { offer, targets } = picked;
  const ready = () =>
    targets.length >= offer.least &&
    (picked.word || !offer.words.length) &&
    (picked.text.trim() || !offer.text || offer.text_optional);
  const confirm = element("button", { className: "primary", disabled: !ready() }, word("confirm"));
  const onsubmit = (event) => {
    event.preventDefault();
    if (send("use", { turn: view.turn, ...offer.order, targets, word: picked.word, text: picked.text })) draft();
  };
  const oninput = ({ target }) => {
    picked.text = target.value;
    confirm.disabled = !ready();
  };
  const pickWord = (id) => () => {
    picked.word = id;
    drawTable();
  };
  const most = Math.min(offer.most, offer.targets.length);
  const ask = most === 1 ? "pick_one" : offer.least === most ? "pick_exactly" : "pick_between";
  const wanted = targets.length < Math.max(offer.least, 1) ? word(ask, { least: offer.least, most }) : "";
  const aim = targets.length ? `${wanted} → ${targets.map(label).join(", ")}` : wanted;
  const placeholder = word(offer.text_optional ? "text_optional" : "text");
  return element(
    "form",
    { className: "order", onsubmit },
    element("h3", {}, offer.name, offer.most && text("em", "", aim)),
    text("p", "hint", offer.brief),
    chips(offer.words.map(({ id, name }) => choice("chip", id === picked.word, pickWord(id), name))),
    offer.text && element("input", { value: picked.text, maxLength: offer.text, placeholder, oninput }),
    element("div", { className: "pair" }, button("", () => draft(), word("cancel")), confirm),
  );
}

function skills(seat) {
  const offers = state.view.offers.filter(({ targets }) => !seat || targets.includes(seat));
  const buttons = offers.map((offer) => {
    const made = button(offer.asked ? "skill asked" : "skill", () => draft(offer, seat ? [seat] : []), offer.name);
    return Object.assign(made, { title: offer.brief });
  });
  if (seat) return [chips(buttons) || hint("nothing_for_seat")];
  return [chips(buttons), hint(buttons.length ? "pick_skill" : "nothing_to_do")];
}

function tools(seat) {
  const buttons = state.view.tools
    .filter((tool) => tool.seat === Boolean(seat))
    .map(({ name, brief }) => {
      const use = () => {
        draft();
        if (seat) compose(`${name} ${seat} `);
        else write("dm", name);
      };
      return Object.assign(button("skill", use, name), { title: brief });
    });
  return [chips(buttons), !seat && hint("pick_tool")];
}

function ending() {
  const href = `/replay?${new URLSearchParams({ token })}`;
  const again = button("", () => dispatchEvent(new Event("setup")), word("new_game"));
  const replay = element("a", { className: "button primary", href, target: "_blank" }, word("replay"));
  return element("div", { className: "pair" }, again, replay);
}

function drawActions() {
  const { view, draft: picked } = state;
  if (picked.offer) return fill($("#actions"), orderForm());
  const [seat] = picked.targets;
  const pending = view.orders.map(({ skill, text: said }) => {
    const withdraw = button("quiet", () => send("withdraw", { turn: view.turn, skill }), word("withdraw"));
    return element("p", { className: "pending" }, text("span", "", said), withdraw);
  });
  fill(
    $("#actions"),
    seat && text("h3", "", [seatOf(seat).note, seatOf(seat).role].filter(Boolean).join(" · ")),
    view.over ? ending() : view.seat ? skills(seat) : tools(seat),
    pending,
  );
}

function drawSelf() {
  const { identity, status, seat } = state.view;
  fill(
    $("#self"),
    identity && [
      element("h3", {}, text("b", "", identity.role), text("small", "", `${label(seat)} · ${identity.standing}`)),
      text("p", "", identity.brief),
    ],
    status.map((line) => text("p", "hint", line)),
  );
}

export function drawTable() {
  drawRing();
  drawActions();
  drawSelf();
}
