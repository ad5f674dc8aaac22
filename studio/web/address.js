/**
 * Keeps the state in the address's fragment, which never goes to a server, and in the browser's history.
 * A link, a reload, Back and Forward are all read in the same way.
 */

import { latest } from "./api.js";
import { reason, toast } from "./dom.js";
import { DESKS, START, STEPS, store, VIEWS } from "./state.js";
import { checkVersion, restored, stored, stringsOf, VERSION } from "./stored.js";

/** @typedef {import("./state.js").DeskName} DeskName */

/** Browsers refuse URLs that are not much longer than this. */
const LONGEST_URL = 900_000;
/** The address is written at once so many times, and then with a pause in milliseconds: Safari allows 100 in 30 s. */
const [BURST, PAUSE] = [30, 500];

const nextLoad = latest();
let [credit, credited, timer] = [BURST, 0, 0];
/** The store's count of entries when the address was last written or read. */
let entries = 0;
/** @type {"loading" | "failed" | "loaded"} A link that failed stays in the address until the user moves on. */
let phase = "loading";

/** @type {(name: DeskName, desk: import("./state.js").Desk) => string[][]} */
const keysOf = (name, desk) =>
  Object.entries(stored(name, desk)).map(([key, value]) => [key, key === "stages" ? JSON.stringify(value) : `${value}`])
    .filter(([key, value]) => value || !["cube", "alg"].includes(key));

/** The keys of the desk on show are plain, and those of the others are as `cycles.size`. */
const prefixOf = (/** @type {DeskName} */ name, /** @type {string} */ view) => (name === VIEWS[view] ? "" : `${name}.`);

/** The state as a fragment, and what is left out of that: the image, and whatever is too long. */
export function address() {
  const { page: { view, guide }, settings, puzzles } = store.state;
  const desks = DESKS.flatMap((name) => {
    const [keys, prefix] = [keysOf(name, store.state[name]), prefixOf(name, view)];
    return prefix && `${keys}` === `${keysOf(name, START[name])}` ? [] : keys.map(([key, value]) => [prefix + key, value]);
  });
  const keys = new URLSearchParams([["v", `${VERSION}`], ["view", view], ...(guide ? [["guide", guide]] : []), ...desks, ...Object.entries({ ...stringsOf("settings", settings), ...stringsOf("puzzles", puzzles) })]);
  /** @type {Record<string, string>} */
  const rest = {};
  const leaveOut = (/** @type {string[]} */ [key, value]) => {
    rest[key] = value;
    keys.delete(key);
  };
  desks.filter(([key]) => /\bimage/.test(key)).forEach(leaveOut);
  let fits = true;
  for (; `${keys}`.length > LONGEST_URL; fits = false) leaveOut([...keys].reduce((a, b) => (b[1].length > a[1].length ? b : a)));
  return { hash: `#${keys}`, rest, fits };
}

const isGuided = (/** @type {string} */ hash) => new URLSearchParams(hash.slice(1)).has("guide");

function write() {
  clearTimeout(timer);
  if (phase === "loading" || (phase === "failed" && entries === store.entries)) return;
  credit = Math.min(BURST, credit + (performance.now() - credited) / PAUSE);
  credited = performance.now();
  if (credit < 1) return void (timer = setTimeout(write, PAUSE));
  const { hash, rest } = address();
  if (hash !== location.hash || JSON.stringify(rest) !== JSON.stringify(history.state?.rest)) {
    const method = entries === store.entries || isGuided(location.hash) ? "replaceState" : "pushState";
    try {
      history[method]({ version: VERSION, rest }, "", hash);
    } catch {
      // Some browsers keep too little with an entry. As a plain link, it leaves alone what it does not mention.
      history[method](null, "", hash);
    }
    credit--;
  }
  if (phase === "failed") toast("");
  [entries, phase] = [store.entries, "loaded"];
}

/** Loads each desk that the address has, if it differs. One that fails costs no other. */
async function load(/** @type {"step" | "amend"} */ kind, /** @type {AbortSignal} */ signal) {
  // The studio's own entry holds the whole state. A link leaves alone what it does not mention.
  const isWhole = history.state?.version === VERSION;
  const keys = { ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), ...(isWhole && history.state.rest) };
  const view = Object.keys(VIEWS).find((name) => name === keys.view) ?? "solve";
  store.change("page", { view, guide: "" });
  checkVersion("It", Number(keys.v ?? 1));
  store.change("settings", { ...(isWhole && START.settings), ...stringsOf("settings", keys) }, "amend");
  if (isWhole || view === "puzzles") store.change("puzzles", { ...START.puzzles, ...stringsOf("puzzles", keys) }, "amend");
  const results = await Promise.allSettled(DESKS.map(async (name) => {
    const prefix = prefixOf(name, view);
    const known = ["size", "cube", "alg", "at", "stages", "counted", ...Object.keys(START[name])];
    const kept = Object.fromEntries(known.filter((key) => prefix + key in keys).map((key) => [key, keys[prefix + key]]));
    if (!Object.keys(kept).length && !isWhole) return;
    if (!Object.keys(kept).length) Object.assign(kept, Object.fromEntries(keysOf(name, START[name])));
    if (`${Object.entries(kept)}` === `${keysOf(name, store.state[name])}`) return;
    const desk = await restored(name, { ...kept, stages: JSON.parse(kept.stages ?? "[]") }, signal);
    if (!signal.aborted) store.change(name, desk, kind);
  }));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  // A link may lead to the moves, but not to the camera.
  const steps = isWhole ? STEPS : ["hold", "move", "lost"];
  if (!signal.aborted && view === "solve" && steps.includes(keys.guide)) store.change("page", { guide: keys.guide }, "amend");
}

async function read(/** @type {"step" | "amend"} */ kind) {
  const signal = nextLoad();
  phase = "loading";
  toast("");
  const failure = await load(kind, signal).then(() => "", (error) => `This link cannot be opened. ${reason(error)}`);
  if (signal.aborted) return;
  [entries, phase] = [store.entries, failure ? "failed" : "loaded"];
  if (failure) toast(failure, Infinity);
  write();
}

export function startAddress() {
  store.watch((state) => [state], write);
  // On a phone, a swipe at the edge is Back. From the guide, it closes that, and keeps the cube and the place.
  addEventListener("popstate", () => (store.state.page.guide && history.state ? store.change("page", { guide: "" }) : read("step")));
  return read("amend");
}
