/** Entering the cube to solve, and the verdict on it. */

import { latest, Refusal } from "./api.js";
import { BLANK, spell } from "./colours.js";
import { button, complain, element, find, offer, say, toast } from "./dom.js";
import { showFaults } from "./faults.js";
import { fillIn, isPainting, leftToPaint, paintingTool } from "./painting.js";
import { checkCube, coloursOf, readCube, scramble, writeAlg } from "./reading.js";
import { shown } from "./shown.js";
import { setWork, store } from "./state.js";
import { TypedField } from "./typed.js";
import { workOf } from "./work.js";

export const TURNING = `Drag a sticker to turn it, or the space around to look.${matchMedia("(hover: none)").matches ? "" : " The keys U R F D L B turn too."}`;
const FORCED = "Those with a dot were filled in, as only one colour fits. Check that they match your cube.";

const verdict = element("verdict");
const nextCheck = latest();
const work = () => store.state.solve.work;

export const cubeField = new TypedField(find("cube-text", HTMLTextAreaElement), verdict, {
  of: ({ solve, settings }) => [solve.work.colours, settings.painting],
  read: (text, { size }, how) => readCube(text, size, how),
  write: async ({ size, colours, scramble }, how) => scramble === undefined
    ? spell(colours).replace(new RegExp(`.{${size > 1 ? size * size : 6}}`, "g"), "$& ").trim()
    : writeAlg(scramble, size, how.from, how),
});

/** Whether the user is painting over a whole cube, whose colours are bound to be uneven on the way. */
let isRepainting = false;

const useTool = (marks = new Set()) => shown.use("solve", { ...(isPainting() ? paintingTool() : { hint: TURNING }), marks });
const recolour = (/** @type {number[]} */ colours) => setWork("solve", workOf(work().size, colours));

/** Offers the colours that the library found for the blanks. It may name the colours otherwise. */
function offerFilling(/** @type {string} */ state) {
  const [{ colours }, theirs] = [work(), coloursOf(state)];
  const ours = new Map(theirs.flatMap((colour, place) => (colours[place] === BLANK ? [] : [[colour, colours[place]]])));
  const spare = [0, 1, 2, 3, 4, 5].find((colour) => !colours.includes(colour)) ?? BLANK;
  say(verdict, offer("The blank stickers follow from the others.", "Fill them in", () => recolour(theirs.map((colour) => ours.get(colour) ?? spare))));
}

/** Whether the cube can be solved. If not, the verdict says why, but of a painted cube only once it could be whole. */
async function check() {
  const [{ size, colours, forced }, signal] = [work(), nextCheck()];
  const [hasBlanks, dots] = [colours.includes(BLANK), isPainting() && forced?.size ? [FORCED] : []];
  isRepainting &&= !hasBlanks;
  button("guide-open").classList.remove("primary");
  useTool();
  try {
    if (isPainting() && (await fillIn(signal))) return false;
    if (isPainting() && (hasBlanks ? size <= 7 : isRepainting && leftToPaint())) {
      say(verdict, leftToPaint(), ...dots);
      return false;
    }
    const { state, notices } = await checkCube(work(), signal);
    signal.throwIfAborted();
    if (state && hasBlanks) offerFilling(state);
    else say(verdict, ...(state && isPainting() ? ["This cube can be solved."] : []), ...dots, ...new Set([...cubeField.notices, ...notices]));
    isRepainting = !hasBlanks;
    button("guide-open").classList.toggle("primary", isPainting() && !hasBlanks);
    return !hasBlanks;
  } catch (error) {
    if (signal.aborted) return false;
    const diagnosis = error instanceof Refusal && !(hasBlanks && isPainting()) && error.diagnosis;
    if (diagnosis && diagnosis.faults.some((fault) => fault.kind !== "unknown")) useTool(showFaults(verdict, { size, colours }, diagnosis, recolour));
    else if (hasBlanks && error instanceof Refusal) say(verdict, leftToPaint());
    else complain(verdict, error);
    return false;
  }
}

/** Whether there is a cube to solve. No failure is remembered: it may have been the server's, or the notation's. */
export async function hasCube() {
  isRepainting = false;
  if (!(await cubeField.settle())) return false;
  if (isPainting()) await fillIn(nextCheck()).catch(() => {});
  return check();
}

export function startEntry() {
  button("scramble").onclick = () => scramble().catch(toast);
  cubeField.start();
  // A cube that is known to be uneven is being corrected, and keeps its faults on show.
  store.watch(({ settings }) => [settings.painting], () => (isRepainting = !leftToPaint()));
  store.watch(({ solve, settings }) => [solve.work.colours, settings.painting], check);
}
