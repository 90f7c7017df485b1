const view = document.getElementById("view");
const shown = document.head.appendChild(document.createElement("style"));

function look(seat) {
  view.value = seat;
  document.body.classList.toggle("as-seat", seat !== "0");
  shown.textContent = seat === "0" ? "" : `.message.to0, .message.to${seat} { display: block }`;
}

// The stage at the top of the screen stays there, so that two views of one moment can be compared.
view.addEventListener("change", () => {
  const inside = document.getElementById("timeline").getBoundingClientRect();
  const here = [...document.querySelectorAll(".scene")].find((scene) => scene.getBoundingClientRect().bottom > 120);
  look(view.value);
  if (here && inside.top < 0) (here.offsetParent ? here : here.closest(".day")).scrollIntoView();
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link && link.dataset.seat) look(link.dataset.seat);
  if (link && link.hash) document.querySelector(link.hash).closest("details")?.setAttribute("open", "");
});

view.closest("label").hidden = false;
look(view.value);
