// The panel that starts a game: which one, who plays, and by what rules.

import { $, art, html, redraw } from "./dom.js";
import { latest, on, send, tableGame, word } from "./link.js";
import { ask, choose, itemButton, itemsOf, toast } from "./sheet.js";

const FEWEST_PLAYERS = 2;

/** The same choices are under Settings, where names and the computer's seats can change during a game. */
export function moveChoices(toSettings) {
  const parent = $(toSettings ? "seating" : "set-up");
  if ($("choices").parentElement !== parent) parent.prepend($("choices"));
}

function setUp() {
  const players = [...$("seats").querySelectorAll(":checked[type=checkbox]")].map((box) => box.value);
  if (players.length >= FEWEST_PLAYERS) return send("set-up", { players, size: Number($("size").value) });
  toast(word("twoOrMore"));
  draw();
}

function seat(game, { id, label, piece }) {
  const named = (name) => word(name, { player: label });
  const box = html("input", { type: "checkbox", value: id, "aria-label": named("plays"), onchange: setUp });
  const name = html("input", {
    "aria-label": named("nameOf"),
    placeholder: label,
    maxlength: latest.settings.longestName,
    onchange: () => send("name", { player: id, name: name.value }),
  });
  const levels = latest.hello.levels.map(([value, text]) => html("option", { value }, text));
  const level = html("select", { "aria-label": named("playedBy"), onchange: () => choose(`computer:${id}:${level.value}`) }, ...levels);
  return html("div", { class: "seat", "data-seat": id }, html("label", {}, box, html("img", { src: art(game, piece), alt: "" })), name, level);
}

/** The rows stay while their values change, so that nothing is lost of a name that is being typed. */
function drawSeats(game, laying) {
  const { hello, scene, room, settings } = latest;
  const { seats, sizes } = hello.games[game];
  redraw($("seats"), game, () => seats.map((each) => seat(game, each)));
  const playing = laying ? Object.keys(room.teams) : scene.players.map(({ id }) => id);
  for (const row of $("seats").children) {
    const [id, [box, name, level]] = [row.dataset.seat, row.querySelectorAll("input, select")];
    const plays = playing.includes(id);
    row.hidden = !plays && !laying;
    Object.assign(box, { hidden: !laying || seats.length === FEWEST_PLAYERS, checked: plays });
    Object.assign(level, { value: scene.computers[id] ?? "person", disabled: !plays || !scene.seatable.includes(id) });
    name.disabled = !plays;
    if (name !== document.activeElement) name.value = settings.names[id] ?? "";
  }
  redraw($("size"), sizes, () => sizes.map((size) => html("option", {}, size)));
  $("team-size").hidden = !laying || sizes.length < 2;
  if (laying) $("size").value = Math.max(...Object.values(room.teams));
}

const rule = (item) => html("p", { class: "rule" }, itemButton(item), item.help && html("small", {}, item.help));

function draw() {
  const { hello, scene, room, settings } = latest;
  const game = tableGame();
  if (!game || !settings) return;
  const { title, goal, sizes } = hello.games[game];
  const before = ["set-up", "ready"].includes(scene.phase);
  const known = scene.game === game; // a new board is on the table a moment before the referee knows it
  document.body.dataset.phase = before ? "before" : scene.phase;
  $("game-title").textContent = title;
  $("goal").textContent = goal;
  drawSeats(game, before && hello.simulator);
  const help = before && !hello.simulator ? ["fromTheBoard", sizes.length > 1 && "sizeFromTheBoard"] : [];
  $("seats-help").textContent = help.filter(Boolean).map((name) => word(name)).join(" ");
  const rules = itemsOf("house_rules");
  $("rules-title").hidden = before && !rules.length;
  redraw($("rules"), [rules, before], () => [...rules.map(rule), !before && html("p", { class: "note" }, word("rulesLocked"))]);
  const little = itemsOf("little");
  redraw($("little"), little, () => [...little.map((item) => itemButton(item)), little.length > 0 && html("p", { class: "note" }, word("littleHelp"))]);
  $("choices").inert = !known;
  $("start").disabled = !known || !(room || scene.phase === "ready");
  $("new-game").hidden = !itemsOf("new_game").length;
}

function endGame() {
  const [[ending], { moment }] = [itemsOf("new_game"), latest.scene];
  const end = () => (latest.hello.simulator ? setUpAgain() : choose(ending.id, moment));
  ask(`${ending.label}?`, [[ending, end]]);
}

function setUpAgain() {
  const { teams } = latest.room;
  send("set-up", { players: Object.keys(teams), size: Math.max(...Object.values(teams)) });
}

function pressing(button, act) {
  button.addEventListener("click", () => {
    act();
    $("press").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}

pressing($("start"), () => (latest.hello.simulator ? send("start", { game: latest.room.game }) : send("press")));
for (const id of ["carry-on", "play-again"]) pressing($(id), () => send("press"));
$("new-game").addEventListener("click", endGame);
$("size").addEventListener("change", setUp);
on("hello scene room settings notice", draw);
