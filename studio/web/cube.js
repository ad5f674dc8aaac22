/**
 * Where stickers are, and where turns take them: only what drawing a cube needs.
 *
 * x points to R, y to U and z to F. A cube of size n spans −n/2 to n/2. Stickers are numbered as
 * in a state: faces U R F D L B, each row by row.
 */

/**
 * @typedef {number[]} Vector
 * @typedef {object} Move
 * @property {number} axis 0, 1 or 2 for x, y or z
 * @property {number} first its first layer, from 0 at R, U or F
 * @property {number} last its last layer
 * @property {number} quarters clockwise as seen from R, U or F; negative is the other way
 * @property {string} text in SiGN
 */

export const FACES = "URFDLB";

/** Each face's outward direction, and those of its columns and rows. */
export const FRAMES = [
  { out: [0, 1, 0], right: [1, 0, 0], down: [0, 0, 1] },
  { out: [1, 0, 0], right: [0, 0, -1], down: [0, -1, 0] },
  { out: [0, 0, 1], right: [1, 0, 0], down: [0, -1, 0] },
  { out: [0, -1, 0], right: [1, 0, 0], down: [0, 0, -1] },
  { out: [-1, 0, 0], right: [0, 0, 1], down: [0, -1, 0] },
  { out: [0, 0, -1], right: [-1, 0, 0], down: [0, -1, 0] },
];

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * A vector turned clockwise about an axis, as seen from its positive end.
 * @type {(vector: Vector, axis: number, quarters: number) => Vector}
 */
export function rotated(vector, axis, quarters) {
  const [a, b, angle] = [(axis + 1) % 3, (axis + 2) % 3, (quarters * Math.PI) / 2];
  const result = [...vector];
  result[a] = vector[a] * Math.cos(angle) + vector[b] * Math.sin(angle);
  result[b] = vector[b] * Math.cos(angle) - vector[a] * Math.sin(angle);
  return result;
}

/** @type {(n: number, sticker: number) => {face: number, row: number, column: number}} */
export const placeOf = (n, sticker) => ({
  face: Math.floor(sticker / (n * n)),
  row: Math.floor(sticker / n) % n,
  column: sticker % n,
});

/**
 * The middle of a sticker, or at a depth of 0.5, of its piece.
 * @type {(n: number, sticker: number, depth?: number) => Vector}
 */
export function centreOf(n, sticker, depth = 0) {
  const { face, row, column } = placeOf(n, sticker);
  const { out, right, down } = FRAMES[face];
  return out.map((o, k) => o * (n / 2 - depth) + right[k] * (column + 0.5 - n / 2) + down[k] * (row + 0.5 - n / 2));
}

/**
 * The sticker at a point of the surface, on a face.
 * @type {(n: number, face: number, point: Vector) => number}
 */
export function stickerAt(n, face, point) {
  const along = (/** @type {Vector} */ way) => Math.floor(dot(point, way) + n / 2);
  return (face * n + along(FRAMES[face].down)) * n + along(FRAMES[face].right);
}

/** @type {Map<string, Int32Array>} */
const cyclesByLayer = new Map();

/**
 * The stickers of a layer, in fours, each in the order that a clockwise turn carries them.
 * @type {(n: number, axis: number, layer: number) => Int32Array}
 */
function cycles(n, axis, layer) {
  const key = `${n} ${axis} ${layer}`;
  const known = cyclesByLayer.get(key);
  if (known) return known;
  /** @type {Set<number>} */
  const found = new Set();
  const follow = (/** @type {number} */ sticker) => {
    while (!found.has(sticker)) {
      const point = rotated(centreOf(n, sticker), axis, 1);
      const next = stickerAt(n, FRAMES.findIndex(({ out }) => dot(out, point) > n / 2 - 0.1), point);
      if (next === sticker) return;
      found.add(sticker);
      sticker = next;
    }
  };
  FRAMES.forEach(({ out, right, down }, face) => {
    const isCap = out[axis] !== 0 && layer === (out[axis] > 0 ? 0 : n - 1);
    const line = right[axis] + down[axis] > 0 ? n - 1 - layer : layer;
    for (let k = 0; k < (out[axis] ? (isCap ? n * n : 0) : n); k++) {
      follow(face * n * n + (isCap ? k : right[axis] ? k * n + line : line * n + k));
    }
  });
  if (cyclesByLayer.size > 2000) cyclesByLayer.clear();
  const all = Int32Array.from(found);
  cyclesByLayer.set(key, all);
  return all;
}

