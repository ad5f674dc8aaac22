import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { solved, test } from "./studio.js";

const algOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("alg");

test("three clicks give the algorithm that cycles them", async ({ page, studio }) => {
  await studio.open({ view: "cycles", size: 5 });
  const [a, b, c] = [7, 25 + 11, 50 + 17];
  await studio.click(a, 0);
  await expect(page.locator("#cycle-status")).toContainText("No turns take");
  await studio.click(b, c);
  await expect(page.locator("#cycle-status")).toContainText("moves");
  const { stickers } = await studio.api("alg/stickers", { size: 5, alg: await page.locator("#cycle-status .moves").textContent() });
  expect(stickers.flatMap((origin, place) => (origin === place ? [] : [[origin, place]]))).toEqual([[c, a], [a, b], [b, c]]);

  await page.getByRole("textbox", { name: "Cycles" }).fill("(UFR UBR FDL)");
  await page.keyboard.press("Enter");
  await expect(page.locator("#cycle-status")).toContainText("8 moves");
  expect(await page.evaluate(async () => (await import("./store.js")).store.tool.arrows.length)).toBe(3);
});

test("an image becomes a face and a mosaic, and text and patterns become moves", async ({ page, studio }) => {
  await studio.open({ view: "pictures", size: 6 });
  const flag = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 60, height: 60 });
    const pen = canvas.getContext("2d");
    ["#0051ba", "#fff", "#c41e3a"].forEach((fillStyle, k) => Object.assign(pen, { fillStyle }).fillRect(20 * k, 0, 20, 60));
    return canvas.toDataURL().split(",")[1];
  });
  await page.locator("#image-file").setInputFiles({ name: "flag.png", mimeType: "image/png", buffer: Buffer.from(flag, "base64") });
  await expect.poll(async () => (await studio.colours()).slice(72, 108)).toBe("BBWWRR".repeat(6));
  await expect(page.getByAltText("The finished wall")).toBeVisible();
  await page.getByLabel("Cubes across").fill("3");
  const [plan] = await Promise.all([page.waitForEvent("download"), studio.press("Download the plan as a PDF")]);
  expect((await readFile(await plan.path(), "latin1")).slice(0, 4)).toBe("%PDF");

  await studio.choose("Text");
  await page.getByLabel("Words").fill("I");
  await page.keyboard.press("Enter");
  await expect.poll(async () => new Set((await studio.colours()).slice(72, 108))).toEqual(new Set("BW"));
  const lettered = algOf(page);
  await studio.choose("Pattern");
  await page.locator("#pattern").selectOption("cube-in-cube");
  await expect.poll(() => algOf(page)).not.toBe(lettered);
  await studio.shows(await studio.after(algOf(page), 6));
});

test("a zone has its chart, and the walk goes down to nothing", async ({ page, studio }) => {
  await studio.open({ view: "zones", cube: "F R" });
  await expect(page.locator("#zone-status")).toHaveText("190,080 states");
  await expect(page.locator("#chart-rows tr")).toHaveCount(9);
  await expect(page.locator("#distance")).toHaveText("2 to go");
  await studio.press("Walk down");
  await expect(page.locator("#distance")).toHaveText("Zone solved");
  await studio.shows(solved());
});

test("the link and saved cubes survive a reload, and go through a file", async ({ page, studio }) => {
  await studio.open();
  await page.getByLabel("Scramble or state").fill("https://alpha.twizzle.net/edit/?puzzle=4x4x4&setup-alg=Rw+U");
  const colours = await studio.after("Rw U", 4);
  await studio.shows(colours);
  await page.getByLabel("Moves to play").fill("[U': Rw']");
  await expect.poll(() => algOf(page)).toBe("U' Rw' U");
  await page.reload();
  await studio.shows(colours);
  await expect(page.locator("#count")).toHaveText("0 / 3");

  await studio.press("Copy");
  await page.getByLabel("Notation").selectOption("SSE");
  await expect(page.getByRole("textbox", { name: "Moves", exact: true })).toHaveValue("U' TR' U");
  await page.keyboard.press("Escape");

  await page.locator("#open-saved").click();
  await page.getByLabel("Name", { exact: true }).fill("mine");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await studio.press("Reset");
  await expect(page).not.toHaveURL(/cube=/);
  await page.reload();
  await studio.shows(solved(4));
  await page.locator("#open-saved").click();
  await studio.press("Revert to saved");
  await studio.shows(colours);

  await page.locator("#open-saved").click();
  const [file] = await Promise.all([page.waitForEvent("download"), studio.press("Export")]);
  const exported = JSON.parse(await readFile(await file.path(), "utf8"));
  expect(exported).toEqual({ format: "cubewright-cubes", version: 1, cubes: [{ name: "mine", size: 4, cube: "Rw U", alg: "U' Rw' U" }] });
  await studio.press("Delete mine");
  const offer = (contents) => page.locator("#import-file").setInputFiles({ name: "cubes.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(contents)) });
  await offer({ ...exported, version: 2 });
  await expect(page.locator("#saved-status")).toContainText("version 2");
  await offer(exported);
  await expect(page.getByRole("button", { name: "Open mine" })).toBeVisible();
});

test("markup stays text wherever it is typed", async ({ page, studio }) => {
  const markup = "<script>alert(1)</script><img src=x onerror=alert(2)>";
  await studio.open({ cube: markup, view: markup });
  await expect(page.locator("#toast")).not.toBeEmpty();
  for (const [tab, field, box] of [
    ["Solve", "#cube-text", "#verdict"], ["Solve", "#alg-text", "#alg-status"],
    ["Cycles", "#cycle-text", "#cycle-status"], ["Zones", "#zone-text", "#zone-status"], ["Pictures", "#words", "#picture-status"],
  ]) {
    await page.getByRole("tab", { name: tab }).click();
    if (tab === "Pictures") await studio.choose("Text");
    await page.locator(field).fill(markup);
    await page.keyboard.press("Enter");
    await expect(page.locator(box)).toHaveClass(/bad/);
  }
  await page.locator("#image-file").setInputFiles({ name: markup, mimeType: "image/png", buffer: Buffer.from(markup) });
  await expect(page.locator("#picture-status")).toContainText(markup);
  await page.locator("#open-saved").click();
  await page.getByLabel("Name", { exact: true }).fill(markup);
  await page.keyboard.press("Enter");
  await expect(page.locator("#saved-list")).toContainText(markup);
  await expect(page.locator("body script, img[src=x]")).toHaveCount(0);
});

test("the theme and the colours for the colour-blind are kept", async ({ page, studio }) => {
  await studio.open();
  await studio.press("Options");
  await page.locator("#theme").selectOption("Dark");
  await page.locator("#palette").selectOption("colour-blind");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(15, 17, 22)");
  await expect.poll(async () => (await studio.colours()).slice(0, 27)).toBe(`${"W".repeat(9)}${".".repeat(18)}`);
});
