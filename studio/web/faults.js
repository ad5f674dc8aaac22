/** Tells what is wrong with an impossible cube, and whether a sticker or the real cube must change. */

import { NAMES } from "./colours.js";
import { placeOf } from "./cube.js";
import { make, offer, say } from "./dom.js";
import { holdingOf, isClockwise, listed, lying, nameOf, pieceOf, SIDES, whereIs } from "./pieces.js";
import { coloursNamed } from "./reading.js";

/** @typedef {import("./pieces.js").Cube} Cube */

/** Whether hands could have done it. A wing cannot be flipped, and its fault marks four stickers. */
const isOfPieces = (/** @type {import("./api.js").Fault} */ { kind, stickers }) =>
  kind === "twist" || kind === "parity" || (kind === "flip" && stickers.length <= 2);

/**
 * What to do to the real cube, so that it has the repaired colours: a sentence for each piece, or pair of pieces.
 * @type {(cube: Cube, repaired: number[], pieces: number[][]) => string[]}
 */
function handiwork(cube, repaired, pieces) {
  const { size, colours } = cube;
  const found = (/** @type {number[]} */ piece) => `${nameOf(cube, piece)} (${whereIs(size, piece)})`;
  const stays = (/** @type {number[]} */ piece) => piece.every((sticker) => piece.some((other) => repaired[other] === colours[sticker]));
  const ending = (/** @type {number[]} */ [first]) => `${NAMES[repaired[first]]} ${lying(size, first)}`;
  const turns = pieces.filter(stays).map((piece) => {
    if (piece.length === 2) return `Take out ${found(piece)}, and put it back the other way round, with ${ending(piece)}.`;
    const from = piece.find((sticker) => colours[sticker] === repaired[piece[0]]) ?? piece[0];
    return `Twist ${found(piece)} ${isClockwise(size, from, piece[0]) ? "clockwise" : "anticlockwise"} in its place, to have ${ending(piece)}.`;
  });
  const moved = pieces.filter((piece) => !stays(piece));
  if (moved.length < 2) return turns;
  return [...turns, `Take out ${found(moved[0])} and ${found(moved[1])}. Swap them, the first with ${ending(moved[1])} and the second with ${ending(moved[0])}.`];
}

/** @type {(cube: Cube, repaired: number[], stickers: number[]) => string} */
function correction({ size, colours }, repaired, stickers) {
  const told = stickers.map((sticker) => {
    const { face, row, column } = placeOf(size, sticker);
    return `the ${NAMES[colours[sticker]]} sticker on the ${SIDES[face]} face (row ${row + 1}, column ${column + 1}) is really ${NAMES[repaired[sticker]]}`;
  });
  return `Perhaps ${listed(told)}.`;
}

/**
 * Fills a box with a cube's faults and their repairs, and gives the stickers to ring.
 * @type {(box: HTMLElement, cube: Cube, diagnosis: import("./api.js").Diagnosis, accept: (colours: number[]) => void) => Set<number>}
 */
export function showFaults(box, cube, { faults, repairs, symbols }, accept) {
  const [known, named] = [faults.filter((fault) => fault.kind !== "unknown"), coloursNamed(symbols).colours];
  const repaired = repairs.map((repair) => repair.colours.map((symbol) => named[symbol]));
  let marks = known.flatMap((fault) => fault.stickers);
  if (repairs.length && known.every(isOfPieces)) {
    const pieces = [...new Map(repairs[0].stickers.map((sticker) => pieceOf(cube.size, sticker)).map((piece) => [piece[0], piece])).values()];
    const steps = [`Hold it as shown: ${holdingOf(cube)}.`, ...handiwork(cube, repaired[0], pieces)];
    say(box, make("strong", {}, "Your real cube needs mending"),
      `If these colours are right, ${listed(known.map((fault) => fault.message))}. No turns can undo that.`,
      offer(steps.join(" "), "I have done that", () => accept(repaired[0])));
    marks = pieces.flat();
  } else {
    const list = make("ul", {}, ...known.slice(0, 20).map((fault) => make("li", {}, fault.message)));
    const offers = repairs.slice(0, 3).map(({ message, stickers }, k) =>
      offer([1, 2].includes(stickers.length) ? correction(cube, repaired[k], stickers) : message, "Repair", () => accept(repaired[k])));
    say(box, make("strong", {}, "No real cube has these colours"), list, "Leave your cube as it is, and compare the stickers with it.", ...offers);
  }
  box.classList.add("bad");
  return new Set(marks.length ? marks : repairs[0]?.stickers);
}
