/** The view for puzzles other than the cube: it scrambles, paints, solves and steps through one on its net. */

import { call, latest, Refusal } from "./api.js";
import { button, element, find, guarded, input, make, reason, say, showPlaying } from "./dom.js";
import { bind } from "./fields.js";
import { drawNet } from "./puzzle-net.js";
import { BUILDING, DEFERRED, PROVED, score, Search } from "./search.js";
import { store } from "./state.js";

/** @typedef {import("./puzzle-net.js").Net} Net */

/** The milliseconds for which each move is shown while they play. */
const BEAT = 700;
const NO_MOVES = { puzzle_alg: "", puzzle_at: "0" };

const verdict = element("puzzle-verdict");
const field = find("puzzle-text", HTMLTextAreaElement);
const search = new Search(button("puzzle-go"), element("puzzle-status"), solve);
const [nextNet, nextScramble] = [latest(), latest()];
/** @type {Net | undefined} The net on show. */
let net;
let [brush, isPainting, timer] = ["", false, 0];

const own = () => store.state.puzzles;
/** A Square-1's pair of turns has a space within it. */
const movesOf = () => own().puzzle_alg.match(/\(.*?\)|\S+/g) ?? [];
/** As the score counts them: on a Square-1 only the slices, and never a turn of the whole puzzle. */
const countOf = (/** @type {string[]} */ moves) => moves.filter((move) => (own().puzzle === "square1" ? move === "/" : !/^[xyz]/.test(move))).length;
const position = () => Math.max(0, Math.min(movesOf().length, Math.floor(Number(own().puzzle_at)) || 0));
const jump = (/** @type {number} */ to) => store.change("puzzles", { puzzle_at: `${Math.max(0, Math.min(movesOf().length, to))}` }, "amend");

/** @type {(puzzle_text: string, kind?: import("./store.js").Kind) => void} */
const setText = (puzzle_text, kind) => store.change("puzzles", { puzzle_text, ...NO_MOVES }, kind);

/** @type {(cell: number, value: number | undefined) => void} */
function paint(cell, value) {
  if (!net) return;
  // The next click may come before the next net.
  net.cells[cell] = `${value ?? brush}`;
  setText(net.cells.join(" "), "edit");
}

function showSwatches() {
  const colours = net?.colours ?? [];
  if (!colours.some(({ label }) => label === brush)) brush = colours[0]?.label ?? "";
  const isSquare1 = own().puzzle === "square1";
  element("puzzle-swatches").replaceChildren(...colours.map(({ label, name, colour }) => {
    const part = !isSquare1 || "UD".includes(label) ? "" : label === label.toLowerCase() ? " edge" : " corner";
    const swatch = make("b");
    swatch.style.background = colour;
    return make("label", {}, make("input", { type: "radio", name: "puzzle-brush", checked: label === brush, onchange: () => (brush = label) }), swatch, name + part);
  }));
  element("puzzle-help").textContent = colours.length ? "Choose a colour, and click on the net." : "Click on each dial where its hand points.";
}

/** Shows the state after the moves played. One that breaks a law is shown as it is, with the reason. */
const showNet = guarded(verdict, async () => {
  const [signal, { puzzle, puzzle_text }] = [nextNet(), own()];
  if (store.state.page.view !== "puzzles") return;
  const alg = movesOf().slice(0, position()).join(" ");
  const applied = await call("apply", { puzzle, cube: puzzle_text, alg }, { signal }).catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
  const isRefused = applied instanceof Refusal;
  const given = await call("net", { puzzle, state: isRefused ? puzzle_text : applied.state }, { signal }).catch((error) => (signal.aborted ? Promise.reject(error) : undefined));
  const [before, next] = [net, /** @type {Net} */ (given ?? (await call("net", { puzzle }, { signal })))];
  net = next;
  drawNet(element("puzzle-net"), net, isPainting ? paint : undefined);
  if (JSON.stringify(before?.colours) !== JSON.stringify(net.colours)) showSwatches();
  element("puzzle-solved").hidden = isRefused || !applied.solved;
  const blanks = net.cells.filter((cell) => cell === "?").length;
  say(verdict, ...(blanks ? [`${blanks} still to paint.`] : isRefused ? [reason(applied)] : []));
  verdict.classList.toggle("bad", isRefused && !blanks);
});

