/** Solving the cube, and the moves to play on it. */

import { limits } from "./api.js";
import { readMoves, writeMoves } from "./cube.js";
import { button, complain, element, figure, find, input, make, say, select } from "./dom.js";
import { cubeField, hasCube } from "./entry.js";
import { labelOf } from "./messages.js";
import { setPainting } from "./painting.js";
import { jump } from "./player.js";
import { readAlg, writeAlg } from "./reading.js";
import { DEFERRED, PROVED, score, Search } from "./search.js";
import { reveal } from "./stage.js";
import { setWork, store } from "./state.js";
import { TypedField } from "./typed.js";
import { given, schemeOf } from "./work.js";

/** @typedef {Extract<import("cubewright").Answers["solve"], {size: number}>} Found */

const search = new Search(button("solve-go"), element("solve-status"), solve);

const algField = new TypedField(find("alg-text", HTMLTextAreaElement), element("alg-status"), {
  of: ({ solve }) => [solve.work.moves],
  write: (work, how) => writeAlg(writeMoves(work.moves), work.size, how.from, { ...how, scheme: schemeOf(work) }),
  read: async (text, work, how) => {
    const { moves, notices } = await readAlg(text, work.size, { ...how, scheme: schemeOf(work) });
    return { work: { ...work, moves, stages: [], metric: undefined }, notices };
  },
});

const LARGEST_TAUGHT = 64;
const LARGEST_GRIPPED = 10;

/** The methods that a size has. */
export const methodsOf = (/** @type {number} */ size) =>
  (size < 2 || size > LARGEST_TAUGHT ? [] : ["beginner", ...(size === 2 ? ["ortega"] : size === 3 ? ["keyhole", "cfop", "roux", "zz"] : ["reduction"])]);

const suitsRobot = (/** @type {number} */ size) => size >= 2 && size <= LARGEST_GRIPPED;

const aimOf = (/** @type {import("./state.js").State} */ { settings: { aim }, solve: { work: { size } } }) =>
  ((aim === "method" && !methodsOf(size).length) || (aim === "robot" && !suitsRobot(size)) ? "short" : aim);

/** The options for the chosen method, or if this size does not have it, for the beginner's. */
export function methodRequest() {
  const { settings: { method, cross }, solve } = store.state;
  return { method: methodsOf(solve.work.size).includes(method) ? method : "beginner", cross: cross || undefined };
}

function request() {
  const { time, metric, robot } = store.state.settings;
  switch (aimOf(store.state)) {
    case "method": return methodRequest();
    case "robot": return { robot, depth: Math.floor(store.state.solve.work.size / 2) };
    case "optimal": return { optimal: true, metric: metric || undefined };
    default: return { time: time === "most" ? `${Math.floor(limits.seconds * 1000)}ms` : time || undefined, metric: metric || undefined };
  }
}

/**
 * A robot's actions as stages. One that moves only the robot is passed at once, so the next one tells of it.
 * @type {(actions: NonNullable<Found["actions"]>) => NonNullable<Found["stages"]>}
 */
function actionStages(actions) {
  /** @type {string[]} */
  let passed = [];
  return actions.map(({ action, amount, layers, cost, moves }, k) => {
    const name = `${action} ${amount}${layers ? `, ${layers} layers` : ""}`;
    const about = `Action ${k + 1} of ${actions.length}${passed.length ? `, after ${passed.join(", then ")}` : ""}.`;
    passed = moves ? [] : [...passed, name];
    return { name, about, case: moves, length: cost, moves, pieces: [], stickers: [] };
  });
}

/**
 * Solves the cube, and gives the answer unless the search ended without one. The same moves again keep the user's place.
 * @type {(search: Search, options: import("./api.js").Requests["solve"]) => Promise<Found | undefined>}
 */
export async function solveBy(search, options) {
  const { work } = store.state.solve;
  /** @type {Found | undefined} */
  const found = await search.run("solve", { ...given(work), ...options });
  if (!found) return undefined;
  const parts = found.actions ? actionStages(found.actions) : found.stages;
  const moves = parts ? [] : readMoves(work.size, found.solution);
  const stages = (parts ?? []).map(({ name, about, length, stickers, ...stage }) => ({
    name, about, case: stage.case ?? "", length, end: moves.push(...readMoves(work.size, stage.moves)), stickers,
  }));
  const position = writeMoves(moves) === writeMoves(work.moves) && store.state.solve.position < moves.length ? store.state.solve.position : 0;
  setWork("solve", { ...work, moves, stages, metric: found.metric }, "step", position);
  setPainting(false);
  return found;
}

async function solve() {
  if (!(await hasCube())) return complain(search.box, "The cube cannot be solved yet: see the note above.");
  const found = await solveBy(search, request());
  if (!found) return;
  if (found.length && store.state.page.view === "solve") reveal();
  if (!found.length) return say(search.box, "This cube is solved already. Scramble it, or paint your own.");
  if (found.actions) {
    const words = `${found.actions.length === 1 ? "action" : "actions"}, for about ${Math.round(found.cost ?? 0)} s of moving`;
    return say(search.box, figure(found.actions.length, words), ...(found.optimal ? ["Proved: there is no quicker way."] : []));
  }
  const bound = found.lower_bound ? [`Stopped before a proof: none is shorter than ${found.lower_bound}.`] : [];
  const advice = search.isDeferred ? [DEFERRED] : search.notices.filter((notice) => notice.includes(labelOf("time")));
  say(search.box, score(found, store.state.solve.work), ...(found.optimal ? [PROVED] : bound), ...advice);
}

function showFields() {
  const aim = aimOf(store.state);
  const methods = methodsOf(store.state.solve.work.size);
  input("aim-method").disabled = !methods.length;
  input("aim-robot").disabled = !suitsRobot(store.state.solve.work.size);
  for (const option of select("method").options) option.hidden = option.disabled = !methods.includes(option.value);
  select("method").value = methodRequest().method;
  if (aim !== "optimal") input(`aim-${["method", "robot"].includes(aim) ? aim : "short"}`).checked = true;
  element("time-field").hidden = aim !== "short";
  element("metric-field").hidden = aim === "method" || aim === "robot";
  element("robot-field").hidden = aim !== "robot";
  element("method-field").hidden = element("cross-field").hidden = aim !== "method";
}

function showStages() {
  const { stages } = store.state.solve.work;
  element("stages").hidden = !stages.length;
  element("stages").replaceChildren(...stages.map((stage, k) => make("li", {},
    make("button", { onclick: () => jump(stages[k - 1]?.end ?? 0) }, make("span", {}, stage.name), make("small", {}, stage.case), `${stage.length}`),
  )));
}

function markStage() {
  const { work, position } = store.state.solve;
  const now = work.stages.findIndex((stage) => position < stage.end);
  element("stages").querySelectorAll("button").forEach((row, k) => (row.ariaCurrent = k === now ? "step" : null));
  const row = element("stages").children[now];
  if (row instanceof HTMLElement) element("stages").scrollTop = row.offsetTop - element("stages").clientHeight / 2;
}

/** An error is about what was asked, so it goes when that changes. */
const clearError = () => search.box.matches(".bad") && say(search.box);

export function startSolve() {
  algField.start();
  cubeField.field.addEventListener("input", clearError);
  store.watch(({ settings, options }) => [settings, options.from], clearError);
  store.watch(({ solve }) => [solve.work], () => search.abandon());
  store.watch(({ solve, settings }) => [solve.work.size, settings.aim, settings.method], showFields);
  store.watch(({ solve }) => [solve.work.stages], showStages);
  store.watch(({ solve }) => [solve], markStage);
}
