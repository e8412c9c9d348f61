// The simulator's die and decks, for the house rules under which the players roll and draw for themselves.
// Like real ones, they are no business of the referee's, so the device never hears of them.

import { $, html, redraw } from "./dom.js";
import { latest, word } from "./link.js";

const FACES = 6;
const undrawn = {};
let deal = { round: null, cards: {} };
let face = null;

const pickOne = (count) => Math.floor(Math.random() * count);

/** A deck is shuffled again when it is used up. */
function drawCard(piece, deck) {
  if (!undrawn[piece]?.length) undrawn[piece] = [...deck];
  [deal.cards[piece]] = undrawn[piece].splice(pickOne(undrawn[piece].length), 1);
}

const decksDue = () => (latest.room && latest.scene.ownCards ? Object.entries(latest.hello.games[latest.scene.game].decks) : []);
const placeOf = (piece) => Object.keys(latest.room.pieces).find((place) => latest.room.pieces[place].includes(piece)) ?? null;

/** The ships come first. Until they are where their cards say, the shark's arrow waits. */
export function withShipsFirst(arrows) {
  const decks = decksDue();
  const sailings = decks.flatMap(([piece]) => {
    const card = deal.cards[piece];
    return card && card[1] !== placeOf(piece) ? [{ piece, count: 1, from: placeOf(piece), to: card[1] }] : [];
  });
  const isDealt = decks.every(([piece]) => deal.cards[piece]) && !sailings.length;
  const seats = latest.scene.players.map(({ piece }) => piece);
  const isEarlier = ({ piece }) => seats.includes(piece) && !Object.keys(deal.cards).length; // the last turn's chores
  return isDealt ? arrows : [...arrows.filter(isEarlier), ...sailings];
}

/** `changed` is called after a draw or a roll. */
export function drawOwnThings(changed) {
  const { hello, scene, room } = latest;
  if (scene.ownCards && scene.ownCards !== deal.round) deal = { round: scene.ownCards, cards: {} };
  if (scene.phase !== "play") deal = { round: null, cards: {} };
  const button = (key, label, act, disabled = null) => {
    const onclick = () => {
      act();
      changed();
    };
    return html("button", { "data-key": key, class: "lead", disabled, onclick }, label);
  };
  const deckButton = ([name, deck]) => {
    const [card, piece] = [deal.cards[name], hello.games[scene.game].pieces[name].label];
    return button(name, word(card ? "cardFor" : "drawFor", { piece, card: card?.[0] }), () => drawCard(name, deck), card && "");
  };
  const [decks, hasDie] = [decksDue(), Boolean(room) && scene.ownDie && !scene.ownCards && scene.phase === "play"];
  const roll = () => (face = Array.from({ length: hello.games[scene.game].dice }, () => 1 + pickOne(FACES)).join(" + "));
  redraw($("own-things"), [decks, deal, hasDie, face], () => [
    ...decks.map(deckButton),
    hasDie && button("die", face ? word("rolled", { count: face }) : word("rollDie"), roll),
  ]);
}
