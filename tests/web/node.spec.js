/** The installed package, in Node.js. The command's server is the judge. */

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { serve } from "../studio/server.js";
import { APP } from "./setup.js";

const CUBE = "DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD";
const IMAGE = readFileSync("crates/cubewright-cli/tests/release/stored/image.png", "base64");
const CACHE = resolve("target/tmp/wasm");

let call, solve, configure, CubewrightError;

test.beforeEach(async () => {
  ({ call, solve, configure, CubewrightError } = await import(pathToFileURL(join(APP, "node_modules/cubewright/node.js"))));
  configure({ cache: CACHE, memory: "200MiB", workers: 3, background: true });
});

async function served(route, keys, url = process.env.STUDIO_URL) {
  const response = await fetch(`${url}api/v1/${route}`, { method: "POST", body: JSON.stringify(keys) });
  const type = response.headers.get("content-type");
  return /json/.test(type) ? response.json() : /svg|csv/.test(type) ? response.text() : new Uint8Array(await response.arrayBuffer());
}

const replay = async (cube, { solution }, keys = {}) => expect((await served("apply", { cube, alg: solution, ...keys })).solved).toBe(true);

/** The types of the events of a solve, and its answer. */
async function heard(cube, keys = {}) {
  const types = new Set();
  const answer = await solve(cube, { ...keys, onProgress: ({ type }) => types.add(type) });
  await replay(cube, answer, { puzzle: keys.puzzle });
  return { ...answer, types: [...types] };
}

test("a program solves a cube, keeps its tables, and ends by itself", () => {
  const cache = test.info().outputPath("cache");
  const program = `import { solve } from "cubewright"; console.log((await solve("R U2 F' L D", { time: "10ms" })).solution)`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd: APP, env: { CUBEWRIGHT_CACHE: cache }, timeout: 60_000 });
  expect(String(output)).toBe("D' L' F U2 R'\n");
  expect(readdirSync(join(cache, "wasm"))).toContain("3x3x3-htm-phase2.v1.table");
});

test("every route answers as the server does", async () => {
  test.slow();
  const recorded = readFileSync("crates/cubewright-cli/tests/release/record/route-answers.tsv", "utf8").replaceAll("$IMAGE", IMAGE);
  const calls = [...recorded.matchAll(/^POST (?!stop)(\S+) (?!.*257)([^\t]+)/gm)].map(([, route, body]) => [route, { seed: 1, ...JSON.parse(body) }]);
  calls.push(
    ["search", { cube: "R U R' U R U2 R'", moves: "R U", max_length: 11 }],
    ["solve", { cube: "R2 L2 U2 D2 F2 B2", all: true }],
    ["database", { size: 3, orbit: "corners" }],
    ["find", { template: "[X, Y]", size: 4 }],
    ["stats", { size: 2, count: 20, seed: 1 }],
    ["net", { puzzle: "megaminx" }],
    ["prepare", { size: 2 }],
    ["solve", { cube: "Rw U F2", size: 4, method: "beginner", words: true }],
    ["alg/words", { alg: "R 2U' x", size: 5 }],
    ["scan", { rgb: { text: ["#eeeeee", "#c02030", "#20a050", "#f0e020", "#ff7010", "#1050c0"].map((own) => `${own} `.repeat(9)).join("") } }],
    ["complete", { painted: "W?WWRRRRGGGGYYYYOOO?BBBB" }],
    ...["pyraminx", "skewb", "clock", "2x2x3"].map((puzzle) => ["solve", { puzzle, random: true, seed: 1 }]),
  );
  expect(calls.length).toBeGreaterThan(50);
  // Searches on several threads may find other moves, in another order.
  const comparable = (answer) => JSON.stringify([answer].flat().map((own) => JSON.stringify(own, (key, value) => (key === "seconds" ? 0 : value))).sort());
  // A sine's last digit differs from one platform to another, and a net's points with it.
  const nearly = (answer) => JSON.parse(JSON.stringify(answer), (_, value) => (typeof value === "number" ? expect.closeTo(value, 2) : value));
  // How much memory the shared server has left depends on the tests before this one.
  const { url, stop } = await serve(process.env.CUBEWRIGHT_CACHE ?? "target/tmp", "200MiB");
  try {
    for (const [route, keys] of calls) {
      const ours = await call(route, keys).catch(({ kind, message, diagnosis }) => ({ error: { kind, message, diagnosis } }));
      const [theirs, name] = [await served(route, keys, url), `${route} ${JSON.stringify(keys)}`];
      if (route === "net") expect.soft(ours, name).toEqual(nearly(theirs));
      else expect.soft(comparable(ours), name).toBe(comparable(theirs));
    }
  } finally {
    stop();
  }
});

