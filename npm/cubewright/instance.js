/**
 * Runs jobs in the WebAssembly module, inside a worker. The library's `platform/web` and the C crate's `web`
 * declare these imports.
 */

/**
 * @typedef {object} Order One job, as a worker gets it.
 * @property {WebAssembly.Module} [module] with the first
 * @property {string} route
 * @property {string} body
 * @property {number} memory the budget of all the workers, in bytes
 * @property {number} held how much of it the others hold
 * @property {boolean} defers whether large tables are left for later
 * @property {boolean} isHeard whether anyone wants to know of each better answer
 *
 * @typedef {object} Report An event, or with `isLast`, the end of a job.
 * @property {string} type the event's name, or a file's media type
 * @property {Uint8Array<ArrayBuffer>} bytes its JSON, or the file
 * @property {number} size the bytes that the worker holds
 * @property {boolean} isLast
 * @property {boolean} [isBroken] whether the worker can do no more jobs
 *
 * @typedef {object} Files Where tables are kept. Any of these may throw.
 * @property {(name: string) => number} size
 * @property {(name: string, to: Uint8Array) => void} read
 * @property {(name: string, parts: Uint8Array<ArrayBuffer>[]) => void} write
 */

const PAGE = 2 ** 16;
/** The module's stack and data, as `.ci/web` links it. */
const FIRST_PAGES = 128;
/** A heap has gaps, and a search grows without asking, so memory ends only at this multiple of the budget. */
const SLACK = 1.5;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @type {<T>(action: () => T, otherwise: T) => T} */
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/**
 * Makes an instance, and gives its exports and the function that does a job.
 * @param {Pick<Order, "module" | "memory">} first
 * @param {Files} files
 * @param {() => boolean} isStopped
 * @param {(report: Report) => void} post
 */
export function instantiate(first, files, isStopped, post) {
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: Math.min(Math.ceil((SLACK * first.memory) / PAGE), PAGE) });
  // The module's addresses arrive as signed numbers.
  const view = (/** @type {number} */ at, /** @type {number} */ length) => new Uint8Array(memory.buffer, at >>> 0, length >>> 0);
  const text = (/** @type {number} */ at, /** @type {number} */ length) => decoder.decode(view(at, length));
  let [request, held, isHeard, panic] = [[new Uint8Array()], 0, true, ""];

  /** @type {Record<string, Record<string, (...numbers: number[]) => unknown>>} */
  const imports = {
    platform: {
      milliseconds: performance.now.bind(performance),
      random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
      held_elsewhere: () => held,
      file_size: (name, length) => attempt(() => files.size(text(name, length)), -1),
      read_file: (name, length, to, bytes) => attempt(() => (files.read(text(name, length), view(to, bytes)), true), false),
      write_file(name, length, at, count) {
        const numbers = new Uint32Array(memory.buffer, at >>> 0, 2 * count);
        const parts = Array.from({ length: count }, (_, k) => view(numbers[2 * k], numbers[2 * k + 1]));
        return attempt(() => (files.write(text(name, length), parts), true), false);
      },
    },
    job: {
      is_stopped: isStopped,
      read_request: (...places) => places.forEach((at, k) => view(at, request[k].length).set(request[k])),
      send(name, length, at, bytes) {
        const type = text(name, length);
        if (type === "panic") panic = text(at, bytes);
        else if (isHeard || type !== "best") post({ type, bytes: view(at, bytes).slice(), size: memory.buffer.byteLength, isLast: /^result$|^error$|\//.test(type) });
      },
    },
  };
  const { exports } = new WebAssembly.Instance(/** @type {WebAssembly.Module} */ (first.module), { ...imports, env: { memory } });

  function run(/** @type {Order} */ order) {
    request = [encoder.encode(order.route), encoder.encode(order.body)];
    ({ held, isHeard } = order);
    try {
      /** @type {Function} */ (exports.run)(request[0].length, request[1].length, order.memory, order.defers);
    } catch (trap) {
      // Rust stops without a panic only when an allocation fails.
      const error = !panic && trap instanceof WebAssembly.RuntimeError && /unreachable/i.test(trap.message)
        ? { kind: "limit", message: `the job needs more memory than the budget of ${Math.floor(order.memory / 2 ** 20)} MiB` }
        : { kind: "internal", message: `the request met a bug: please report it (${panic || trap})` };
      post({ type: "error", bytes: encoder.encode(JSON.stringify(error)), size: 0, isLast: true, isBroken: true });
    }
  }
  return { run, exports };
}
