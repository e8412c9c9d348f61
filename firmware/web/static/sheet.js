// The menu's items as buttons, the dialog that asks before anything ends, and passing messages.

import { $, html } from "./dom.js";
import { latest, on, send, word } from "./link.js";

const TOAST_MS = 5000;
let timer = 0;

export function toast(text) {
  $("toast").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => ($("toast").textContent = ""), TOAST_MS);
}

on("notice", toast);

let visit = 0;

/** Fetch JSON from the device. Null if that failed, or the user has moved on meanwhile. */
export async function fetched(address) {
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

export const itemsOf = (...kinds) => (latest.scene?.items ?? []).filter(({ id }) => kinds.includes(id.split(":")[0]));

export const choose = (id, moment = latest.scene.moment) => send("choose", { item: id, moment });

export function itemButton({ id, label, on: pressed }, act = () => choose(id)) {
  return html("button", { "data-key": id, "aria-pressed": pressed, onclick: act }, label);
}

/** Ask in a dialog. `choices` are [item, action]. The way to cancel comes first, and has the focus. */
export function ask(title, choices) {
  $("sheet-title").textContent = title;
  $("sheet-items").replaceChildren(
    ...choices.map(([item, act]) =>
      itemButton(item, () => {
        $("sheet").close();
        act();
      }),
    ),
  );
  $("sheet").showModal();
}

$("sheet-cancel").addEventListener("click", () => $("sheet").close());
// The browser gives the focus back to whatever opened it, where the space bar would open it again.
$("sheet").addEventListener("close", () => !$("sheet").open && !$("play").hidden && $("press").focus({ preventScroll: true }));
