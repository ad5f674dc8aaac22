/** Draws the cube in 3D. A turning cube is at most three boxes, whatever its size. */

import { PLASTIC } from "./colours.js";
import { centreOf, dot, FRAMES, placeOf, rotated, stickerAt } from "./cube.js";
import { annotate, DETAILED, drawArrow, drawPatch, prepare } from "./drawing.js";

/**
 * @typedef {import("./cube.js").Vector} Vector
 * @typedef {import("./drawing.js").Pen} Pen
 * @typedef {import("./drawing.js").Scene} Scene
 * @typedef {{axis: number, first: number, last: number, quarters: number}} Twist Layers that stand at an angle.
 * @typedef {(column: number, row: number) => number[]} Plane From a face to the screen.
 */

/** The usual view, and one for pictures on F: turns about y and then x, in quarters. */
export const CORNER = { yaw: 0.36, pitch: -0.3 };
export const FRONT = { yaw: 0.17, pitch: -0.15 };

export class Solid {
  angles = CORNER;
  #size = 3;
  #scale = 1;
  #middle = [0, 0];

  /** `margin` is how many pixels to keep free, above the cube and below it. */
  constructor(/** @type {HTMLCanvasElement} */ canvas, margin = 0) {
    this.canvas = canvas;
    this.margin = margin;
  }

  /** A face that is one image cannot be drawn in perspective, so big cubes are seen from afar. */
  get #distance() { return this.#size * (this.#size > DETAILED ? 1e4 : 4.6); }

  /** @type {(vector: Vector) => Vector} */
  #fromView(vector) { return rotated(rotated(vector, 0, -this.angles.pitch), 1, -this.angles.yaw); }

