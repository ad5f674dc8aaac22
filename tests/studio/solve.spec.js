import { expect } from "@playwright/test";
import { solved, test } from "./studio.js";

const SCRAMBLE = "D2 F R' B U2 L F2 D' R U' B2 L' F U R2 D B' L2 U F'";

test("a painted cube is solved, and plays to solved", { tag: "@static" }, async ({ page, studio }) => {
  const colours = await studio.after(SCRAMBLE);
  await studio.open();
  await studio.press("Paint");
  await studio.press("Clear");
  await expect(page.locator("#verdict")).toContainText("48 stickers");
  for (const name of ["white", "red", "green", "yellow", "orange", "blue"]) {
    await studio.choose(name);
    await studio.click(...[...colours].flatMap((colour, sticker) => (colour === name[0].toUpperCase() ? [sticker] : [])));
  }
  await studio.shows(colours);
  await expect(page.locator("#swatches").getByText("9/9")).toHaveCount(6);
  await expect(page.locator("#verdict")).toHaveText("This cube can be solved.");
  await studio.press("Solve");
  await page.getByLabel("Speed").selectOption("Fast");
  await studio.press("Play");
  await expect(page.locator("#solved")).toBeVisible();
  await studio.shows(solved());
  await studio.press("To the start");
  await studio.shows(colours);
});

test("an impossible cube is marked, and repaired on request", { tag: "@static" }, async ({ page, studio }) => {
  const misread = "GBWGWWGRGYGBYRRBWBRWOYGRRBRGYYRYBWOYOOYBOGRYWORWGBOOWB";
  await studio.open();
  await page.getByLabel("Scramble or state").fill(misread);
  await expect(page.locator("#verdict")).toContainText("R appears 10 times");
  expect(await page.evaluate(async () => [...(await import("./shown.js")).shown.tool.marks].sort())).toEqual([12, 23, 30, 43]);
  await studio.press("Solve");
  await expect(page.locator("#solve-status")).toHaveClass(/bad/);
  await studio.press("Repair");
  await studio.shows(`${misread.slice(0, 23)}O${misread.slice(24)}`);
  await expect(page.locator("#verdict")).toBeHidden();
  await studio.press("Undo");
  await expect(page.locator("#verdict")).toContainText("R appears 10 times");
});

test("a method shows each stage, and dims the pieces that do not matter", { tag: "@static" }, async ({ page, studio }) => {
  await studio.open({ cube: SCRAMBLE });
  await studio.choose("Human");
  await page.locator("#method").selectOption("CFOP");
  await studio.press("Solve");
  await expect(page.locator("#caption")).toContainText("cross");
  await expect.poll(async () => (await studio.colours()).replace(/[.?]/g, "").length).toBe(8 + 6);
  await page.locator("#stages button").last().click();
  await expect(page.locator("#caption")).toContainText(/PLL|AUF/);
  await studio.press("To the end");
  await expect(page.locator("#solved")).toBeVisible();
});

test("a search shows its best so far and stops with it, and a short one is proved", { tag: "@static" }, async ({ page, studio }) => {
  await studio.open({ cube: await studio.after(SCRAMBLE) });
  await page.locator("#time").selectOption("Until I stop it");
  await studio.press("Solve");
  await expect(page.locator("#solve-status")).toContainText("the best so far");
  await studio.press("Stop");
  await studio.press("To the end");
  await studio.shows(solved());

  await page.getByLabel("Scramble or state").fill("R U F U' U D");
  await studio.choose("Optimal");
  await studio.press("Solve");
  await expect(page.locator("#solve-status")).toContainText(/4 moves.*Proved/);
});

test("dragging and keys turn the cube", async ({ page, studio }) => {
  await studio.open();
  await studio.shows(solved());
  const { x, y, width, height } = await page.locator("#cube").boundingBox();
  const drag = async (from, to) => {
    const at = ([across, down]) => [x + width / 2 + across * Math.min(width, height), y + height / 2 + down * Math.min(width, height)];
    await page.mouse.move(...at(from));
    await page.mouse.down();
    await page.mouse.move(...at(to), { steps: 4 });
    await page.mouse.up();
  };
  await drag([0.02, 0.25], [0.02, 0]);
  await drag([0.02, -0.02], [-0.25, -0.07]);
  for (const key of ["f", "Shift+D", "m", "2", "w", "b", "x"]) await page.keyboard.press(key);
  await expect(page.getByLabel("Scramble or state")).toHaveValue("R U F D' M 2Bw x");
  await studio.shows(await studio.after("R U F D' M Bw x"));
});

