// Teaching a board that the family already owns.

import { $, art, html, redraw } from "./dom.js";
import { latest, on, send, word } from "./link.js";
import { pdfLinks } from "./print.js";
import { ask } from "./sheet.js";
import { follow, withOrder } from "./teach-draft.js";
import { closeUp, places } from "./teach-places.js";

let oneByOne = false;
let focused = null;
let showing = "";

const clearMistake = () => ($("lesson-error").textContent = "");

function step(name, details = {}) {
  clearMistake();
  send("teach", { step: name, ...details });
}

function startAgain() {
  const { photo } = latest.lesson;
  // While this page asks, another may begin a new lesson.
  ask(word("startAgainAsk"), [[{ id: "stop", label: word("startAgain") }, () => latest.lesson.photo === photo && step("stop")]]);
}

const button = (name, act, kind) => html("button", { "data-key": name, class: kind, onclick: act }, word(name));

function start({ stage, cards }) {
  const kinds = Object.entries(latest.hello.games).filter(([, game]) => game.builtIn);
  const { simulator } = latest.hello;
  const photograph = ([game, { title }]) => html("button", { "data-key": game, class: "lead", onclick: () => step("photograph", { game }) }, title);
  return [
    stage === "done" && html("p", { class: "verdict", "data-ok": true, role: "status" }, word(simulator ? "practised" : "taught")),
    html("p", {}, word(simulator ? "practiceHelp" : "emptyHelp")),
    html("p", { class: "row" }, ...kinds.map(photograph)),
    html("p", { class: "note real-only" }, word("cardsHelp")),
    html("p", { class: "row real-only" }, ...pdfLinks(`/cards/${cards}`)),
  ];
}

const label = (game, piece) => latest.hello.games[game].pieces[piece].label;
const picture = (game, piece) => html("img", { src: art(game, piece), alt: "" });

function switchWay() {
  oneByOne = !oneByOne;
  draw();
}

/** The pieces that are asked for now, by place. */
function wanted({ asked, position }) {
  if (!oneByOne) return position ?? {};
  return asked ? { [asked[1]]: [asked[0]] } : {};
}

function skip({ pieces: all }, piece) {
  const { optional, learnt } = all.find((each) => each.piece === piece);
  return optional && !learnt && html("button", { "data-key": `skip ${piece}`, onclick: () => step("skip", { piece }) }, word("skipPiece"));
}

function askForOne(view) {
  const [piece, place] = view.asked;
  return [
    html(
      "p",
      { class: "asked", role: "status", "data-piece": piece, "data-place": place },
      picture(view.game, piece),
      html("span", {}, html("strong", {}, label(view.game, piece)), word("showPiece", { place: view.names[place] })),
    ),
    html(
      "p",
      { class: "row" },
      button("itIsThere", () => step("show", { piece }), "lead"),
      button("elsewhere", () => step("elsewhere", { piece })),
      skip(view, piece),
      button("allAtOnce", switchWay),
    ),
  ];
}

function askForAll(view) {
  const { game, position, piles } = view;
  const named = (place) => (place in piles ? word("allOfThem", { within: piles[place] }) : place);
  const row = ({ piece }) => {
    const places = Object.keys(position).filter((place) => position[place].includes(piece));
    const where = html("span", {}, html("strong", {}, label(game, piece)), places.map(named).join(", "));
    return places.length > 0 && html("li", { "data-piece": piece, "data-places": places.join(" ") }, picture(game, piece), where, skip(view, piece));
  };
  return [
    html("p", { role: "status" }, word("showAll")),
    html("ul", { class: "placings" }, ...view.pieces.map(row)),
    html(
      "p",
      { class: "row" },
      button("theyAreThere", () => step("show-all"), "lead"),
      button("otherPlaces", () => step("other-places")),
      button("oneByOne", switchWay),
    ),
  ];
}

