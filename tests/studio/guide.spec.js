/** From a scrambled cube in the hand to a solved one, by touch. The hand's cube is only ever turned as the page says. */

import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { Hand, LANDSCAPE, PORTRAIT } from "./hand.js";
import { test } from "./studio.js";

const SCRAMBLE = "D2 F R' B U2 L F2 D' R U' B2 L' F U R2 D B' L2 U F'";

const title = (page) => page.locator("#guide-title");
const cameras = (page) => page.evaluate(() => window.tracks.map((track) => `${track.getSettings().facingMode} ${track.readyState}`));

/** Nothing in the guide is cut off, or needs scrolling to. */
async function expectFits(page) {
  const outside = await page.locator("#guide :is(button, canvas, h3, p)").filter({ visible: true }).evaluateAll((all) => all.filter((one) => {
    const [box, room] = [one, one.closest(".telling") ?? document.body].map((element) => element.getBoundingClientRect());
    return box.left < 0 || box.right > innerWidth + 1 || box.top < Math.max(0, room.top) || box.bottom > Math.min(innerHeight, room.bottom) + 1 ||
      (one.matches("button") && one.scrollWidth > one.clientWidth);
  }).map((one) => one.id || one.textContent));
  expect(outside).toEqual([]);
}

async function scan(hand) {
  for (let side = 1; side <= 6; side++) {
    await hand.turnFor(side);
    await expectFits(hand.page);
    // The side that was just taken is not taken again.
    if (side === 2) await expect(hand.page.locator("#scan-hint")).toHaveText(/^Got this side/);
    await hand.show();
  }
}

