// Choosing the colour of each player of a race.

import { html } from "./dom.js";

/** A list of colours for each of `draft.state.players`. Choosing one that is taken swaps the two. */
export function colourFields(draft, label) {
  const { players } = draft.state;
  const selects = players.map((_, index) => {
    const onchange = ({ target }) => {
      const other = players.indexOf(target.value);
      if (other >= 0) players[other] = players[index];
      players[index] = target.value;
      show();
      draft.draw();
    };
    const options = draft.view.colours.map(([value, name]) => html("option", { value }, name));
    return html("select", { "data-key": `player ${index}`, onchange }, ...options);
  });
  const show = () => selects.forEach((select, index) => (select.value = players[index]));
  show();
  return html("p", { class: "row" }, ...selects.map((select, index) => html("label", { class: "field" }, label(index + 1), select)));
}