test("big cubes and other puzzles are solved", async () => {
  for (const keys of [{ size: 6 }, { size: 7 }, { size: 33 }, { puzzle: "fto" }, { puzzle: "kilominx" }, { puzzle: "square1" }]) {
    const { state, ...answer } = await call("solve", { ...keys, random: true, seed: 2n ** 63n });
    await replay(state, answer, keys);
  }
});

test("errors have the library's kind, message and diagnosis", async () => {
  const twisted = await solve("UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB").catch((error) => error);
  expect(twisted).toBeInstanceOf(CubewrightError);
  expect([twisted.kind, twisted.diagnosis.repairs.length > 0]).toEqual(["impossible", true]);
  await expect(solve("R Q")).rejects.toMatchObject({ kind: "notation", message: expect.stringContaining("column 3") });
  for (const wrong of [() => call("nothing"), () => solve(), () => solve("R", "10ms"), () => solve("R", { time: NaN })]) {
    await expect(wrong()).rejects.toMatchObject({ kind: "usage" });
  }
  for (const settings of [{ memory: "much" }, { memory: 1000 }, { workers: 0 }, { threads: 2 }]) expect(() => configure(settings)).toThrow(CubewrightError);
  await expect(solve(CUBE, { onProgress: () => JSON.parse("") })).rejects.toThrow(SyntaxError);
});

test("a signal abandons a search, a stop gives its best, and neither holds up other calls", async () => {
  configure({ workers: 2 });
  const [aborting, stopping] = [new AbortController(), new AbortController()];
  const start = (control) => new Promise((resolve) => {
    const answer = solve(CUBE, { time: "1h", ...control, onProgress: ({ type }) => type === "best" && resolve({ answer }) });
  });
  const stopped = await start({ stop: stopping.signal });
  expect((await call("alg/invert", { alg: "R U" })).algorithm).toBe("U' R'");
  const abandoned = await start({ signal: aborting.signal });
  const queued = solve(CUBE, { signal: aborting.signal }).catch((error) => error.name);
  aborting.abort();
  await expect(abandoned.answer).rejects.toMatchObject({ name: "AbortError" });
  expect(await queued).toBe("AbortError");
  await expect(solve(CUBE, { signal: aborting.signal })).rejects.toMatchObject({ name: "AbortError" });
  stopping.abort();
  await replay(CUBE, await stopped.answer);
});

test("many calls at once each get their own answer", async () => {
  const cubes = await call("scramble", { count: 50, seed: 3, as_state: true });
  const answers = await Promise.all(cubes.map(({ state }) => solve(state)));
  for (const [k, { state }] of cubes.entries()) await replay(state, answers[k]);
});

test("jobs that do not fit together take turns", async () => {
  configure({ memory: "128MiB", cache: false });
  let second;
  const onProgress = ({ type }) => type === "best" && (second ??= solve(CUBE, { metric: "qtm" }));
  await replay(CUBE, await solve(CUBE, { time: "3s", onProgress }));
  await replay(CUBE, await second);
});