test.describe("upright", () => {
  test.use({ ...PORTRAIT, reducedMotion: "reduce" });

  test("a live camera leads to a solved cube, through a reload and Back", { tag: "@static" }, async ({ page, studio, context }, { project }) => {
    const [hand, sent] = [new Hand(studio, 3, SCRAMBLE), []];
    context.on("request", (request) => (request.method() !== "GET" || new URL(request.url()).search) && sent.push(request.url()));
    await page.addInitScript(() => {
      window.locks = 0;
      navigator.wakeLock.request = async () => (window.locks++, { release: () => window.locks-- });
    });
    await hand.open();
    await expect(page.getByRole("button", { name: "Scan my cube" })).toBeInViewport({ ratio: 1 });
    await hand.tap("Scan my cube");
    await scan(hand);
    await hand.grip();
    expect(await cameras(page)).toEqual(["environment ended"]);
    await hand.tap("Start");
    await hand.follow(3);
    await expectFits(page);
    await expect(title(page)).toHaveText(/^Move 4 of \d\d$/);

    await page.reload();
    await expect(title(page)).toHaveText(/^Move 4 of/);
    expect(await page.evaluate(() => window.locks)).toBe(1);
    await hand.follow(1);
    await hand.tap("Leave the guide");
    expect(await page.evaluate(() => window.locks)).toBe(0);
    await hand.tap("Follow");
    await hand.tap("Carry on");
    await hand.follow(1);
    await page.goBack();
    await expect(page.locator("#guide")).toBeHidden();
    await hand.tap("Follow");
    await hand.tap("Carry on");
    await expect(title(page)).toHaveText(/^Move 6 of/);
    await hand.follow();
    await hand.expectSolved();
    // The served studio sends its pictures to its own server. The static one sends nothing at all.
    expect(sent.length > 0).toBe(project.name === "served");
  });

  test("without the camera, photographs do, and a wrong one is named and taken again", async ({ page, studio }) => {
    const [hand, status] = [new Hand(studio, 4, "Rw U F' Uw2 R"), page.locator("#scan-status")];
    await hand.open("NotAllowedError");
    await hand.tap("Scan my cube");
    await expect(status).toContainText("not allowed, so take a photo");
    await expect(page.locator("#scan-file")).toHaveAttribute("capture", "environment");
    await hand.sendPhoto(await hand.show({ isAway: true }));
    await expect(status).toContainText("no cube face");
    await hand.sendPhoto({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("hello") });
    await expect(status).toContainText("“notes.txt” is not an image");
    const photos = [];
    for (let side = 1; side <= 6; side++) {
      await hand.turnFor(side);
      photos.push(await hand.show());
      if (side === 3) await page.reload();
      if (side === 4) {
        await hand.sendPhoto(await new Hand(studio, 3, SCRAMBLE).show());
        await expect(status).toContainText("That looks like a 3×3");
      }
      await hand.sendPhoto(photos[side === 5 ? 1 : side - 1]);
      if (side !== 5) continue;
      await expect(status).toContainText("looks like picture 2 again");
      await hand.tap("It is another side");
    }
    await expect(status).toContainText("Pictures 2 and 5 show the same side");
    await hand.tap("Take picture 5 again");
    await hand.sendPhoto(photos[4]);
    await hand.grip();
    await expectFits(page);
    await hand.tap("Start");
    await hand.follow();
    await hand.expectSolved();
  });

  test("a tap on Scan is not lost while the studio loads", async ({ page, studio }) => {
    const release = await studio.hold("health");
    await Promise.all([page.waitForRequest("**/health"), page.goto("./", { waitUntil: "commit" })]);
    await page.getByRole("button", { name: "Scan my cube" }).tap();
    release();
    await expect(title(page)).toHaveText("Side 1 of 6");
  });

  test("doubtful stickers are marked, and a tap settles each", async ({ page, studio }) => {
    const [hand, colours] = [new Hand(studio, 3, SCRAMBLE), await studio.after(SCRAMBLE)];
    const [red, orange] = [colours.indexOf("R"), colours.lastIndexOf("O")];
    const shots = JSON.stringify(Array(6).fill(Array(9).fill([0, 0, 0])));
    await page.addInitScript((shots) => sessionStorage.setItem("cubewright.scan.v1", JSON.stringify({ shots })), shots);
    await studio.open({ cube: colours, alg: "R", guide: "hold" });
    await hand.tap("Fix colours");
    await hand.tap("Retake");
    await studio.mock("scan", ["result", { size: 3, colours: [...colours].with(red, "O").with(orange, "R").join("").replaceAll("W", "K"), doubtful: [red, orange] }]);
    await hand.tap("Use these pictures");
    await expect(title(page)).toHaveText("Check 2 stickers");
    await expect(page.locator("#review-status")).toHaveText("The studio shows “black” as white.");
    await expect(page.getByRole("button", { name: "Row 1, column 3: orange, doubtful" })).toHaveAttribute("aria-current", "true");
    await hand.tap("red");
    await expect(page.locator("#review-words")).toContainText("Is this sticker red?");
    await hand.tap("Looks right");
    await expect(page.locator("#review-status")).toContainText("is really orange");
    await hand.tap("orange");
    await hand.tap("Looks right");
    await expect(title(page)).toHaveText("Hold your cube like this");
    await hand.tap("Leave the guide");
    await studio.shows(colours);
  });

  test("a typed cube is held by its own colours, and taught in stages", async ({ page, studio }) => {
    const hand = new Hand(studio, 3, "x R U R' U'", "WRGBOY");
    await studio.open();
    await page.getByLabel("Scramble or state").fill(await hand.colours());
    hand.turn("z y");
    await hand.tap("Solve it step by step");
    await hand.grip();
    await studio.choose("Learn a method");
    await expect(page.locator("#hold-about")).toContainText("stages");
    const [sheet] = await Promise.all([page.waitForEvent("download"), hand.tap(/^Print/)]);
    expect((await readFile(await sheet.path(), "latin1")).slice(0, 4)).toBe("%PDF");
    await hand.tap("Start");
    await expect(page.locator("#follow-stage")).toHaveText(/^Stage 1 of \d+: \w+.* \w+ \w+ \w+/);
    await expectFits(page);
    await hand.follow();
    await hand.expectSolved();
  });

  test("the view turns to the moving layer, whose arrow points its way", async ({ page, studio }) => {
    /** The side colours that are well in sight. */
    const seen = () => page.locator("#follow-cube").evaluate((canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data, width } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const near = (at, rgb) => data[at + 3] && rgb.every((value, k) => Math.abs(data[at + k] - 0.9 * value) <= 0.1 * value + 2);
      const count = (rgb) => data.filter((_, at) => at % 4 === 0 && near(at, rgb)).length / width ** 2;
      return Object.entries({ orange: [255, 127, 17], red: [216, 36, 63], yellow: [255, 213, 0] }).filter(([, rgb]) => count(rgb) > 0.03).map(([name]) => name);
    });
    for (const [alg, colour] of [["L", "orange"], ["R", "red"], ["D", "yellow"]]) {
      await studio.open({ alg, guide: "move" });
      await expect(page.locator("#follow-notation")).toHaveText(alg);
      await expect.poll(seen).toContain(colour);
    }
    const ways = await page.evaluate(async () => {
      const [{ drawTurn }, { readMove }] = await Promise.all([import("./turn-arrow.js"), import("./cube.js")]);
      return ["R", "L", "U", "D'", "M'", "F", "F'", "B", "y'"].map((text) => {
        const paths = [];
        const pen = { canvas: {}, beginPath: () => paths.unshift([]), lineTo: (...point) => paths[0].push(point), closePath() {}, stroke() {}, fill() {} };
        // Seen from the front, or for the back layer from above. An outline's tip is half way round it.
        drawTurn(pen, { eye: text === "B" ? [0, 20, 0] : [0, 0, 20], project: (point) => point }, 3, readMove(3, text), 0);
        const [dx, dy] = [0, 1].map((k) => paths[0][paths[0].length >> 1][k] - paths[0][0][k]);
        return `${text} ${Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "up" : "down"}`;
      });
    });
    expect(ways).toEqual(["R up", "L down", "U left", "D' left", "M' up", "F right", "F' left", "B left", "y' right"]);
  });
});

