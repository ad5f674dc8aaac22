/** The image of Pictures on a wall of cubes. The preview and the plan come from the same request. */

import { call, latest } from "./api.js";
import { button, download, element, guarded, say } from "./dom.js";
import { mapping, wallShape } from "./pictures.js";
import { Search } from "./search.js";
import { store } from "./state.js";

/** Milliseconds from the last change to the preview. */
const DELAY = 150;

const planning = new Search(button("mosaic-go"), element("mosaic-status"), plan);
const [picture, status] = [element("wall"), element("wall-status")];
const nextPreview = latest();

const hasImage = () => store.state.pictures.source === "image" && store.state.pictures.image !== "";

function wall() {
  const { across, high, tile } = store.state.pictures;
  return { ...mapping(wallShape()), cubes: high ? `${across}x${high}` : across, size: Number(tile) };
}

/** A preview of other options is faded at once, and removed if these fail. */
const preview = guarded(status, async () => {
  const signal = nextPreview();
  planning.abandon();
  say(status);
  element("mosaic").hidden = !hasImage();
  picture.ariaBusy = "true";
  await new Promise((resolve) => setTimeout(resolve, DELAY));
  if (signal.aborted || !hasImage()) return;
  const file = await call("mosaic", { ...wall(), format: "png" }, { signal }).catch((error) => {
    if (!signal.aborted) picture.hidden = true;
    throw error;
  });
  URL.revokeObjectURL(picture.getAttribute("src") ?? "");
  Object.assign(picture, { src: URL.createObjectURL(file), hidden: false, ariaBusy: "false" });
});

async function plan() {
  const file = await planning.run("mosaic", { ...wall(), format: "pdf", to: store.state.options.to });
  if (file) download("mosaic.pdf", file);
}

export const startMosaic = () => store.watch(() => [hasImage(), ...Object.values(wall())], preview);
