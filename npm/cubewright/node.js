/** The package in Node.js. */

import { readFile } from "node:fs/promises";
import { homedir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { client } from "./client.js";
import { Pool } from "./pool.js";

/** A folder within the command's own. The two share no tables, since some differ between WebAssembly and native code. */
function defaultFolder() {
  const { CUBEWRIGHT_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const system = () => {
    if (process.platform === "win32") return LOCALAPPDATA || join(homedir(), "AppData", "Local");
    return process.platform === "darwin" ? join(homedir(), "Library", "Caches") : XDG_CACHE_HOME || join(homedir(), ".cache");
  };
  return join(CUBEWRIGHT_CACHE || join(system(), "cubewright"), "wasm");
}

const pool = new Pool({
  memory: Math.max(2 ** 28, Math.min(900 * 2 ** 20, (process.constrainedMemory() || Infinity) / 2, totalmem() / 4)),
  compile: async () => WebAssembly.compile(await readFile(new URL("./cubewright.wasm", import.meta.url))),
  spawn({ cache }, hear, fail) {
    const stop = new Int32Array(new SharedArrayBuffer(4));
    const folder = cache && resolve(cache === true ? defaultFolder() : cache);
    // The program's own flags, such as `--input-type`, may not suit a worker.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { workerData: { folder, stop }, execArgv: [] });
    worker.on("message", hear).on("error", fail);
    return {
      send(order) {
        Atomics.store(stop, 0, 0);
        worker.postMessage(order);
      },
      stop: () => Atomics.store(stop, 0, 1),
      hold: (isAwaited) => (isAwaited ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  },
  later: (action, milliseconds) => setTimeout(action, milliseconds).unref(),
});

export { CubewrightError } from "./error.js";
export const { call, solve, configure } = client(pool);
