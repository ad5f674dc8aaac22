/** A cube with moves to play on it. */

import { BLANK, spell } from "./colours.js";
import { readMoves, solvedColours, turn, writeMoves } from "./cube.js";

/**
 * @typedef {import("./cube.js").Move} Move
 *
 * @typedef {object} Stage A part of a solve, or one action of a robot.
 * @property {string} name
 * @property {string} about
 * @property {string} case
 * @property {number} length in the solution's metric, or the action's cost
 * @property {number} end the position after its last move
 * @property {number[]} stickers where its pieces are before any move; only a method's solution has any
 *
 * @typedef {object} Work It is never changed, only replaced.
 * @property {number} size
 * @property {Uint8Array} colours
 * @property {string} [scramble] the moves that made it from solved, if it was made that way
 * @property {Move[]} moves
 * @property {Stage[]} stages
 * @property {string} [metric] what the search that found the moves counted them in
 * @property {Set<number>} [forced] the stickers that the user did not paint, since the others leave them one colour
 */

/** @type {(size: number, colours: ArrayLike<number>, scramble?: string) => Work} */
export const workOf = (size, colours, scramble) => ({ size, colours: Uint8Array.from(colours), scramble, moves: [], stages: [] });

export const solvedWork = (/** @type {number} */ size) => workOf(size, solvedColours(size), "");

/** The options that give a work's cube to a command. */
export const given = (/** @type {Work} */ { size, scramble, colours }) => ({ size, cube: scramble ?? spell(colours) });

/**
 * The cube that some moves make of a work's, with none left to play.
 * @type {(work: Work, moves: Move[]) => Work}
 */
export function turned({ size, colours, scramble }, moves) {
  const work = workOf(size, colours, scramble === undefined ? undefined : `${scramble} ${writeMoves(moves)}`.trim());
  for (const move of moves) turn(size, work.colours, move);
  return work;
}

export function isSolved(/** @type {{size: number, colours: Uint8Array}} */ { size, colours }) {
  const faces = [0, 1, 2, 3, 4, 5].map((face) => colours[face * size * size]);
  return new Set([...faces, BLANK]).size === 7 && colours.every((colour, place) => colour === faces[Math.floor(place / (size * size))]);
}

/** The colour of each face, for moves that are named by colour: that of its middle. If those are mixed, only rotations count. */
export function schemeOf(/** @type {Work} */ { size, colours, scramble = "" }) {
  const lines = [(size - 1) >> 1, size >> 1];
  const faces = solvedColours(1);
  const middles = [...faces].flatMap((face) => [...new Set(lines.flatMap((row) => lines.map((column) => colours[(face * size + row) * size + column])))]);
  if (middles.length === 6 && new Set([...middles, BLANK]).size === 7) return spell(Uint8Array.from(middles));
  for (const move of readMoves(size, scramble)) {
    if (move.first === 0 && move.last === size - 1) turn(1, faces, { ...move, last: 0 });
  }
  return spell(faces);
}

/** Whether its stages are a method's, and not a robot's actions or the parts of a pasted solve. */
export const isTaught = (/** @type {Work} */ work) => work.stages.some((stage) => stage.stickers.length);
