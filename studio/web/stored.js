/** A desk as links and files hold it. Version 1 has only `size`, `cube` and `alg`. */

import { usualMetric } from "./counting.js";
import { writeMoves } from "./cube.js";
import { checkSize, readAlg, readCube } from "./reading.js";
import { START } from "./state.js";
import { given } from "./work.js";

export const VERSION = 2;

/**
 * @typedef {import("./state.js").DeskName} DeskName
 * @typedef {import("./work.js").Stage} Stage
 * @typedef {Record<string, any>} Stored `size`, `cube`, `alg`, `at` for the position, `stages`, `counted` for an unusual metric, and the desk's strings
 */

/** @type {(what: string, version: unknown) => void} */
export function checkVersion(what, version) {
  if (version !== 1 && version !== VERSION) throw new Error(`${what} is in version ${version} of its format, and the studio reads up to version ${VERSION}.`);
}

/**
 * Those of some values that are strings of a part, and not as it starts.
 * @type {(part: DeskName | "settings" | "puzzles", values: Record<string, unknown>) => Record<string, string>}
 */
export const stringsOf = (part, values) => Object.fromEntries(Object.entries(START[part]).flatMap(([key, usual]) =>
  (typeof usual === "string" && typeof values[key] === "string" && values[key] !== usual ? [[key, values[key]]] : [])));

/** A stage's stickers are the bits of a hexadecimal number, to keep links short. */
const storedStage = (/** @type {Stage} */ stage) =>
  ({ ...stage, stickers: stage.stickers.reduce((bits, sticker) => bits | (1n << BigInt(sticker)), 0n).toString(16) });

/** @returns {Stage} */
function restoredStage(/** @type {any} */ stage) {
  const isWhole = [stage?.name, stage?.about, stage?.case].every((text) => typeof text === "string") && Number.isFinite(stage.length) && Number.isInteger(stage.end);
  if (!isWhole || !/^[\da-f]+$/.test(stage.stickers)) throw new Error("The stages of the solution are damaged.");
  return { ...stage, stickers: [...BigInt(`0x${stage.stickers}`).toString(2)].reverse().flatMap((bit, k) => (bit === "1" ? [k] : [])) };
}

/** @type {(name: DeskName, desk: import("./state.js").Desk) => Stored} */
export function stored(name, desk) {
  const { work: { size, moves, stages, metric }, work, position } = desk;
  return {
    ...given(work), alg: writeMoves(moves), ...(moves.length && { at: position }),
    ...(stages.length && { stages: stages.map(storedStage) }), ...(metric && metric !== usualMetric(size) && { counted: metric }),
    ...stringsOf(name, desk),
  };
}

/** @type {(name: DeskName, kept: Stored, signal?: AbortSignal) => Promise<import("./state.js").Desk>} */
export async function restored(name, kept, signal) {
  const { size = 3, cube = "", alg = "", stages = [], counted, at = name === "pictures" ? Infinity : 0 } = kept;
  checkSize(Number(size));
  const { work } = await readCube(cube, Number(size), { signal });
  const { moves } = await readAlg(alg, work.size, { signal });
  return {
    ...START[name], ...stringsOf(name, kept),
    work: { ...work, moves, stages: [stages].flat().map(restoredStage), metric: counted && `${counted}` },
    position: Math.max(0, Math.min(moves.length, Math.trunc(at) || 0)),
  };
}
