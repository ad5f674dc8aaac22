/** Images, text and patterns on a cube. */

import { call, latest } from "./api.js";
import { NAMES } from "./colours.js";
import { readMoves } from "./cube.js";
import { button, complain, element, guarded, input, make, onEnter, say, select } from "./dom.js";
import { bind } from "./fields.js";
import { bitmapOf, shrunk } from "./images.js";
import { score, Search } from "./search.js";
import { shown } from "./shown.js";
import { CORNER, FRONT } from "./solid.js";
import { redraw, reveal, solid } from "./stage.js";
import { setWork, START, store } from "./state.js";
import { solvedWork } from "./work.js";

/** No cube and no wall has more stickers across than this, so an image is sent no larger. */
const PIXELS = 800;

const search = new Search(button("picture-go"), element("picture-status"), () => findMoves(true));
const [nextImage, nextPatterns] = [latest(), latest()];

/** The size whose patterns are listed. */
let listed = 0;

const desk = () => store.state.pictures;
const isShown = () => store.state.page.view === "pictures";

/** The wall's width over its height. Without a height, it is the image's. */
export const wallShape = () => Number(desk().across) / Number(desk().high || NaN) || Number(desk().image_shape);

/** The shares of the image's width and height that a face or a wall of some shape shows. */
function shares(/** @type {number} */ shape) {
  const wider = shape / Number(desk().image_shape);
  return [wider, 1 / wider].map((share) => Math.min(1, share) / Number(desk().zoom));
}

/** The options that turn the image into stickers, on a face or on a wall of some shape. */
export function mapping(shape = 1) {
  const [{ image, colours, dither, contrast, brightness, pan_x, pan_y }, sides] = [desk(), shares(shape)];
  const corner = [pan_x, pan_y].map((pan, k) => ((1 - sides[k]) * Number(pan)) / 100);
  return {
    image, tones: colours === "tones", colours: colours === "nearest", dither: Boolean(dither),
    contrast: Number(contrast), brightness: Number(brightness),
    crop: [...corner, ...sides].map((share) => `${Number((100 * share).toFixed(2))}%`).join(),
  };
}

/** On a phone, `reveals` brings the cube into sight, which would take a slider out of it. */
async function findMoves(reveals = false) {
  const { work: { size }, source, image, text, ink, background } = desk();
  if (source === "image" && !image) return reveals && input("image-file").click();
  const found = await (source === "pattern"
    ? search.run("pattern", { size, name: select("pattern").value })
    : search.run("picture", { size, ...(source === "text" ? { text, ink, background } : mapping()) }));
  if (!found) return;
  const moves = readMoves(size, found.solution);
  setWork("pictures", { ...solvedWork(size), moves, metric: found.metric }, "amend", moves.length);
  if (isShown()) solid.angles = source === "pattern" ? CORNER : FRONT;
  if (isShown() && reveals) reveal();
  redraw();
  const differing = found.differing ? [`${found.differing} of the stickers had to differ, since no cube can show them all.`] : [];
  say(search.box, score(found, desk().work), ...differing);
}

/** Takes any image that the browser can read. */
async function take(/** @type {File | undefined} */ file) {
  if (!file) return;
  const signal = nextImage();
  input("image-file").value = "";
  const bitmap = await bitmapOf(file).catch((error) => complain(search.box, error));
  if (!bitmap || signal.aborted) return;
  const canvas = shrunk(bitmap, [0, 0, bitmap.width, bitmap.height], PIXELS);
  // A photograph stays a JPEG, which is a tenth as much to keep.
  const image = canvas.toDataURL(file.type === "image/jpeg" ? file.type : "image/png");
  const { zoom, pan_x, pan_y, contrast, brightness } = START.pictures;
  store.change("pictures", { source: "image", image, image_name: file.name, image_shape: `${canvas.width / canvas.height}`, zoom, pan_x, pan_y, contrast, brightness });
  await findMoves(true);
}

const listPatterns = guarded(search.box, async () => {
  const [{ size }, list, signal] = [desk().work, select("pattern"), nextPatterns()];
  if (!isShown()) return;
  if (listed !== size) {
    /** @type {{name: string, about: string}[]} */
    const patterns = await call("pattern", { size, list: true }, { signal });
    list.replaceChildren(...patterns.map(({ name, about }) => make("option", { value: name, title: about }, name.replaceAll("-", " "))));
    listed = size;
  }
  list.selectedIndex = Math.max(0, [...list.options].findIndex(({ value }) => value === desk().pattern));
  element("pattern-about").textContent = list.selectedOptions[0]?.title ?? "";
});

function showSource() {
  const { source, image, image_name } = desk();
  for (const name of ["image", "text", "pattern"]) element(`source-${name}`).hidden = name !== source;
  // A link or a file cannot make the page fetch anything.
  Object.assign(element("thumbnail"), image.startsWith("data:") ? { src: image, hidden: false } : { hidden: true });
  element("image-name").textContent = image_name || "Drop an image here, or choose one";
  element("mapping").hidden = !image;
  ["pan-x", "pan-y"].forEach((id, k) => (input(id).disabled = shares(1)[k] === 1 && shares(wallShape())[k] === 1));
}

/** An image may be dropped or pasted anywhere on the page. */
function startDropping() {
  const receive = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    element("drop").classList.remove("over");
    if (!data?.files.length || (event.type === "paste" && !isShown())) return;
    event.preventDefault();
    if (!isShown()) store.change("page", { view: "pictures" });
    take(data.files[0]);
  };
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element("drop").classList.add("over");
  };
  document.ondragleave = () => element("drop").classList.remove("over");
  document.ondrop = (event) => receive(event, event.dataTransfer);
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
}

export function startPictures() {
  for (const id of ["ink", "background"]) {
    for (const name of NAMES.slice(0, 6)) select(id).add(new Option(name[0].toUpperCase() + name.slice(1), name));
  }
  bind("pictures", "step");
  for (const id of ["ink", "background", "pattern"]) select(id).onchange = () => findMoves(true);
  onEnter(input("words"), () => findMoves(true));
  element("mapping").onchange = () => findMoves();
  input("image-file").onchange = () => take(input("image-file").files?.[0]);
  startDropping();
  shown.use("pictures", { hint: "A larger cube shows more detail. Drag the space around it to look." });
  store.watch(({ pictures: { source, image, image_name, zoom } }) => [source, image, image_name, zoom, wallShape()], showSource);
  store.watch(({ pictures }) => [pictures.work.size, pictures.pattern, isShown()], listPatterns);
  store.watch(({ pictures: { work, source, text, ink, background, pattern } }) =>
    [work, source, text, ink, background, pattern, ...Object.values(mapping())], () => search.abandon());
}
