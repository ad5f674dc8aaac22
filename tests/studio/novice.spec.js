/** What trips up someone who is new to the studio. */

import { expect } from "@playwright/test";
import { Hand, LANDSCAPE, PORTRAIT } from "./hand.js";
import { solved, test } from "./studio.js";

const SCRAMBLE = "D2 F R' B U2 L F2 D' R U' B2 L' F U R2 D B' L2 U F'";

/** The colours with each cycle's stickers moved on by one. */
const cycled = (colours, ...cycles) => [...colours].map((colour, place) => {
  const cycle = cycles.find((cycle) => cycle.includes(place));
  return cycle ? colours[cycle.at(cycle.indexOf(place) - 1)] : colour;
}).join("");

test("a drag, Undo and Space keep the place in a solution", async ({ page, studio }) => {
  const count = page.locator("#count");
  await studio.open({ cube: "R U F D L" });
  await expect(page.getByLabel("Scramble or state")).toHaveValue("R U F D L");
  await page.getByLabel("Speed").evaluate((list) => (list.value = "0.4"));
  await studio.press("Solve");
  await expect(count).toHaveText("0 / 5");
  await page.keyboard.type("..");
  await page.keyboard.press("Space");
  await page.keyboard.press("Space");
  await expect(count).toHaveText("3 / 5");

  const { x, y, width, height } = await page.locator("#cube").boundingBox();
  await page.mouse.move(x + width / 2, y + height * 0.6);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height * 0.6 - 70, { steps: 3 });
  await page.mouse.up();
  await expect(count).toHaveText("3 / 5");
  await studio.press("Undo");
  await expect(count).toHaveText("2 / 5");
  await page.keyboard.press("Shift+F");
  await expect(count).toHaveText("3 / 5");
  await page.keyboard.press("b");
  await expect(page.locator("#toast")).toContainText("Undo brings back your place");
  await page.keyboard.press("Control+z");
  await expect(count).toHaveText("3 / 5");
  await expect(count).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PORTRAIT);

  test("a swipe on the net scrolls and a tap paints, and on its side all is in sight", async ({ page, studio }) => {
    const [hand, verdict] = [new Hand(studio), page.locator("#verdict")];
    await studio.open();
    await hand.tap("Paint");
    await expect(verdict).toHaveText("48 stickers are still to paint.");
    await expect(page.locator("#swatches")).toBeInViewport({ ratio: 1 });
    const [{ x, y }] = await studio.points();
    await page.locator("#net").tap({ position: { x, y } });
    await expect(verdict).toHaveText("47 stickers are still to paint.");
    const [colours, before] = [await studio.colours(), await page.evaluate(() => scrollY)];
    await hand.swipe("#net", 0, -100, [-30, 0]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
    expect(await studio.colours()).toBe(colours);

    await page.setViewportSize(LANDSCAPE.viewport);
    for (const id of ["#net", "#swatches"]) await expect(page.locator(id)).toBeInViewport({ ratio: 1 });
    expect((await page.locator("#net").boundingBox()).height).toBeGreaterThan(250);
    await hand.tap("Paint");
    await studio.open({ cube: "R U", alg: "U' R'" });
    for (const id of ["#cube", "#play", "#follow-open", "#start"]) await expect(page.locator(id)).toBeInViewport({ ratio: 1 });
    expect((await page.locator("#cube").boundingBox()).height).toBeGreaterThan(140);
  });
});

test("Paint waits until the cube could be whole, and fills in what is forced", async ({ page, studio }) => {
  const [verdict, colours] = [page.locator("#verdict"), await studio.after(SCRAMBLE)];
  await studio.open({ cube: SCRAMBLE });
  await studio.shows(colours);
  await studio.press("Paint");
  await studio.click(0);
  await expect(verdict).toHaveText("So far there are 10 white and 8 orange. A whole cube has 9 of each.");
  await expect(verdict).not.toHaveClass(/bad/);
  await studio.press("Solve it step by step");
  await expect(verdict).toContainText("the white sticker on the top face (row 1, column 1) is really orange");

  // Two stickers of a corner force its third, once the scheme is known. A change to one of them changes that.
  const known = (stickers) => [...solved()].map((colour, place) => (stickers[place] ?? (place % 9 === 4 ? colour : "?"))).join("");
  await studio.press("Clear");
  await studio.click(8);
  await studio.choose("red");
  await studio.click(9);
  await studio.shows(known({ 8: "W", 9: "R", 20: "G" }));
  await expect(verdict).toHaveText(/^45 stickers are still to paint.Those with a dot/);
  await studio.choose("blue");
  await studio.click(9);
  await studio.shows(known({ 8: "W", 9: "B", 20: "R" }));
  await studio.press("Undo");
  await studio.shows(known({ 8: "W", 9: "R", 20: "G" }));
  await expect(verdict).not.toHaveClass(/bad/);
});

