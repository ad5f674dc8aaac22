/** The installed package, in other people's pages. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { build, createServer } from "vite";
import { APP, host } from "./setup.js";

const CUBE = "DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD";
const ENTRY = "node_modules/cubewright/index.js";

const writePage = (name, from) => writeFileSync(join(APP, name), `<!doctype html><script type="module">
  import * as cubewright from "${from}";
  const types = new Set();
  const { solution } = await cubewright.solve("R U2 F' L D", { onProgress: ({ type }) => types.add(type) });
  Object.assign(window, { cubewright, types: [...types] });
  document.body.textContent = solution;
</script><body>`);

/** Opens a page, which solves a cube, and gives the types of its events. */
async function solves(page, url) {
  await page.goto(url);
  await expect(page.locator("body")).toHaveText("D' L' F U2 R'");
  return page.evaluate(() => window.types);
}

let app;
test.beforeAll(async () => {
  writePage("plain.html", `./${ENTRY}`);
  writePage("index.html", "cubewright");
  app = await host(APP);
});
test.afterAll(() => app.stop());

test("a script tag takes it from another origin", async ({ page }) => {
  const other = await host(APP, { "access-control-allow-origin": "*" });
  writePage("foreign.html", other.url + ENTRY);
  await solves(page, `${app.url}foreign.html`).finally(other.stop);
});

test("Vite serves it, and builds it", async ({ page }) => {
  const config = { root: APP, configFile: false, logLevel: "warn" };
  const server = await (await createServer({ ...config, optimizeDeps: { entries: "index.html" }, server: { host: "127.0.0.1", port: 0 } })).listen();
  await solves(page, server.resolvedUrls.local[0]).finally(() => server.close());
  await build({ ...config, base: "./" });
  await solves(page, `${app.url}dist/`);
});

test("tables are kept in the browser, and rebuilt if they are damaged", async ({ page }) => {
  const inStore = (action) => page.evaluate(async (action) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open("cubewright"))).transaction("tables", "readwrite").objectStore("tables");
    const names = await done(store.getAllKeys());
    if (action === "damage") await Promise.all([new Blob(["junk"]), 7].map((junk, k) => done(store.put(junk, names[k]))));
    return names.length;
  }, action);
  expect(await solves(page, `${app.url}plain.html`)).toContain("table");
  await expect.poll(inStore).toBe(3);
  expect(await solves(page, `${app.url}plain.html`)).toEqual(["best"]);
  await inStore("damage");
  expect(await solves(page, `${app.url}plain.html`)).toEqual(expect.arrayContaining(["notice", "table"]));
});

for (const [how, refuse] of Object.entries({
  refused: () => (IDBFactory.prototype.open = () => { throw new DOMException("no", "SecurityError"); }),
  full: () => (IDBObjectStore.prototype.put = () => { throw new DOMException("no", "QuotaExceededError"); }),
  silent: () => (IDBFactory.prototype.open = () => ({})),
})) {
  test(`it solves where storage is ${how}`, async ({ page }) => {
    await page.addInitScript(refuse);
    await solves(page, `${app.url}plain.html`);
  });
}

const stopped = (page) => page.evaluate((cube) => window.cubewright.solve(cube, { time: "1h", stop: AbortSignal.timeout(500) }).catch(({ kind }) => ({ kind })), CUBE);

test("a stop gives the best answer, with no special headers", async ({ page }) => {
  await solves(page, `${app.url}plain.html`);
  for (let round = 0; round < 2; round++) {
    const { solution, seconds } = await stopped(page);
    expect(seconds).toBeGreaterThan(0.2);
    expect(await page.evaluate(async (keys) => (await window.cubewright.call("apply", keys)).solved, { cube: CUBE, alg: solution })).toBe(true);
  }
});

test("a policy that forbids blobs stops no search, and a stop then ends its worker", async ({ page }) => {
  const strict = await host(APP, { "content-security-policy": "connect-src 'self'" });
  await solves(page, `${strict.url}plain.html`);
  expect((await page.evaluate((cube) => window.cubewright.solve(cube, { time: 0.5 }), CUBE)).seconds).toBeGreaterThan(0.45);
  expect(await stopped(page).finally(strict.stop)).toEqual({ kind: "interrupted" });
});

test("a module that does not load is an error, and the next call tries again", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }), { times: 1 });
  writeFileSync(join(APP, "empty.html"), "<!doctype html>");
  await page.goto(`${app.url}empty.html`);
  const ends = await page.evaluate(async (entry) => {
    const { call } = await import(entry);
    const invert = () => call("alg/invert", { alg: "R" });
    return [await invert().catch(({ kind, message }) => `${kind}: ${message}`), (await invert()).algorithm];
  }, app.url + ENTRY);
  expect(ends).toEqual([expect.stringMatching(/^io: .*cubewright.wasm gives status 404/), "R'"]);
});
