/** Someone with a real cube and a phone, who does only what the guide says. */

import { expect } from "@playwright/test";

export const PORTRAIT = { viewport: { width: 390, height: 664 }, isMobile: true, hasTouch: true };
export const LANDSCAPE = { ...PORTRAIT, viewport: { width: 740, height: 330 } };

const NAMES = { W: "white", R: "red", G: "green", Y: "yellow", O: "orange", B: "blue" };
/** As a camera sees them indoors. */
const PAINTS = { W: "#d9d6cc", R: "#b3202c", G: "#1f9c50", Y: "#d8cc2a", O: "#ea6a1e", B: "#1c4fae" };
/** The studio ignores a tap that comes within so many milliseconds of one on another button in the same place. */
const DOUBLE_TAP = 400;
const NEXT = /^(Next|Finish)$/;
const GRIPS = ["", "x", "x2", "x'", "z", "z'"].flatMap((tip) => ["", "y", "y2", "y'"].map((spin) => `${tip} ${spin}`));
/** What the words before each picture ask for. */
const TURNS = [[/any side/, ""], [/to the left/i, "y"], [/Tip the top .* towards the camera/, "x'"], [/same way, half a turn/, "x2"]];

/** Runs in the page. It gives it `photograph`, which draws a face on a table, and a camera that films the last one drawn. */
function equip(refusal) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 640 });
  const pen = canvas.getContext("2d");
  let [face, tremor] = [[], 0];
  const draw = () => {
    pen.resetTransform();
    Object.assign(pen, { fillStyle: "#8a7a68" }).fillRect(0, 0, 640, 640);
    if (!face.length) return;
    const n = Math.sqrt(face.length);
    pen.translate(310 + 2 * Math.sin(tremor++), 315);
    pen.rotate(0.09);
    pen.scale(290 / n, 290 / n);
    pen.translate(-n / 2, -n / 2);
    Object.assign(pen, { fillStyle: "#141414" }).fillRect(-0.05, -0.05, n + 0.1, n + 0.1);
    face.forEach((fillStyle, k) => {
      pen.beginPath();
      pen.roundRect((k % n) + 0.07, Math.floor(k / n) + 0.07, 0.86, 0.86, 0.1);
      Object.assign(pen, { fillStyle }).fill();
    });
  };
  window.photograph = (paints) => {
    face = paints;
    draw();
    return canvas.toDataURL("image/jpeg").split(",")[1];
  };
  window.tracks = [];
  if (!navigator.mediaDevices) return;
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    if (refusal) throw new DOMException("Refused.", refusal);
    const stream = canvas.captureStream();
    const [track] = stream.getTracks();
    const timer = setInterval(() => (track.readyState === "ended" ? clearInterval(timer) : draw()), 100);
    window.tracks.push(Object.assign(track, { getSettings: () => wanted.video }));
    return stream;
  };
}

export class Hand {
  /** `scheme` has the colours of U R F D L B when the cube was solved. */
  constructor(studio, size, moves, scheme = "WRGYOB") {
    Object.assign(this, { studio, page: studio.page, size, moves, scheme });
  }

  /** Opens the studio on a phone whose camera works, or fails with an error of this name. */
  async open(refusal) {
    await this.page.addInitScript(equip, refusal);
    await this.studio.open();
  }

  async tap(name) {
    if (name !== this.last?.name) await this.page.waitForTimeout(Math.max(0, (this.last?.time ?? 0) + DOUBLE_TAP - Date.now()));
    await this.page.getByRole("button", { name, exact: true }).filter({ visible: true }).last().tap();
    this.last = { name, time: Date.now() };
  }

  turn(move) {
    this.moves += ` ${move}`;
  }

  async colours(after = "") {
    return (await this.studio.after(`${this.moves} ${after}`, this.size)).replace(/./g, (colour) => this.scheme["WRGYOB".indexOf(colour)]);
  }

  /** Holds the front of the cube to the camera, and gives a photograph of it. With `isAway`, it has only the table. */
  async show({ isAway = false } = {}) {
    const front = [...(await this.colours()).slice(2 * this.size ** 2, 3 * this.size ** 2)];
    const jpeg = await this.page.evaluate((paints) => window.photograph(paints), isAway ? [] : front.map((colour) => PAINTS[colour]));
    return { name: "photo.jpg", mimeType: "image/jpeg", buffer: Buffer.from(jpeg, "base64") };
  }

  /** Waits until the guide asks for a side, from 1, and turns the cube as it says. */
  async turnFor(side) {
    await expect(this.page.locator("#guide-title")).toHaveText(`Side ${side} of 6`);
    const words = (await this.page.locator("#scan-name, #scan-words").allTextContents()).join(" ");
    this.turn(TURNS.find(([pattern]) => pattern.test(words))[1]);
  }

  async sendPhoto(photo) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.tap("Take a photo")]);
    await chooser.setFiles(photo);
  }

  /** Finds the one grip that fits what the guide says. */
  async grip() {
    await expect(this.page.locator("#guide-title")).toHaveText("Hold your cube like this");
    const [words, n] = [await this.page.locator("#hold-how").textContent(), this.size];
    const [top, front] = n % 2 ? [(n * n - 1) / 2, (5 * n * n - 1) / 2] : [n * n - 1, 2 * n * n + n - 1];
    const fits = (colours) => new RegExp(`${NAMES[colours[top]]}( centre)? on top${NAMES[colours[front]]}( centre)? facing you`).test(words) &&
      (n % 2 || words.includes(`and ${NAMES[colours[n * n]]} corner`));
    const all = await Promise.all(GRIPS.map((grip) => this.colours(grip)));
    const grips = GRIPS.filter((_, k) => fits(all[k]));
    expect(grips, words).toHaveLength(1);
    this.turn(grips[0]);
  }

  /** Swipes a finger from the middle of an element, or from a point beside that. */
  async swipe(selector, dx, dy, [right, down] = [0, 0]) {
    const [{ x, y, width, height }, session] = [await this.page.locator(selector).boundingBox(), await this.page.context().newCDPSession(this.page)];
    for (let k = 0; k <= 2; k++) {
      const touchPoints = [{ x: x + width / 2 + right + (dx * k) / 2, y: y + height / 2 + down + (dy * k) / 2 }];
      await session.send("Input.dispatchTouchEvent", { type: k ? "touchMove" : "touchStart", touchPoints });
    }
    // The finger rests before it lifts, or the next tap would only stop a fling.
    await this.page.waitForTimeout(100);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await session.detach();
  }

  /** Makes so many of the moves that are shown, or all. `next` goes on to the next. */
  async follow(count = Infinity, next = () => this.tap(NEXT)) {
    for (let k = 0; k < count && (await this.page.locator("#follow-move").isVisible()); k++) {
      await expect(this.page.locator("#follow-words")).toHaveText(/\w+ \w+ \w+/);
      this.turn(await this.page.locator("#follow-notation").textContent());
      await next();
    }
  }

  async expectSolved() {
    await expect(this.page.locator("#end-title")).toHaveText("Solved!");
    expect(await this.colours()).toMatch(new RegExp(`^(?:(.)\\1{${this.size ** 2 - 1}}){6}$`));
  }
}
