// Teaching a board that the family already owns.

import { $, art, html, redraw, svg } from "./dom.js";
import { DotsDraft, GridDraft } from "./draft.js";
import { latest, on, send, word } from "./link.js";

let draft = null;
let oneByOne = false;

function step(name, details = {}) {
  $("lesson-error").textContent = "";
  send("teach", { step: name, ...details });
}

const button = (name, act, kind) => html("button", { "data-key": name, class: kind, onclick: act }, word(name));

function start({ stage, cards }) {
  const kinds = Object.entries(latest.hello.games).filter(([, game]) => game.builtIn && game.teachable);
  const link = (paper) => html("a", { class: "button", href: `/cards/${cards}/${paper}.pdf`, download: `cards-${cards}.pdf` }, word(paper));
  const photograph = ([game, { title }]) => html("button", { class: "lead", onclick: () => step("photograph", { game }) }, title);
  return [
    stage === "done" && html("p", { class: "verdict", "data-ok": true, role: "status" }, word("taught")),
    html("p", {}, word("cardsHelp")),
    html("p", { class: "row" }, link("a4"), link("letter")),
    html("p", {}, word("emptyHelp")),
    html("p", { class: "row" }, ...kinds.map(photograph)),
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
      html("span", {}, html("strong", {}, label(view.game, piece)), word("showPiece", { place })),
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
    html("p", { class: "row" }, button("toPlaces", () => step("back")), button("startAgain", () => step("stop"))),
  ];
}

/** Each place's outline, and on those that are asked for, the piece that goes on top. */
function places(view) {
  const lit = wanted(view);
  const outlines = Object.entries(view.outlines ?? {});
  const icon = ([place, points]) => {
    const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    const size = 0.7 * Math.min(...[1, 3].map((corner) => Math.hypot(points[corner][0] - points[0][0], points[corner][1] - points[0][1])));
    return svg("image", { href: art(view.game, lit[place].at(-1)), x: x - size / 2, y: y - size / 2, width: size, height: size });
  };
  return [
    ...outlines.map(([place, points]) => svg("polygon", { class: place in lit ? "wanted" : "place", points: points.join(" ") })),
    ...outlines.filter(([place]) => place in lit).map(icon),
  ];
}

function draw() {
  const view = latest.lesson;
  if (!view) return;
  const { stage } = view;
  $("teach").dataset.stage = stage;
  $("teach").ariaBusy = view.busy;
  $("lesson-steps").inert = view.busy;
  const photo = view.photo ? `/teach/${view.photo}.jpg` : null;
  if (photo && $("lesson-photo").getAttribute("src") !== photo) {
    $("lesson-photo").src = photo;
    for (const canvas of [$("lesson-draft"), $("lesson-places")]) canvas.setAttribute("viewBox", `0 0 ${view.size.join(" ")}`);
    draft = null;
  }
  if (stage === "places" && !draft) {
    $("lesson-draft").onclick = null;
    draft = new (view.palette.length ? GridDraft : DotsDraft)($("lesson-draft"), $("draft-tools"), view);
  }
  redraw($("lesson-places"), [view.outlines, wanted(view)], () => places(view));
  redraw($("lesson"), { ...view, busy: null, oneByOne }, () => (stage === "places" ? [] : stage === "pieces" ? pieces(view) : start(view)));
}

$("draft-done").addEventListener("click", () => step("lay-out", { ...draft.order, title: $("board-title").value }));
$("draft-stop").addEventListener("click", () => step("stop"));
on("hello lesson", draw);
on("blank", (marks) => {
  if (!(draft instanceof GridDraft)) return;
  draft.marks = marks;
  draft.draw();
});
on("mistake", (text) => ($("lesson-error").textContent = text));