/**
 * Makes a move on any values that stickers carry, or with a `sense` of −1, undoes it.
 * @type {(n: number, values: Uint8Array | Uint32Array, move: Move, sense?: number) => void}
 */
export function turn(n, values, move, sense = 1) {
  const by = (move.quarters * sense) & 3;
  for (let layer = move.first; layer <= move.last; layer++) {
    const ring = cycles(n, move.axis, layer);
    for (let k = 0; k < ring.length; k += 4) {
      const a = values[ring[k]], b = values[ring[k + 1]], c = values[ring[k + 2]], d = values[ring[k + 3]];
      values[ring[k + by]] = a;
      values[ring[k + ((by + 1) & 3)]] = b;
      values[ring[k + ((by + 2) & 3)]] = c;
      values[ring[k + ((by + 3) & 3)]] = d;
    }
  }
}

/**
 * Reads one move of the plain SiGN that the library writes, if it fits the cube.
 * @type {(n: number, text: string) => Move | undefined}
 */
export function readMove(n, text) {
  const [, from, to, letter, wide, suffix] = /^(?:(\d+)-)?(\d+)?([URFDLBMESxyz])(w?)(2|'|)$/.exec(text) ?? [];
  if (!letter) return undefined;
  const face = "RUFLDBxyzMES".indexOf(letter);
  const isFar = "LDBME".includes(letter);
  let last = Number(to ?? (wide ? 2 : 1)) - 1;
  let first = wide ? Number(from ?? 1) - 1 : last;
  if ("xyz".includes(letter)) [first, last] = [0, n - 1];
  if ("MES".includes(letter)) first = last = (n - 1) / 2;
  if (first < 0 || last >= n || first % 1) return undefined;
  if (isFar) [first, last] = [n - 1 - last, n - 1 - first];
  const quarters = (suffix === "2" ? 2 : suffix ? -1 : 1) * (isFar ? -1 : 1);
  return { axis: face % 3, first, last, quarters, text };
}

/** @type {(n: number, text: string) => Move[]} */
export function readMoves(n, text) {
  return text.split(" ").filter(Boolean).map((word) => {
    const move = readMove(n, word);
    if (!move) throw new Error(`The studio cannot play the move ${word}.`);
    return move;
  });
}

export const writeMoves = (/** @type {Move[]} */ moves) => moves.map((move) => move.text).join(" ");

/**
 * The move of one layer, by −2 to 2 quarters.
 * @type {(n: number, axis: number, layer: number, quarters: number) => Move}
 */
export function layerMove(n, axis, layer, quarters) {
  const [isFar, isSlice] = [2 * layer >= n, n === 3 && layer === 1];
  const depth = isFar ? n - layer : layer + 1;
  const name = n === 1 ? "xyz"[axis] : isSlice ? "MES"[axis] : `${depth > 1 ? depth : ""}${(isFar ? "LDB" : "RUF")[axis]}`;
  const isPrime = quarters < 0 !== (isSlice ? axis < 2 : isFar);
  return { axis, first: layer, last: layer, quarters, text: name + (quarters % 2 ? (isPrime ? "'" : "") : "2") };
}

/** For each sticker of a solved cube, its face. */
export const solvedColours = (/** @type {number} */ n) =>
  Uint8Array.from({ length: 6 * n * n }, (_, sticker) => Math.floor(sticker / (n * n)));

/** The sticker in the middle of each face. An even cube has none. */
export const trueCentres = (/** @type {number} */ n) => (n % 2 ? [...FRAMES.keys()].map((face) => face * n * n + (n * n - 1) / 2) : []);

/**
 * For each place, where its sticker was before some moves.
 * @type {(n: number, moves: Move[]) => Uint32Array}
 */
export function originsAfter(n, moves) {
  const origins = Uint32Array.from({ length: 6 * n * n }, (_, sticker) => sticker);
  for (const move of moves) turn(n, origins, move);
  return origins;
}
