/** Takes calls to the npm package's workers, in the place of `web/transport.js`. */

import { commandOf } from "./command.js";
import { pool } from "./cubewright/browser.js";
import { CubewrightError } from "./cubewright/error.js";
import { toast } from "./dom.js";
import { keepOffline } from "./offline.js";

/** @returns {Promise<import("./api.js").Limits>} */
export async function start() {
  // On a first visit the module is a download of some seconds, which the service worker should not compete with.
  const timer = setTimeout(() => toast("Loading the solver…", Infinity), 400);
  await pool.run("alg/expand", { alg: "" }).finally(() => clearTimeout(timer));
  toast("");
  keepOffline().catch(() => {});
  pool.want({}, 3);
  return { size: Infinity, seconds: 600 };
}

/** @type {import("./api.js").Send} */
export async function send(route, options, { signal, stop, hear }) {
  try {
    const { type, bytes } = await pool.run(route, { ...options }, { signal, stop, onProgress: hear });
    return type === "result" ? JSON.parse(new TextDecoder().decode(bytes)) : new Blob([bytes], { type });
  } catch (error) {
    if (!(error instanceof CubewrightError)) throw error;
    const { kind, message, diagnosis } = error;
    if (kind !== "limit" || !/\bmemory\b|cannot address/.test(message)) return { error: { kind, message, diagnosis } };
    const advice = "On a computer, the cubewright command can use more memory.";
    return { error: { kind, message: `This is too large for this device: ${message}. ${advice}`, command: commandOf(route, { ...options }) } };
  }
}
