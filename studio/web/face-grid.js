/** A face as a grid of elements, which unlike the net's stickers are large enough for a finger, and can be buttons. */

import { make } from "./dom.js";

/** @type {(colours: string[], cells?: HTMLElement[]) => HTMLElement} */
export function faceGrid(colours, cells = colours.map(() => make("i"))) {
  const grid = make("span", { className: "face" }, ...cells);
  grid.style.setProperty("--size", `${Math.sqrt(colours.length)}`);
  cells.forEach((cell, k) => (cell.style.background = colours[k]));
  return grid;
}
