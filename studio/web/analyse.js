/** The analysis of a pasted solve: its stages, their cases, and a shorter way through each. */

import { latest } from "./api.js";
import { readMoves } from "./cube.js";
import { button, complain, element, figure, find, guarded, make, say } from "./dom.js";
import { TURNING } from "./entry.js";
import { jump } from "./player.js";
import { readCube } from "./reading.js";
import { Search } from "./search.js";
import { shown } from "./shown.js";
import { setWork, store } from "./state.js";

/** @typedef {import("cubewright").Answers["analyse"]} Analysis */

/** @type {Record<string, string>} */
const METHODS = { cfop: "CFOP", zz: "ZZ", roux: "Roux", beginner: "the beginner's method" };

const nextCube = latest();
const search = new Search(button("analyse-go"), element("analyse-status"), () => analyse());

/** @type {(stage: Analysis["stages"][number], start: number) => HTMLElement} */
function row({ name, moves, length, shortest, shortest_length: fewer, ...stage }, start) {
  const isShorter = typeof fewer === "number" && fewer < length;
  return make("li", {},
    make("button", { className: "quiet", onclick: () => jump(start) }, make("strong", {}, name), make("small", {}, stage.case ?? ""), `${length}`),
    make("p", { className: "moves" }, moves),
    ...(isShorter ? [make("p", { className: "help" }, `In ${fewer}: `, make("span", { className: "moves" }, shortest ?? ""))] : []));
}

const analyse = guarded(search.box, async () => {
  const { analyse_scramble: scramble, analyse_solve: solution } = store.state.settings;
  element("analysis").hidden = true;
  if (!scramble.trim() || !solution.trim()) return complain(search.box, "Paste a scramble, and the moves that were made.");
  const from = store.state.options.from || undefined;
  /** @type {Analysis | undefined} */
  const found = await search.run("analyse", { scramble, solution, from });
  if (!found) return;
  const { work } = await readCube(scramble, 3, { from, signal: nextCube() });
  /** @type {import("./cube.js").Move[]} */
  const moves = [];
  const stages = found.stages.map(({ name, length, ...stage }) =>
    ({ name, length, about: stage.moves, case: stage.case ?? "", end: moves.push(...readMoves(3, stage.moves)), stickers: [] }));
  setWork("solve", { ...work, moves, stages, metric: found.metric }, "step");
  element("analysis-stages").replaceChildren(...found.stages.map((stage, k) => row(stage, stages[k - 1]?.end ?? 0)));
  element("analysis").hidden = !stages.length;
  const failure = `It does not solve the cube: ${found.slip?.about ?? "no slip of one or two moves explains that"}.`;
  say(search.box, figure(found.length, `moves, by ${METHODS[found.method ?? ""] ?? "no known method"}`), ...(found.solved ? [] : [failure]));
});

export function startAnalyse() {
  for (const key of /** @type {const} */ (["analyse_scramble", "analyse_solve"])) {
    const field = find(key.replace("_", "-"), HTMLTextAreaElement);
    field.oninput = () => store.change("settings", { [key]: field.value }, "amend");
    store.watch(({ settings }) => [settings[key]], () => {
      if (field.value !== store.state.settings[key]) field.value = store.state.settings[key];
      search.abandon();
      element("analysis").hidden = true;
    });
  }
  shown.use("analyse", { hint: TURNING });
}
