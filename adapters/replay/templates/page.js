const view = document.getElementById("view");
const shown = document.head.appendChild(document.createElement("style"));
let seat = "0";
let leftAt = 0;

function reveal(element) {
  element.closest("details")?.setAttribute("open", "");
  (element.offsetParent ? element : element.closest(".day") ?? element).scrollIntoView();
}

// The address names the seat, so that Back leaves its view.
function follow() {
  const wanted = location.hash.match(/^#seat(\d+)$/)?.[1] ?? "0";
  if (wanted === seat) return;
  // The stage at the top of the screen stays there, so that two views of one moment can be compared.
  const inTimeline = document.getElementById("timeline").getBoundingClientRect().top < 0;
  const here = [...document.querySelectorAll(".day[open] .scene")].find((scene) => scene.getBoundingClientRect().bottom > 120);
  if (seat === "0") leftAt = scrollY;
  seat = view.value = wanted;
  document.body.classList.toggle("as-seat", seat !== "0");
  shown.textContent = seat === "0" ? "" : `.message.to0, .message.to${seat}, .thought.to${seat} { display: block }`;
  if (seat === "0" && location.hash !== "#all") scrollTo(0, leftAt);
  else if (here && inTimeline) reveal(here);
  else if (seat !== "0") reveal(document.querySelector(".day"));
}

view.addEventListener("change", () => {
  const hash = view.value === "0" ? "#all" : `#seat${view.value}`;
  if (seat === "0") location.hash = hash;
  else location.replace(hash);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || link.dataset.seat) return;
  event.preventDefault();
  reveal(document.querySelector(link.hash));
});

history.scrollRestoration = "manual";
addEventListener("hashchange", follow);
view.closest("label").hidden = false;
follow();
