// The kits and the marker cards, to print.

import { $, art, html } from "./dom.js";
import { on, word } from "./link.js";

const PAPERS = { a4: "A4", letter: "Letter" };

function links(folder, name) {
  const link = ([paper, label]) => html("a", { class: "button", href: `${folder}/${paper}.pdf`, download: `${name} (${label}).pdf` }, word(paper));
  return html("p", { class: "row" }, ...Object.entries(PAPERS).map(link));
}

const card = (title, ...children) => html("div", { class: "card" }, html("h2", {}, title), ...children);

on("hello", ({ games, cards }) => {
  const kit = ([game, { title }]) =>
    card(title, html("img", { src: art(game, "board"), alt: "", loading: "lazy" }), links(`/kits/${encodeURIComponent(game)}`, title));
  const markers = card(word("cards"), html("p", {}, word("cardsFor")), links(`/cards/${cards}`, `${word("cards")} ${cards}`));
  $("kits").replaceChildren(...Object.entries(games).map(kit), markers);
});
