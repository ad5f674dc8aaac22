/** Plays, steps and scrubs through the moves, and shows where it is. */

import { countOf } from "./counting.js";
import { button, element, input, make, select, showPlaying } from "./dom.js";
import { shown } from "./shown.js";
import { desk, deskName, store } from "./state.js";

/** Moves a second at normal speed, unless the whole would then take longer than a minute. */
const PACE = 2.6;
const LONGEST = 60;
/** How many moves the strip holds at a time. */
const PAGE = 240;

let frame = 0;
/** @type {{moves?: unknown, start?: number}} What the strip holds. */
let page = {};

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  showPlaying(button("play"), false);
}

export function togglePlay() {
  if (frame) return pause();
  const { moves } = desk().work;
  let due = performance.now();
  if (desk().position === moves.length) {
    shown.seek(0);
    due += 400;
  }
  const tick = () => {
    const pace = Number(select("speed").value) * (moves.length > 4 * PACE * LONGEST ? moves.length / LONGEST : PACE);
    const [now, gap] = [performance.now(), 1000 / pace];
    if (now >= due) {
      // Time that the tab spent hidden is not made up.
      const count = 1 + Math.floor(Math.min(now - due, 100) / gap);
      due = Math.max(due, now - 100) + count * gap;
      shown.seek(desk().position + count, gap > 30 ? 0.85 * gap : 0);
    }
    if (desk().position < moves.length) frame = requestAnimationFrame(tick);
    else pause();
  };
  showPlaying(button("play"), true);
  tick();
}

export function jump(/** @type {number} */ position) {
  pause();
  shown.seek(position, 220);
}

export const step = (/** @type {number} */ by) => jump(desk().position + by);

/** Takes back the last move that was played, or else the last change. */
export const undo = () => (shown.isUnderWay ? step(-1) : store.undo(deskName()));

function showStrip() {
  const [{ position, work: { moves, stages } }, strip] = [desk(), element("strip")];
  const start = Math.max(0, Math.min(moves.length - PAGE, PAGE * Math.floor((position - 1) / PAGE)));
  if (page.moves !== moves || page.start !== start) {
    page = { moves, start };
    const word = (/** @type {string} */ text, /** @type {number} */ k) => make("span", { onclick: () => jump(start + k + 1) }, text);
    strip.replaceChildren(...moves.slice(start, start + PAGE).map((move, k) => word(move.text, k)));
    for (const stage of stages) strip.children[stage.end - start]?.classList.add("opens");
  }
  [...strip.children].forEach((word, k) => {
    word.classList.toggle("done", start + k < position);
    word.classList.toggle("now", start + k === position - 1);
  });
  const now = strip.querySelector(".now");
  strip.scrollTop = now instanceof HTMLElement ? now.offsetTop : 0;
}

function update() {
  const [{ position, work, work: { moves, stages } }, { stage }] = [desk(), shown];
  Object.assign(input("scrub"), { max: moves.length, value: position });
  element("count").textContent = [position, moves.length].map((end) => countOf(work, end).toLocaleString("en")).join(" / ");
  element("caption").hidden = !stages.length;
  const [name, about] = stage ? [stage.name + (stage.case ? ` (${stage.case})` : ""), stage.about] : ["Done", "Every stage is complete."];
  // A screen reader speaks at every change.
  if (element("caption-about").textContent !== about || element("caption-name").textContent !== name) {
    element("caption-name").textContent = name;
    element("caption-about").textContent = about;
  }
  showStrip();
}

export function startPlayer() {
  button("undo").onclick = undo;
  button("play").onclick = togglePlay;
  button("back").onclick = () => step(-1);
  button("next").onclick = () => step(1);
  button("to-start").onclick = () => jump(0);
  button("to-end").onclick = () => jump(Infinity);
  input("scrub").oninput = () => jump(input("scrub").valueAsNumber);
  addEventListener("resize", showStrip);
  store.watch(({ page, settings }) => [page, desk().work, settings.painting], pause);
  store.watch(({ page, settings }) => [page.view, desk(), settings.painting], update);
}
