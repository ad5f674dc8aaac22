/** The pointer and the keys on the cube and the net: looking, turning and picking. */

import { NAMES } from "./colours.js";
import { centreOf, FACES, FRAMES, layerMove, placeOf, readMove, rotated, dot } from "./cube.js";
import { element } from "./dom.js";
import { step, togglePlay, undo } from "./player.js";
import { shown } from "./shown.js";
import { hold, net, redraw, refresh, solid } from "./stage.js";
import { desk } from "./state.js";

/** A press that moves fewer pixels than this is a click. */
const SLACK = 8;
/** A drag turns a layer from so many quarters on. It takes more where the turn would end a solution. */
const [FLICK, HAUL] = [0.2, 0.5];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Follows a press until it ends. `move` is given how far it has gone, and `end` whether it was let go.
 * @type {(canvas: HTMLElement, press: PointerEvent, move: (dx: number, dy: number) => void, end?: (isDone: boolean) => void) => void}
 */
function follow(canvas, press, move, end) {
  canvas.setPointerCapture(press.pointerId);
  canvas.onpointermove = (event) => event.isPrimary && move(event.clientX - press.clientX, event.clientY - press.clientY);
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
    end?.(event.type === "pointerup");
  };
}

/**
 * The layer that a drag from a sticker means, and how a drag on the screen turns it.
 * @type {(sticker: number, dx: number, dy: number) => {axis: number, layer: number, perPixel: number[]}}
 */
function grip(sticker, dx, dy) {
  const n = desk().work.size;
  const { out } = FRAMES[placeOf(n, sticker).face];
  const [centre, piece] = [centreOf(n, sticker), centreOf(n, sticker, 0.5)];
  const [x, y] = solid.project(centre);
  const ways = [0, 1, 2].filter((axis) => !out[axis]).map((axis) => {
    const way = rotated(out, axis, 1);
    const [toX, toY] = solid.project(centre.map((value, k) => value + way[k]));
    const length = Math.hypot(toX - x, toY - y);
    const unit = [(toX - x) / length, (toY - y) / length, 0];
    const perPixel = unit.map((value) => value / Math.max(60, 0.8 * n * length));
    return { axis, layer: Math.round(n / 2 - 0.5 - piece[axis]), perPixel, fit: Math.abs(dot(unit, [dx, dy, 0])) };
  });
  return ways[0].fit > ways[1].fit ? ways[0] : ways[1];
}

function pressCube(/** @type {PointerEvent} */ press) {
  const [sticker, { pick }, { work }, angles] = [solid.stickerAt(press.offsetX, press.offsetY), shown.tool, desk(), solid.angles];
  /** @type {ReturnType<typeof grip> | undefined} */
  let gripped;
  let [isDrag, quarters] = [false, 0];
  const looks = sticker === undefined || pick || shown.hasMovesLeft;
  follow(solid.canvas, press, (dx, dy) => {
    isDrag ||= Math.hypot(dx, dy) > SLACK;
    if (!isDrag) return;
    if (looks) {
      solid.angles = angles;
      solid.look(-dx / 180, -dy / 180);
      return redraw();
    }
    const { axis, layer, perPixel } = (gripped ??= grip(sticker, dx, dy));
    quarters = Math.max(-2, Math.min(2, dot(perPixel, [dx, dy, 0])));
    hold({ axis, first: layer, last: layer, quarters });
  }, (isDone) => {
    hold(undefined);
    if (desk().work !== work) return;
    if (isDone && !isDrag && sticker !== undefined) pick?.(sticker, false);
    if (!gripped) return;
    const whole = isDone && Math.abs(quarters) > (work.moves.length ? HAUL : FLICK) ? Math.sign(quarters) * Math.max(1, Math.round(Math.abs(quarters))) : 0;
    const move = layerMove(work.size, gripped.axis, gripped.layer, whole);
    if (whole) shown.turn(move, quarters);
    else shown.slide(move, -quarters, 120);
  });
}

/** A finger picks only by a tap, since its swipe scrolls the page. */
function tapNet(/** @type {PointerEvent} */ press) {
  const sticker = net.stickerAt(press.offsetX, press.offsetY);
  let isSwipe = false;
  follow(net.canvas, press, (dx, dy) => (isSwipe ||= Math.hypot(dx, dy) > 2 * SLACK), (isDone) => {
    if (isDone && !isSwipe && sticker !== undefined) shown.tool.pick?.((net.cursor = sticker), false);
  });
}

