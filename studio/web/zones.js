/** A zone's chart of distances, and the walk downhill from the cube. */

import { call, latest } from "./api.js";
import { readMoves } from "./cube.js";
import { button, element, figure, guarded, input, make, onEnter, refill, say, select, toast } from "./dom.js";
import { TURNING } from "./entry.js";
import { scramble } from "./reading.js";
import { Search } from "./search.js";
import { shown } from "./shown.js";
import { store } from "./state.js";
import { given, turned } from "./work.js";

/** Milliseconds between the steps of a walk. */
const STRIDE = 450;

const search = new Search(button("zone-go"), element("zone-status"), measure);
const [nextView, nextPresets] = [latest(), latest()];

/** @type {{size: number, presets: import("cubewright").Answers["zone/list"][]}} Those that can be measured on a size. */
let listed = { size: 0, presets: [] };
/** @type {{zone: string, states: number} | undefined} The zone that has been measured. */
let measured;
/** @type {string | undefined} A move that goes downhill from the cube that is shown. */
let downhill;
/** @type {unknown} The desk that a walk has reached, while it goes on. */
let walking;

const size = () => store.state.solve.work.size;
const isShown = () => store.state.page.view === "zones";
/** The chosen preset, or if this size cannot have it, the first that it can. */
const preset = () => listed.presets.find(({ zone }) => zone === store.state.settings.zone) ?? listed.presets.at(0);
const turn = (/** @type {string} */ move) => shown.turn(readMoves(size(), move)[0]);

function forget() {
  nextView();
  measured = downhill = undefined;
  element("chart").hidden = element("walk").hidden = true;
  search.abandon();
}

async function measure() {
  forget();
  const zone = store.state.settings.pieces.trim() || preset()?.zone;
  if (!zone) return say(search.box, "List the pieces to measure.");
  /** @type {import("cubewright").Answers["zone/table"][] | undefined} */
  const rows = await search.run("zone/table", { zone, size: size() });
  if (!rows) return;
  const most = Math.max(...rows.map((row) => row.states));
  element("chart-rows").replaceChildren(...rows.map(({ distance, states }) => {
    const bar = make("div");
    bar.style.width = `${(100 * Math.log(2 * states)) / Math.log(2 * most)}%`;
    return make("tr", {}, make("th", { scope: "row" }, `${distance}`), make("td", {}, bar), make("td", {}, states.toLocaleString("en")));
  }));
  element("chart").hidden = false;
  measured = { zone, states: rows.reduce((sum, row) => sum + row.states, 0) };
  await explore();
}

const markRow = (/** @type {number | null} */ here) =>
  [...element("chart-rows").children].forEach((row, distance) => (row.ariaCurrent = String(distance === here)));

const explore = guarded(search.box, async () => {
  const [signal, desk] = [nextView(), store.state.solve];
  downhill = undefined;
  element("walk").ariaBusy = "true";
  markRow(null);
  if (!measured || !isShown()) return;
  const [{ zone, states }, cube] = [measured, turned(desk.work, desk.work.moves.slice(0, desk.position))];
  /** @type {import("cubewright").Answers["zone/explore"]} */
  const { distances: [here], moves } = await call("zone/explore", { zone, ...given(cube) }, { signal }).catch((error) => {
    if (!signal.aborted) element("walk").hidden = true;
    throw error;
  });
  say(search.box, figure(states, "states"));
  const isDown = (/** @type {number | null} */ there) => here !== null && there !== null && there < here;
  const slopes = moves.map(({ move, after: [there] }) => make("button",
    { className: isDown(there) ? "good" : "", onclick: () => turn(move), ariaLabel: `${move}, to distance ${there ?? "none"}` },
    move, make("small", {}, `${isDown(there) ? "↓" : ""}${there ?? "–"}`),
  ));
  refill(element("slopes"), ...slopes);
  markRow(here);
  element("distance").textContent = here === null ? "Out of reach" : here ? `${here} to go` : "Zone solved";
  downhill = moves.find((move) => isDown(move.after[0]))?.move;
  button("downhill").disabled = button("all-the-way").disabled = !downhill;
  Object.assign(element("walk"), { hidden: false, ariaBusy: "false" });
  setTimeout(() => walking === desk && store.state.solve === desk && walk(), STRIDE);
});

function walk() {
  if (!downhill) return;
  turn(downhill);
  walking = store.state.solve;
}

/** Lists the size's presets. Those of the 3×3×3 and less are measured unasked, and so is one that was just chosen. */
const offer = guarded(search.box, async () => {
  const [signal, list] = [nextPresets(), select("zone-preset")];
  if (!isShown()) return;
  if (listed.size !== size()) {
    list.replaceChildren();
    listed = { size: 0, presets: [] };
    /** @type {typeof listed.presets} */
    const all = await call("zone/list", { size: size() }, { signal });
    listed = { size: size(), presets: all.filter(({ fits }) => fits) };
    list.replaceChildren(...listed.presets.map(({ zone, about }) => make("option", { title: about }, zone)));
  }
  list.value = preset()?.zone ?? "";
  element("zone-about").textContent = store.state.settings.pieces ? "" : (preset()?.about ?? "");
  const isIdle = !measured && !search.isRunning && !input("zone-text").matches(":focus");
  if (isIdle && size() <= 3) await measure();
});

export function startZones() {
  select("zone-preset").onchange = () => {
    store.change("settings", { pieces: "" }, "amend");
    if (!search.isRunning) measure();
  };
  onEnter(input("zone-text"), measure);
  button("zone-scramble").onclick = () => scramble().catch(toast);
  button("downhill").onclick = () => downhill && turn(downhill);
  button("all-the-way").onclick = walk;
  shown.use("zones", { hint: TURNING, isStill: true });
  const asked = (/** @type {import("./state.js").State} */ { settings }) => [settings.pieces || settings.zone, size()];
  store.watch(asked, forget);
  store.watch((state) => [...asked(state), isShown()], offer);
  store.watch(({ solve }) => [solve, isShown()], explore);
}