test("every kind of move is played as the library makes it, up to size 100", async ({ page, studio }) => {
  for (const [size, alg] of [[1, "x y' z2"], [3, "M E' S2 Rw' d"], [4, "2L 2-3Uw' 3Bw2 z"], [7, "4R 4F' 2-3Dw 3-6Lw2 B'"], [100, "50Rw 7U' 2-9Bw2 y D"]]) {
    await studio.open({ size, alg });
    await expect(page.getByLabel("Size", { exact: true })).toHaveValue(`${size}`);
    await studio.press("To the end");
    const shown = await page.evaluate(async () => [...(await import("./shown.js")).shown.colours].map((colour) => "WRGYOB"[colour]).join(""));
    expect(shown).toBe(await studio.after(alg, size));
  }
});

test("at phone width, the keyboard alone paints and solves", async ({ page, studio }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await studio.open({ size: 2 });
  const reach = async (id, key = "Tab") => {
    for (let k = 0; k < 40 && (await page.evaluate(() => document.activeElement.id)) !== id; k++) await page.keyboard.press(key);
  };
  await reach("paint");
  await page.keyboard.press("Enter");
  await reach("net", "Shift+Tab");
  const colours = await studio.after("R U' F2", 2);
  await page.keyboard.type(colours.toLowerCase());
  await expect(page.locator("#verdict")).toHaveText("This cube can be solved.");
  await expect(page.locator("#guide-open.primary")).toBeInViewport({ ratio: 1 });
  await reach("solve-go");
  await page.keyboard.press("Enter");
  await expect(page.locator("#count")).toHaveText("0 / 3");
  await page.keyboard.type("...");
  await expect(page.locator("#solved")).toBeVisible();
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

test("Stop is sent even before the search has an id, and its answer is played", async ({ page, studio }) => {
  await studio.open({ cube: SCRAMBLE, time: "most" });
  await studio.shows(await studio.after(SCRAMBLE));
  await studio.mock("solve", ["started", { id: "7" }], ["result", { solution: "R U", length: 2, metric: "htm", seconds: 1 }]);
  const release = await studio.hold("solve");
  await studio.press("Solve");
  await studio.press("Stop");
  const [stop] = await Promise.all([page.waitForRequest("**/stop"), release()]);
  expect(stop.postDataJSON()).toEqual({ id: "7" });
  await expect(page.locator("#count")).toHaveText("0 / 2");
});

test("every metric of the server is offered", async ({ page, studio }) => {
  const { error } = await studio.api("solve", { cube: "R", metric: "none" });
  await studio.open({ cube: "M2 U", metric: "ssqtm" });
  const offered = await page.locator("#metric option").evaluateAll((options) => options.map(({ value }) => value));
  // The last two are for the Square-1, and on a cube are other names of obtm and stm.
  expect([...offered, "wca", "slices"]).toEqual(["", ...error.message.split("choose from ")[1].split(", ")]);
  await studio.shows(await studio.after("M2 U"));
  await studio.press("Solve");
  await expect(page.locator("#solve-status")).toContainText("3 moves (ssqtm)");
});

test("a robot's actions are shown one by one, and a link keeps them", async ({ page, studio }) => {
  await studio.open({ cube: "R D2" });
  await studio.choose("Robot");
  await page.locator("#robot").selectOption("CUBOTino");
  await studio.press("Solve");
  await expect(page.locator("#solve-status")).toContainText("there is no quicker way");
  await expect(page.locator("#caption")).toContainText("Action 1 of");
  await studio.press("Step forward");
  await expect(page.locator("#caption")).toContainText(/turn -?2.*Action 3 of \d+, after close 1/);
  expect(await studio.colours()).not.toMatch(/[.?]/);
  await expect.poll(() => page.url()).toContain("at=1");
  await page.reload();
  await expect(page.locator("#stages [aria-current]")).toContainText("turn");
  await studio.press("To the end");
  await expect(page.locator("#solved")).toBeVisible();
});
