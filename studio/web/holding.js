/** The guide's steps that match the real cube with the one on show: how to hold it at the start, and what to do when lost. */

import { call, latest } from "./api.js";
import { NAMES, palette } from "./colours.js";
import { countOf, movesIn } from "./counting.js";
import { button, download, element, guarded, input, make, say } from "./dom.js";
import { sceneOf, showcase } from "./follow.js";
import { setHeading } from "./guide.js";
import { cornerOf, landmarksOf } from "./pieces.js";
import { checkCube } from "./reading.js";
import { Search } from "./search.js";
import { shown } from "./shown.js";
import { methodRequest, methodsOf, solveBy } from "./solve.js";
import { goTo, store } from "./state.js";
import { inverseOf, wordsFor } from "./words.js";
import { given, isTaught } from "./work.js";

const search = new Search(button("hold-solve"), element("hold-status"), () => solve(input("pace-method").checked));
const [nextNotices, nextSheet] = [latest(), latest()];

const desk = () => store.state.solve;
const step = () => store.state.page.guide;
const cube = () => ({ size: desk().work.size, colours: shown.colours });

/** Whether the lost user is being shown how to take back a move. */
let isRetreating = false;

/** Draws the cube with the stickers to hold it by ringed, and says in a box where those go. */
function showHolding(/** @type {HTMLElement} */ box) {
  const [{ size, colours }, landmarks, shades] = [cube(), landmarksOf(desk().work.size), palette(store.state.options.palette)];
  showcase.show({ scene: sceneOf(undefined, landmarks) });
  box.replaceChildren(
    ...(size % 2 ? [] : [make("p", { className: "corner" }, `${cornerOf(cube())}, with:`)]),
    ...["on top", "facing you"].map((place, k) => {
      const [chip, colour] = [make("i", { className: "chip" }), colours[landmarks[k]]];
      chip.style.background = shades[colour].css;
      return make("p", { className: "lead" }, chip, make("span", {}, `${NAMES[colour]}${size % 2 ? " centre" : ""} ${place}`));
    }),
  );
}

async function solve(/** @type {boolean} */ byMethod) {
  input(byMethod ? "pace-method" : "pace-short").checked = true;
  element("hold-start").hidden = true;
  element("hold-solve").hidden = false;
  const found = await solveBy(search, byMethod ? methodRequest() : {});
  if (!found && !search.isRunning && desk().work.moves.length) showPlan();
}

/** Says what lies ahead, now that there are moves. */
function showPlan() {
  const { work, position } = desk();
  input(isTaught(work) ? "pace-method" : "pace-short").checked = true;
  element("hold-start").hidden = false;
  element("hold-solve").hidden = true;
  element("hold-start").textContent = position ? "Carry on" : "Start";
  element("hold-about").textContent = position ? `You have made ${countOf(work, position)} of ${movesIn(countOf(work))}.`
    : `${movesIn(countOf(work))}${work.stages.length ? `, in ${work.stages.length} stages` : ""}. Keep this grip unless a step says otherwise.`;
}

const showNotices = guarded(element("hold-notices"), async () => {
  say(element("hold-notices"));
  say(element("hold-notices"), ...(await checkCube(desk().work, nextNotices())).notices);
});

/** The library solves the cube afresh for its sheet, which says how to hold it. */
const print = guarded(element("hold-notices"), async () => {
  const { work } = desk();
  download("steps.pdf", await call("solve", { ...given(work), ...(isTaught(work) && methodRequest()), format: "pdf" }, { signal: nextSheet() }));
});

function showHold() {
  if (step() !== "hold") return search.abandon();
  const { work, position } = desk();
  const hasMethods = methodsOf(work.size).length > 0;
  if (!work.moves.length && shown.isSolved) return goTo("move");
  setHeading("Hold your cube like this", position / (work.moves.length || 1));
  showHolding(element("hold-how"));
  element("pace").hidden = position > 0 || !hasMethods;
  element("hold-print").hidden = position > 0;
  element("hold-review").hidden = position > 0 || work.size > 7 || work.scramble !== undefined;
  element("hold-about").textContent = "";
  showNotices();
  // A robot's moves are a long way round for a person who has not begun them.
  const isRobots = work.stages.length > 0 && !isTaught(work) && !position;
  return work.moves.length && !isRobots ? showPlan() : solve(hasMethods && store.state.settings.aim === "method");
}

const showLost = guarded(element("lost-status"), async () => {
  if (step() !== "lost") return void (isRetreating = false);
  const { work, position } = desk();
  setHeading(isRetreating ? "Take back a move" : "Does yours look like this?", position / (work.moves.length || 1));
  element("lost-compare").hidden = isRetreating;
  element("lost-retreat").hidden = !isRetreating;
  button("lost-back").disabled = !position;
  say(element("lost-status"));
  if (!isRetreating) return showHolding(element("lost-how"));
  const move = inverseOf(work.moves[position - 1]);
  showcase.show({ scene: sceneOf(move), move });
  element("lost-notation").textContent = move.text;
  element("lost-words").textContent = "";
  element("lost-words").textContent = await wordsFor(work, move);
});

function setRetreating(/** @type {boolean} */ value) {
  isRetreating = value;
  showLost();
  element(value ? "lost-undone" : "guide-title").focus();
}

/** A drag looks around the cube, to compare its other sides. */
function startLooking() {
  const { canvas } = showcase.solid;
  let last = [0, 0];
  canvas.onpointerdown = ({ clientX, clientY, pointerId }) => {
    last = [clientX, clientY];
    canvas.setPointerCapture(pointerId);
  };
  canvas.onpointermove = ({ clientX, clientY, buttons, isPrimary }) => {
    if (!buttons || !isPrimary || step() === "move") return;
    showcase.look((last[0] - clientX) / 180, (last[1] - clientY) / 180);
    last = [clientX, clientY];
  };
}

export function startHolding() {
  for (const id of ["pace-short", "pace-method"]) input(id).onchange = () => solve(id === "pace-method");
  button("hold-start").onclick = button("lost-found").onclick = () => goTo("move");
  button("hold-review").onclick = () => goTo("review");
  button("hold-print").onclick = print;
  button("guide-lost").onclick = () => goTo("lost");
  button("lost-back").onclick = () => setRetreating(true);
  button("lost-cancel").onclick = () => setRetreating(false);
  button("lost-undone").onclick = () => {
    setRetreating(false);
    shown.seek(desk().position - 1);
  };
  startLooking();
  store.watch(({ solve }) => [step() === "hold" && solve], showHold);
  store.watch(({ solve }) => [step() === "lost" && solve], showLost);
}
