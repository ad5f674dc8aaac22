/** Moves in plain words, which the library gives. */

import { call } from "./api.js";

/** @typedef {import("./cube.js").Move} Move */

/** @type {Map<string, {answer: Promise<{words: {words: string}[]}>, step: number}>} Where the words are, by size and move. */
const known = new Map();

/** @type {(move: Move) => Move} */
export const inverseOf = (move) =>
  ({ ...move, quarters: -move.quarters, text: move.text.endsWith("2") ? move.text : move.text.endsWith("'") ? move.text.slice(0, -1) : `${move.text}'` });

/**
 * The words for a move. Those for all of a work's moves and their inverses are fetched with the first, so no later one waits.
 * @type {(work: import("./work.js").Work, move: Move) => Promise<string>}
 */
export async function wordsFor({ size, moves }, move) {
  const keyOf = (/** @type {string} */ text) => `${size} ${text}`;
  if (!known.has(keyOf(move.text))) {
    const texts = [...new Set([move, ...moves, ...moves.map(inverseOf)].map(({ text }) => text))].filter((text) => !known.has(keyOf(text)));
    const answer = call("alg/words", { size, alg: texts.join(" "), from: "sign" });
    answer.catch(() => texts.forEach((text) => known.delete(keyOf(text))));
    texts.forEach((text, step) => known.set(keyOf(text), { answer, step }));
  }
  const place = known.get(keyOf(move.text));
  return place ? (await place.answer).words[place.step].words : "";
}
