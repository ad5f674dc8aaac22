/** The guide's moves, one at a time, and their end. */

import { DIMMED, palette } from "./colours.js";
import { countOf, movesIn } from "./counting.js";
import { centreOf } from "./cube.js";
import { button, element, find, guarded, say } from "./dom.js";
import { setHeading } from "./guide.js";
import { holdingOf } from "./pieces.js";
import { Showcase } from "./showcase.js";
import { shown } from "./shown.js";
import { goTo, store } from "./state.js";
import { wordsFor } from "./words.js";

/** @typedef {import("./cube.js").Move} Move */

/** A swipe goes at least this many pixels sideways. A tap goes less than a quarter of that. */
const SWIPE = 48;
/** Words of more characters than this are set smaller, so that the cube keeps its room. */
const LONG = 52;
/** How bright the layers that stay are. They must still be told by their colours. */
const STAYING = 0.76;

export const showcase = new Showcase(find("follow-cube", HTMLCanvasElement), { namesFront: true });

let hasStepped = false;

const desk = () => store.state.solve;
const isShown = () => store.state.page.guide === "move";

/**
 * The cube as it stands, with the layers of a move brighter than the rest.
 * @type {(move?: Move, marks?: number[]) => import("./drawing.js").Scene}
 */
export function sceneOf(move, marks = []) {
  const [{ size }, { colours }] = [desk().work, shown];
  const stays = (/** @type {number} */ place) => {
    if (!move) return false;
    const layer = size / 2 - 0.5 - centreOf(size, place, 0.5)[move.axis];
    return layer < move.first || layer > move.last;
  };
  return {
    size, shades: colours.map((colour, place) => colour + (stays(place) ? DIMMED : 0)), palette: palette(store.state.options.palette, STAYING),
    label: () => undefined, marks: new Set(marks), arrows: [],
  };
}

/** A move may count as none, or as two: see `counting.js`. */
function headingOf(/** @type {import("./state.js").Desk} */ { work, position }) {
  const [before, after, all] = [position, position + 1, work.moves.length].map((end) => countOf(work, end));
  if (after > before) return `${after > before + 1 ? `Moves ${before + 1}–` : "Move "}${after} of ${all}`;
  return before < all ? `Before move ${before + 1} of ${all}` : "After the last move";
}

const showWords = guarded(element("follow-status"), async () => {
  const { work, position } = desk();
  element("follow-words").textContent = "";
  const words = await wordsFor(work, work.moves[position]);
  if (desk().work !== work || desk().position !== position) return;
  Object.assign(element("follow-words"), { textContent: words, className: words.length > LONG ? "long" : "" });
  say(element("follow-status"));
});

function showStage() {
  const [{ stages }, { stage }] = [desk().work, shown];
  element("follow-stage").hidden = !stage;
  const name = stage ? `Stage ${stages.indexOf(stage) + 1} of ${stages.length}: ${stage.name}` : "";
  // A screen reader speaks at every change.
  if (element("follow-stage-name").textContent === name && element("follow-stage-about").textContent === stage?.about) return;
  element("follow-stage-name").textContent = name;
  element("follow-stage-about").textContent = stage?.about ?? "";
}

function showEnd() {
  const [{ work }, { isSolved }] = [desk(), shown];
  setHeading("Finished", 1);
  element("end-title").textContent = !isSolved ? "That was the last move" : work.moves.length ? "Solved!" : "This cube is solved already";
  element("end-about").textContent = isSolved && work.moves.length ? `You did it in ${movesIn(countOf(work))}.` : "";
  element("end-title").focus();
}

function show(/** @type {unknown[]} */ [wasShown, workBefore, positionBefore]) {
  if (!isShown()) return;
  const { work, position } = desk();
  const [move, by] = [work.moves.at(position), wasShown && work === workBefore ? position - Number(positionBefore) : 0];
  const made = by === 1 ? work.moves[position - 1] : by === -1 && move ? { ...move, quarters: -move.quarters } : undefined;
  hasStepped = by !== 0;
  const wasOver = element("follow-move").hidden;
  element("follow-move").hidden = !move;
  element("follow-end").hidden = Boolean(move);
  showcase.show({ scene: sceneOf(move), move, made, twirls: !move && shown.isSolved });
  if (!move) return showEnd();
  if (wasOver) button("follow-next").focus();
  setHeading(headingOf(desk()), position / work.moves.length);
  element("follow-holding").textContent = holdingOf({ size: work.size, colours: shown.colours });
  element("follow-notation").textContent = move.text;
  element("follow-next").textContent = position + 1 < work.moves.length ? "Next" : "Finish";
  showStage();
  showWords();
}

function step(/** @type {number} */ by) {
  if (desk().position + by < 0) goTo("hold");
  else shown.seek(desk().position + by);
}

/** A swipe anywhere steps, and a tap on the cube plays the move. */
function startTouch() {
  const area = element("follow");
  area.onpointerdown = (press) => {
    const isOnButton = press.target instanceof Element && press.target.closest("button");
    area.onpointerup = !isShown() || isOnButton || !press.isPrimary ? null : ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
      if (Math.abs(dx) > Math.max(SWIPE, Math.abs(dy))) step(-Math.sign(dx));
      else if (Math.hypot(dx, dy) < SWIPE / 4 && press.target === showcase.solid.canvas) showcase.play();
      area.onpointerup = null;
    };
  };
}

export function startFollow() {
  // A double tap on the button that led here would skip a move unseen.
  button("follow-next").onclick = ({ detail }) => (detail < 2 || hasStepped) && step(1);
  button("follow-back").onclick = ({ detail }) => {
    step(-1);
    // After a click, Space should still mean the next move.
    if (detail && isShown()) button("follow-next").focus();
  };
  button("end-close").onclick = () => goTo("");
  element("guide").addEventListener("keydown", ({ key, altKey }) => {
    const by = { ArrowRight: 1, ".": 1, ArrowLeft: -1, ",": -1 }[key];
    if (by && isShown() && !altKey) step(by);
  });
  startTouch();
  store.watch(({ solve, options }) => [isShown(), solve.work, solve.position, options.palette], show);
}
