// House rules, names, the device's settings and its phones.

import { $, art, html, redraw } from "./dom.js";
import { latest, on, send, word } from "./link.js";
import { ask, itemButton, itemsOf } from "./sheet.js";

const note = (name, values) => html("p", { class: "note" }, word(name, values));

function field({ key, label, choices, value }) {
  const options = choices.map(([each, name]) => html("option", { selected: each === value ? "" : null }, name));
  const onchange = ({ target }) => send("set", { key, value: choices[target.selectedIndex][0] });
  return html("label", { class: "field" }, label, html("select", { "data-key": key, onchange }, ...options));
}

function seat({ id, label, piece, level }) {
  const { scene, settings } = latest;
  const onchange = ({ target }) => send("name", { player: id, name: target.value });
  const input = html("input", { "data-key": id, "aria-label": label, placeholder: label, maxlength: settings.longestName, onchange });
  return html("div", { class: "seat" }, html("img", { src: art(scene.game, piece), alt: "" }), input, level && itemButton(level));
}

function draw() {
  const { scene, settings } = latest;
  if (!scene || !settings) return;
  const rules = itemsOf("house_rules");
  redraw($("rules"), rules, () => (rules.length ? rules.map((item) => itemButton(item)) : [note("rulesLocked")]));

  const levelOf = (id, computer) => (itemsOf("computer").length ? { id: `computer:${id}`, label: computer ?? word("person") } : null);
  const seats = scene.players.map(({ id, label, piece, computer }) => ({ id, label, piece, level: levelOf(id, computer) }));
  redraw($("names"), seats, () => (seats.length ? seats.map(seat) : [note("noNames")]));
  for (const input of $("names").querySelectorAll("input")) {
    if (input !== document.activeElement) input.value = settings.names[input.dataset.key] ?? "";
  }

  const sound = itemsOf("sound");
  redraw($("fields"), [settings.fields, sound], () => [...settings.fields.map(field), ...sound.map((item) => itemButton(item))]);

  const forget = { id: "forget", label: word("forget") };
  redraw($("phones"), settings.phones, () =>
    settings.phones === null
      ? [note("localOnly")]
      : [
          note("paired", { count: settings.phones }),
          ...itemsOf("pair").map((item) => html("a", { class: "button", href: "#play", onclick: () => itemButton(item).click() }, item.label)),
          itemButton(forget, () => ask(`${forget.label}?`, [[forget, () => send("forget")]])),
        ],
  );
}

on("scene settings", draw);
