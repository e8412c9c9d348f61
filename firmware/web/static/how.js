// How to play: the kit's own rule pages.

import { $, art, html, redraw } from "./dom.js";
import { latest, on, tableGame } from "./link.js";
import { fetched } from "./sheet.js";

let shown = null;

const section = (game) => ({ heading, text, picture }) =>
  html("div", { class: "card" }, html("img", { src: art(game, picture), alt: "" }), html("h3", {}, heading), html("p", {}, text));

/** Show a game's rules. With no such game, show those of the one on the table. */
export async function showRules(wanted) {
  const { games } = latest.hello;
  const game = (shown = [wanted, tableGame()].find((name) => Object.hasOwn(games, name)));
  if (!game) return;
  const choice = ([name, { title }]) =>
    html("button", { "data-key": name, "aria-pressed": name === game, onclick: () => (location.hash = `how/${name}`) }, title);
  redraw($("how-games"), [game, Object.keys(games)], () => Object.entries(games).map(choice));
  $("how-goal").textContent = games[game].goal;
  const sections = await fetched(`/rules/${encodeURIComponent(game)}`);
  if (sections) $("sections").replaceChildren(...sections.map(section(game)));
}

on("scene", () => !shown && !$("how").hidden && showRules());
