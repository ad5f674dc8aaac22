/** `node npm/build.js MODULE VERSION FOLDER` lays out the package around its WebAssembly module. */

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { instantiate } from "./cubewright/instance.js";

const [binary, version, folder] = process.argv.slice(2);
const own = (/** @type {string} */ path) => new URL(path, import.meta.url);

cpSync(own("cubewright"), folder, { recursive: true });
cpSync(binary, join(folder, "cubewright.wasm"));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(own(`../${licence}`), join(folder, licence));

const { name, ...manifest } = JSON.parse(readFileSync(own("cubewright/package.json"), "utf8"));
writeFileSync(join(folder, "package.json"), `${JSON.stringify({ name, version, ...manifest }, null, 2)}\n`);

const module = new WebAssembly.Module(readFileSync(binary));
const files = { size: () => -1, read() {}, write() {} };
const { exports } = instantiate({ module, memory: 2 ** 27 }, files, () => false, ({ bytes }) => writeFileSync(join(folder, "requests.d.ts"), bytes));
/** @type {Function} */ (exports.typescript)();
