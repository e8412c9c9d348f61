// Past games, and stepping through one.

import { Board } from "./board.js";
import { $, art, html } from "./dom.js";
import { latest, send, word } from "./link.js";
import { storyLine } from "./play.js";
import { fetched, toast } from "./sheet.js";

const board = new Board($("replay-table"));
let replay = null;
let oldest = null;

function carryOn(number, game) {
  send("carry-on", { number });
  if (!latest.hello.simulator && latest.scene.game !== game) toast(word("layItsBoard"));
  location.hash = "play";
}

function entry({ number, game, opening, standing, when, unfinished, damaged }) {
  const date = when && new Date(1000 * when).toLocaleDateString(latest.hello.language, { dateStyle: "medium" });
  const title = word("gameNumber", { number });
  const about = [title, date, standing, damaged && word("damaged")].filter(Boolean).join(" · ");
  const inside = [game && html("img", { src: art(game, "board"), alt: "" }), html("span", {}, opening, html("small", {}, about))];
  const again = { "aria-label": `${word("carryOn")}: ${title}`, onclick: () => carryOn(number, game) };
  return html(
    "li",
    {},
    game ? html("a", { href: `#past/${number}` }, ...inside) : html("div", {}, ...inside),
    unfinished && html("button", again, word("carryOn")),
  );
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
