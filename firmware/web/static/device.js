// The OLED, pixel for pixel, and the button.

import { $ } from "./dom.js";
import { on, send, word } from "./link.js";

const TAP_MS = 300;
const LIT = [214, 240, 255, 255];
const DARK = [0, 0, 0, 255];

on("screen", ({ pixels, words }) => {
  const context = $("oled").getContext("2d");
  const image = context.createImageData(128, 64);
  const bytes = atob(pixels);
  for (let i = 0; i < 128 * 64; i++) image.data.set(bytes.charCodeAt(i >> 3) & (128 >> (i & 7)) ? LIT : DARK, 4 * i);
  context.putImageData(image, 0, 0);
  const isAsleep = !/[^\0]/.test(bytes);
  $("asleep").hidden = !isAsleep;
  const caption = isAsleep ? word("asleep") : words;
  if ($("words").textContent !== caption) $("words").textContent = caption;
});

// A tap goes as one message, so that a slow network cannot stretch it into a hold.
let press = null;

function down() {
  if (press) return;
  press = { held: false };
  press.timer = setTimeout(() => {
    press.held = true;
    send("down");
  }, TAP_MS);
  $("press").classList.add("down");
}

function up(counts = true) {
  if (!press) return;
  clearTimeout(press.timer);
  if (press.held) send("up");
  else if (counts) send("press");
  press = null;
  $("press").classList.remove("down");
}

const button = $("press");
button.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  button.setPointerCapture(event.pointerId);
  down();
});
button.addEventListener("pointerup", () => up());
button.addEventListener("pointercancel", () => up(false));
button.addEventListener("contextmenu", (event) => event.preventDefault());
// A screen reader clicks with no pointer and no key.
button.addEventListener("click", (event) => event.detail === 0 && !event.pointerType && send("press"));
addEventListener("blur", () => up(false));

$("oops").addEventListener("click", () => send("oops"));

function isPress({ key, target }) {
  if (target === button) return key === " " || key === "Enter";
  return key === " " && !$("play").hidden && !target.closest("button, select, input:not([type=range]), dialog");
}

for (const [type, act] of [["keydown", down], ["keyup", up]]) {
  addEventListener(type, (event) => {
    if (!isPress(event)) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
}

// A clicked button gives up the focus, or the space bar would click it again.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
