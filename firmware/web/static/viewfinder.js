// The camera's picture, with the reader's marks.

import { html, redraw, svg } from "./dom.js";
import { latest, on, word } from "./link.js";

export function viewfinder(parent, aiming, judging = true) {
  const picture = html("img", { alt: "" });
  const marks = svg("svg", { "aria-hidden": "true" });
  const verdict = html("p", { class: "verdict" });
  const advice = html("p", { class: "advice", role: "status" });
  parent.append(...(aiming ? [advice] : []), html("div", { class: "frame viewfinder" }, picture, marks), ...(judging ? [verdict] : []));
  let shown = Promise.resolve();

  on("photo", (blob) => {
    // One at a time: an address that is revoked while it loads is an error.
    shown = shown.then(async () => {
      const old = picture.src;
      if (blob.size) picture.src = URL.createObjectURL(new Blob([blob], { type: "image/jpeg" }));
      else picture.removeAttribute("src");
      await picture.decode().catch(() => {});
      URL.revokeObjectURL(old);
    });
  });

  on("camera scene", () => {
    const seen = latest.scene?.problem === "camera" ? { ok: false, verdict: word("noCamera") } : latest.camera;
    if (!seen) return;
    picture.hidden = !seen.size;
    const outline = (name) => (points) => svg("polygon", { class: name, points: points.join(" ") });
    if (seen.size) marks.setAttribute("viewBox", `0 0 ${seen.size.join(" ")}`);
    marks.replaceChildren(
      ...(seen.places ?? []).map(outline("place")),
      ...(seen.strangers ?? []).map(outline("unsure")),
      ...(seen.pieces ?? []).map((piece) => outline(piece.sure ? "sure" : "unsure")(piece.outline)),
    );
    verdict.textContent = seen.verdict;
    verdict.dataset.ok = seen.ok;
    const aim = seen.aim ? `${word("aim")}: ${seen.aim}` : word(seen.size ? "holdStill" : "noCamera");
    redraw(advice, [aim, seen.how], () => [html("span", { class: "aim" }, aim), html("span", { class: "how" }, seen.how)]);
  });
}
