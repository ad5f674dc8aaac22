/** What only the static studio does. Its views are tested by those of `tests/studio` that are tagged `@static`. */

import { execFileSync, execSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test } from "../studio/studio.js";
import { APP, BUILT, host } from "./setup.js";

const SITE = join(BUILT, "site");

const controlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

async function scrambleAndSolve(page, studio) {
  await expect(page.getByRole("tab", { selected: true })).toBeVisible();
  await studio.press("Scramble");
  await expect(page).toHaveURL(/cube=/);
  await studio.press("Solve");
  await expect(page.locator("#solve-status")).toContainText(/moves \(htm\)/);
  await studio.press("To the end");
  await expect(page.locator("#solved")).toBeVisible();
}

test("the whole site is at most 3 MB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name)).filter((path) => statSync(path).isFile());
  expect(files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0)).toBeLessThan(3e6);
});

test("it can be installed", async ({ playwright, launchOptions, baseURL }) => {
  // A private window installs nothing.
  const context = await playwright.chromium.launchPersistentContext(test.info().outputPath("profile"), launchOptions);
  const page = await context.newPage();
  await page.goto(baseURL);
  await controlled(page);
  const session = await context.newCDPSession(page);
  expect(await session.send("Page.getAppManifest")).toMatchObject({ errors: [], url: `${baseURL}manifest.json` });
  expect(await session.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  await context.close();
});

test("after one visit it works with its host gone", async ({ page, studio, context }) => {
  const { url, stop } = await host(SITE);
  await page.unrouteAll();
  await page.goto(url);
  await controlled(page);
  stop();
  await context.setOffline(true);
  for (const address of [url, `${url}index.html?from=home#size=4`]) {
    await page.goto(address);
    await scrambleAndSolve(page, studio);
  }
  await expect(page.locator("#solve-status")).toContainText("in the background");
});

test("an update comes with a reload, and keeps the saved cubes and what is on show", async ({ page, studio }) => {
  const [site, changed] = ["site", "package"].map((name) => test.info().outputPath(name));
  cpSync(SITE, site, { recursive: true });
  const { url, stop } = await host(site);
  await page.unrouteAll();
  await page.goto(`${url}#cube=R+U`);
  await controlled(page);
  await studio.shows(await studio.after("R U"));
  await studio.save("mine");
  await page.evaluate(() => caches.open("another site's"));

  cpSync(join(APP, "node_modules/cubewright"), changed, { recursive: true });
  writeFileSync(join(changed, "error.js"), "globalThis.isNew = true;", { flag: "a" });
  execFileSync(process.execPath, ["studio/static/build.js", changed, site]);
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect(page.locator("#toast")).toContainText("new version");
  expect(await page.evaluate(() => window.isNew)).toBeUndefined();
  await page.reload();
  await page.waitForFunction(() => window.isNew);
  stop();
  await studio.shows(await studio.after("R U"));
  await page.locator("#open-saved").click();
  await expect(page.locator("#saved-list")).toContainText("mine");
  expect(await page.evaluate(() => caches.keys())).toEqual(["another site's", expect.stringContaining(url)]);
});

test("the page answers while a search runs", async ({ page, studio }) => {
  const { state } = await studio.api("scramble", { seed: 1 });
  await studio.open({ cube: state, time: "most" });
  await studio.shows(await studio.after("", 3, state));
  await studio.press("Solve");
  await expect(page.locator("#solve-status")).toContainText("the best so far");
  await studio.tab("Zones");
  await expect(page.locator("#zones")).toContainText("190,080");
  await studio.tab("Solve");
  await studio.press("Stop");
  await expect(page.locator("#solve-status")).toContainText(/moves \(htm\)/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true });

  test("a job that is too large says so, and offers the command", async ({ page, studio }) => {
    await studio.open({ view: "zones", zone: "", pieces: "UF UR UB UL DF DR DB DL" });
    await expect(page.locator("#zones")).toContainText("too large for this device");
    const command = await page.getByLabel("Command", { exact: true }).inputValue();
    expect(command).toBe("cubewright zone table --size=3 'UF UR UB UL DF DR DB DL'");
  });
});

test("the commands that it offers do what its calls do", async () => {
  const { commandOf } = await import("../../studio/static/command.js");
  const binary = process.env.CUBEWRIGHT ?? "target/debug/cubewright";
  const run = (...call) => execSync(commandOf(...call).replace("cubewright", binary), { encoding: "utf8", stdio: "pipe" });
  expect(run("solve", { size: 3, cube: "R U' // $(exit) `x`", optimal: true, metric: undefined })).toBe("U R'\n");
  expect(run("zone/table", { zone: "UF UR", size: 3 })).toContain("distance\tstates");
  expect(run("cycle", { size: 3, cycles: "(UFR UBR UBL)", by_colour: false }).trim().split(" ")).toHaveLength(9);
  const mosaic = commandOf("mosaic", { image: "data:,", contrast: -5, crop: "0%,0%,100%,100%", format: "pdf" });
  expect(mosaic).toBe("cubewright mosaic --contrast=-5 --crop=0%,0%,100%,100% -o mosaic.pdf YOUR-IMAGE");
});
