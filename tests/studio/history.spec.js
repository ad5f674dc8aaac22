/** Nothing is lost to Back, a reload, another view or another tab. */

import { expect } from "@playwright/test";
import { solved, test } from "./studio.js";

const selected = (page) => page.getByRole("tab", { selected: true });

test("Back and Forward go through cubes and views, and a run of turns is one step", async ({ page, studio }) => {
  const text = page.getByLabel("Scramble or state");
  await studio.open({ cube: "R" });
  await expect(text).toHaveValue("R");
  await text.fill("F2 D");
  await studio.shows(await studio.after("F2 D"));
  await page.locator("#cube").focus();
  await page.keyboard.type("ulb");
  await studio.tab("Cycles");
  await page.goBack();
  await expect(selected(page)).toHaveText("Solve");
  await expect(text).toHaveValue("F2 D U L B");
  await page.goBack();
  await expect(text).toHaveValue("F2 D");
  await page.goBack();
  await studio.shows(await studio.after("R"));
  for (let k = 0; k < 3; k++) await page.goForward();
  await expect(selected(page)).toHaveText("Cycles");
  await expect(text).toHaveValue("F2 D U L B");
});

test("the address holds every view, the place in a solution, and its stages", async ({ page, studio }) => {
  await studio.open({ view: "cycles", size: 3 });
  await page.getByRole("textbox", { name: "Cycles" }).fill("(UFR UBR FDL)");
  await page.keyboard.press("Enter");
  await expect(page.locator("#count")).toHaveText("0 / 8");
  await studio.tab("Solve");
  await page.getByLabel("Scramble or state").fill("D2 F R' B U2 L F2 D' R U'");
  await studio.choose("Human");
  await page.locator("#method").selectOption("CFOP");
  await studio.press("Solve");
  await page.locator("#stages button").nth(1).click();
  await expect(page.locator("#caption")).toContainText("pair");
  const seen = async () => [await page.locator("#count, #caption, #stages").allTextContents(), await studio.colours()];
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const before = await seen();
  await studio.save("cfop");
  await studio.tab("Zones");
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator("#distance")).toHaveText("Zone solved");
  await studio.tab("Cycles");
  await expect(page.getByRole("textbox", { name: "Cycles" })).toHaveValue("(UFR UBR FDL)");
  await expect(page.locator("#count")).toHaveText("0 / 8");
  await studio.tab("Solve");
  await expect.poll(seen).toEqual(before);
  await expect(page.locator("#method")).toHaveValue("cfop");

  await studio.press("Reset");
  await studio.tab("Pictures");
  await page.locator("#open-saved").click();
  await studio.press("Open cfop");
  await expect.poll(seen).toEqual(before);
});

test("a link that fails stays in the address and the history, and costs no other view", async ({ page, studio }) => {
  for (const [keys, cause] of [[{ cube: "R Q" }, "`Q`"], [{ size: 999 }, "size 1 to"], [{ v: 3, cube: "R" }, "version 3"], [{ alg: "R", stages: "[1]" }, "damaged"]]) {
    await studio.open(keys);
    await expect(page.locator("#toast")).toContainText(cause);
    expect(new URL(page.url()).hash).toBe(`#${new URLSearchParams(keys)}`);
  }
  await studio.open({ cube: "R Q", "cycles.size": 4 });
  await expect(page.locator("#toast")).toContainText("`Q`");
  await studio.tab("Cycles");
  await studio.shows(solved(4));
  await expect(page.locator("#toast")).toBeHidden();
  await page.goBack();
  await expect(page).toHaveURL(/cube=R\+Q/);
});

test("a picture and its image come back from a reload and from the saved cubes", async ({ page, studio }) => {
  const flag = "BBWWRR".repeat(6);
  await studio.open({ view: "pictures", size: 6 });
  await studio.chooseFlag();
  await studio.showsFront(flag);
  await studio.save("flag");
  await page.reload();
  await studio.showsFront(flag);
  await expect(page.getByAltText("The finished wall")).toBeVisible();
  await page.goto("about:blank");
  await studio.open();
  await page.locator("#open-saved").click();
  await studio.press("Open flag");
  await expect(selected(page)).toHaveText("Pictures");
  await studio.showsFront(flag);
  await expect(page.getByAltText("The finished wall")).toBeVisible();
});