function pressNet(/** @type {PointerEvent} */ press) {
  const [x, y] = [press.offsetX, press.offsetY];
  let last = net.stickerAt(x, y);
  if (last === undefined) return;
  shown.tool.pick?.((net.cursor = last), false);
  follow(net.canvas, press, (dx, dy) => {
    const sticker = net.stickerAt(x + dx, y + dy);
    if (sticker !== undefined && sticker !== last) shown.tool.pick?.((last = sticker), true);
  });
}

/** Whether a key meant something on the net. */
function keyOnNet(/** @type {string} */ key) {
  const n = desk().work.size;
  if (key in ARROWS) net.moveCursor(ARROWS[key][0], ARROWS[key][1]);
  else if (shown.tool.pick && (key === "Enter" || key === " ")) shown.tool.pick(net.cursor, false);
  else if (shown.tool.type?.(key, net.cursor)) net.cursor = (net.cursor + 1) % (6 * n * n);
  else return false;
  const { face, row, column } = placeOf(n, net.cursor);
  element("spoken").textContent = `${FACES[face]}, row ${row + 1}, column ${column + 1}: ${NAMES[shown.colours[net.cursor]]}`;
  refresh();
  return true;
}

/** The digits, and the w, that have been typed before a face. */
let prefix = "";

/** Whether a key was part of a turn. */
function keyOfTurn(/** @type {KeyboardEvent} */ { key, shiftKey }) {
  if (shown.tool.pick || key.length > 1) return false;
  const [letter, before] = [/[xyz]/i.test(key) ? key.toLowerCase() : key.toUpperCase(), prefix];
  prefix = /[\dW]/.test(letter) ? (before + letter).slice(-4) : "";
  const layers = FACES.includes(letter) ? `${before.replaceAll("W", "")}${letter}${before.includes("W") ? "w" : ""}` : letter;
  const move = readMove(desk().work.size, layers + (shiftKey ? "'" : ""));
  if (move) {
    shown.turn(move);
    element("spoken").textContent = move.text;
  }
  return Boolean(move || prefix);
}

/** @type {EventTarget | null} What has the focus only because it was clicked. Space should not press it again. */
let clicked = null;

/** Whether Space would play or pause, on what has the focus. */
const playsOn = (/** @type {Element} */ target) =>
  !element("player").hidden && !target.closest("dialog") && (!target.matches("button, input:not([type=range])") || target === clicked);

/** Whether a key meant something. */
function press(/** @type {KeyboardEvent} */ event) {
  const { key, target } = event;
  if (element("stage").hidden || !(target instanceof Element) || target.closest("dialog, textarea, select, input:not([type]), [type=number]")) return false;
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (key !== "z" || event.altKey) return false;
    undo();
  } else if (target === net.canvas && keyOnNet(key)) {
    return true;
  } else if (target === solid.canvas && key in ARROWS) {
    solid.look(-ARROWS[key][0] / 8, -ARROWS[key][1] / 8);
    redraw();
  } else if (key === " " && playsOn(target)) {
    togglePlay();
  } else if ((key === "," || key === ".") && !element("player").hidden) {
    step(key === "," ? -1 : 1);
  } else {
    return keyOfTurn(event);
  }
  return true;
}

export function startHands() {
  const isMain = (/** @type {PointerEvent} */ event) => event.isPrimary && event.button === 0;
  solid.canvas.onpointerdown = (event) => void (isMain(event) && pressCube(event));
  net.canvas.onpointerdown = (event) => void (isMain(event) && (event.pointerType === "touch" ? tapNet : pressNet)(event));
  document.addEventListener("keydown", (event) => press(event) && event.preventDefault());
  document.addEventListener("focusin", () => (clicked = null));
  document.addEventListener("click", (event) => void (event.detail && (clicked = document.activeElement)));
  // Firefox presses a button when Space comes up, whatever became of its going down.
  document.addEventListener("keyup", (event) => event.key === " " && event.target instanceof HTMLButtonElement && playsOn(event.target) && event.preventDefault());
}
