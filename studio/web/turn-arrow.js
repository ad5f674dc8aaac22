/** Draws the arrows that say which way some layers turn, flat on the faces of the 3D cube. */

import { PLASTIC } from "./colours.js";
import { dot, FRAMES, rotated } from "./cube.js";

/**
 * @typedef {import("./cube.js").Vector} Vector
 * @typedef {(along: number, aside: number) => Vector} Track From a distance along an arrow, and one to its side, to the cube.
 */

/** The front's face, and its axis. */
const FRONT = 2;
/** How many straight parts make a shaft, which may be curved. */
const PARTS = 24;

/**
 * The outline of an arrow along a track. A half turn's has two heads.
 * @type {(track: Track, length: number, width: number, heads: number) => Vector[]}
 */
function outlineOf(track, length, width, heads) {
  const [head, gap] = [1.7 * width, 1.15 * width];
  const neck = length - head - (heads - 1) * gap;
  const shaft = Array.from({ length: PARTS + 1 }, (_, k) => [(neck * k) / PARTS, width / 2]);
  const barbs = [[neck, 1.25 * width], ...(heads > 1 ? [[neck + gap, 0.4 * width], [neck + gap, 1.25 * width]] : [])];
  const side = [...shaft, ...barbs];
  return [...side, [length, 0], ...side.toReversed().map(([along, aside]) => [along, -aside])].map(([along, aside]) => track(along, aside));
}

/**
 * A straight arrow on each side of the layers that is in sight, or a curved one on the front if that turns.
 * The whole cube has three abreast, since one would look like a turn of its middle.
 * @type {(n: number, move: import("./cube.js").Move, isSeen: (out: Vector) => boolean) => Vector[][]}
 */
function arrowsOf(n, { axis, first, last, quarters }, isSeen) {
  const [sense, heads, layers] = [Math.sign(quarters), Math.abs(quarters), last + 1 - first];
  const [radius, sweep] = [0.31 * n, (heads > 1 ? 1.45 : 1.1) * Math.PI];
  /** @type {Track} */
  const round = (along, aside) => {
    const angle = sense * (along / radius - sweep / 2);
    return [(radius + aside) * Math.sin(angle), (radius + aside) * Math.cos(angle), n / 2];
  };
  /** @type {(out: Vector, middle: number, width: number) => Vector[]} */
  const straight = (out, middle, width) => {
    const way = rotated(out, axis, sense);
    return outlineOf((along, aside) => out.map((value, k) => (k === axis ? middle + aside : (value * n) / 2 + way[k] * (along - 0.41 * n))), 0.82 * n, width, heads);
  };
  const curved = axis === FRONT && first === 0 ? [outlineOf(round, radius * sweep, 0.11 * n, heads)] : [];
  if (layers === n) return [...curved, ...[-1, 0, 1].map((third) => straight(FRAMES[axis === FRONT ? 0 : FRONT].out, (third * n) / 3, 0.09 * n))];
  if (curved.length) return curved;
  const width = Math.max(0.07 * n, Math.min(0.16 * n, 0.33 * layers));
  return FRAMES.filter(({ out }) => !out[axis] && isSeen(out)).map(({ out }) => straight(out, n / 2 - first - layers / 2, width));
}

/**
 * Draws a move's arrows on a cube that has just been drawn, with the move's layers `lean` quarters on their way.
 * @type {(pen: import("./drawing.js").Pen, solid: import("./solid.js").Solid, n: number, move: import("./cube.js").Move, lean: number) => void}
 */
export function drawTurn(pen, solid, n, move, lean) {
  const isSeen = (/** @type {Vector} */ out) => dot(rotated(out, move.axis, lean), solid.eye) > 1.1 * n;
  for (const arrow of arrowsOf(n, move, isSeen)) {
    pen.beginPath();
    for (const [x, y] of arrow.map((point) => solid.project(rotated(point, move.axis, lean)))) pen.lineTo(x, y);
    pen.closePath();
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: Math.min(6, pen.canvas.clientWidth / 30), fillStyle: PLASTIC }).stroke();
    pen.fill();
  }
}
