/** A button that starts a search and then stops it, with a box that shows how it goes. */

import { call, Refusal } from "./api.js";
import { countOf, meaningOf } from "./counting.js";
import { complain, figure, make, say } from "./dom.js";

export const BUILDING = "Building a table, which is kept for next time…";
export const DEFERRED = "Larger tables are being built in the background. They will give shorter solutions.";
export const PROVED = "Proved: there is no shorter solution.";

export class Search {
  /** @type {AbortController | undefined} */
  #running;
  #stopping = new AbortController();
  /** @type {string[]} What the library remarked during the last search. */
  notices = [];
  /** Whether its answer came from small tables, while larger ones are being built. */
  isDeferred = false;

  /**
   * @param {HTMLButtonElement} button
   * @param {HTMLElement} box
   * @param {() => unknown} start what the button does while nothing runs
   */
  constructor(button, box, start) {
    this.button = button;
    this.box = box;
    this.title = button.textContent;
    button.onclick = () => (this.#running ? this.#stop() : start());
  }

  get isRunning() { return Boolean(this.#running); }

  /** Asks for the best answer so far. */
  #stop() {
    this.button.textContent = "Stopping…";
    this.#stopping.abort();
  }

  /** Gives the search up, and clears its box. */
  abandon() {
    this.#running?.abort();
    this.#rest();
    say(this.box);
  }

  #rest() {
    this.#running = undefined;
    this.button.textContent = this.title;
    this.button.classList.remove("busy");
  }

  /**
   * The result of a command, or nothing if it was abandoned, or failed and the box says why.
   * @template {keyof import("./api.js").Requests} Route
   * @param {Route} route
   * @param {import("./api.js").Requests[Route]} options
   */
  async run(route, options) {
    this.abandon();
    [this.notices, this.isDeferred] = [[], false];
    const { signal: stop } = (this.#stopping = new AbortController());
    const { signal } = (this.#running = new AbortController());
    this.button.textContent = "Stop";
    this.button.classList.add("busy");
    const [best, note, bar] = [make("div"), make("p", {}, "Searching…"), make("progress")];
    say(this.box, best, note, bar);
    /** @type {import("./api.js").Listening["hear"]} */
    const hear = ({ type, ...data }) => {
      if (type === "deferred") this.isDeferred = true;
      if (type === "notice") this.notices.push(data.message);
      if (type === "best") best.replaceChildren(figure(data.length, "moves, the best so far"));
      if (type === "bound") note.textContent = `None is shorter than ${data.length}. Searching…`;
      if (type === "table" || type === "orbits") {
        const isBuilding = type === "table" && data.done < data.total;
        note.textContent = isBuilding ? BUILDING : "Searching…";
        if (data.done < data.total) bar.value = data.done / data.total;
        else bar.removeAttribute("value");
      }
    };
    try {
      const result = await call(route, options, { signal, stop, hear });
      say(this.box);
      return result;
    } catch (error) {
      if (error instanceof Refusal && error.kind === "interrupted" && stop.aborted) say(this.box, "Stopped before there was an answer.");
      else if (!signal.aborted) complain(this.box, error);
    } finally {
      if (!signal.aborted) this.#rest();
    }
  }
}

/**
 * A result's length and time, and what its metric means. A cube's moves are counted as they will be played:
 * a method's stages do not cancel where they join.
 * @type {(found: {length: number, metric: string, seconds: number}, work?: import("./work.js").Work) => HTMLElement}
 */
export function score({ metric, seconds, ...found }, work) {
  const length = work ? countOf(work) : found.length;
  const time = seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;
  const words = `${length === 1 ? "move" : "moves"} (${metric}), in ${time}`;
  return make("div", {}, figure(length, words), make("small", { className: "help" }, meaningOf(metric, work)));
}
