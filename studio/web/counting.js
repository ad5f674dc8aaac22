/** Counts moves in a metric, so that the score, the stages, the player and the guide all give one number. */

/**
 * @typedef {import("./cube.js").Move} Move
 * @typedef {{size: number, moves: Move[], metric?: string}} Counted Without a metric, the usual one for the size.
 */

const HALF_TURNS = "Any turn of a face, even a half turn, counts as one move.";

/** @type {Record<string, string>} What each metric counts. */
const MEANINGS = {
  htm: `Half-turn metric. ${HALF_TURNS}`,
  obtm: `Outer block turn metric. ${HALF_TURNS}`,
  qtm: "Quarter-turn metric. A half turn counts as two moves.",
  stm: "Slice-turn metric. Any turn of neighbouring layers counts as one move.",
  sstm: "Each layer that turns counts as one move.",
  ssqtm: "Each quarter turn of each layer counts as one move.",
  etm: "Every turn counts as one move, even one of the whole cube.",
  slices: "Only the slices count as moves.",
};

export const usualMetric = (/** @type {number} */ size) => (size <= 7 ? "htm" : "stm");

/** @type {(size: number, move: Move, metric: string) => number} */
function cost(size, { first, last, quarters }, metric) {
  const cuts = Number(first > 0) + Number(last < size - 1);
  if (!cuts) return Number(metric === "etm");
  const turns = metric.startsWith("ss") ? last - first + 1 : ["stm", "etm"].includes(metric) ? 1 : cuts;
  return metric.endsWith("qtm") ? turns * Math.abs(quarters) : turns;
}

/** @type {WeakMap<Counted, number[]>} For each position in the moves, what those before it count. */
const totals = new WeakMap();

/** What the moves before a position count, or all of them. */
export function countOf(/** @type {Counted} */ counted, position = counted.moves.length) {
  const { size, moves, metric = usualMetric(size) } = counted;
  let [sum, sums] = [0, totals.get(counted)];
  if (!sums) totals.set(counted, (sums = [0, ...moves.map((move) => (sum += cost(size, move, metric)))]));
  return sums[position];
}

export const movesIn = (/** @type {number} */ count) => `${count.toLocaleString("en")} ${count === 1 ? "move" : "moves"}`;

/**
 * What a metric counts. Given the moves, it also accounts for those that do not count as one.
 * @type {(metric: string, counted?: Counted) => string}
 */
export function meaningOf(metric, counted) {
  const has = (/** @type {number} */ count) => counted?.moves.some((move) => cost(counted.size, move, metric) === count);
  const inner = ["htm", "obtm"].includes(metric) && has(2) ? " An inner layer counts as two." : "";
  return `${MEANINGS[metric] ?? ""}${inner}${has(0) ? " Turning the whole cube is free." : ""}`;
}