test("typed colours stay the user's own, and a mirrored scheme is warned of", async ({ page, studio }) => {
  const [text, verdict] = [page.getByLabel("Scramble or state"), page.locator("#verdict")];
  const usual = await studio.after(SCRAMBLE);
  const inScheme = (symbols, gap = "") => [...usual].map((colour) => symbols["WRGYOB".indexOf(colour)]).join(gap);
  await studio.open();
  await text.fill(inScheme(["yellow", "red", "blue", "black", "orange", "green"], " "));
  await studio.shows(inScheme("YRBWOG"));
  await expect(verdict).toHaveText("The studio shows “black” as white.");
  await text.fill(inScheme(["#00a000", "#ff8000", "#ffffff", "#0000ff", "#c00000", "#ffff00"], " "));
  await studio.shows(inScheme("GOWBRY"));

  await text.fill(inScheme("WOGYRB"));
  await expect(verdict).toContainText("mirror image");
  await studio.press("Paint");
  await expect(verdict).toHaveText(/can be solved.*mirror image/);
  await studio.press("Solve it step by step");
  await expect(page.locator("#hold-notices")).toContainText("mirror image");
  await page.keyboard.press("Escape");
  await studio.press("Paint");
  await studio.press("Clear");
  await studio.shows("WOGYRB".replace(/./g, "????$&????"));
});

test("a repair that needs the real cube changed says which piece, and how", async ({ page, studio }) => {
  const [verdict, colours] = [page.locator("#verdict"), await studio.after(SCRAMBLE)];
  // Clockwise, the corner at the top front right has the stickers 8, 9 and 20.
  for (const [broken, words] of [
    [cycled(colours, [8, 9, 20]), "Twist the yellow, orange and blue corner (top front right) anticlockwise in its place, to have blue on top."],
    [cycled(solved(), [27, 44, 24]), "Twist the green, orange and yellow corner (bottom front left) anticlockwise in its place, to have yellow underneath."],
    [cycled(solved(), [20, 9, 8]), "Twist the red, white and green corner (top front right) clockwise in its place, to have white on top."],
    [cycled(solved(), [23, 12]), "Take out the red and green edge (front right), and put it back the other way round, with green facing you."],
    [cycled(solved(), [5, 28], [10, 25]), "Take out the yellow and green edge (top right) and the white and red edge (bottom front). Swap them, the first with yellow underneath and the second with white on top."],
  ]) {
    await studio.open({ cube: broken });
    await expect(verdict).toContainText(words);
    await expect(verdict).toContainText("Your real cube needs mending");
    await studio.press("I have done that");
    await studio.shows(words.includes("blue") ? colours : solved());
  }
});

test("every count on the screen agrees, and its metric is explained", async ({ page, studio }) => {
  const status = page.locator("#solve-status");
  await studio.open({ cube: SCRAMBLE, aim: "method", method: "roux" });
  await expect(page.getByLabel("Scramble or state")).toHaveValue(SCRAMBLE);
  await studio.press("Solve");
  await expect(status).toContainText(/\(htm\).*Half-turn metric.*An inner layer counts as two. Turning the whole cube is free./);
  const { length, stages } = await studio.api("solve", { cube: SCRAMBLE, method: "roux" });
  const total = stages.reduce((sum, stage) => sum + stage.length, 0);
  expect([length, await page.locator("#strip span").count()]).not.toEqual([total, total]);
  await expect(status.locator("strong")).toHaveText(`${total}`);
  await expect(page.locator("#count")).toHaveText(`0 / ${total}`);
  await studio.save("roux");
  await expect(page.locator("#saved-list")).toContainText(`${total} moves`);
  await studio.press("Follow");
  await expect(page.locator("#hold-about")).toContainText(`${total} moves`);

  const alg = "R2 x 2U Fw' 2-3Lw2";
  const { lengths } = await studio.api("alg/info", { size: 5, alg });
  for (const metric of ["htm", "qtm", "stm", "sstm", "ssqtm", "obtm", "etm"]) {
    await studio.open({ size: 5, alg, counted: metric });
    await expect(page.locator("#count")).toHaveText(`0 / ${lengths[metric]}`);
  }
});

test("each size is offered its own methods", async ({ page, studio }) => {
  for (const [size, chosen, names] of [[2, "ortega", ["Beginner", "Ortega"]], [3, "beginner", ["Beginner", "Keyhole", "CFOP", "Roux", "ZZ"]], [4, "beginner", ["Beginner", "Reduction"]]]) {
    await studio.open({ size, cube: "R U F'", aim: "method", method: "ortega" });
    await expect(page.locator("#method option:enabled")).toHaveText(names);
    await expect(page.locator("#method")).toHaveValue(chosen);
    const [request] = await Promise.all([page.waitForRequest("**/solve"), studio.press("Solve")]);
    expect(request.postDataJSON()).toMatchObject({ size, method: chosen });
    await expect(page.locator("#stages button").first()).toBeVisible();
    await studio.press("To the end");
    await expect(page.locator("#solved")).toBeVisible();
  }
});
