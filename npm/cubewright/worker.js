/** A worker in a browser. Nothing reaches it while a job runs, so it reads tables and asks for a stop synchronously. */

import { instantiate } from "./instance.js";

/** The milliseconds between two looks at the switch, each of which takes about one. */
const POLL = 100;
/** Tables are read in parts of this many bytes, so that none is held twice. */
const PART = 2 ** 22;

/** @type {Map<string, Blob>} */
let tables = new Map();
const table = (/** @type {string} */ name) => /** @type {Blob} */ (tables.get(name));

/** @type {import("./instance.js").Files} */
const files = {
  size: (name) => table(name).size,
  read(name, to) {
    const reader = new (/** @type {any} */ (globalThis).FileReaderSync)();
    for (let at = 0; at < to.length; at += PART) to.set(new Uint8Array(reader.readAsArrayBuffer(table(name).slice(at, at + PART))), at);
  },
  write(name, parts) {
    tables.set(name, new Blob(parts));
    postMessage({ name, table: table(name) });
  },
};

function exists(/** @type {string} */ url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

let [switchUrl, nextLook, isThrown] = ["", 0, false];

/** Shared memory needs special headers, so the switch is a blob's URL, which the page revokes. */
function isStopped() {
  if (isThrown || performance.now() < nextLook) return isThrown;
  nextLook = performance.now() + POLL;
  if (exists(switchUrl)) return false;
  // A page's security policy may forbid the look. Then a stop ends the worker.
  isThrown = exists(URL.createObjectURL(new Blob()));
  nextLook = Infinity;
  return isThrown;
}

/** @type {ReturnType<typeof instantiate>} */
let instance;

onmessage = ({ data }) => {
  [tables, switchUrl, nextLook, isThrown] = [data.tables ?? tables, data.switchUrl, performance.now() + POLL, false];
  instance ??= instantiate(data, files, isStopped, (report) => postMessage(report, { transfer: [report.bytes.buffer] }));
  instance.run(data);
};
