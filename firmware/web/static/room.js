// The simulator's own controls: the board on the table, the lamp, a bump, a hand and a toy.

import { $, html, redraw } from "./dom.js";
import { latest, on, send } from "./link.js";
import { board } from "./play.js";

const LAMP_EVERY_MS = 120;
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
}

for (const what of ["tidy", "bump", "hand"]) $(what).addEventListener("click", () => send(what));
$("toy").addEventListener("click", () => send("toy", { count: latest.room.toy.length ? 0 : 1 }));
$("lamp").addEventListener("input", () => {
  lampTimer ||= setTimeout(() => {
    lampTimer = 0;
    send("lamp", { percent: Number($("lamp").value) });
  }, LAMP_EVERY_MS);
});
on("hello room", draw);
