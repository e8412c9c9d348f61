// Teaching a board that the family already owns.

import { $, art, html, redraw, svg } from "./dom.js";
import { DotsDraft, GridDraft } from "./draft.js";
import { latest, on, send, word } from "./link.js";

let draft = null;

function step(name, details = {}) {
  $("lesson-error").textContent = "";
  send("teach", { step: name, ...details });
}

const button = (name, act, kind) => html("button", { "data-key": name, class: kind, onclick: act }, word(name));

function start({ stage, cards }) {
  const kinds = Object.entries(latest.hello.games).filter(([, game]) => game.builtIn);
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

function pieces({ game, pieces: all, asked, warnings, lacking }) {
  const label = (piece) => latest.hello.games[game].pieces[piece].label;
  const [piece, place] = asked ?? [];
  const done = all.filter((each) => each.learnt || each.skipped);
  const again = (each) =>
    html(
      "button",
      { class: "shown", "data-key": each.piece, onclick: () => step("again", { piece: each.piece }) },
      html("img", { src: art(game, each.piece), alt: "" }),
      `${each.learnt ? "✓" : "–"} ${label(each.piece)}`,
    );
  return [
    asked &&
      html(
        "p",
        { class: "asked", role: "status", "data-piece": piece, "data-place": place },
        html("img", { src: art(game, piece), alt: "" }),
        html("span", {}, html("strong", {}, label(piece)), word("showPiece", { place })),
      ),
    asked &&
      html(
        "p",
        { class: "row" },
        button("itIsThere", () => step("show", { piece }), "lead"),
        button("elsewhere", () => step("elsewhere", { piece })),
        all.find((each) => each.piece === piece).optional && button("skipPiece", () => step("skip", { piece })),
      ),
    ...warnings.map((text) => html("p", { class: "warning" }, text)),
    done.length > 0 && html("p", { class: "note" }, word("againHelp")),
    html("p", { class: "row" }, ...done.map(again)),
    !asked && (lacking ? html("p", { class: "warning" }, lacking) : button("saveBoard", () => step("save"), "lead")),
    html("p", { class: "row" }, button("toPlaces", () => step("back")), button("startAgain", () => step("stop"))),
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
  redraw($("lesson-places"), [view.outlines, view.asked], () =>
    Object.entries(view.outlines ?? {}).map(([place, points]) =>
      svg("polygon", { class: place === view.asked?.[1] ? "wanted" : "place", points: points.join(" ") }),
    ),
  );
  redraw($("lesson"), { ...view, busy: null }, () => (stage === "places" ? [] : stage === "pieces" ? pieces(view) : start(view)));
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