function pieces(view) {
  const { game, warnings, lacking, misread } = view;
  const asking = Object.keys(wanted(view)).length > 0;
  const done = view.pieces.filter((each) => each.learnt || each.skipped);
  const again = ({ piece, learnt }) =>
    html(
      "button",
      { class: "shown", "data-key": piece, onclick: () => step("again", { piece }) },
      picture(game, piece),
      `${learnt ? "✓" : "–"} ${label(game, piece)}`,
    );
  return [
    ...(asking ? (oneByOne ? askForOne : askForAll)(view) : []),
    ...warnings.map((text) => html("p", { class: "warning" }, text)),
    misread && html("p", { class: "warning" }, misread),
    misread && button("unlearn", () => step("unlearn")),
    done.length > 0 && html("p", { class: "note" }, word("againHelp")),
    html("p", { class: "row" }, ...done.map(again)),
    !asking && !misread && (lacking ? html("p", { class: "warning" }, lacking) : button("saveBoard", () => step("save"), "lead")),
    html("p", { class: "row" }, button("toPlaces", () => step("back")), button("startAgain", startAgain)),
  ];
}

function showPhoto(view) {
  const photo = $("lesson-photo");
  const address = view.photo ? `/teach/${view.photo}.jpg` : null;
  $("lesson-frame").style.setProperty("--close-up", closeUp(view));
  if (photo.getAttribute("src") === address) return;
  // A browser goes on showing the old picture until the new one has come.
  photo.removeAttribute("src");
  if (!address) return;
  [photo.width, photo.height] = view.size;
  photo.src = address;
  $("teach").toggleAttribute("data-wide", view.size[0] > view.size[1]);
  for (const canvas of [$("lesson-draft"), $("lesson-places")]) canvas.setAttribute("viewBox", `0 0 ${view.size.join(" ")}`);
}

/** A step takes the focus from its button. It goes back there, or else to the next thing to be read. */
function refocus() {
  const [lost, steps] = [focused, $("lesson-steps")];
  const visible = (element) => element.getClientRects().length > 0;
  focused = null;
  if (!lost || (document.activeElement !== document.body && visible(document.activeElement))) return;
  const same = lost.dataset.key ? steps.querySelector(`[data-key="${CSS.escape(lost.dataset.key)}"]`) : lost;
  const target = [same, ...steps.querySelectorAll("p")].find((element) => element && visible(element));
  if (target?.matches("p")) target.tabIndex = -1;
  target?.focus({ preventScroll: true });
}

function draw() {
  const view = latest.lesson;
  if (!view) return;
  const { stage, busy } = view;
  if ($("lesson-steps").contains(document.activeElement)) focused = document.activeElement;
  $("teach").dataset.stage = stage;
  $("teach").dataset.marking = view.marking ?? "";
  $("teach").ariaBusy = busy;
  $("lesson-steps").inert = busy;
  showPhoto(view);
  follow(view);
  redraw($("lesson-places"), [view.outlines, view.names, wanted(view)], () => places(view, wanted(view)));
  redraw($("lesson"), { ...view, busy: null, oneByOne }, () => (stage === "places" ? [] : stage === "pieces" ? pieces(view) : start(view)));
  const moment = JSON.stringify([view.photo, stage, wanted(view), document.documentElement.lang]);
  if (moment !== showing) {
    showing = moment;
    clearMistake();
    if (!$("teach").hidden) scrollTo(0, 0);
  }
  if (!busy) refocus();
}

$("draft-done").addEventListener("click", () => withOrder((order) => step("lay-out", order)));
$("draft-stop").addEventListener("click", startAgain);
$("lesson-draft").addEventListener("renumbered", clearMistake);
// The page's language is set by another listener for "hello", which may come after this one.
on("hello lesson", () => queueMicrotask(draw));
on("mistake", (text) => {
  $("lesson-error").textContent = text;
  $("lesson-error").scrollIntoView({ block: "nearest" });
});
