// Past games, and stepping through one.

import { Board } from "./board.js";
import { $, art, html } from "./dom.js";
import { word } from "./link.js";
import { storyLine } from "./play.js";
import { toast } from "./sheet.js";

const board = new Board($("replay-table"));
let replay = null;
let oldest = null;
let visit = 0;

/** Null if it failed, or the visitor has gone on meanwhile. */
async function fetched(address) {
  const mine = ++visit;
  try {
    const answer = await fetch(address);
    if (!answer.ok) throw new Error(await answer.text());
    const value = await answer.json();
    return mine === visit ? value : null;
  } catch (error) {
    toast(error instanceof TypeError ? word("offline") : error.message);
    return null;
  }
}

function entry({ number, game, opening, standing, damaged }) {
  const about = [word("gameNumber", { number }), standing, damaged && word("damaged")].filter(Boolean).join(" · ");
  const inside = [game && html("img", { src: art(game, "board"), alt: "" }), html("span", {}, opening, html("small", {}, about))];
  return html("li", {}, game ? html("a", { href: `#past/${number}` }, ...inside) : html("div", {}, ...inside));
}

async function list(before) {
  const page = await fetched(before ? `/games/before/${before}` : "/games");
  if (!page) return;
  $("games")[before ? "append" : "replaceChildren"](...page.games.map(entry));
  if (!$("games").children.length) $("games").append(html("li", { class: "note" }, word("noGames")));
  $("older").hidden = !page.more;
  oldest = page.games.at(-1)?.number;
}

function goTo(wanted) {
  const { game, layout, steps } = replay;
  const index = Math.max(0, Math.min(steps.length - 1, wanted));
  const places = Object.assign({}, ...steps.slice(0, index + 1).map((step) => step.places));
  board.show(game, Object.fromEntries(Object.entries(places).filter(([, pieces]) => pieces.length)), null, layout);
  Object.assign($("step"), { max: steps.length - 1, value: index });
  $("step-name").textContent = word("step", { count: index + 1, total: steps.length });
  $("step-lines").replaceChildren(...steps[index].lines.map(storyLine));
}

export async function showPast(number) {
  $("shelf").hidden = Boolean(number);
  $("replay").hidden = true;
  if (!number) return list();
  replay = await fetched(`/games/${encodeURIComponent(number)}`);
  if (!replay) return ($("shelf").hidden = false);
  $("replay").hidden = false;
  $("replay-title").textContent = `${word("gameNumber", { number })}: ${replay.layout.title}`;
  goTo(0);
}

const at = () => Number($("step").value);
$("older").addEventListener("click", () => list(oldest));
$("step").addEventListener("input", () => goTo(at()));
$("earlier").addEventListener("click", () => goTo(at() - 1));
$("later").addEventListener("click", () => goTo(at() + 1));