test("what arrives after a change of view goes to the view that asked", async ({ page, studio }) => {
  await studio.open({ view: "pictures", size: 6, "solve.size": 3, "solve.cube": "R U" });
  const release = await studio.hold("picture");
  await studio.chooseFlag();
  await studio.tab("Solve");
  release();
  await expect(page.locator("#picture-status")).toContainText("moves");
  await studio.shows(await studio.after("R U"));
  await studio.tab("Pictures");
  await studio.showsFront("BBWWRR".repeat(6));
});

test("Revert gives what this view last saved or opened, and nothing else", async ({ page, studio }) => {
  const revert = page.getByRole("button", { name: "Revert to saved" });
  await studio.open({ cube: "R" });
  await studio.shows(await studio.after("R"));
  await studio.save("first");
  await page.keyboard.press("u");
  await studio.save("second");
  await page.locator("#open-saved").click();
  await studio.press("Open first");
  await studio.shows(await studio.after("R"));
  await studio.tab("Cycles");
  await page.locator("#open-saved").click();
  await expect(revert).toBeDisabled();
  await page.keyboard.press("Escape");
  await studio.save("third");
  await studio.tab("Solve");
  await studio.press("Reset");
  await page.reload();
  await page.locator("#open-saved").click();
  await revert.click();
  await studio.shows(await studio.after("R"));
  await page.locator("#open-saved").click();
  await studio.press("Delete first");
  await expect(revert).toBeDisabled();
});

test("a double click acts once, and deleting or replacing can be undone", async ({ page, studio }) => {
  const names = () => page.evaluate(() => JSON.parse(localStorage["cubewright.cubes"]).cubes.map(({ name, cube }) => name + cube));
  await studio.open();
  for (const name of "abc") await studio.save(name);
  await page.keyboard.press("r");
  await studio.save("c");
  await page.locator("#open-saved").click();
  await studio.press("Undo: bring back c");
  expect(await names()).toEqual(["cR", "c 2", "b", "a"]);
  const { x, y } = await page.getByRole("button", { name: "Delete b" }).boundingBox();
  await page.mouse.dblclick(x + 20, y + 20);
  await page.mouse.click(x + 20, y + 20);
  expect(await names()).toEqual(["cR", "c 2", "a"]);
  await studio.press("Undo: bring back b");
  await page.locator("#save").dblclick();
  expect(await names()).toEqual(["CubeR", "cR", "c 2", "b", "a"]);

  const files = [];
  page.on("download", (file) => files.push(file.suggestedFilename()));
  await page.getByRole("button", { name: "Export" }).dblclick();
  await page.keyboard.press("Escape");
  await studio.open({ view: "pictures", size: 2, across: 2 });
  await studio.chooseFlag();
  // Until then, the button is still being pushed down the page.
  await expect(page.locator("#picture-status")).toContainText("(htm)");
  await expect(page.locator("#wall")).toHaveAttribute("aria-busy", "false");
  await page.locator("#mosaic-go").dblclick({ delay: 100 });
  await expect.poll(() => files).toContain("mosaic.pdf");
  await expect(page.locator("#mosaic-go")).toHaveText(/Download/);
  expect(files).toEqual(["cubes.json", "mosaic.pdf"]);
});

test("two tabs share their options, and neither overwrites the other's", async ({ page, studio, context }) => {
  await studio.open();
  const other = await context.newPage();
  await other.goto("./");
  await expect(other.getByRole("tab", { selected: true })).toBeVisible();
  await studio.option("Theme", "Dark");
  await other.getByLabel("Labels").selectOption("Speffz");
  await expect(page.getByLabel("Labels")).toHaveValue("speffz");
  await other.reload();
  await expect(other.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(other.getByLabel("Labels")).toHaveValue("speffz");
});
