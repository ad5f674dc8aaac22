import { expect } from "@playwright/test";
import { test } from "./studio.js";

test("errors and notices name a control, whose choice then works", { tag: "@static" }, async ({ page, studio }) => {
  await studio.open({ size: 4 });
  await page.getByLabel("Scramble or state").fill("r U");
  await expect(page.locator("#verdict")).toContainText("choose “Read moves as: Lower case for slices” in Options");
  await page.getByLabel("Moves to play").fill("TR U");
  await expect(page.locator("#alg-status")).toContainText(/`TR` at column 1 .* choose “Read moves as: SSE” in Options/);
  await studio.press("Options");
  await page.getByLabel("Read moves as").selectOption("SSE");
  await studio.press("Close");
  await page.getByLabel("Moves to play").fill("TR U2");
  await expect(page.locator("#strip")).toHaveText("RwU2");
});

test("a solution comes with the advice on how long to search", async ({ page, studio }) => {
  const events = [
    ["notice", { message: "waiting for another process to build a table" }],
    ["notice", { message: "`time=2s` gives far fewer moves" }],
    ["result", { solution: "R'", length: 1, metric: "htm", seconds: 1 }],
  ];
  await studio.open({ cube: "R" });
  await studio.mock("solve", ...events);
  await expect(page.getByLabel("Scramble or state")).toHaveValue("R");
  await studio.press("Solve");
  await expect(page.locator("#solve-status p")).toHaveText([/1 move/, "“Search for: 2 seconds” gives far fewer moves"]);
});

test("a repair names a control too, but quoted text and other options stay", async ({ page, studio }) => {
  const kept = "`time=2s` at column 1, `from` at line 2, `faces=ULFRBD`";
  const repairs = [{ message: `${kept}, \`metric\`, \`time=3s\``, colours: [], stickers: [] }];
  const diagnosis = { symbols: [], faults: [{ kind: "count", message: "", stickers: [] }], repairs };
  await studio.open();
  await page.route("**/api/v1/apply", (route) => route.fulfill({ json: { error: { message: "", diagnosis } } }));
  await page.getByLabel("Scramble or state").fill("W".repeat(54));
  await expect(page.locator("#verdict")).toContainText(`${kept}, “Metric”, “Search for: 3s”`);
});
