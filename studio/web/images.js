/** Pictures from files and cameras, made small enough to send. */

import { make } from "./dom.js";

/** Any image that the browser can read, the right way up. */
export const bitmapOf = (/** @type {File} */ file) =>
  createImageBitmap(file).catch(() => Promise.reject(new Error(`The file “${file.name}” is not an image that can be read.`)));

/**
 * A part of a picture, as left, top, width and height, with at most so many pixels along its longer side.
 * @type {(source: CanvasImageSource, part: number[], pixels: number) => HTMLCanvasElement}
 */
export function shrunk(source, [left, top, ...sides], pixels) {
  const scale = Math.min(1, pixels / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = make("canvas", { width, height });
  const pen = canvas.getContext("2d");
  if (pen) Object.assign(pen, { imageSmoothingQuality: "high" }).drawImage(source, left, top, sides[0], sides[1], 0, 0, width, height);
  return canvas;
}
