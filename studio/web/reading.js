/** Text to and from cubes and moves. The library does the reading, so the studio takes whatever the command does. */

import { call, limits, Refusal } from "./api.js";
import { BLANK, LETTERS, NAMES, palette, readColours, spell } from "./colours.js";
import { FACES, readMoves } from "./cube.js";
import { listed } from "./pieces.js";
import { setWork, store } from "./state.js";
import { solvedWork, workOf } from "./work.js";

/**
 * @typedef {import("./work.js").Work} Work
 * @typedef {{from?: string, scheme?: string, signal?: AbortSignal}} How
 */

export function checkSize(/** @type {number} */ size) {
  if (!(Number.isInteger(size) && size >= 1 && size <= limits.size)) {
    throw new Error(`The studio shows cubes of size 1 to ${limits.size}.`);
  }
}

/** The colours of a state that the library wrote. */
export const coloursOf = (/** @type {string} */ state) => [...state].map((letter) => FACES.indexOf(letter));

/** How ill a symbol suits a colour: by its name, by a code such as `#ff8000`, or by its first letter. */
function misfit(/** @type {string} */ symbol, /** @type {number} */ colour) {
  const code = /^#?([\da-f]{6})$/i.exec(symbol)?.[1];
  if (code) return 1 + Math.hypot(...palette("classic")[colour].rgb.map((value, k) => value - parseInt(code.slice(2 * k, 2 * k + 2), 16)));
  const word = symbol.toLowerCase();
  if (NAMES[colour].startsWith(word)) return 0;
  return NAMES[colour][0] === word[0] ? 1 / (1 + [...word].filter((letter) => NAMES[colour].includes(letter)).length) : 1000;
}

/**
 * The colour that each symbol of a given state stands for. One that names none of the studio's six gets a colour that
 * is left over, and a notice says so. Any seventh is blank.
 * @type {(symbols: string[]) => {colours: number[], notices: string[]}}
 */
export function coloursNamed(symbols) {
  const six = symbols.slice(0, 6).filter((symbol) => symbol !== "?");
  const among = (/** @type {string} */ letters) => six.filter((symbol) => symbol.length === 1 && letters.includes(symbol.toUpperCase())).length;
  const areFaces = among(FACES) > among(LETTERS);
  const pairs = six.flatMap((symbol) => [...FACES].map((face, colour) =>
    ({ symbol, colour, misfit: areFaces ? 1000 * Number(symbol.toUpperCase() !== face) : misfit(symbol, colour) })));
  /** @type {typeof pairs} */
  const chosen = [];
  for (const pair of pairs.sort((a, b) => a.misfit - b.misfit)) {
    if (chosen.every(({ symbol, colour }) => symbol !== pair.symbol && colour !== pair.colour)) chosen.push(pair);
  }
  const guesses = chosen.filter((pair) => pair.misfit).map(({ symbol, colour }) => `“${symbol}” as ${NAMES[colour]}`);
  return {
    colours: symbols.map((symbol) => chosen.find((pair) => pair.symbol === symbol)?.colour ?? BLANK),
    notices: guesses.length ? [`The studio shows ${listed(guesses)}.`] : [],
  };
}

/**
 * Reads a scramble or a state. One that names another size wins. An impossible cube is kept, to be repaired.
 * @type {(text: string, size: number, how?: How) => Promise<{work: Work, notices: string[]}>}
 */
export async function readCube(text, size, { from, signal } = {}) {
  if (!text.trim()) return { work: solvedWork(size), notices: [] };
  // Stickers as the studio writes them are never moves by colour, and come back however far from a cube they are.
  const letters = /^[WRGYOB?\s]+$/.test(text) && /\S{4}/.test(text) && text.replace(/\s/g, "");
  if (letters && letters.length === 6 * size * size) return { work: workOf(size, readColours(letters)), notices: [] };
  if (letters) from = undefined;
  const apply = (/** @type {number | undefined} */ size) => call("apply", { cube: text, alg: "", size, from }, { signal });
  /** @type {(size: number, symbols: string[], stickers: number[], scramble?: string) => {work: Work, notices: string[]}} */
  const named = (size, symbols, stickers, scramble) => {
    checkSize(size);
    const { colours, notices } = coloursNamed(symbols);
    return { work: workOf(size, stickers.map((symbol) => colours[symbol] ?? BLANK), scramble), notices };
  };
  try {
    const cube = await apply(size).catch((error) => {
      if (!(error instanceof Refusal) || error.diagnosis) throw error;
      return apply(undefined).catch((other) => Promise.reject(other.diagnosis ? other : error));
    });
    const moves = !cube.symbols && (await call("alg/expand", { alg: text, size: cube.size, from }, { signal }).catch(() => signal?.throwIfAborted()));
    const { work, notices } = named(cube.size, cube.symbols ?? [...FACES], coloursOf(cube.state), moves?.algorithm);
    return { work, notices: [...notices, ...(cube.notices ?? [])] };
  } catch (error) {
    const diagnosis = error instanceof Refusal && error.diagnosis;
    if (!diagnosis) throw error;
    return named(diagnosis.size, diagnosis.symbols, diagnosis.colours);
  }
}

/**
 * Has the library check a cube's laws, and gives its state as the library names it. A scramble needs no check.
 * @type {(work: Work, signal: AbortSignal) => Promise<{state?: string, notices: string[]}>}
 */
export const checkCube = async ({ size, colours, scramble }, signal) =>
  ({ notices: [], ...(scramble === undefined && (await call("apply", { size, state: spell(colours), alg: "" }, { signal }))) });

/** @type {(text: string, size: number, how?: How) => Promise<{moves: Work["moves"], notices: string[]}>} */
export async function readAlg(text, size, { from, scheme, signal } = {}) {
  if (!text.trim()) return { moves: [], notices: [] };
  const read = await call("alg/expand", { alg: text, size, from, scheme }, { signal });
  if (Array.isArray(read)) throw new Error(`The text lists ${read.length} algorithms, where one is needed.`);
  return { moves: readMoves(size, read.algorithm), notices: read.notices ?? [] };
}

/**
 * The studio's own SiGN in another notation.
 * @type {(alg: string, size: number, to: string | undefined, how?: How) => Promise<string>}
 */
export async function writeAlg(alg, size, to, { scheme, signal } = {}) {
  if (!alg || !to || to === "sign") return alg;
  return (await call("alg/expand", { alg, size, from: "sign", to, scheme }, { signal })).algorithm;
}

/** Gives the cube to solve a new scramble, unless it changes meanwhile. */
export async function scramble() {
  const before = store.state.solve.work;
  const { size, state, scramble } = await call("scramble", { size: before.size });
  if (store.state.solve.work === before) setWork("solve", workOf(size, coloursOf(state), scramble));
}
