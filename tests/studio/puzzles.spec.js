import { expect } from "@playwright/test";
import { test } from "./studio.js";

const net = (page) => page.locator("#puzzle-net polygon").evaluateAll((all) => all.map((one) => one.getAttribute("fill") + one.getAttribute("points")).join());

for (const puzzle of ["pyraminx", "skewb", "square1", "clock", "megaminx", "kilominx", "fto", "2x2x3"]) {
  test(`the ${puzzle} is scrambled, solved and stepped through`, async ({ page, studio }) => {
    await studio.open({ view: "puzzles", puzzle });
    await expect(page.locator("#puzzle-solved")).toBeVisible();
    await studio.press("Scramble");
    await expect(page.locator("#puzzle-solved")).toBeHidden();
    const scrambled = await net(page);
    await page.locator("#puzzle-go").click();
    await page.locator("#puzzle-next").click();
    await expect.poll(() => net(page)).not.toBe(scrambled);
    const score = await page.locator("#puzzle-status strong").textContent();
    await page.locator("#puzzle-next").click();
    await page.locator("#puzzle-undo").click();
    await page.reload();
    await expect(page.locator("#puzzle-scrub")).toHaveValue("1");
    await page.locator("#puzzle-end").click();
    await expect(page.locator("#puzzle-count")).toHaveText(`${score} / ${score}`);
    await expect(page.locator("#puzzle-solved")).toBeVisible();
  });
}

test("a painted puzzle is checked as it is painted, and then solved", { tag: "@static" }, async ({ page, studio }) => {
  await studio.open({ view: "puzzles" });
  await page.locator("#puzzle-paint").click();
  const paint = async (colour, sticker) => {
    await studio.choose(colour);
    await page.getByRole("button", { name: `Sticker ${sticker},` }).click();
  };
  // The three stickers of the top tip.
  await paint("blue", 1);
  await expect(page.locator("#puzzle-verdict")).toContainText('8 of "F" (green)');
  await paint("green", 14);
  await paint("red", 19);
  await expect(page.locator("#puzzle-verdict")).toBeEmpty();
  await page.locator("#puzzle-go").click();
  await expect(page.locator("#puzzle-strip")).toHaveText("u'");
});

test("a clock's hands are set by clicking on its dials", async ({ page, studio }) => {
  await studio.open({ view: "puzzles", puzzle: "clock" });
  await page.locator("#puzzle-paint").click();
  await page.getByRole("button", { name: "Dial 1 to 3", exact: true }).click();
  await expect(page.locator("#puzzle-verdict")).toContainText("must show 9");
  await page.getByRole("button", { name: "Dial 12 to 9", exact: true }).click();
  await page.locator("#puzzle-go").click();
  await expect(page.locator("#puzzle-status")).toContainText("2 moves");
});
