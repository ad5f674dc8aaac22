/** The guide from a cube in the hand to a solved one: a dialog that shows one step at a time, and the ways into it. */

import { button, complain, element, find } from "./dom.js";
import { hasCube } from "./entry.js";
import { shown } from "./shown.js";
import { goTo, setWork, START, store } from "./state.js";
import { isSolved, turned } from "./work.js";

const dialog = find("guide", HTMLDialogElement);
const step = () => store.state.page.guide;

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

/** Both hands are on the cube, so nothing touches the screen for a while. A browser drops the lock with a hidden page. */
function keepAwake() {
  lock?.then((held) => held?.release());
  lock = dialog.open && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
}

function show() {
  for (const part of dialog.querySelectorAll("[data-steps]")) {
    if (part instanceof HTMLElement) part.hidden = !part.dataset.steps?.split(" ").includes(step());
  }
  dialog.dataset.step = step();
  if (Boolean(step()) !== dialog.open) {
    if (step()) dialog.showModal();
    else dialog.close();
    // Doubts are about the cube that was scanned, and the next may be typed.
    if (!step()) store.change("scan", { doubtful: "", notice: "" }, "amend");
    keepAwake();
  }
  // The button that was pressed may have gone with its step.
  if (step()) element(step() === "move" ? "follow-next" : "guide-title").focus({ preventScroll: true });
}

/** Says where in the guide the user is, in words and as a share of the way. */
export function setHeading(/** @type {string} */ title, share = 0) {
  element("guide-title").textContent = title;
  element("guide-progress").style.scale = `${share} 1`;
}

export function beginScan() {
  store.change("scan", START.scan, "amend");
  goTo("scan");
}

/** Follows the moves from where they stand, or if they are over, from their start. */
function follow() {
  if (!shown.hasMovesLeft) shown.seek(0);
  goTo("hold");
}

async function solveAndFollow() {
  if (!(await hasCube())) {
    const verdict = element("verdict");
    return verdict.textContent ? verdict.scrollIntoView({ block: "nearest" }) : complain(verdict, "The cube cannot be solved yet.");
  }
  const { work } = store.state.solve;
  store.change("settings", { painting: "" }, "amend");
  if (work.moves.length && !isSolved(turned(work, work.moves))) setWork("solve", turned(work, []));
  follow();
}

export function startGuide() {
  for (const scan of document.querySelectorAll(".scans")) scan.addEventListener("click", beginScan);
  button("follow-open").onclick = follow;
  button("guide-open").onclick = solveAndFollow;
  button("guide-close").onclick = () => goTo("");
  dialog.onclose = () => dialog.open || goTo("");
  document.addEventListener("visibilitychange", keepAwake);
  store.watch(({ page }) => [page.guide], show);
  store.watch(({ page, settings }) => [page.view, settings.painting], () => {
    const isSolving = store.state.page.view === "solve";
    element("start").hidden = !isSolving || Boolean(store.state.settings.painting);
    element("follow-open").hidden = !isSolving;
  });
}
