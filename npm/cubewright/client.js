/** The package's functions, over a pool of workers. `index.d.ts` describes them. */

import { CubewrightError } from "./error.js";

const UNITS = { "": 1, b: 1, kb: 1e3, mb: 1e6, gb: 1e9, kib: 2 ** 10, mib: 2 ** 20, gib: 2 ** 30 };
/** With less, the tables of a 3×3×3 cannot be built. More would not fit in 32-bit addresses. */
const [LEAST, MOST] = [128 * UNITS.mib, 3 * UNITS.gib];

const usage = (/** @type {string} */ message) => new CubewrightError({ kind: "usage", message });

function bytesOf(/** @type {number | string} */ memory) {
  const [, number, unit] = /^([\d.]+) *([a-z]*)$/.exec(String(memory).trim().toLowerCase()) ?? [];
  const bytes = Number(number) * UNITS[/** @type {keyof typeof UNITS} */ (unit)];
  if (bytes >= LEAST && bytes <= MOST) return bytes;
  throw usage('`memory` is from 128 MiB to 3 GiB, in bytes or as text such as "512MiB"');
}

/** @param {import("./pool.js").Pool} pool */
export function client(pool) {
  /** @type {(route: string, options?: import("./pool.js").Control & Record<string, unknown>) => Promise<any>} */
  async function call(route, options = {}) {
    if (Object(options) !== options || Array.isArray(options)) throw usage("the options must be an object");
    const { signal, stop, onProgress, ...keys } = options;
    const { type, bytes } = await pool.run(String(route), keys, { signal, stop, onProgress });
    if (type === "result") return JSON.parse(new TextDecoder().decode(bytes));
    return /^text\/|\+xml$/.test(type) ? new TextDecoder().decode(bytes) : bytes;
  }

  return {
    call,
    /** @type {(cube: unknown, options?: object) => Promise<any>} */
    solve: (cube, options = {}) => call("solve", Object(options) === options ? { cube, ...options } : /** @type {any} */ (options)),

    /** @param {import("./index.js").Settings} settings */
    configure({ memory, workers, background, cache, ...others }) {
      for (const key in others) throw usage(`there is no setting "${key}": there are memory, workers, background, cache`);
      if (workers !== undefined && !(Number.isInteger(workers) && workers > 0)) throw usage("`workers` is a whole number from 1");
      const given = { memory: memory === undefined ? memory : bytesOf(memory), workers, background, cache };
      pool.configure(Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)));
    },
  };
}
