/** What a released studio stored still opens. Each fixture of version 1 holds the same three cubes. */

import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { test } from "./studio.js";

const fixture = (name) => readFile(new URL(`fixtures/${name}`, import.meta.url), "utf8");

const CUBES = [
  { name: "a scramble, with moves", colours: "WWWWWWWWGGGGGGGGWWBBRRRRRRRRRRRRRRRRGGYYGGYYGGYYYYBBYYBBYYBBYYBBGGYYOOOOOOOOOOOOOOOOWWBBWWBBWWBB", moves: "U' Rw' U" },
  { name: "a state ×3", colours: "YROWWBGBRBOWRRORWBORYYGYOGWGWGGYBRYWBRWGOOGYYBGOWBORBY", moves: "" },
  { name: "half painted", colours: "WG??RRRRGY??YBYBOOOOWBWB", moves: "" },
];

async function expectWhole({ page, studio }, { colours, moves }) {
  await studio.shows(colours);
  await expect(page.getByLabel("Moves to play")).toHaveValue(moves);
}

async function openEach({ page, studio }) {
  for (const cube of CUBES) {
    await studio.press(`Open ${cube.name}`);
    await expectWhole({ page, studio }, cube);
    await page.locator("#open-saved").click();
  }
}

test("an export of the first version opens", { tag: "@static" }, async ({ page, studio }) => {
  const buffer = Buffer.from(await fixture("export1.json"));
  await studio.open();
  await page.locator("#open-saved").click();
  await page.locator("#import-file").setInputFiles({ name: "cubes.json", mimeType: "application/json", buffer });
  await openEach({ page, studio });
});

test("the cubes that the first version kept in the browser open", async ({ page, studio }) => {
  await page.addInitScript((items) => Object.assign(localStorage, items), JSON.parse(await fixture("storage1.json")));
  await studio.open();
  await page.locator("#open-saved").click();
  await openEach({ page, studio });
});

test("links of the first version open", { tag: "@static" }, async ({ page, studio }) => {
  const links = (await fixture("links1.txt")).split("\n");
  for (const [k, cube] of CUBES.entries()) {
    await page.goto("about:blank");
    await page.goto(`./${links[k]}`);
    await expectWhole({ page, studio }, cube);
  }
});

test("the options that the first version kept still hold", async ({ page, studio }) => {
  const options = { theme: "dark", palette: "colour-blind", labels: "speffz", from: "sse", to: "wca" };
  await page.addInitScript((text) => localStorage.setItem("cubewright.options.v1", text), JSON.stringify(options));
  await studio.open({ size: 4, cube: "Rw U" });
  for (const [id, value] of Object.entries(options)) await expect(page.locator(`#${id}`)).toHaveValue(value);
  await expect(page.getByLabel("Scramble or state")).toHaveValue("TR U");
});

test("the second version's link, export and kept cubes open, with their stages, cycles and image", async ({ page, studio }) => {
  const staged = () => expect(page.locator("#caption")).toContainText("pair");
  await page.goto(`./${(await fixture("link2.txt")).trim()}`);
  await expect(page.getByRole("textbox", { name: "Cycles" })).toHaveValue("(UFR UBR FDL)");
  await studio.tab("Solve");
  await staged();
  await expect(page.locator("#method")).toHaveValue("cfop");

  // The browser keeps the same text as an export has.
  await page.evaluate((text) => localStorage.setItem("cubewright.cubes", text), await fixture("export2.json"));
  await page.goto("about:blank");
  await studio.open();
  await page.locator("#open-saved").click();
  await studio.press("Open cfop");
  await staged();
  await page.locator("#open-saved").click();
  await studio.press("Open flag");
  await studio.showsFront("BBWWRR".repeat(6));
  await expect(page.getByAltText("The finished wall")).toBeVisible();
});
