// The table: the live board, the players, the story, and the tools beside them.

import { Board } from "./board.js";
import { $, art, html, isOn, redraw, svg, toggles } from "./dom.js";
import { Handling } from "./handling.js";
import { latest, on, send, tableGame, want, word } from "./link.js";
import { destination, drawHand, drawMarks, eye } from "./marks.js";
import { drawOwnThings, withShipsFirst } from "./own-things.js";
import { ask, choose, itemButton, itemsOf } from "./sheet.js";

const ENDINGS = ["agree_draw", "new_game", "switch_off"];
const MORE = ["let_stand", "players", "recount", "play_on", "dice_only", "other_game", ...ENDINGS];

export const board = new Board($("table"));
let holding = null;

const handling = new Handling(board, {
  move(lift, drop) {
    if (latest.hello.simulator) send("move", { ...lift, ...drop });
    else if (lift.to !== lift.from) send("correct", { ...lift, moment: latest.scene.moment });
  },
  flip: (place) => latest.hello.simulator && send("flip", { place }),
  say(text) {
    holding = text;
    drawHelp();
  },
});

function drawHelp() {
  const pieces = Object.values(board.layout?.pieces ?? {});
  const [flips, crowns] = [pieces.some((piece) => piece.flips), pieces.some((piece) => piece.seenAs)];
  const names = latest.hello?.simulator ? ["dragHelp", flips && "flipHelp", crowns && "crownHelp"] : [handling.enabled && "correcting"];
  const byKey = board.svg.matches(":has(:focus-visible)");
  $("help").textContent = holding ?? (byKey ? ["boardHelp"] : names).filter(Boolean).map((name) => word(name)).join(" ");
}

/** The referee takes a piece that was carried off to be on its place, and does not know which token went where. */
function asItLies(arrow, index, arrows) {
  const { room } = latest;
  if (!room) return arrow;
  const { piece, from, to } = arrow;
  const { seenAs } = board.layout.pieces[piece];
  if (from && arrows[index - 1]?.to === from && arrows[index - 1].piece === piece) return arrow; // a jump goes on
  if (from && room.pieces[from]?.includes(seenAs)) return { ...arrow, piece: seenAs }; // a king that was never crowned
  if (from) return room.pieces[from]?.includes(piece) || !room.spare[piece] || from === to ? arrow : { ...arrow, from: null };
  return board.layout.pieces[piece].flips && room.taken[to] ? { ...arrow, piece: room.taken[to] } : arrow;
}

/** The referee cannot see a token go from under a traveller, but the simulator's table can. */
const isStillToDo = ({ piece, from, to }) => !latest.room || to || !board.layout.pieces[piece].flips || latest.room.pieces[from]?.includes(piece);

const wantsMoves = () => isOn($("moves")) || Boolean(latest.scene.led);

function drawBoard() {
  const { hello, scene, room } = latest;
  const source = hello?.simulator ? room : scene;
  if (!tableGame()) return;
  if (!scene.correctable) $("correct").setAttribute("aria-pressed", false);
  const correcting = !hello.simulator && isOn($("correct"));
  const kinds = Object.entries(hello.games[source.game].pieces).filter(([, piece]) => !piece.carrier);
  board.spots = source.spots;
  board.show(source.game, source.pieces, source.spare ?? (correcting ? Object.fromEntries(kinds.map(([name]) => [name, 1])) : null));
  handling.enable(hello.simulator || correcting);
  // A new board is on the table a moment before the referee knows it.
  const marks = scene.game !== source.game ? {} : { ...scene, moves: wantsMoves() ? latest.moves : {}, views: isOn($("views")) };
  want({ moves: wantsMoves() });
  drawOwnThings(drawBoard);
  marks.arrows &&= withShipsFirst(marks.arrows.map(asItLies).filter(isStillToDo));
  $("handling").textContent = marks.handling ?? "";
  $("handling").hidden = !marks.handling;
  handling.arrows = marks.arrows ?? [];
  drawMarks(board, marks);
  drawHand(board, room ? [...room.toy, ...room.hand] : []);
  drawLegend(marks);
  drawHelp();
}

function drawLegend({ moves = {}, watched = {}, views }) {
  const shown = Object.entries(moves).map(([place, kind]) => (kind === "caught" && watched[place]?.[1] > 1 ? "caughtFrom" : kind));
  const rings = Object.values(board.layout.pieces).some((piece) => piece.flips); // those need no legend
  const kinds = ["move", "whole", "shared", "caught", "caughtFrom"].filter((kind) => !rings && shown.includes(kind));
  if (views && Object.keys(watched).length) kinds.push("watched");
  const sample = (kind) => (kind === "watched" ? eye(2, [0, 0]) : kind === "caughtFrom" ? destination("caught", [0, 0], 3) : destination(kind, [0, 0]));
  redraw($("legend"), kinds, () =>
    kinds.map((kind) => html("li", {}, svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, sample(kind)), word(kind))),
  );
}

function drawPlayers() {
  const { scene } = latest;
  if (!scene) return;
  redraw($("players"), [scene.players], () =>
    scene.players.map(({ id, label, name, piece, progress: [count, total], turn, away, won, computer }) => {
      const state = (won && "won") || (away && "away") || (turn && "turn");
      const slots = Array.from({ length: total }, (_, i) => html("i", { class: i < count ? "full" : null }));
      return html(
        "li",
        { class: state || null, "data-player": id },
        html("img", { src: art(scene.game, piece), alt: "" }),
        html("span", { class: "who" }, html("bdi", {}, name || label), html("small", {}, [name && label, computer].filter(Boolean).join(" · "))),
        state && html("strong", {}, word(state)),
        html("span", { class: "slots", role: "img", "aria-label": word("progress", { count, total }) }, ...slots),
      );
    }),
  );
}

function drawTools({ correctable, watched, awaits, problem }) {
  Object.assign(document.body.dataset, { awaits, problem: problem ?? "" });
  $("undo").disabled = !itemsOf("undo").length;
  $("correct").disabled = !correctable;
  $("views").hidden = !Object.keys(watched).length;
  const answers = itemsOf("hint", "skip", "other_move", "camera_right", ...(latest.hello.simulator ? [] : ["camera_wrong"]));
  redraw($("answers"), answers, () => answers.map((item) => itemButton(item)));
}

export const storyLine = (line) => html("li", { class: `depth-${line.search(/\S/) / 2}` }, line.trim());

function drawStory() {
  const [list, lines] = [$("story"), latest.story ?? []];
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  redraw(list, lines, () => (lines.length ? lines.map(storyLine) : [html("li", { class: "note" }, word("noStory"))]));
  if (following) list.scrollTop = list.scrollHeight;
}

function offer(title, items) {
  const { moment } = latest.scene;
  const sure = (item) => ask(`${item.label}?`, [[item, () => choose(item.id, moment)]]);
  ask(title, items.map((item) => [item, () => (ENDINGS.includes(item.id) ? sure(item) : choose(item.id, moment))]));
}

$("undo").addEventListener("click", () => offer(word("undo"), itemsOf("undo")));
$("more").addEventListener("click", () => offer(word("more"), itemsOf(...MORE)));
toggles($("moves"), drawBoard);
toggles($("views"), drawBoard);
toggles($("correct"), drawBoard);
for (const type of ["focusin", "focusout"]) $("table").addEventListener(type, drawHelp);
on("scene", drawTools);
on("hello scene room moves", drawBoard);
on("scene settings", drawPlayers);
on("hello story", drawStory);
