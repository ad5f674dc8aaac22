/**
 * `node npm/bench.js PACKAGE COMMAND [SEED]` times the unpacked npm package beside cubing.js and the native command.
 * Each row is a new process with an empty cache. The command replays every solution.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, command, seed = "1"] = process.argv.slice(2);
const COUNT = 1000;

/** @typedef {{scramble: string, state: string}} Cube */

/** @type {(program: string, words: string[], input?: string, cache?: string) => any[]} */
function run(program, words, input, cache = process.env.CUBEWRIGHT_CACHE) {
  const output = execFileSync(program, words, { input, encoding: "utf8", env: { ...process.env, CUBEWRIGHT_CACHE: cache } });
  return output.trim().split("\n").map((line) => JSON.parse(line));
}

/** @type {(size: number, count: number) => Cube[]} */
const cubes = (size, count) => run(command, ["scramble", "--json", `--size=${size}`, `--count=${count}`, `--seed=${seed}`]);

/** The source of a function from a cube to its solution. Its time counts from before the import. */
const SOLVERS = {
  cubewright: `const { solve } = await import(${JSON.stringify(pathToFileURL(join(folder, "node.js")))});
    const solver = async ({ state }) => (await solve(state)).solution;`,
  "cubing.js": `const search = await import("cubing/search"), kpuzzle = await (await import("cubing/puzzles")).cube3x3x3.kpuzzle();
    search.setSearchDebug({ logPerf: false });
    const solver = async ({ scramble }) => String(await search.experimentalSolve3x3x3IgnoringCenters(kpuzzle.defaultPattern().applyAlg(scramble)));`,
};

/** @type {(size: number, all: Cube[], solutions: string[]) => string} */
function meanLength(size, all, solutions) {
  const flags = ["--json", "--lines", `--size=${size}`, "--input=-"];
  const ends = run(command, ["apply", ...flags], all.map(({ scramble }, k) => `${scramble} ${solutions[k]}`).join("\n"));
  if (ends.filter(({ solved }) => solved).length !== all.length) throw new Error("a solution failed its replay");
  const lengths = run(command, ["alg", "expand", "--metric=htm", ...flags], solutions.join("\n"));
  return (lengths.reduce((sum, { length }) => sum + length, 0) / all.length).toFixed(2);
}

/** @type {(solver: keyof typeof SOLVERS, size: number, all: Cube[]) => void} */
function row(solver, size, all) {
  const source = `const [first, ...later] = JSON.parse(fs.readFileSync(0, "utf8")), started = performance.now();
    ${SOLVERS[solver]}
    const solutions = [await solver(first)], answered = performance.now(), peak = process.resourceUsage().maxRSS;
    for (const cube of later) solutions.push(await solver(cube));
    console.log(JSON.stringify({ solutions, peak, first: answered - started, later: (performance.now() - answered) / later.length }));
    process.exit();`;
  const cache = mkdtempSync(join(tmpdir(), "cubewright-"));
  const [{ solutions, peak, first, later }] = run(process.execPath, ["-e", `(async () => { ${source} })()`], JSON.stringify(all), cache);
  rmSync(cache, { recursive: true });
  const cells = [size, solver, `${first.toFixed(0)} ms`, `${((peak * 1024) / 1e6).toFixed(0)} MB`, later ? `${later.toFixed(2)} ms` : "", meanLength(size, all, solutions)];
  console.log(`| ${cells.join(" | ")} |`);
}

console.log("| size | solver | first answer | peak memory by then | later ones | mean htm |\n|--:|---|--:|--:|--:|--:|");
const threes = cubes(3, COUNT);
row("cubewright", 3, threes);
row("cubing.js", 3, threes);
const started = performance.now();
const native = run(command, ["solve", "--json", "--threads=1", "--input=-"], threes.map(({ state }) => state).join("\n"));
const each = (performance.now() - started) / COUNT;
console.log(`| 3 | the command | | | ${each.toFixed(2)} ms | ${meanLength(3, threes, native.map(({ solution }) => solution))} |`);
for (const size of [4, 5, 6, 7]) row("cubewright", size, cubes(size, 1));
