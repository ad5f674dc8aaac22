/** Picking stickers to cycle, and the algorithm that does it. */

import { call, latest } from "./api.js";
import { centreOf, originsAfter, readMoves, writeMoves } from "./cube.js";
import { button, complain, element, guarded, input, onEnter, say } from "./dom.js";
import { bind } from "./fields.js";
import { writeAlg } from "./reading.js";
import { score, Search } from "./search.js";
import { shown } from "./shown.js";
import { setWork, store } from "./state.js";
import { solvedWork } from "./work.js";

/** @typedef {{index: number, orbit: number, letter: string, speffz: string, piece: string}} Sticker */

const search = new Search(button("cycle-go"), element("cycle-status"), findAlg);
const [nextPicks, nextText] = [latest(), latest()];

/** @type {Sticker[][]} The picked cycles on this size. The last is still open. */
let picked = [];
/** @type {Sticker[]} The orbit of the open cycle. */
let orbit = [];
/** Picks wait for the library, and must be taken in order. */
let picking = Promise.resolve();

const desk = () => store.state.cycles;
const picks = () => desk().picks.split(",").map((cycle) => cycle.split(" ").filter(Boolean));
/** Letters are read and written as the labels show them. */
const scheme = () => (store.state.options.labels === "speffz" ? "speffz" : "letter");
const hasLetters = () => /\([^()]*\b[a-x]\b/i.test(desk().cycles);
/** What a change to the cycles brings: the moves are no longer theirs. */
const unsolved = () => ({ work: solvedWork(desk().work.size), position: 0 });

/** One arrow for each piece that the moves carry or twist. */
function arrowsOfMoves() {
  const { size, moves } = desk().work;
  const ends = new Map([...originsAfter(size, moves)].map((origin, place) => [origin, place]));
  const [arrows, pieces] = [/** @type {number[][]} */ ([]), new Set()];
  const piece = (/** @type {number} */ place) => centreOf(size, place, 0.5).join();
  for (const [start, end] of [...ends].sort((a, b) => a[0] - b[0])) {
    for (let [from, to] = [start, end]; from !== to && !pieces.has(piece(from)); [from, to] = [to, ends.get(to) ?? to]) {
      pieces.add(piece(from));
      arrows.push([from, to]);
    }
  }
  return arrows.length <= 60 ? arrows : [];
}

function useTool() {
  const places = picked.map((cycle) => cycle.map((sticker) => sticker.index));
  const rings = places.filter((cycle) => cycle.length > 1);
  const arrows = rings.flatMap((cycle) => cycle.map((place, k) => [place, cycle[(k + 1) % cycle.length]]));
  const hasMoves = desk().work.moves.length > 0;
  const isChoosing = orbit.length > 0 && !hasMoves;
  shown.use("cycles", {
    hint: isChoosing ? "A piece can only go to the bright places: its orbit." : "Click a sticker to begin. Drag to look around.",
    pick: (place, isDragged) => {
      if (!isDragged) picking = picking.then(guarded(search.box, () => pick(place)));
    },
    marks: new Set(places.flat()),
    focus: isChoosing ? new Set(orbit.map((sticker) => sticker.index)) : undefined,
    labels: new Map((isChoosing ? orbit : picked.flat()).map((sticker) => [sticker.index, sticker[scheme()]])),
    arrows: arrows.length || !hasMoves ? arrows : arrowsOfMoves(),
  });
}

async function pick(/** @type {number} */ place) {
  const [{ work: { size }, picks: before }, cycles] = [desk(), picks()];
  const open = cycles[cycles.length - 1];
  /** @type {Sticker[]} */
  const [sticker] = await call("orbits", { size, sticker: `${place}`, names: "index" });
  /** @type {Sticker[]} */
  const [first] = open.length ? await call("orbits", { size, sticker: open[0], names: "piece" }) : [sticker];
  if (desk().work.size !== size || desk().picks !== before) return;
  const others = cycles.map((cycle) => cycle.filter((name) => name !== sticker.piece));
  if (!cycles.flat().includes(sticker.piece)) {
    if (sticker.orbit !== first.orbit) throw new Error(`No turns take a sticker of orbit ${first.orbit} there. Pick a bright one, or begin another cycle.`);
    others[others.length - 1].push(sticker.piece);
  }
  const left = others.flat().length ? others.map((cycle) => cycle.join(" ")).join() : "";
  store.change("cycles", { ...unsolved(), picks: left, ...(!left && { cycles: "" }) }, "edit");
}

/** Finds the picks on this size, and writes them as the cycles. */
async function placePicks(/** @type {AbortSignal} */ signal) {
  const [{ size }, cycles] = [desk().work, picks()];
  const write = (/** @type {string[]} */ texts) => store.change("cycles", { cycles: texts.join(" ") }, "amend");
  /** @type {Sticker[]} */
  const stickers = await call("orbits", { size, sticker: cycles.flat(), names: "piece" }, { signal }).catch((error) => {
    // Letters would mean other stickers here. The picks stay for a size that has them.
    if (!signal.aborted) write(cycles.filter((cycle) => cycle.length).map((cycle) => `(${cycle.join(" ")})`));
    throw error;
  });
  const placed = cycles.map((cycle) => stickers.splice(0, cycle.length));
  const open = placed[placed.length - 1];
  orbit = open.length ? await call("orbits", { size, orbit: `${open[0].orbit}` }, { signal }) : [];
  picked = placed;
  write(picked.filter((cycle) => cycle.length).map((cycle) => `${cycle[0].orbit}:(${cycle.map((one) => one[scheme()]).join(" ")})`));
  useTool();
}

async function findAlg() {
  const { work: { size }, cycles, by_colour } = desk();
  if (!cycles.trim()) return complain(search.box, "Click some stickers first, or type their cycles.");
  const names = scheme() === "speffz" ? "speffz" : undefined;
  const found = await search.run("cycle", { size, cycles, names, by_colour: Boolean(by_colour) });
  if (!found) return;
  setWork("cycles", { ...solvedWork(size), moves: readMoves(size, found.algorithm), metric: found.metric }, "amend");
  say(search.box, score(found, desk().work));
}

/** The algorithm as text to take away, in the notation that the studio would read it in. */
const showAlg = guarded(search.box, async () => {
  const [{ size, moves }, signal, box] = [desk().work, nextText(), element("cycle-alg")];
  box.replaceChildren();
  box.textContent = await writeAlg(writeMoves(moves), size, store.state.options.from, { signal });
});

/** Follows a change to what is asked. Typing waits for Enter, and picking for an odd cycle. */
async function update(/** @type {unknown[]} */ [picksBefore, typedBefore, sizeBefore, schemeBefore]) {
  const [signal, { work, picks: now, cycles }] = [nextPicks(), desk()];
  search.abandon();
  if (!now || sizeBefore !== work.size) [picked, orbit] = [[], []];
  if (!now && schemeBefore !== scheme() && typedBefore === cycles && hasLetters()) store.change("cycles", unsolved(), "amend");
  useTool();
  if (now) await guarded(search.box, () => placePicks(signal))();
  const open = picked.at(-1)?.length ?? 0;
  const isReady = now ? (open >= 3 && open % 2) || (picksBefore === now && picked.flat().length > (desk().by_colour ? 1 : 2)) : cycles && typedBefore === cycles;
  if (isReady && !signal.aborted && !desk().work.moves.length) await findAlg();
}

export function startCycles() {
  bind("cycles", "step", (key) => ({ ...unsolved(), ...(key === "cycles" && { picks: "" }) }));
  onEnter(input("cycle-text"), findAlg);
  button("cycle-another").onclick = () => picks().at(-1)?.length && store.change("cycles", { ...unsolved(), picks: `${desk().picks},` }, "edit");
  button("cycle-clear").onclick = () => store.change("cycles", { ...unsolved(), picks: "", cycles: "" });
  store.watch(({ cycles }) => [cycles.picks, cycles.picks ? "" : cycles.cycles, cycles.work.size, scheme(), cycles.by_colour], update);
  store.watch(({ cycles }) => [cycles.work], () => {
    if (!search.box.matches(".bad") && !search.isRunning) say(search.box);
    useTool();
  });
  store.watch(({ cycles, options }) => [cycles.work, options.from], showAlg);
  store.watch(() => [scheme()], () => (element("cycle-names").textContent = scheme() === "speffz" ? "Letters are Speffz, as the labels are." : ""));
}
