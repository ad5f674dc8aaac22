/** What the 3D cube and the net both draw with. */

import { PLASTIC } from "./colours.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {object} Scene
 * @property {number} size
 * @property {Uint8Array | Uint16Array} shades for each place, an entry of the palette
 * @property {ReturnType<typeof import("./colours.js").palette>} palette
 * @property {(place: number) => string | undefined} label
 * @property {Set<number>} marks
 * @property {number[][]} arrows
 */

/** Above this size a face is drawn as one image, and not sticker by sticker. */
export const DETAILED = 17;

/**
 * How far a movement has got, from 0 to 1. It starts and ends slowly.
 * @type {(time: number, duration: number) => number}
 */
export function eased(time, duration) {
  const share = Math.max(0, Math.min(1, time / duration));
  return share * share * (3 - 2 * share);
}

/** Clears a canvas, and gives it as many pixels as it covers. Its units are CSS pixels. */
export function prepare(/** @type {HTMLCanvasElement} */ canvas) {
  const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, width, height);
  Object.assign(pen, { imageSmoothingEnabled: false, textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });
  return { pen, width, height };
}

/** @type {WeakMap<Scene, HTMLCanvasElement>} */
const textures = new WeakMap();

/** A pixel for each sticker, with the faces one under another. */
function texture(/** @type {Scene} */ scene) {
  let canvas = textures.get(scene);
  if (!canvas) {
    const image = new ImageData(scene.size, 6 * scene.size);
    const codes = new Uint32Array(Uint8Array.from(scene.palette.flatMap(({ rgb }) => [...rgb, 255])).buffer);
    const pixels = new Uint32Array(image.data.buffer);
    for (let place = 0; place < pixels.length; place++) pixels[place] = codes[scene.shades[place]];
    canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    textures.set(scene, canvas);
  }
  return canvas;
}

/**
 * Draws part of a face as one image, in units of a sticker, which is `cell` pixels wide.
 * @type {(pen: Pen, scene: Scene, face: number, part: number[], cell: number) => void}
 */
export function drawPatch(pen, scene, face, [left, top, right, bottom], cell) {
  const [width, height] = [right - left, bottom - top];
  pen.drawImage(texture(scene), left, face * scene.size + top, width, height, left, top, width, height);
  if (cell < 4.5) return;
  pen.fillStyle = PLASTIC;
  for (let x = left; x <= right; x++) pen.fillRect(x - 0.04, top, 0.08, height);
  for (let y = top; y <= bottom; y++) pen.fillRect(left, y - 0.04, width, 0.08);
}

/**
 * Draws a sticker's label and its ring, if it has any, around the origin. The sticker is `cell` units wide.
 * @type {(pen: Pen, scene: Scene, place: number, cell: number) => void}
 */
export function annotate(pen, scene, place, cell) {
  const label = scene.label(place);
  if (label && cell >= 7) {
    pen.font = `600 ${cell * Math.min(0.5, 1.1 / label.length)}px system-ui, sans-serif`;
    pen.fillStyle = scene.palette[scene.shades[place]].ink;
    pen.fillText(label, 0, cell * 0.03);
  }
  if (scene.marks.has(place)) {
    pen.beginPath();
    const radius = Math.max(4, cell * (label ? 0.47 : 0.33));
    pen.roundRect(-radius, -radius, 2 * radius, 2 * radius, label ? radius / 3 : radius);
    outline(pen, Math.max(1.5, cell * 0.06));
  }
}

/**
 * Strokes the path in dark on white, which shows on any sticker.
 * @type {(pen: Pen, width: number) => void}
 */
export function outline(pen, width) {
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: width + 3 }).stroke();
  Object.assign(pen, { strokeStyle: PLASTIC, lineWidth: width }).stroke();
}

/**
 * A bowed arrow between the middles of two stickers.
 * @type {(pen: Pen, from: number[], to: number[], cell: number) => void}
 */
export function drawArrow(pen, from, to, cell) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const bend = [from[0] + dx / 2 + dy * 0.15, from[1] + dy / 2 - dx * 0.15];
  const [start, tip] = [from, to].map(([x, y]) => {
    const share = Math.min(0.6, (cell * 0.5) / Math.hypot(bend[0] - x, bend[1] - y));
    return [x + (bend[0] - x) * share, y + (bend[1] - y) * share];
  });
  const width = Math.max(2, Math.min(4, cell * 0.09));
  const angle = Math.atan2(bend[1] - tip[1], bend[0] - tip[0]);
  pen.beginPath();
  pen.moveTo(start[0], start[1]);
  pen.quadraticCurveTo(bend[0], bend[1], tip[0], tip[1]);
  for (const side of [-0.5, 0.5]) {
    pen.moveTo(tip[0], tip[1]);
    pen.lineTo(tip[0] + 4 * width * Math.cos(angle + side), tip[1] + 4 * width * Math.sin(angle + side));
  }
  outline(pen, width);
}
