/** Runs Rust's tests in a WebAssembly module. They print nothing there, and the first failure is a trap. */

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = /** @type {Function} */ (instance.exports.main)(0, 0);
