/** The guide's first step: six pictures of the cube, from a live camera or from photographs. */

import { call, latest, Refusal } from "./api.js";
import { mayHaveCamera, searchFile, watch } from "./camera.js";
import { BLANK, cssOf, palette, PLASTIC } from "./colours.js";
import { button, complain, element, find, guarded, input, make, offer, refill, say } from "./dom.js";
import { faceGrid } from "./face-grid.js";
import { persist } from "./fields.js";
import { setHeading } from "./guide.js";
import { isCalm } from "./options.js";
import { beginPainting } from "./painting.js";
import { coloursNamed } from "./reading.js";
import { isSameFace, SHOTS, sizeOf, sourcesOf, turnBefore } from "./shots.js";
import { Showcase } from "./showcase.js";
import { goTo, setWork, store } from "./state.js";
import { workOf } from "./work.js";

/**
 * @typedef {import("./shots.js").Shot} Shot
 * @typedef {import("./camera.js").Sighting} Sighting
 */

/** Milliseconds from one showing of the turn to the next. */
const REPLAY = 2400;
const NO_FACE = "There is no cube face in that picture. Come closer, hold one side flat to the camera, and keep your fingers off it.";
/** @type {Record<string, string>} */
const CAMERA_TROUBLES = { NotAllowedError: "The live camera is not allowed", NotFoundError: "There is no live camera" };
/** @type {Record<string, string>} The colours that the library may see and the studio does not have. */
const STRANGERS = { K: "black", P: "purple" };

const status = element("scan-status");
const showcase = new Showcase(find("scan-cube", HTMLCanvasElement));
const [nextCamera, nextReading] = [latest(), latest()];

let isLive = mayHaveCamera();
/** Whether the shutter has been pressed, so that the next frame is taken however it looks. */
let isPressed = false;
let replaying = 0;

const isShown = () => store.state.page.guide === "scan";
/** @returns {Shot[]} */
const shots = () => JSON.parse(store.state.scan.shots);
/** The number of the shot to take, from 0. It is 6 when there are none left. */
const wanted = () => Number(store.state.scan.retake || shots().length);
const isTaking = () => isShown() && wanted() < SHOTS.length;
/** The size of the cube, unless no shot but the one being taken has shown it. */
const sizeSeen = () => shots().filter((_, k) => k !== wanted()).map(sizeOf).at(0);
const mismatch = (/** @type {number} */ n) => `That looks like a ${n}×${n}, unlike the other pictures. If it is one, start again.`;
const twinOf = (/** @type {Shot} */ shot) => shots().findIndex((other, k) => k !== wanted() && isSameFace(shot, other));

/** Makes the scanned colours the cube to solve. */
function accept(/** @type {string[]} */ letters, /** @type {number[]} */ doubtful, needsReview = false) {
  const symbols = [...new Set(letters)];
  const { colours, notices } = coloursNamed(symbols.map((letter) => STRANGERS[letter] ?? letter));
  store.change("settings", { painting: "" }, "amend");
  setWork("solve", workOf(Math.sqrt(letters.length / 6), letters.map((letter) => colours[symbols.indexOf(letter)])));
  store.change("scan", { doubtful: doubtful.join(), notice: notices.join(" ") }, "amend");
  goTo(needsReview || doubtful.length || notices.length ? "review" : "hold");
}

/** Reads the cube as it is held for the last shot, so that the user need not turn it again. */
const read = guarded(status, async () => {
  const all = shots();
  const sources = sourcesOf(sizeOf(all[0]), all.length - 1);
  say(status, "Reading the colours…");
  try {
    const text = JSON.stringify(sources.map(({ shot, cell }) => all[shot][cell]));
    const { colours, doubtful } = await call("scan", { rgb: { text } }, { signal: nextReading() });
    accept([...colours], doubtful);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { diagnosis, message } = error;
    if (diagnosis) return accept(diagnosis.colours.map((symbol) => diagnosis.symbols[symbol]), [], true);
    if (/\bseveral\b/.test(message)) throw new Error("These pictures could make several cubes. Start again, and turn the cube just as shown.", { cause: error });
    // The library numbers the faces as they lie on the cube.
    const twins = /face (\d) and face (\d)/.exec(message)?.slice(1).map((face) => sources[(Number(face) - 1) * all[0].length].shot + 1).sort();
    throw twins ? new Error(`Pictures ${twins.join(" and ")} show the same side. Tap one to take it again.`, { cause: error }) : error;
  }
});

function keep(/** @type {Shot} */ shot) {
  const all = shots().toSpliced(wanted(), 1, shot);
  say(status);
  store.change("scan", { shots: JSON.stringify(all), retake: "" }, "amend");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  if (!isCalm()) element("scan-flash").animate({ opacity: [0.6, 0] }, 300);
  if (all.length === SHOTS.length) read();
}

/** Takes a picture that the user asked for. Two sides of a small cube can be alike, so they may insist. */
function take(/** @type {Sighting} */ { face, otherSize }) {
  if (!face) return complain(status, otherSize ? mismatch(otherSize) : NO_FACE);
  const twin = twinOf(face.rgb);
  if (twin < 0) keep(face.rgb);
  else say(status, offer(`That looks like picture ${twin + 1} again.`, "It is another side", () => keep(face.rgb)));
}

/** @type {(file: File | undefined) => Promise<void>} */
const takeFile = (file) => guarded(status, async () => {
  if (!file || !isTaking()) return;
  input("scan-file").value = "";
  say(status, "Looking for the cube…");
  take(await searchFile(file, sizeSeen(), nextReading()));
})();

