// The form that opens a game.

import { $, button, choice, element, fill, send, state, text, word } from "./shared.js";

const PLACES = { one_seat: 1, several_seats: 2, directors_chair: 0 };
const form = { game: "", size: 0, variants: [], place: "one_seat", seats: 2 };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function field(label, ...children) {
  return element("fieldset", {}, text("legend", "", word(label)), ...children);
}

function set(changes) {
  Object.assign(form, changes);
  drawSetup();
}

function stepper(name, least, most) {
  const value = (form[name] = clamp(form[name], least, most));
  const step = (by, label, sign) =>
    Object.assign(button("", () => set({ [name]: value + by }), sign), { ariaLabel: word(label) });
  const shown = text("output", "", value);
  const slider = element("input", { type: "range", id: name, min: least, max: most, ariaLabel: word(name) });
  Object.assign(slider, {
    value,
    oninput: () => (shown.value = slider.value),
    onchange: () => set({ [name]: slider.valueAsNumber }),
  });
  return field(name, element("div", { className: "stepper" }, shown, step(-1, "fewer", "−"), slider, step(1, "more", "+")));
}

function gameCard(game) {
  const pick = () => set({ game: game.id, variants: [], size: game.least });
  return choice("game", game.id === form.game, pick, text("b", "", game.name), text("small", "", word("range", game)));
}

function variantChip({ id, name, about }) {
  const chosen = form.variants.includes(id);
  const toggle = () => set({ variants: chosen ? form.variants.filter((each) => each !== id) : [...form.variants, id] });
  return Object.assign(choice("chip", chosen, toggle, name), { title: about });
}

export function drawSetup() {
  form.game ||= state.games[0].id;
  const game = state.games.find(({ id }) => id === form.game);
  const limits = [game, ...game.variants.filter(({ id }) => form.variants.includes(id))];
  const places = Object.keys(PLACES).map((place) => choice("", place === form.place, () => set({ place }), word(place)));
  fill(
    $("#choices"),
    field("game", element("div", { className: "games" }, ...state.games.map(gameCard)), text("p", "hint", game.about)),
    game.variants.length && field("variants", element("div", { className: "chips" }, ...game.variants.map(variantChip))),
    stepper("size", Math.max(...limits.map(({ least }) => least)), Math.min(...limits.map(({ most }) => most))),
    field("place", element("div", { className: "segments" }, ...places), text("p", "hint", word(`${form.place}_about`))),
    form.place === "several_seats" && stepper("seats", PLACES.several_seats, form.size),
  );
  $("#back").hidden = !state.view;
  $("#deal").disabled = false;
}

export function refuseSetup(why) {
  Object.assign($("#refused"), { textContent: why, hidden: false });
  $("#deal").disabled = false;
}

$("#open").onsubmit = (event) => {
  event.preventDefault();
  $("#refused").hidden = true;
  $("#deal").disabled = send("open", {
    game: form.game,
    size: form.size,
    variants: form.variants,
    seats: form.place === "several_seats" ? form.seats : PLACES[form.place],
    name: $("#name").value,
    house_rules: $("#house-rules").value,
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
};
