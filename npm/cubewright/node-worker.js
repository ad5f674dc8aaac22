/** A worker in Node.js, with its tables in a folder. */

import { closeSync, mkdirSync, openSync, readSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parentPort, threadId, workerData } from "node:worker_threads";
import { instantiate } from "./instance.js";

/** @type {{folder: string, stop: Int32Array}} */
const { folder, stop } = workerData;

/** @type {(path: string, flags: string, action: (file: number) => void) => void} */
function withFile(path, flags, action) {
  const file = openSync(path, flags);
  try {
    action(file);
  } finally {
    closeSync(file);
  }
}

/** @type {import("./instance.js").Files} */
const files = {
  size: (name) => statSync(join(folder, name)).size,
  // What a short read leaves out fails the table's checksum.
  read: (name, to) => withFile(join(folder, name), "r", (file) => readSync(file, to)),
  write(name, parts) {
    const partial = join(folder, `${name}.${process.pid}-${threadId}.partial`);
    mkdirSync(folder, { recursive: true });
    try {
      withFile(partial, "w", (file) => parts.forEach((part) => writeFileSync(file, part)));
      renameSync(partial, join(folder, name));
    } finally {
      rmSync(partial, { force: true });
    }
  },
};

/** @type {import("./instance.js").Files} */
const noFiles = { size: () => -1, read() {}, write() {} };

/** @type {ReturnType<typeof instantiate>} */
let instance;

parentPort?.on("message", (order) => {
  instance ??= instantiate(order, folder ? files : noFiles, () => Atomics.load(stop, 0) !== 0, (report) => parentPort?.postMessage(report, [report.bytes.buffer]));
  instance.run(order);
});
