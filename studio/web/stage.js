/** Keeps the 3D cube and the net up to date, with the controls above them. */

import { call, latest, limits } from "./api.js";
import { BLANK, DIMMED, LETTERS, palette } from "./colours.js";
import { trueCentres } from "./cube.js";
import { button, element, find, input, toast } from "./dom.js";
import { eased } from "./drawing.js";
import { Net } from "./net.js";
import { isCalm } from "./options.js";
import { shown } from "./shown.js";
import { CORNER, FRONT, Solid } from "./solid.js";
import { desk, deskName, setWork, store } from "./state.js";
import { isTaught, solvedWork } from "./work.js";

/** Above this size a sticker is too small for a label. */
const LABELLED = 40;

export const solid = new Solid(find("cube", HTMLCanvasElement));
export const net = new Net(find("net", HTMLCanvasElement));

/** @type {import("./drawing.js").Scene | undefined} */
let scene;
/** @type {import("./solid.js").Twist | undefined} The layer that a drag is holding. */
let held;
/** @type {{size: number, stickers: Record<string, unknown>[]}} Every sticker's names. */
let names = { size: 0, stickers: [] };
let isDue = false;

/** @returns {import("./drawing.js").Scene} */
function compose() {
  const [{ work, position }, { options }, { tool, origins, stage, colours }] = [desk(), store.state, shown];
  // The true centres say where the pieces belong.
  const matter = stage && isTaught(work) ? new Set([...stage.stickers, ...trueCentres(work.size)]) : undefined;
  const isDim = (/** @type {number} */ place) => (matter ? !matter.has(origins[place]) : tool.focus?.has(place) === false);
  const kind = options.labels;
  const named = names.size === work.size ? names.stickers : [];
  return {
    size: work.size,
    shades: matter || tool.focus ? colours.map((colour, place) => colour + (isDim(place) ? DIMMED : 0)) : colours,
    palette: palette(options.palette),
    label: (place) => {
      if (kind === "colour") return colours[place] === BLANK ? undefined : LETTERS[colours[place]];
      return kind ? named[origins[place]]?.[kind]?.toString() : tool.labels?.get(place);
    },
    marks: (!position && tool.marks) || new Set(),
    arrows: tool.arrows ?? [],
  };
}

function draw() {
  isDue = false;
  if (!scene) net.draw((scene = compose()));
  const { glide } = shown;
  const time = glide && !isCalm() ? (performance.now() - glide.started) / glide.duration : 1;
  const gliding = glide && time < 1 ? { ...glide.move, quarters: -glide.short * (1 - eased(time, 1)) } : undefined;
  solid.draw(scene, held ?? gliding);
  if (gliding) redraw();
}

/** Draws the 3D cube again, in the next frame. */
export function redraw() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

/** Draws everything again. */
export function refresh() {
  scene = undefined;
  redraw();
}

export function hold(/** @type {typeof held} */ twist) {
  held = twist;
  redraw();
}

/** On a phone, brings the cube back into sight. */
export const reveal = () => element("stage").scrollIntoView({ block: "nearest", behavior: isCalm() ? "instant" : "smooth" });

const nextNames = latest();

async function fetchNames() {
  const { size } = desk().work;
  if (["", "colour"].includes(store.state.options.labels) || names.size === size) return;
  const signal = nextNames();
  if (size > LABELLED) return toast(`Labels are shown up to size ${LABELLED}.`);
  names = { size, stickers: [] };
  try {
    names.stickers = await call("orbits", { size, stickers: true }, { signal });
    refresh();
  } catch (error) {
    if (names.size === size && !names.stickers.length) names.size = 0;
    if (!signal.aborted) toast(error);
  }
}

function resize(/** @type {number} */ wanted) {
  const before = desk().work.size;
  const size = Math.max(1, Math.min(limits.size, Math.round(wanted) || before));
  if (size !== before) setWork(deskName(), solvedWork(size));
  input("size").valueAsNumber = size;
}

function update() {
  const [{ work, position }, { tool }, canUndo] = [desk(), shown, store.canUndo(deskName())];
  const isPlayable = work.moves.length > 0 && !tool.isStill;
  button("undo").disabled = !canUndo && !shown.isUnderWay;
  element("views").classList.toggle("flat", Boolean(tool.isFlat));
  element("views").classList.toggle("picks", Boolean(tool.pick));
  element("views").classList.toggle("looks", Boolean(tool.pick) || shown.hasMovesLeft);
  element("solved").hidden = !(["solve", "sets", "analyse"].includes(store.state.page.view) && (position || canUndo) && shown.isSolved);
  Object.assign(element("hint"), { hidden: isPlayable, textContent: tool.hint });
  element("player").hidden = !isPlayable;
  refresh();
}

const lookAsUsual = () => (solid.angles = store.state.page.view === "pictures" ? FRONT : CORNER);

export function startStage() {
  input("size").onchange = () => resize(input("size").valueAsNumber);
  button("smaller").onclick = () => resize(desk().work.size - 1);
  button("larger").onclick = () => resize(desk().work.size + 1);
  button("reset").onclick = () => {
    lookAsUsual();
    setWork(deskName(), solvedWork(desk().work.size));
  };
  shown.onchange = update;
  store.watch(({ page }) => [page.view], lookAsUsual);
  store.watch(({ page, options }) => [page.view, desk(), options], () => {
    shown.glide = undefined;
    update();
  });
  store.watch(() => [desk().work.size], () => (input("size").valueAsNumber = desk().work.size));
  store.watch(({ options }) => [desk().work.size, options.labels], fetchNames);
  // Drawing at once keeps a canvas from being shown stretched for a frame.
  const observer = new ResizeObserver(() => {
    scene = undefined;
    draw();
  });
  for (const view of [solid, net]) observer.observe(view.canvas);
  net.canvas.onfocus = net.canvas.onblur = refresh;
  matchMedia("(prefers-color-scheme: dark)").onchange = refresh;
}
