import { test as base, expect } from "@playwright/test";

const CROSS = [[1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [3, 1]];
const SHADES = { W: [255, 255, 255], R: [216, 36, 63], G: [0, 168, 102], Y: [255, 213, 0], O: [255, 127, 17], B: [23, 99, 214], "?": [107, 113, 128] };

/** The page as a user meets it. Colours are read from the pixels of the net. */
class Studio {
  constructor(page, request) {
    Object.assign(this, { page, request });
  }

  async open(keys = {}) {
    await this.page.goto(`./#${new URLSearchParams(keys)}`);
    await expect(this.page.getByRole("tab", { selected: true })).toBeVisible();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  choose(label) {
    return this.page.locator("label").filter({ has: this.page.getByRole("radio", { name: label, exact: true }) }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  async save(name) {
    await this.page.locator("#open-saved").click();
    await this.page.getByLabel("Name", { exact: true }).fill(name);
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("Escape");
  }

  async option(label, choice) {
    await this.press("Options");
    await this.page.getByRole("dialog").getByLabel(label).selectOption(choice);
    await this.press("Close");
  }

  /** Gives Pictures an image 60 pixels wide, in stripes of blue, white and red. */
  async chooseFlag(height = 60) {
    const flag = await this.page.evaluate((height) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 60, height });
      const pen = canvas.getContext("2d");
      ["#0051ba", "#fff", "#c41e3a"].forEach((fillStyle, k) => Object.assign(pen, { fillStyle }).fillRect(20 * k, 0, 20, 60));
      return canvas.toDataURL().split(",")[1];
    }, height);
    await this.page.locator("#image-file").setInputFiles({ name: "flag.png", mimeType: "image/png", buffer: Buffer.from(flag, "base64") });
  }

  /** Answers the next call of a route with these events, in the server's place. */
  mock(route, ...events) {
    const body = events.map(([name, data]) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`).join("");
    return this.page.route(`**/api/v1/${route}`, (call) => call.fulfill({ contentType: "text/event-stream", body }), { times: 1 });
  }

  /** Holds back the calls of a route, and gives the function that lets them go. */
  async hold(route) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(`**/api/v1/${route}`, (call) => released.then(() => call.fallback()));
    return release;
  }

  async api(route, data) {
    return (await this.request.post(`${process.env.STUDIO_URL}api/v1/${route}`, { data })).json();
  }

  /** The colours that the library gives a cube after some moves. */
  async after(alg, size = 3, cube = undefined) {
    const { state } = await this.api("apply", { alg, size, cube });
    return state.replace(/./g, (face) => "WRGYOB"["URFDLB".indexOf(face)]);
  }

  /** For each sticker, a point of the net that its label and its ring leave clear. */
  async points() {
    const n = Number(await this.page.getByLabel("Size", { exact: true }).inputValue());
    const { width, height } = await this.page.locator("#net").evaluate((net) => ({ width: net.clientWidth, height: net.clientHeight }));
    const square = Math.min(width / 4, height / 3);
    const inset = n < 6 ? 0.17 : 0.5;
    const at = (start, face, line) => start + square * (face + 0.04 + (0.92 * (line + inset)) / n);
    return CROSS.flatMap(([across, down]) => Array.from({ length: n * n }, (_, k) => ({
      x: at(width / 2 - 2 * square, across, k % n),
      y: at(height / 2 - 1.5 * square, down, Math.floor(k / n)),
    })));
  }

  async click(...stickers) {
    await this.page.locator("#net").scrollIntoViewIfNeeded();
    const [points, box] = [await this.points(), await this.page.locator("#net").boundingBox()];
    for (const sticker of stickers) await this.page.mouse.click(box.x + points[sticker].x, box.y + points[sticker].y);
  }

  async colours() {
    const pixels = await this.page.locator("#net").evaluate((net, points) => {
      const copy = new OffscreenCanvas(net.width, net.height).getContext("2d");
      copy.drawImage(net, 0, 0);
      const { data } = copy.getImageData(0, 0, net.width, net.height);
      return points.map(({ x, y }) => 4 * (Math.floor(y) * net.width + Math.floor(x))).map((at) => [...data.slice(at, at + 3)]);
    }, await this.points());
    const name = (pixel) => Object.keys(SHADES).find((letter) => SHADES[letter].every((value, k) => Math.abs(value - pixel[k]) < 24));
    return pixels.map((pixel) => name(pixel) ?? ".").join("");
  }

  /** The colours of F on a 6×6×6. */
  showsFront(colours) {
    return expect.poll(async () => (await this.colours()).slice(72, 108)).toBe(colours);
  }

  shows(colours) {
    return expect.poll(() => this.colours()).toBe(colours);
  }
}

/** A worker learns of a stop when a blob fails to load, which Chromium logs. */
const isStop = (message) => message.location().url.startsWith("blob:") && message.text().includes("ERR_FILE_NOT_FOUND");

/** Every test fails on a console error, a dialog, or a request to anywhere else. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  baseURL: ({}, use, { project }) => use(project.name === "served" ? process.env.STUDIO_URL : process.env.SITE_URL),
  studio: async ({ page, request, baseURL }, use) => {
    const faults = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && !isStop(message) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    await page.route((url) => url.origin !== new URL(baseURL).origin, (route) => faults.push(route.request().url()) && route.abort());
    await use(new Studio(page, request));
    expect(faults).toEqual([]);
  },
});

export const solved = (size = 3) => "WRGYOB".replace(/./g, (colour) => colour.repeat(size * size));
