import { readFile } from "node:fs/promises";
import { inflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { solved, test } from "./studio.js";

const algOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("alg");

test("three clicks give the algorithm that cycles them", { tag: "@static" }, async ({ page, studio }) => {
  await studio.open({ view: "cycles", size: 5 });
  const [a, b, c] = [7, 25 + 11, 50 + 17];
  await studio.click(a, 0);
  await expect(page.locator("#cycle-status")).toContainText("No turns take");
  await studio.click(b, c);
  await expect(page.locator("#cycle-status")).toContainText("moves");
  const { stickers } = await studio.api("alg/stickers", { size: 5, alg: await page.locator("#cycle-alg").textContent() });
  expect(stickers.flatMap((origin, place) => (origin === place ? [] : [[origin, place]]))).toEqual([[c, a], [a, b], [b, c]]);

  await page.getByRole("textbox", { name: "Cycles" }).fill("(UFR UBR FDL)");
  await page.keyboard.press("Enter");
  await expect(page.locator("#cycle-status")).toContainText("8 moves");
  expect(await page.evaluate(async () => (await import("./shown.js")).shown.tool.arrows.length)).toBe(3);
});

test("an image becomes a face and a mosaic, and text and patterns become moves", { tag: "@static" }, async ({ page, studio }) => {
  await studio.open({ view: "pictures", size: 6 });
  await studio.chooseFlag();
  await studio.showsFront("BBWWRR".repeat(6));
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

test("a zone has its chart, and the walk goes down to nothing", { tag: "@static" }, async ({ page, studio }) => {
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
  await studio.press("To the start");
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
  expect(exported).toEqual({ format: "cubewright-cubes", version: 2, cubes: [{ name: "mine", view: "solve", size: 4, cube: "Rw U", alg: "U' Rw' U", at: 0 }] });
  await studio.press("Delete mine");
  const offer = (contents) => page.locator("#import-file").setInputFiles({ name: "cubes.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(contents)) });
  await offer({ ...exported, version: 3 });
  await expect(page.locator("#saved-status")).toContainText("version 3");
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

test("picked and typed cycles outlast a change of view or size", async ({ page, studio }) => {
  const [text, status] = [page.getByRole("textbox", { name: "Cycles" }), page.locator("#cycle-status")];
  const marks = () => page.evaluate(async () => [...(await import("./shown.js")).shown.tool.marks]);
  await studio.open({ view: "cycles", size: 5 });
  await studio.click(7, 36);
  await expect(text).toHaveValue("5:(G L)");
  await studio.tab("Solve");
  await studio.tab("Cycles");
  await studio.press("Larger cube");
  await expect(status).toContainText("6x6x6");
  await studio.press("Larger cube");
  await expect.poll(marks).toEqual([10, 49 + 22]);
  await studio.click(98 + 38);
  await expect(status).toContainText("moves");

  await text.fill("(UFR UBR FDL)");
  await studio.tab("Zones");
  await studio.tab("Cycles");
  await studio.press("Smaller cube");
  await expect(status).toContainText("8 moves");
  await studio.press("Clear");
  await studio.press("Undo");
  await expect(text).toHaveValue("(UFR UBR FDL)");
  await expect(page.locator("#count")).toHaveText("0 / 8");
});

test("cycles are read and written in the letters that the labels show", async ({ page, studio }) => {
  const text = page.getByRole("textbox", { name: "Cycles" });
  const arrows = () => page.evaluate(async () => (await import("./shown.js")).shown.tool.arrows.join(" "));
  await studio.open({ view: "cycles", size: 3 });
  await page.getByLabel("Labels").selectOption("Speffz");
  for (const cycle of ["corners:(A B C)", "(UBL UBR UFR)"]) {
    await text.fill(cycle);
    await page.keyboard.press("Enter");
    await expect.poll(arrows).toBe("0,2 2,8 8,0");
  }
  await text.fill("(UBL UBR UFR) edges:(A B C)");
  await page.keyboard.press("Enter");
  await expect.poll(arrows).toBe("0,2 2,8 8,0 1,5 5,7 7,1");
  await studio.click(0, 2);
  await expect(text).toHaveValue("1:(A B)");
  await page.getByLabel("Labels").selectOption("Orbit letters");
  await expect(text).toHaveValue("1:(G H)");
});

test("Zones offers what the size can have, and shows no chart of another zone or size", async ({ page, studio }) => {
  const presets = page.locator("#zone-preset option");
  await studio.open({ view: "zones" });
  await expect(page.locator("#chart")).toBeVisible();
  expect(await presets.allTextContents()).not.toContain("f2l");
  await page.getByLabel("Or its pieces").fill("UFR");
  await expect(page.locator("#chart, #walk, #zone-status").filter({ visible: true })).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(page.locator("#zone-status")).toHaveText("24 states");
  await studio.tab("Solve");
  await studio.press("Larger cube");
  await studio.tab("Zones");
  await expect(presets).toHaveText(["corners", "minsteps-2"]);
  await expect(page.locator("#chart, #walk, #zone-status").filter({ visible: true })).toHaveCount(0);
});

test("a crop reaches every part of an image that is not square", async ({ page, studio }) => {
  await studio.open({ view: "pictures", size: 6 });
  await studio.chooseFlag(20);
  await studio.showsFront("W".repeat(36));
  await expect(page.getByLabel("Up or down")).toBeDisabled();
  await page.getByLabel("Left or right").fill("100");
  await studio.showsFront("R".repeat(36));
  await studio.chooseFlag();
  await page.getByLabel("Crop").fill("3");
  await page.getByLabel("Left or right").fill("0");
  await studio.showsFront("B".repeat(36));
  await page.getByLabel("Brightness").fill("100");
  await studio.showsFront("W".repeat(36));
});

test("the mosaic's preview has the stickers of its PDF, whatever the options", async ({ page, studio }) => {
  /** The colours of the stickers in a picture of the wall, from the middle of each. */
  const stickers = ({ width, height, data }, across, high) => Array.from({ length: across * high }, (_, k) => {
    const [x, y] = [(((k % across) + 0.5) * width) / across, ((Math.floor(k / across) + 0.5) * height) / high].map(Math.floor);
    const at = ((y * width + x) * data.length) / (width * height);
    return Buffer.from(data.subarray(at, at + 3)).toString("hex");
  }).join(" ");
  const preview = () => page.locator("#wall[aria-busy=false]").evaluate(async (image) => {
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return { width, height, data: pen.getImageData(0, 0, width, height).data };
  });
  const printed = async () => {
    const [file] = await Promise.all([page.waitForEvent("download"), studio.press("Download the plan as a PDF")]);
    const pdf = await readFile(await file.path(), "latin1");
    const [, width, height, stream] = /\/Width (\d+)\s+\/Height (\d+).*?stream\n(.*?)\nendstream/s.exec(pdf);
    return { width, height, data: inflateSync(Buffer.from(stream, "latin1")) };
  };
  await studio.open({ view: "pictures", size: 2, across: 4, high: 1, tile: 2 });
  await studio.chooseFlag();
  const seen = new Set();
  for (const [change, across, high] of [
    [() => {}, 8, 2],
    [() => page.getByLabel("Stickers go by").selectOption("tones"), 8, 2],
    [() => page.getByLabel("Dither").check(), 8, 2],
    [() => page.getByLabel("Contrast").fill("-80"), 8, 2],
    [() => page.getByLabel("Cubes across").fill("3"), 6, 2],
  ]) {
    await change();
    const wall = stickers(await preview(), across, high);
    expect(stickers(await printed(), across, high)).toBe(wall);
    seen.add(wall);
  }
  expect(seen.size).toBe(5);
});

test("on a phone, errors are in sight, and a failed preview is not left standing", async ({ page, studio }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await studio.open({ view: "pictures", size: 6 });
  await studio.chooseFlag();
  await expect(page.locator("#wall")).toBeVisible();
  await page.getByLabel("Cubes across").fill("0");
  await expect(page.locator("#wall-status")).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#wall")).toBeHidden();
  await studio.press("Download the plan as a PDF");
  await expect(page.locator("#mosaic-status.bad")).toBeInViewport({ ratio: 1 });

  await studio.tab("Cycles");
  await page.setViewportSize({ width: 360, height: 420 });
  await studio.click(7, 0);
  await expect(page.locator("#toast")).toContainText("No turns take");
});
