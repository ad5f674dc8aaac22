/** A cube's pieces and places, in words that need no notation. */

import { NAMES } from "./colours.js";
import { centreOf, dot, FRAMES, placeOf, stickerAt, trueCentres } from "./cube.js";

/** @typedef {{size: number, colours: Uint8Array}} Cube */

/** The faces U R F D L B, and how a sticker on each is said to lie. */
export const SIDES = ["top", "right", "front", "bottom", "left", "back"];
const LYING = ["on top", "on the right", "facing you", "underneath", "on the left", "at the back"];
/** The order in which a place's faces are named: top front right. */
const SPOKEN = [0, 3, 2, 5, 1, 4];

export const listed = (/** @type {string[]} */ words) => new Intl.ListFormat("en-GB").format(words);

/**
 * All the stickers of the piece that one is on.
 * @type {(size: number, sticker: number) => number[]}
 */
export function pieceOf(size, sticker) {
  const middle = centreOf(size, sticker, 0.5);
  return SPOKEN.filter((face) => dot(middle, FRAMES[face].out) > size / 2 - 1).map((face) => stickerAt(size, face, middle));
}

/** @type {(size: number, sticker: number) => string} */
export const lying = (size, sticker) => LYING[placeOf(size, sticker).face];

/**
 * Such as “the white, green and red corner”.
 * @type {(cube: Cube, piece: number[]) => string}
 */
export const nameOf = ({ colours }, piece) =>
  `the ${listed(piece.map((sticker) => NAMES[colours[sticker]]))} ${["centre", "edge", "corner"][piece.length - 1]}`;

/**
 * Such as “top front right”.
 * @type {(size: number, piece: number[]) => string}
 */
export const whereIs = (size, piece) => piece.map((sticker) => SIDES[placeOf(size, sticker).face]).join(" ");

/** The stickers on top and in front that say how a cube is held: its centres, or on an even cube, those of a corner. */
export const landmarksOf = (/** @type {number} */ size) =>
  (size % 2 ? [0, 2].map((face) => trueCentres(size)[face]) : pieceOf(size, size * size - 1));

/** Where an even cube's landmarks go. */
export const cornerOf = (/** @type {Cube} */ cube) => `Find ${nameOf(cube, landmarksOf(cube.size))}. Hold it at the top right, nearest you`;

/** How to hold a cube, such as “white centre on top, green facing you”. */
export function holdingOf(/** @type {Cube} */ cube) {
  const [top, front] = landmarksOf(cube.size).map((sticker) => NAMES[cube.colours[sticker]]);
  return cube.size % 2 ? `${top} centre on top, ${front} facing you` : `top right corner: ${top} on top, ${front} facing you`;
}

/**
 * Whether a corner's sticker goes clockwise to get to another of its places, for someone who looks straight at the corner.
 * @type {(size: number, from: number, to: number) => boolean}
 */
export function isClockwise(size, from, to) {
  const [a, b] = [from, to].map((sticker) => FRAMES[placeOf(size, sticker).face].out);
  const normal = a.map((_, k) => a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);
  return dot(normal, centreOf(size, from, 0.5)) < 0;
}
