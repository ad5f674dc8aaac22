/** A 3D cube that shows one move: seen from where its layers are in sight, with those ajar, and arrows on them. */

import { eased } from "./drawing.js";
import { isCalm } from "./options.js";
import { Solid } from "./solid.js";
import { drawTurn } from "./turn-arrow.js";

/**
 * @typedef {import("./cube.js").Move} Move
 * @typedef {import("./drawing.js").Scene} Scene
 * @typedef {object} Exhibit
 * @property {Scene} scene
 * @property {Move} [move] the move to make
 * @property {boolean} [twirls] whether it spins once, for joy
 * @property {Move} [made] the move that has just led to the scene, which is played first
 */

/** In milliseconds: playing the move that was made, turning to the next, and playing that slowly and resting on it. */
const [MAKING, SWINGING, SHOWING, RESTING] = [240, 260, 900, 500];
const TWIRLING = 1400;
/** How many quarters the layers stand ajar. */
const AJAR = 0.09;
const USUAL = { yaw: 0.3, pitch: -0.27 };

/**
 * The front always stays the largest face, so that nobody takes a new view for a turn of the cube.
 * @type {(n: number, move?: Move) => typeof USUAL}
 */
function viewOf(n, move) {
  if (!move || move.first + move.last <= n - 1) return USUAL;
  return [{ ...USUAL, yaw: -USUAL.yaw }, { ...USUAL, pitch: 0.22 }, { yaw: 0.44, pitch: -0.4 }][move.axis];
}

export class Showcase {
  /** @type {Exhibit | undefined} */
  #exhibit;
  #view = { from: USUAL, to: USUAL };
  /** When the exhibit was put up, and when its move was last played. */
  #shown = 0;
  #played = -Infinity;
  #frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas, { namesFront = false } = {}) {
    this.solid = new Solid(canvas, namesFront ? 18 : 0);
    this.solid.angles = USUAL;
    this.namesFront = namesFront;
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  show(/** @type {Exhibit} */ exhibit) {
    const [{ yaw, pitch }, to] = [this.solid.angles, viewOf(exhibit.scene.size, exhibit.move)];
    // Four quarters are a full circle. It takes the short way, or to twirl, one circle more.
    this.#view = { from: { yaw: yaw - 4 * Math.round((yaw - to.yaw) / 4) - (exhibit.twirls ? 4 : 0), pitch }, to };
    [this.#exhibit, this.#shown, this.#played] = [exhibit, isCalm() ? -Infinity : performance.now(), -Infinity];
    this.#draw();
  }

  /** Plays the move slowly, and puts it back. */
  play() {
    if (!isCalm()) this.#played = performance.now();
    this.#draw();
  }

  /** @type {(yaw: number, pitch: number) => void} */
  look(yaw, pitch) {
    this.solid.look(yaw, pitch);
    this.#view = { from: this.solid.angles, to: this.solid.angles };
    this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    const [{ solid }, { from, to }, now] = [this, this.#view, performance.now()];
    const pen = solid.canvas.getContext("2d");
    if (!this.#exhibit || !pen || !solid.canvas.clientWidth) return;
    const { scene, move, made, twirls } = this.#exhibit;
    const time = now - this.#shown - (made ? MAKING : 0);
    const [swung, playing] = [eased(time, twirls ? TWIRLING : SWINGING), now - this.#played];
    const isPlaying = playing < SHOWING + RESTING;
    solid.angles = { yaw: from.yaw + (to.yaw - from.yaw) * swung, pitch: from.pitch + (to.pitch - from.pitch) * swung };
    if (made && time < 0) {
      solid.draw(scene, { ...made, quarters: -made.quarters * eased(-time, MAKING) });
    } else if (move) {
      const ajar = move.last - move.first + 1 < scene.size ? AJAR * Math.sign(move.quarters) * swung : 0;
      const done = isPlaying ? eased(playing, SHOWING) : 0;
      const lean = ajar + (move.quarters - ajar) * done;
      solid.draw(scene, { ...move, quarters: lean });
      pen.globalAlpha = swung * Math.max(0, 1 - 3 * done);
      drawTurn(pen, solid, scene.size, move, lean);
      pen.globalAlpha = 1;
    } else {
      solid.draw(scene);
    }
    if (this.namesFront && !twirls) this.#nameFront(pen, scene.size);
    if (swung < 1 || isPlaying) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  /** @type {(pen: import("./drawing.js").Pen, n: number) => void} */
  #nameFront(pen, n) {
    const { solid } = this;
    if (solid.eye[2] < n) return;
    const below = solid.angles.pitch < 0 ? 1 : -1;
    const [[x, y], [toX, toY]] = [0, 1].map((across) => solid.project([across, (-below * n) / 2, n / 2]));
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan2(toY - y, toX - x));
    Object.assign(pen, { font: "600 14px system-ui, sans-serif", fillStyle: getComputedStyle(solid.canvas).color });
    pen.fillText("Facing you", 0, below * 24);
    pen.restore();
  }
}
