/** A set's sheet: each case with its diagram and its easiest algorithms. */

import { call, latest } from "./api.js";
import { button, download, element, guarded, make, say } from "./dom.js";
import { TURNING } from "./entry.js";
import { readAlg, readCube } from "./reading.js";
import { Search } from "./search.js";
import { shown } from "./shown.js";
import { reveal } from "./stage.js";
import { setWork, store } from "./state.js";

/** @typedef {import("cubewright").Answers["algs"]} Row */

const PER_CASE = 3;

const search = new Search(button("set-go"), element("set-status"), find);
const [nextCube, nextSheet] = [latest(), latest()];
/** @type {Row[]} */
let rows = [];

const size = () => (store.state.settings.set === "cll" ? 2 : 3);
const asked = () => ({ set: store.state.settings.set, hands: store.state.settings.hands });

/** Puts the case on the cube, with an algorithm to play. */
const tryOut = (/** @type {Row} */ { algorithm }) => guarded(search.box, async () => {
  const how = { signal: nextCube(), from: "sign" };
  const { work } = await readCube(`(${algorithm})'`, size(), how);
  setWork("solve", { ...work, moves: (await readAlg(algorithm, size(), how)).moves }, "step");
  reveal();
});

/** @type {(own: Row[]) => HTMLElement} */
function card(own) {
  const [{ case: name, diagram }] = own;
  const line = (/** @type {Row} */ row) => make("button", { className: "quiet moves", onclick: tryOut(row), title: `Effort ${row.effort}` },
    `${row.setup && `(${row.setup}) `}${row.algorithm}`);
  return make("li", {},
    make("img", { src: `data:image/svg+xml,${encodeURIComponent(diagram ?? "")}`, alt: `The case ${name}` }),
    make("div", {}, make("h3", {}, name), ...own.map(line)));
}

/** @type {(found: Row[]) => number} Shows them, and counts their cases. */
function show(found) {
  const names = [...new Set(found.map((row) => row.case))];
  rows = found;
  element("set-cases").replaceChildren(...names.map((name) => card(found.filter((row) => row.case === name))));
  element("set-sheet").hidden = !names.length;
  return names.length;
}

async function find() {
  show([]);
  /** @type {Row[] | undefined} */
  const found = await search.run("algs", { ...asked(), per_case: PER_CASE, diagrams: true, time: store.state.settings.set_time });
  if (found) say(search.box, `${show(found)} cases. Choose an algorithm to play it.`, ...search.notices.filter((own) => own.startsWith("there is no")));
}

/** The algorithms on show go back as a sheet to check, so that nothing is searched for again. */
const print = guarded(search.box, async () => {
  const sheet = [{ text: rows.map((row) => row.algorithm).join("\n") }];
  download(`${asked().set}.pdf`, await call("algs", { ...asked(), sheet, format: "pdf" }, { signal: nextSheet() }));
});

export function startSets() {
  button("set-print").onclick = print;
  shown.use("sets", { hint: TURNING });
  store.watch(({ settings }) => [settings.set, settings.hands], () => {
    search.abandon();
    show([]);
  });
}
