// The draft of the current lesson. The browser keeps it for as long as that lesson lasts, and its tabs
// share it.

import { $ } from "./dom.js";
import { ArmsDraft } from "./draft-arms.js";
import { CornersDraft } from "./draft-corners.js";
import { DotsDraft } from "./draft-dots.js";
import { GridDraft } from "./draft-grid.js";
import { NamesDraft } from "./draft-names.js";
import { TrackDraft } from "./draft-track.js";
import { on } from "./link.js";

const DRAFTS = { squares: GridDraft, dots: DotsDraft, corners: CornersDraft, names: NamesDraft, arms: ArmsDraft, track: TrackDraft };
const KEY = "boardside-draft";

let draft = null;
let wording = "";
/** The draft as this tab last stored or loaded it. A redraw that changes nothing must not undo another tab's work. */
let known = null;

/** A browser may refuse to store anything. The draft then lasts as long as the page. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function recalled(photo) {
  const kept = stored((storage) => JSON.parse(storage.getItem(KEY)));
  return kept?.photo === photo ? kept : null;
}

const written = () => JSON.stringify({ photo: draft.view.photo, title: $("board-title").value, state: draft.state });

function keep() {
  if (!draft || known === null || written() === known) return;
  known = written();
  stored((storage) => storage.setItem(KEY, known));
}

function begin(view, kept) {
  $("board-title").value = kept?.title ?? "";
  known = null;
  draft = new DRAFTS[view.marking]($("lesson-draft"), $("draft-tools"), view, keep);
  draft.start(kept?.state);
  known = written();
}

/** Drop the draft of any other lesson, and show this one's if its places are being marked. */
export function follow(view) {
  if (draft?.view.photo !== view.photo) draft = null;
  const words = JSON.stringify([document.documentElement.lang, view.palette]);
  if (view.stage !== "places" || (draft && words === wording)) return;
  wording = words;
  begin(view, draft ? JSON.parse(written()) : recalled(view.photo));
}

export const withOrder = (act) => draft.withOrder((order) => act({ ...order, title: $("board-title").value }));

$("board-title").addEventListener("input", keep);
on("lesson", ({ photo }) => recalled(photo) || stored((storage) => storage.removeItem(KEY)));
addEventListener("storage", ({ key }) => {
  const kept = key === KEY && draft && recalled(draft.view.photo);
  if (kept) begin(draft.view, kept);
});
on("blank", (marks) => draft?.takeBlank?.(marks));
on("online", () => draft?.askForBlank?.());
