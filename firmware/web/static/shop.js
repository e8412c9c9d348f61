// Vacation Souvenirs' shop, each player's zone, and the planner card from which a child chooses.

import { $, art, html, redraw } from "./dom.js";
import { latest, on, tableGame, word } from "./link.js";
import { choose, itemsOf } from "./sheet.js";

const picture = (game, { id, label }) => html("img", { src: art(game, `prize-${id}`), alt: label, title: label });

/** A souvenir, which is a button while it can be chosen. */
function souvenir(game, player, prize, offered, ...more) {
  const id = `pick:${player.id}:${prize.id}`;
  if (!offered.includes(id)) return html("span", { class: player.prizes.includes(prize.id) ? "gone" : null }, picture(game, prize), ...more);
  return html("button", { "data-key": id, "aria-label": prize.label, onclick: () => choose(id) }, picture(game, prize), ...more);
}

/** A souvenir that was bought and not chosen here shows as a question mark. */
function zone(game, player, prizes) {
  const [count, total] = player.progress;
  const slot = (_, index) => {
    const prize = prizes.find(({ id }) => id === player.prizes[index]);
    return html("span", {}, prize ? picture(game, prize) : index < count && "?");
  };
  const label = word("zone", { player: player.name || player.label });
  return html("div", { class: "zone", role: "group", "aria-label": label }, html("small", {}, html("bdi", {}, label)), ...Array.from({ length: total }, slot));
}

function draw() {
  const [{ hello, scene }, game] = [latest, tableGame()];
  if (!game) return;
  const prizesOf = (player) => hello.games[game].seats.find(({ id }) => id === player.id)?.prizes ?? [];
  const isInPlay = scene.game === game && ["play", "over"].includes(scene.phase);
  const players = isInPlay ? scene.players.filter((player) => prizesOf(player).length) : [];
  const offered = itemsOf("pick").map(({ id }) => id);

  $("shop").hidden = !players.length;
  const shelf = (player) => html("div", { class: "shelf" }, ...prizesOf(player).map((prize) => souvenir(game, player, prize, offered)));
  redraw($("shop"), [players, offered], () => [
    html("h2", {}, word("shop")),
    ...players.map(shelf),
    ...players.map((player) => zone(game, player, prizesOf(player))),
  ]);

  // The card lies over the board only until the turn ends. After that, the shelves still offer the choice.
  const buyer = players.find(({ id }) => id === scene.buyer && offered.some((each) => each.startsWith(`pick:${id}:`)));
  $("planner").hidden = !buyer;
  if (!buyer) return;
  redraw($("planner"), [buyer, offered], () => [
    html("h2", {}, word("planner", { player: buyer.name || buyer.label })),
    html("div", { class: "shelf" }, ...prizesOf(buyer).map((prize) => souvenir(game, buyer, prize, offered, html("small", { "aria-hidden": "true" }, prize.label)))),
  ]);
}

on("hello scene room", draw);