test("stored tables are used again, and damaged or refused ones are built", async () => {
  const cache = test.info().outputPath("cache");
  const afresh = (cache) => (configure({ cache }), heard(CUBE));
  expect((await afresh(cache)).types).toContain("table");
  expect((await afresh(cache)).types).toEqual(["best"]);
  const table = join(cache, readdirSync(cache)[0]);
  truncateSync(table, 1000);
  expect((await afresh(cache)).types).toEqual(expect.arrayContaining(["notice", "table"]));
  expect((await afresh(cache)).types).toEqual(["best"]);
  expect((await afresh(join(table, "below a file"))).types).toEqual(expect.arrayContaining(["notice", "table"]));
});

test("a 4×4×4 is answered from small tables, and from large ones once they are built", async () => {
  configure({ cache: false, memory: "256MiB" });
  const { state } = await served("scramble", { size: 4, seed: 1, as_state: true });
  const first = await heard(state);
  expect([first.types.includes("deferred"), first.length > 60]).toEqual([true, true]);
  await expect.poll(async () => (await heard(state)).length, { intervals: [3000] }).toBeLessThan(52);
  expect((await heard(state)).types).not.toContain("deferred");
});

test("a puzzle's stored tables serve the first solve of a later run", async () => {
  await call("prepare", { puzzle: "fto" });
  configure({});
  expect((await heard("R U F L' BR D", { puzzle: "fto" })).types).not.toContain("deferred");
});

test("a job that is too large is refused, and the next one is done", async () => {
  configure({ memory: "128MiB" });
  await expect(call("zone/table", { zone: "edges" })).rejects.toMatchObject({ kind: "limit" });
  await expect(call("solve", { size: 4096, random: true })).rejects.toMatchObject({ kind: "limit", message: expect.stringContaining("memory") });
  // This one grows without asking.
  await expect(call("alg/expand", { alg: "(R U)100000000" })).rejects.toMatchObject({ kind: "limit", message: expect.stringContaining("memory") });
  await heard(CUBE);
});

test("the types follow the requests, and a released program still compiles", () => {
  copyFileSync("tests/web/fixtures/program1.ts", join(APP, "program1.ts"));
  writeFileSync(join(APP, "typed.ts"), `import { call, solve, CubewrightError, type Requests } from "cubewright";
    const { solution, length }: { solution: string; length: number } = await solve("R", { time: "10ms", signal: AbortSignal.timeout(9) });
    const plain: string = (await solve("R")).solution;
    const all: string[] = (await solve("R", { all: true, onProgress: (event) => event.type === "best" && event.length })).map((own) => own.solution);
    const rows: string = (await call("zone/list"))[0].zone;
    const svg: string = await call("render", { cube: "R" });
    const png: Uint8Array = await call("render", { cube: "R", format: "png" });
    const keys: Requests["alg/invert"] = { alg: "R" };
    const kind = (error: unknown) => error instanceof CubewrightError && error.kind;
    // @ts-expect-error
    await solve("R", { time: "1s", tim: 1 });
    // @ts-expect-error
    await call("nothing");
    // @ts-expect-error
    (await solve("R")).moves;`);
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  const { stdout, status } = spawnSync(resolve("node_modules/.bin/tsc"), [...flags, "typed.ts", "program1.ts"], { cwd: APP, encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
});

test("the manual's examples run", () => {
  for (const page of ["README.md", "docs/javascript.md", "npm/cubewright/README.md"]) {
    const blocks = [...readFileSync(page, "utf8").matchAll(/^```js\n(.*?)^```/gms)];
    expect(blocks.length, page).toBeGreaterThan(0);
    for (const [, program] of blocks) {
      const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd: APP, env: { CUBEWRIGHT_CACHE: join(CACHE, "..") }, encoding: "utf8" });
      for (const [, promised] of program.matchAll(/\/\/ prints (.*)/g)) expect(output).toContain(promised);
    }
  }
});
