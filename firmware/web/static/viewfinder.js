// The camera's picture, with the reader's marks.

import { html, svg } from "./dom.js";
import { on, word } from "./link.js";

export function viewfinder(parent, aiming, judging = true) {
  const picture = html("img", { alt: "" });
  const marks = svg("svg", { "aria-hidden": "true" });
  const verdict = html("p", { class: "verdict" });
  const advice = html("p", { class: "verdict aim", role: "status" });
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

  on("camera", (seen) => {
    const outline = (name) => (points) => svg("polygon", { class: name, points: points.join(" ") });
    if (seen.size) marks.setAttribute("viewBox", `0 0 ${seen.size.join(" ")}`);
    marks.replaceChildren(
      ...(seen.places ?? []).map(outline("place")),
      ...(seen.strangers ?? []).map(outline("unsure")),
      ...(seen.pieces ?? []).map((piece) => outline(piece.sure ? "sure" : "unsure")(piece.outline)),
    );
    verdict.textContent = seen.verdict;
    verdict.dataset.ok = seen.ok;
    const aim = seen.aim && `${word("aim")}: ${seen.aim}`;
    if (aim && advice.textContent !== aim) advice.textContent = aim;
  });
}
