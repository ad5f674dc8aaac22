/** Calls to the library, wherever `transport.js` finds it. */

import { respelled } from "./messages.js";
import { send, start } from "./transport.js";

/**
 * @typedef {import("cubewright").Requests} Requests
 * @typedef {{kind: string, message: string, stickers: number[]}} Fault
 * @typedef {{message: string, colours: number[], stickers: number[]}} Repair
 * @typedef {{size: number, symbols: string[], colours: number[], faults: Fault[], repairs: Repair[]}} Diagnosis
 * @typedef {{size: number, seconds: number}} Limits
 *
 * @typedef {object} Listening
 * @property {AbortSignal} [signal] abandons the call
 * @property {AbortSignal} [stop] asks for its best answer so far
 * @property {(event: any) => void} [hear] gets each event of its progress, whose name is its `type`
 *
 * @typedef {(route: string, options: object, listening: Listening & {hear: Function}) => Promise<any>} Send
 *   It gives the answer, a `Blob` for a file, or `{error}`.
 */

/** An error that the library gave. If the job is too large for this device, `command` does it on another. */
export class Refusal extends Error {
  /** @param {{kind: string, message: string, diagnosis?: Diagnosis, command?: string}} error */
  constructor({ kind, message, diagnosis, command }) {
    super(message);
    this.kind = kind;
    this.diagnosis = diagnosis;
    this.command = command;
  }
}

/** @type {Limits} */
export const limits = { size: 100, seconds: 600 };

export async function readLimits() {
  const own = await start();
  Object.assign(limits, own, { size: Math.min(limits.size, own.size) });
}

/**
 * Puts every error, repair and notice of an answer into the studio's words.
 * @type {<T>(value: T) => T}
 */
function reworded(/** @type {any} */ value) {
  if (typeof value !== "object" || !value) return value;
  if (value.message) value.message = respelled(value.message);
  if (value.notices) value.notices = value.notices.map(respelled);
  Object.values(value).forEach(reworded);
  return value;
}

/**
 * Runs a command, such as `alg/invert`.
 * @template {keyof Requests} Route
 * @param {Route} route
 * @param {Requests[Route]} options
 * @param {Listening} listening
 * @returns {Promise<any>}
 */
export async function call(route, options, { signal, stop, hear } = {}) {
  signal?.throwIfAborted();
  const sending = send(route, options, { signal, stop, hear: (/** @type {object} */ event) => hear?.(reworded(event)) });
  const result = reworded(await sending.finally(() => signal?.throwIfAborted()));
  if (result.error) throw new Refusal(result.error);
  return result;
}

/** Gives a function whose every call abandons the work that was given its last signal. */
export function latest() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
