import { expect } from "@playwright/test";
import { test } from "./studio.js";

test("a set's sheet has a diagram for each case, plays an algorithm, and prints", async ({ page, studio }) => {
  await studio.open({ view: "sets", set: "cll", set_time: "2s" });
  await studio.press("Find algorithms");
  await expect(page.locator("#set-cases img")).toHaveCount(42);
  await expect.poll(() => page.locator("#set-cases img").first().evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await page.locator("#set-cases li", { hasText: "S left bar" }).getByRole("button").first().click();
  await expect(page.locator("#count")).toHaveText(/^0 \/ [1-9]/);
  await studio.press("To the end");
  await expect(page.locator("#solved")).toBeVisible();
  const saving = page.waitForEvent("download");
  await page.locator("#set-print").click();
  expect((await saving).suggestedFilename()).toBe("cll.pdf");
});

test("a pasted solve gets its stages, and one that fails its slip", async ({ page, studio }) => {
  await studio.open({ view: "analyse" });
  await page.getByLabel("Its scramble").fill("(R U R' F R U R' U' F')'");
  await page.getByLabel("The moves that were made").fill("R U R' // pair\nF R U R' U' F' // OLL");
  await page.locator("#analyse-go").click();
  await expect(page.locator("#analysis-stages li")).toHaveText([/pair 4\s*F2L 4/, /OLL 45/]);
  await page.locator("#analysis-stages button").last().click();
  await expect(page.locator("#count")).toHaveText("3 / 9");
  await page.getByLabel("The moves that were made").fill("R U R' F R U2 R' U' F'");
  await page.locator("#analyse-go").click();
  await expect(page.locator("#analyse-status")).toContainText("U2, at move 6 of the solution, should be U");
});
