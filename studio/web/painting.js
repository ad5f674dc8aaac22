/** Painting the cube to solve: the brush, and the stickers that need no painting because the others force them. */

import { call } from "./api.js";
import { BLANK, LETTERS, NAMES, palette, readColours, spell } from "./colours.js";
import { trueCentres } from "./cube.js";
import { button, element, make } from "./dom.js";
import { listed } from "./pieces.js";
import { shown } from "./shown.js";
import { setWork, store } from "./state.js";
import { workOf } from "./work.js";

const work = () => store.state.solve.work;
export const isPainting = () => Boolean(store.state.settings.painting);

/** The colour to paint with. */
let brush = 0;
/** Whether the stroke that is being made has changed anything yet. */
let hasStroke = false;
/** @type {WeakSet<object>} The works that are not to be filled in: those that have been, and those that were just rubbed out on. */
const settled = new WeakSet();

export function setPainting(/** @type {boolean} */ value) {
  store.change("settings", { painting: value ? "on" : "" }, "amend");
  if (value) shown.seek(0);
}

/** @type {(sticker: number, isDragged: boolean, colour?: number) => void} */
function pick(sticker, isDragged, colour = brush) {
  hasStroke &&= isDragged;
  const forced = new Set(work().forced);
  if (!forced.delete(sticker) && shown.colours[sticker] === colour) return;
  const painted = { ...workOf(work().size, shown.colours.with(sticker, colour)), forced };
  if (colour === BLANK) settled.add(painted);
  setWork("solve", painted, hasStroke ? "amend" : "edit");
  hasStroke = true;
}

/** @type {(key: string, sticker: number) => boolean} */
function type(key, sticker) {
  const colour = key === "Delete" ? BLANK : key.length === 1 ? LETTERS.indexOf(key.toUpperCase()) : -1;
  if (colour >= 0) pick(sticker, false, colour);
  return colour >= 0;
}

/** @returns {import("./shown.js").Tool} */
export function paintingTool() {
  const { size, colours, forced = [] } = work();
  const [top, , front] = trueCentres(size).map((centre) => colours[centre]);
  const hint = top < BLANK && front < BLANK && top !== front
    ? `Hold it with the ${NAMES[top]} centre on top and ${NAMES[front]} facing you. Paint each face as you see it.`
    : "Paint each face as you see it, with the top (U) above the front (F).";
  return { hint, pick, type, isFlat: true, isStill: true, labels: new Map([...forced].map((sticker) => [sticker, "•"])) };
}

/** Blanks all but the true centres, which say how to hold the cube. */
function clear() {
  const [{ size, colours }, centres] = [work(), trueCentres(work().size)];
  const areSix = new Set([...centres.map((centre) => colours[centre]), BLANK]).size === 7;
  setWork("solve", workOf(size, colours.map((colour, place) => (!centres.includes(place) ? BLANK : areSix ? colour : centres.indexOf(place)))));
}

/**
 * Works out afresh what the user's own stickers force, and says whether that changed the cube.
 * @type {(signal: AbortSignal) => Promise<boolean>}
 */
export async function fillIn(signal) {
  const before = work();
  const own = before.colours.map((colour, place) => (before.forced?.has(place) ? BLANK : colour));
  if (settled.has(before) || !own.includes(BLANK) || before.size < 2 || before.size > 7) return false;
  const colours = readColours((await call("complete", { painted: spell(own) }, { signal })).colours);
  const after = { ...workOf(before.size, colours), forced: new Set([...own.keys()].filter((place) => own[place] !== colours[place])) };
  const isChanged = spell(after.colours) !== spell(before.colours);
  settled.add(isChanged ? after : before);
  if (isChanged) setWork("solve", after, "amend");
  return isChanged;
}

/** How many stickers have each colour. */
function tally() {
  const counts = NAMES.map(() => 0);
  for (const colour of work().colours) counts[colour]++;
  return counts;
}

/** What is left to do before the stickers could be a whole cube, if anything is. */
export function leftToPaint() {
  const [counts, area] = [tally(), work().size ** 2];
  if (counts[BLANK]) return `${counts[BLANK]} ${counts[BLANK] === 1 ? "sticker is" : "stickers are"} still to paint.`;
  const uneven = counts.slice(0, BLANK).flatMap((count, colour) => (count === area ? [] : [`${count} ${NAMES[colour]}`]));
  return uneven.length ? `So far there are ${listed(uneven)}. A whole cube has ${area} of each.` : "";
}

function showSwatches() {
  const [{ size }, shades, counts] = [work(), palette(store.state.options.palette), tally()];
  [...element("swatches").children].forEach((swatch, colour) => {
    const [, chip, count] = /** @type {HTMLElement[]} */ ([...swatch.children]);
    Object.assign(chip.style, { background: shades[colour].css, color: shades[colour].ink });
    count.textContent = colour === BLANK || size > 9 ? `${counts[colour]}` : `${counts[colour]}/${size * size}`;
    count.classList.toggle("over", colour !== BLANK && counts[colour] > size * size);
  });
}

/** A solved cube is nobody's to paint over, so it gives way to a blank one. */
export function beginPainting() {
  setPainting(true);
  if (shown.isSolved && work().size <= 7) clear();
  // On a phone, the net and the colours then just fit.
  element("stage").scrollIntoView();
}

export function startPainting() {
  element("swatches").append(...NAMES.map((name, colour) => make("label", { title: name },
    make("input", { type: "radio", name: "paint", value: `${colour}`, checked: !colour, ariaLabel: name, onchange: () => (brush = colour) }),
    make("b", {}, LETTERS[colour]),
    make("span"),
  )));
  button("paint").onclick = () => (isPainting() ? setPainting(false) : beginPainting());
  button("clear").onclick = clear;
  store.watch(({ settings }) => [settings.painting], () => {
    button("paint").ariaPressed = String(isPainting());
    element("painting").hidden = !isPainting();
    element("typing").hidden = isPainting();
  });
  store.watch(({ solve, options }) => [solve.work.colours, options.palette], showSwatches);
}