test.describe("on its side", () => {
  test.use(LANDSCAPE);

  test("a live camera leads to a solved cube by swipes, and a lost user finds the way back", async ({ page, studio }) => {
    const hand = new Hand(studio, 2, "R U' F R' U");
    const swipe = () => hand.swipe("#follow-cube", -120, 10);
    await hand.open();
    await hand.tap("Scan my cube");
    await hand.tap("Take the picture");
    await expect(page.locator("#scan-status")).toContainText("no cube face");
    await scan(hand);
    await hand.grip();
    await expectFits(page);
    await hand.tap("Start");
    await hand.follow(3, swipe);
    await expectFits(page);
    await hand.swipe("#follow-cube", 120, 0);
    await expect(title(page)).toHaveText(/^Move 3 of/);
    await swipe();

    await hand.tap("I am lost");
    await expectFits(page);
    await hand.tap("Step back");
    await expect(page.locator("#lost-words")).toHaveText(/^Turn /);
    hand.turn(await page.locator("#lost-notation").textContent());
    await hand.tap("I have done that");
    await hand.tap("Yes, carry on");
    await page.setViewportSize(PORTRAIT.viewport);
    await expect(title(page)).toHaveText(/^Move 3 of/);
    await page.setViewportSize(LANDSCAPE.viewport);
    await hand.follow(Infinity, swipe);
    await hand.expectSolved();

    await hand.tap("I am lost");
    await hand.show({ isAway: true });
    await hand.tap("Scan again");
    await expect(title(page)).toHaveText("Side 1 of 6");
    await expect.poll(() => cameras(page)).toEqual(["environment ended", "environment live"]);
    await hand.tap("Paint instead");
    await expect.poll(() => cameras(page)).toEqual(["environment ended", "environment ended"]);
    await expect(page.locator("#swatches")).toBeInViewport({ ratio: 1 });
  });
});
