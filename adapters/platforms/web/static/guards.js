// One gesture is one act. The page redraws under a finger, so a second tap could land on whatever has come there.

const DOUBLE_TAP = 400; // Milliseconds since the first tap, or since the answer that redrew the page.
const FINGER = 24; // Pixels.

let last = { x: 0, y: 0, at: -Infinity };

function ignoreDoubleTap(event) {
  if (!event.detail || !event.target.closest("button:not([data-repeats]), a")) return;
  const { clientX: x, clientY: y, timeStamp: at } = event;
  if (at - last.at < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < FINGER) {
    event.preventDefault();
    event.stopPropagation();
  } else last = { x, y, at };
}

function ignoreHeldKey(event) {
  if (event.repeat && (event.key === "Enter" || (event.key === " " && event.target.matches("button")))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", ignoreDoubleTap, true);
addEventListener("keydown", ignoreHeldKey, true);
addEventListener("answered", () => (last.at = performance.now()));