  get eye() { return this.#fromView([0, 0, this.#distance]); }

  /** @type {(yaw: number, pitch: number) => void} */
  look(yaw, pitch) {
    this.angles = { yaw: this.angles.yaw + yaw, pitch: Math.max(-1, Math.min(1, this.angles.pitch + pitch)) };
  }

  /** @type {(point: Vector) => Vector} */
  #toView(point) { return rotated(rotated(point, 1, this.angles.yaw), 0, this.angles.pitch); }

  /** @type {(x: number, y: number, z: number) => number[]} */
  #toScreen(x, y, z) {
    const scale = this.#scale / (1 - z / this.#distance);
    return [this.#middle[0] + x * scale, this.#middle[1] - y * scale];
  }

  /** Where a point is on the canvas. */
  project(/** @type {Vector} */ point) {
    const [x, y, z] = this.#toView(point);
    return this.#toScreen(x, y, z);
  }

  /** @type {(x: number, y: number) => number | undefined} */
  stickerAt(x, y) {
    const [eye, half] = [this.eye, this.#size / 2];
    const ray = this.#fromView([(x - this.#middle[0]) / this.#scale, (this.#middle[1] - y) / this.#scale, -this.#distance]);
    for (const [face, { out, right, down }] of FRAMES.entries()) {
      const reach = (half - dot(eye, out)) / dot(ray, out);
      const point = eye.map((value, k) => value + reach * ray[k]);
      const isOnFace = Math.abs(dot(point, right)) < half && Math.abs(dot(point, down)) < half;
      if (dot(eye, out) > half && isOnFace) return stickerAt(this.#size, face, point);
    }
    return undefined;
  }

  /** @type {(scene: Scene, twist?: Twist) => void} */
  draw(scene, twist) {
    const { pen, width, height } = prepare(this.canvas);
    const n = (this.#size = scene.size);
    this.#scale = Math.min(width, height - 2 * this.margin, 680) / (1.9 * n);
    this.#middle = [width / 2, height / 2];
    const { axis, first, last, quarters } = twist ?? { axis: 0, first: 0, last: n - 1, quarters: 0 };
    const eye = this.eye;
    const boxes = [[0, first, 0], [first, last + 1, quarters], [last + 1, n, 0]]
      .filter(([start, end]) => start < end)
      .map(([start, end, angle]) => ({ low: n / 2 - end, high: n / 2 - start, angle }));
    const gap = (/** @type {typeof boxes[0]} */ box) => Math.max(box.low - eye[axis], eye[axis] - box.high);
    for (const { low, high, angle } of boxes.sort((a, b) => gap(b) - gap(a))) {
      /** How far the box reaches in one of the six directions. */
      const reach = (/** @type {Vector} */ way, sense = 1) => (way[axis] * sense > 0 ? high : way[axis] ? -low : n / 2);
      FRAMES.forEach(({ out, right, down }, face) => {
        const [o, r, d] = [out, right, down].map((way) => this.#toView(rotated(way, axis, angle)));
        const depth = reach(out);
        if (o[2] * this.#distance <= depth) return;
        /** @type {Plane} */
        const plane = (column, row) => {
          const [u, v] = [column - n / 2, row - n / 2];
          return this.#toScreen(o[0] * depth + r[0] * u + d[0] * v, o[1] * depth + r[1] * u + d[1] * v, o[2] * depth + r[2] * u + d[2] * v);
        };
        const part = [n / 2 - reach(right, -1), n / 2 - reach(down, -1), n / 2 + reach(right), n / 2 + reach(down)];
        trace(pen, plane, part, 0);
        Object.assign(pen, { fillStyle: PLASTIC, strokeStyle: PLASTIC, lineWidth: n > DETAILED ? 2 : this.#scale * 0.06 });
        pen.fill();
        pen.stroke();
        if (depth < n / 2) return;
        this.#drawStickers(pen, scene, face, plane, part);
        trace(pen, plane, part, 0);
        pen.fillStyle = `rgb(0 0 0 / ${0.17 * Math.max(0, 0.8 - dot(o, [-0.2, 0.6, 0.77]))})`;
        pen.fill();
      });
    }
    const isSeen = (/** @type {number} */ place) => dot(eye, FRAMES[placeOf(n, place).face].out) > n / 2;
    for (const arrow of twist ? [] : scene.arrows) {
      const [from, to] = arrow.map((place) => this.project(centreOf(n, place)));
      pen.globalAlpha = arrow.every(isSeen) ? 1 : 0.35;
      drawArrow(pen, from, to, this.#scale * 0.8);
    }
    pen.globalAlpha = 1;
  }

  /** @type {(pen: Pen, scene: Scene, face: number, plane: Plane, part: number[]) => void} */
  #drawStickers(pen, scene, face, plane, part) {
    const [n, cell, [left, top, right, bottom]] = [scene.size, this.#scale, part];
    /** Draws flat on the face, from a point of it, with a sticker `unit` wide. */
    const flat = (/** @type {number[]} */ [column, row], unit = 1, /** @type {() => void} */ draw) => {
      const [[x, y], across, below] = [plane(column, row), plane(column + 1, row), plane(column, row + 1)];
      pen.save();
      pen.transform((across[0] - x) / unit, (across[1] - y) / unit, (below[0] - x) / unit, (below[1] - y) / unit, x, y);
      draw();
      pen.restore();
    };
    if (n > DETAILED) flat([0, 0], 1, () => drawPatch(pen, scene, face, part, cell));
    if (cell < 7 && n > DETAILED && !scene.marks.size) return;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const place = (face * n + row) * n + column;
        if (n <= DETAILED) {
          trace(pen, plane, [column + 0.045, row + 0.045, column + 0.955, row + 0.955], 0.17);
          pen.fillStyle = scene.palette[scene.shades[place]].css;
          pen.fill();
        }
        if (scene.marks.has(place) || (cell >= 7 && scene.label(place))) {
          flat([column + 0.5, row + 0.5], cell, () => annotate(pen, scene, place, cell));
        }
      }
    }
  }
}

/**
 * Makes the path of a rectangle on a face, with rounded corners.
 * @type {(pen: Pen, plane: Plane, rectangle: number[], radius: number) => void}
 */
function trace(pen, plane, [left, top, right, bottom], radius) {
  const corners = [plane(left, top), plane(right, top), plane(right, bottom), plane(left, bottom)];
  pen.beginPath();
  corners.forEach(([x, y], k) => {
    const [before, after] = [corners[(k + 3) % 4], corners[(k + 1) % 4]];
    pen.lineTo(x + (before[0] - x) * radius, y + (before[1] - y) * radius);
    if (radius) pen.quadraticCurveTo(x, y, x + (after[0] - x) * radius, y + (after[1] - y) * radius);
  });
  pen.closePath();
}
