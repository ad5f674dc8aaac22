/** The guide's step for checking a scan, one face at a time: its doubtful stickers, and the faults of an impossible cube. */

import { latest, Refusal } from "./api.js";
import { BLANK, LETTERS, NAMES, palette } from "./colours.js";
import { placeOf } from "./cube.js";
import { button, element, guarded, make, refill, say } from "./dom.js";
import { faceGrid } from "./face-grid.js";
import { showFaults } from "./faults.js";
import { setHeading } from "./guide.js";
import { SIDES } from "./pieces.js";
import { checkCube } from "./reading.js";
import { goTo, setWork, store } from "./state.js";
import { workOf } from "./work.js";

const status = element("review-status");
const nextCheck = latest();

const work = () => store.state.solve.work;
const isShown = () => store.state.page.guide === "review";
const doubtful = () => store.state.scan.doubtful.split(",").filter(Boolean).map(Number).filter((sticker) => sticker < work().colours.length);
const faceOf = (/** @type {number} */ sticker) => placeOf(work().size, sticker).face;

/** The face on show, which at first is the front. */
let face = 2;
/** @type {number | undefined} The sticker that a colour is for. */
let chosen;
/** @type {Set<number>} The stickers that the faults mark. */
let faulty = new Set();

function choose(/** @type {number | undefined} */ sticker, shownFace = sticker === undefined ? face : faceOf(sticker)) {
  [chosen, face] = [sticker, shownFace];
  draw();
}

/** Gives the chosen sticker a colour, which settles any doubt about it, and goes on to the next doubt. */
function paint(/** @type {number} */ colour) {
  const [sticker, { size, colours }] = [chosen, work()];
  if (sticker === undefined) return;
  if (colours[sticker] !== colour) setWork("solve", workOf(size, colours.with(sticker, colour)), "edit");
  store.change("scan", { doubtful: doubtful().filter((other) => other !== sticker).join() }, "amend");
  choose(doubtful().at(0) ?? sticker);
}

function draw() {
  const [{ size, colours }, shades, doubts] = [work(), palette(store.state.options.palette), doubtful()];
  const stickersOf = (/** @type {number} */ side) => Array.from({ length: size * size }, (_, cell) => side * size * size + cell);
  const paintsOf = (/** @type {number} */ side) => stickersOf(side).map((sticker) => shades[colours[sticker]].css);
  const markOf = (/** @type {number} */ sticker) => (doubts.includes(sticker) ? "?" : faulty.has(sticker) ? "!" : "");
  refill(element("review-face"), faceGrid(paintsOf(face), stickersOf(face).map((sticker) => {
    const [{ row, column }, mark] = [placeOf(size, sticker), markOf(sticker)];
    const ariaLabel = `Row ${row + 1}, column ${column + 1}: ${NAMES[colours[sticker]]}${{ "?": ", doubtful", "!": ", at fault", "": "" }[mark]}`;
    return make("button", { ariaLabel, ariaCurrent: `${sticker === chosen}`, onclick: () => choose(sticker) }, ...(mark ? [make("b", {}, mark)] : []));
  })));
  refill(element("review-faces"), ...SIDES.map((name, side) => {
    const marked = stickersOf(side).filter(markOf);
    return make("button", { ariaLabel: `The ${name} face`, ariaCurrent: `${side === face}`, onclick: () => choose(marked.at(0), side) },
      faceGrid(paintsOf(side)), ...(marked.length ? [make("b", {}, markOf(marked[0]))] : []));
  }));
  refill(element("review-colours"), ...NAMES.slice(0, BLANK).map((name, colour) => {
    const swatch = make("button", { ariaLabel: name, disabled: chosen === undefined, ariaCurrent: `${colours[chosen ?? -1] === colour}`, onclick: () => paint(colour) }, LETTERS[colour]);
    Object.assign(swatch.style, { background: shades[colour].css, color: shades[colour].ink });
    return swatch;
  }));
  const name = chosen === undefined ? "" : NAMES[colours[chosen]];
  element("review-words").textContent = doubts.includes(chosen ?? -1)
    ? `Is this sticker ${name}? Tap its colour.`
    : "If a sticker is wrong, tap it, then its colour.";
}

/** Whether the cube can be solved. If not, its faults are shown. */
async function judge() {
  const cube = work();
  try {
    say(status, ...[store.state.scan.notice, ...(await checkCube(cube, nextCheck())).notices].filter(Boolean));
    faulty = new Set();
    draw();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal && error.diagnosis)) throw error;
    faulty = showFaults(status, cube, error.diagnosis, (colours) => setWork("solve", workOf(cube.size, colours)));
    choose(chosen, chosen === undefined && faulty.size ? faceOf([...faulty][0]) : face);
    return false;
  }
}

/** While doubts are left, the cube may be half corrected, so it is not judged. */
const show = guarded(status, async () => {
  nextCheck();
  faulty = new Set();
  if (!isShown()) return void ([chosen, face] = [undefined, 2]);
  setHeading(doubtful().length ? `Check ${doubtful().length} ${doubtful().length > 1 ? "stickers" : "sticker"}` : "Check the colours", 1);
  element("review-retake").hidden = store.state.scan.shots === "[]";
  say(status, ...[store.state.scan.notice].filter(Boolean));
  choose(chosen ?? doubtful().at(0));
  if (!doubtful().length) await judge();
});

export function startReview() {
  button("review-retake").onclick = () => goTo("scan");
  button("review-done").onclick = guarded(status, async () => {
    store.change("scan", { doubtful: "" }, "amend");
    if (await judge()) goTo("hold");
    else status.scrollIntoView({ block: "nearest" });
  });
  store.watch(({ solve, scan }) => [isShown(), solve.work.colours, scan.doubtful], show);
}