function setPainting(/** @type {boolean} */ isOn) {
  isPainting = isOn;
  button("puzzle-paint").ariaPressed = `${isOn}`;
  element("puzzle-painting").hidden = !isOn;
  field.hidden = isOn;
  showNet();
}

function play(/** @type {boolean} */ isOn) {
  clearInterval(timer);
  if (isOn && position() === movesOf().length) jump(0);
  timer = isOn ? setInterval(() => (jump(position() + 1), position() === movesOf().length && play(false)), BEAT) : 0;
  showPlaying(button("puzzle-play"), isOn);
}

function showMoves() {
  const [moves, at] = [movesOf(), position()];
  element("puzzle-player").hidden = !moves.length;
  const chip = (/** @type {string} */ move, /** @type {number} */ k) => make("span", { className: k < at ? "done" : k === at ? "now" : "", onclick: () => jump(k + 1) }, move);
  const [strip, chips] = [element("puzzle-strip"), moves.map(chip)];
  strip.replaceChildren(...chips);
  strip.scrollTop = chips[Math.min(at, moves.length - 1)]?.offsetTop ?? 0;
  Object.assign(input("puzzle-scrub"), { max: moves.length, value: at });
  element("puzzle-count").textContent = `${countOf(moves.slice(0, at))} / ${countOf(moves)}`;
  button("puzzle-undo").disabled = !at && !store.canUndo("puzzles");
}

async function solve() {
  const { puzzle, puzzle_text, puzzle_time } = own();
  const found = await search.run("solve", { puzzle, cube: puzzle_text, time: puzzle_time || undefined });
  if (!found) return;
  // The same moves again keep the user's place.
  if (found.solution !== own().puzzle_alg) store.change("puzzles", { ...NO_MOVES, puzzle_alg: found.solution });
  setPainting(false);
  if (!found.solution) return say(search.box, "This puzzle is solved already. Scramble it, or paint your own.");
  say(search.box, score(found), ...(found.optimal ? [PROVED] : search.isDeferred ? [DEFERRED] : []));
  element("puzzle-stage").scrollIntoView({ block: "nearest" });
}

const scramble = guarded(verdict, async () => {
  /** @type {import("./api.js").Listening["hear"]} */
  const hear = ({ type }) => type === "table" && say(verdict, BUILDING);
  setText((await call("scramble", { puzzle: own().puzzle }, { signal: nextScramble(), hear })).scramble);
});

export function startPuzzles() {
  bind("puzzles", "step", (key) => (key === "puzzle" ? { puzzle_text: "", ...NO_MOVES } : undefined));
  field.oninput = () => setText(field.value, "edit");
  button("puzzle-scramble").onclick = scramble;
  button("puzzle-paint").onclick = () => setPainting(!isPainting);
  button("puzzle-clear").onclick = () => net && setText(net.cells.map(() => "?").join(" "));
  button("puzzle-reset").onclick = () => setText("");
  button("puzzle-undo").onclick = () => (position() ? (play(false), jump(position() - 1)) : store.undo("puzzles"));
  button("puzzle-play").onclick = () => play(!timer);
  input("puzzle-scrub").oninput = () => jump(input("puzzle-scrub").valueAsNumber);
  for (const [name, by] of Object.entries({ start: -Infinity, back: -1, next: 1, end: Infinity })) {
    button(`puzzle-${name}`).onclick = () => (play(false), jump(position() + by));
  }
  store.watch(({ puzzles }) => [puzzles.puzzle, puzzles.puzzle_text], () => {
    nextScramble();
    search.abandon();
    if (field.value !== own().puzzle_text) field.value = own().puzzle_text;
  });
  store.watch(({ page, puzzles }) => [page.view, puzzles.puzzle_alg], () => play(false));
  store.watch(({ page, puzzles }) => [page.view, puzzles], () => {
    const isShown = store.state.page.view === "puzzles";
    element("puzzle-stage").hidden = !isShown;
    element("stage").hidden = element("open-saved").hidden = element("open-copy").hidden = isShown;
    showMoves();
    showNet();
  });
}