/** @type {(words: string, corners?: number[][], isNew?: boolean) => void} */
function showSighting(words, corners = [], isNew = false) {
  if (element("scan-hint").textContent !== words) element("scan-hint").textContent = words;
  element("scan-sight").querySelector("polygon")?.setAttribute("points", corners.join(" "));
  element("scan-sight").classList.toggle("found", isNew);
}

function hintFor(/** @type {Sighting} */ { face, otherSize }) {
  if (!face) return otherSize ? mismatch(otherSize) : "Looking for your cube…";
  const twin = twinOf(face.rgb);
  if (twin < 0) return "Hold still…";
  return twin === wanted() - 1 ? "Got this side. Show the next" : `That looks like picture ${twin + 1}. If it is not, press the round button`;
}

/** Takes each face that is steady and new, for as long as there are shots to take. */
async function film() {
  const signal = nextCamera();
  if (!isTaking() || !isLive || document.hidden) return showSighting("");
  showSighting("Allow the camera, to scan your cube");
  isPressed = false;
  try {
    for await (const { face, otherSize, steadiness } of watch(find("scan-video", HTMLVideoElement), sizeSeen, signal)) {
      const isNew = face !== undefined && twinOf(face.rgb) < 0;
      showSighting(hintFor({ face, otherSize }), face?.corners, isNew);
      if (isNew) say(status);
      if (isPressed || (isNew && steadiness === 1)) take({ face, otherSize });
      isPressed = false;
    }
  } catch (error) {
    if (signal.aborted) return;
    setLive(false);
    if (error instanceof DOMException) say(status, `${CAMERA_TROUBLES[error.name] ?? "The live camera cannot be started"}, so take a photo of each side instead.`);
    else complain(status, error);
  }
}

function setLive(/** @type {boolean} */ value) {
  isLive = value;
  say(status);
  show();
  film();
}

/** Shows the turn that the next shot needs, on a cube that has the faces seen so far. */
function showTurn() {
  const [all, number] = [shots(), Math.min(wanted(), SHOTS.length - 1)];
  const size = all.length ? sizeOf(all[0]) : 3;
  const move = wanted() === all.length && isTaking() ? turnBefore(size, number) : undefined;
  const seen = sourcesOf(size, move ? number - 1 : number).map(({ shot, cell }) => all[shot]?.[cell]);
  const shades = seen.map((rgb) => (rgb ? { rgb, css: cssOf(rgb), ink: PLASTIC } : palette("classic")[BLANK]));
  showcase.show({ move, scene: { size, shades: Uint16Array.from(shades.keys()), palette: shades, label: () => undefined, marks: new Set(), arrows: [] } });
  if (move) replaying = setInterval(() => showcase.play(), REPLAY);
}

function showShots() {
  const all = shots();
  refill(element("scan-shots"), ...SHOTS.map((_, k) => make("button", {
    disabled: !all[k], ariaLabel: all[k] ? `Take picture ${k + 1} again` : `Picture ${k + 1}`, ariaCurrent: k === wanted() ? "step" : null,
    onclick: () => {
      nextReading();
      say(status);
      store.change("scan", { retake: k === wanted() ? "" : `${k}` }, "amend");
    },
  }, all[k] ? faceGrid(all[k].map(cssOf)) : `${k + 1}`)));
}

function show() {
  clearInterval(replaying);
  if (!isShown()) return void (nextReading(), say(status));
  const [count, hasCamera] = [shots().length, isLive && isTaking()];
  const { name, words } = !isTaking() ? { name: "All six sides", words: "Tap a picture to take it again." }
    : wanted() < count ? { name: `Picture ${wanted() + 1} again`, words: "Show that side to the camera, the same way up if you can." } : SHOTS[wanted()];
  setHeading(isTaking() ? `Side ${wanted() + 1} of 6` : "Scan your cube", count / SHOTS.length);
  element("scan-name").textContent = name;
  element("scan-words").textContent = words;
  element("scan").classList.toggle("live", hasCamera);
  element(hasCamera ? "scan-inset" : "scan-sight").append(showcase.solid.canvas);
  element("scan-shutter").hidden = !hasCamera;
  element("scan-photo").hidden = isLive || !isTaking();
  element("scan-read").hidden = isTaking();
  element("scan-restart").hidden = !count;
  Object.assign(element("scan-source"), { hidden: !mayHaveCamera(), textContent: isLive ? "Use photos" : "Use camera" });
  showTurn();
  showShots();
}

export function startScan() {
  // A phone may drop the page while its camera app is open.
  persist("scan", "sessionStorage", "cubewright.scan.v1");
  button("scan-shutter").onclick = () => (isPressed = true);
  button("scan-photo").onclick = () => input("scan-file").click();
  button("scan-read").onclick = read;
  button("scan-source").onclick = () => setLive(!isLive);
  button("scan-restart").addEventListener("click", () => (nextReading(), say(status)));
  button("scan-paint").onclick = () => (goTo(""), beginPainting());
  input("scan-file").onchange = () => takeFile(input("scan-file").files?.[0]);
  // Elsewhere on the page, a dropped image is for Pictures.
  element("guide").ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    takeFile(event.dataTransfer?.files[0]);
  };
  document.addEventListener("visibilitychange", film);
  store.watch(({ scan }) => [isShown(), scan.shots, scan.retake], show);
  store.watch(() => [isTaking()], film);
}
