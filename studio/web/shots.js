/** The six pictures of a scan: the order that they are taken in, telling one from another, and their places on the cube. */

import { originsAfter, readMoves } from "./cube.js";

/**
 * @typedef {import("./cube.js").Move} Move
 * @typedef {number[][]} Shot The red, green and blue of a face's stickers, row by row.
 */

/** For each shot, the turn of the whole cube that brings its face to the camera. */
export const SHOTS = [
  { turn: "", name: "Show any side", words: "Hold one side flat to the camera, in good light." },
  { turn: "y", name: "Turn it to the left", words: "Keep the same side on top, and show the next side." },
  { turn: "y", name: "To the left again", words: "Keep the same side on top, and show the third side." },
  { turn: "y", name: "To the left once more", words: "Keep the same side on top, and show the fourth side." },
  { turn: "x'", name: "Now the top", words: "Tip the top of the cube towards the camera." },
  { turn: "x2", name: "The last side", words: "Keep tipping the same way, half a turn." },
];

/** Stickers whose hues are further apart than this have different colours. */
const SAME_HUE = 0.1;

export const sizeOf = (/** @type {Shot} */ shot) => Math.sqrt(shot.length);

/**
 * The turn before a shot. The half turn goes on in the way of the one before it.
 * @type {(n: number, shot: number) => Move | undefined}
 */
export const turnBefore = (n, shot) => readMoves(n, SHOTS[shot].turn).map((move) => (move.quarters === 2 ? { ...move, quarters: -2 } : move))[0];

/**
 * For each sticker of the cube as it is held for one shot, the shot that shows it, and its place in that.
 * @type {(n: number, held: number) => {shot: number, cell: number}[]}
 */
export function sourcesOf(n, held) {
  const area = n * n;
  const originsAt = (/** @type {number} */ shot) => originsAfter(n, readMoves(n, SHOTS.slice(0, shot + 1).map(({ turn }) => turn).join(" ")));
  const fronts = SHOTS.flatMap((_, shot) => [...originsAt(shot).slice(2 * area, 3 * area)]);
  return [...originsAt(held)].map((origin) => fronts.indexOf(origin)).map((at) => ({ shot: Math.floor(at / area), cell: at % area }));
}

/** A colour without its brightness, which the camera keeps changing. */
function hueOf(/** @type {number[]} */ rgb) {
  const sum = rgb[0] + rgb[1] + rgb[2] + 30;
  return rgb.map((value) => (value + 10) / sum);
}

/**
 * Whether two shots show the same stickers, the same way up. Glare or a change of exposure may spoil some,
 * but on a small cube, different faces may differ in few.
 * @type {(a: Shot, b: Shot) => boolean}
 */
export const isAlike = (a, b) => a.length === b.length &&
  a.filter((rgb, cell) => Math.hypot(...hueOf(rgb).map((value, k) => value - hueOf(b[cell])[k])) > SAME_HUE).length <= a.length / (a.length > 9 ? 3 : 6);

/**
 * Whether two shots show the same face, any way up.
 * @type {(a: Shot, b: Shot) => boolean}
 */
export function isSameFace(a, b) {
  const n = sizeOf(a);
  const turned = (/** @type {Shot} */ shot) => shot.map((_, cell) => shot[(n - 1 - (cell % n)) * n + Math.floor(cell / n)]);
  return [a, turned(a), turned(turned(a)), turned(turned(turned(a)))].some((shot) => isAlike(shot, b));
}
