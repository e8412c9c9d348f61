// The simulator's own controls: the board on the table, the lamp, a bump, a hand and a toy.

import { $, html, redraw, svg } from "./dom.js";
import { latest, on, send } from "./link.js";
import { board } from "./play.js";

const LAMP_EVERY_MS = 120;
const TOY_MM = 18;
let bumps = null;
let lampTimer = 0;

function draw() {
  const { hello, room } = latest;
  if (!room) return;
  const titles = Object.entries(hello.games).map(([game, { title }]) => [game, title]);
  redraw($("boards"), [room.game, titles], () =>
    titles.map(([game, title]) =>
      html("button", { "data-key": game, "aria-pressed": game === room.game, onclick: () => send("board", { game }) }, title),
    ),
  );
  $("tidy").disabled = !room.tidy;
  for (const what of ["hand", "toy"]) $(what).setAttribute("aria-pressed", room[what].length > 0);
  if (!lampTimer && document.activeElement !== $("lamp")) $("lamp").value = 100 * room.lamp;
  board.element.style.filter = room.lamp < 1 ? `brightness(${0.3 + 0.7 * room.lamp})` : "";
  if (bumps !== null && bumps !== room.bumps && !matchMedia("(prefers-reduced-motion)").matches) {
    board.element.animate({ rotate: ["0deg", "2.2deg", "-1.2deg", "0deg"] }, 380);
  }
  bumps = room.bumps;
  toyGrip.style.display = room.toyAt ? "" : "none";
  if (room.toyAt) toyGrip.setAttribute("transform", `translate(${room.toyAt.join(" ")})`);
}

// The toy is dragged by a clear disc that lies over it.
const toyGrip = svg("circle", { id: "toy-grip", r: TOY_MM });
board.svg.append(toyGrip);
for (const type of ["pointerdown", "click"]) toyGrip.addEventListener(type, (event) => event.stopPropagation());
toyGrip.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
toyGrip.addEventListener("pointerdown", ({ pointerId }) => toyGrip.setPointerCapture(pointerId));
toyGrip.addEventListener("pointermove", (event) => {
  if (!toyGrip.hasPointerCapture(event.pointerId)) return;
  const [x, y] = board.pointOf(event).map((n, axis) => n - latest.room.toyAt[axis]);
  board.layers.hand.setAttribute("transform", `translate(${x} ${y})`);
});
toyGrip.addEventListener("pointerup", (event) => send("toy", { at: board.pointOf(event) }));
toyGrip.addEventListener("lostpointercapture", () => board.layers.hand.removeAttribute("transform"));

for (const what of ["tidy", "bump", "hand"]) $(what).addEventListener("click", () => send(what));
$("toy").addEventListener("click", () => send("toy", { count: latest.room.toy.length ? 0 : 1 }));
$("lamp").addEventListener("input", () => {
  lampTimer ||= setTimeout(() => {
    lampTimer = 0;
    send("lamp", { percent: Number($("lamp").value) });
  }, LAMP_EVERY_MS);
});
on("hello room", draw);
