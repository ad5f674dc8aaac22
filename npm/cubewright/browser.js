/** The pool of workers in a browser. */

import { Pool } from "./pool.js";
import { StoredTables } from "./stored.js";

/** A phone's browser ends a page that takes much. Only Chromium tells the device's memory, in GiB. */
function allowance() {
  const { deviceMemory = 8 } = /** @type {{deviceMemory?: number}} */ (globalThis.navigator ?? {});
  const isComputer = globalThis.matchMedia?.("(pointer: coarse)").matches === false;
  return (isComputer && deviceMemory >= 8 ? 900 : 256) * 2 ** 20;
}

function startWorker() {
  try {
    // Bundlers look for exactly this form.
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  } catch {
    // A worker must be of the page's own origin, but may import from another.
    const source = `import ${JSON.stringify(import.meta.resolve("./worker.js"))};`;
    return new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  }
}

/** @type {Map<string | false, StoredTables>} */
const caches = new Map();

export const pool = new Pool({
  memory: allowance(),
  async compile() {
    const response = await fetch(new URL("./cubewright.wasm", import.meta.url));
    if (!response.ok) throw new Error(`${response.url} gives status ${response.status}`);
    // Not every host knows the media type.
    return WebAssembly.compileStreaming(new Response(response.body, { headers: { "content-type": "application/wasm" } }));
  },
  spawn({ cache }, hear, fail) {
    const name = cache === true ? "cubewright" : cache;
    const stored = caches.get(name) ?? new StoredTables(name);
    caches.set(name, stored);
    const worker = startWorker();
    worker.onmessage = ({ data }) => (data.table ? stored.add(data.name, data.table) : hear(data));
    worker.onerror = (event) => (event.preventDefault(), fail(event.message ?? "worker.js did not load"));
    /** @type {StoredTables["all"] | undefined} */
    let sent;
    let switchUrl = "";
    const stop = () => (URL.revokeObjectURL(switchUrl), (switchUrl = ""));
    return {
      ready: stored.ready,
      send(order) {
        switchUrl ||= URL.createObjectURL(new Blob());
        worker.postMessage({ ...order, switchUrl, tables: sent === stored.all ? undefined : (sent = stored.all) });
      },
      stop,
      hold() {},
      end: () => (stop(), worker.terminate()),
    };
  },
  later: (action, milliseconds) => setTimeout(action, milliseconds),
});
