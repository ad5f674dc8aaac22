/** Finds a cube's face in a photograph, or in each frame of a live camera. */

import { call, Refusal } from "./api.js";
import { bitmapOf, shrunk } from "./images.js";
import { isAlike } from "./shots.js";

/**
 * @typedef {import("cubewright").Answers["face"]} Face
 * @typedef {{face?: Face, otherSize?: number}} Sighting A picture's face, or the size of one that is not as wanted, or nothing.
 */

/** The longer side of a frame, and of a photograph, as they are searched. */
const [FRAME, PHOTOGRAPH] = [480, 720];
/** In milliseconds: how long a face must stay still, how long it may go unseen meanwhile, and the rest between frames. */
const [STEADY, BLINK, REST] = [500, 400, 50];
/** A face is still while its corners move by less than this share of the picture from one frame to the next. */
const TREMOR = 0.04;

/** @type {(picture: HTMLCanvasElement, size: number | undefined, signal: AbortSignal) => Promise<Sighting>} */
async function search(picture, size, signal) {
  try {
    return { face: await call("face", { photo: picture.toDataURL("image/jpeg", 0.92), size }, { signal }) };
  } catch (error) {
    if (!(error instanceof Refusal && error.kind === "state")) throw error;
    return { otherSize: Number(/but one of size (\d)/.exec(error.message)?.[1]) || undefined };
  }
}

/** @type {(file: File, size: number | undefined, signal: AbortSignal) => Promise<Sighting>} */
export async function searchFile(file, size, signal) {
  const bitmap = await bitmapOf(file);
  const picture = shrunk(bitmap, [0, 0, bitmap.width, bitmap.height], PHOTOGRAPH);
  bitmap.close();
  return search(picture, size, signal);
}

/** Browsers give a camera only to HTTPS and localhost. */
export const mayHaveCamera = () => Boolean(navigator.mediaDevices?.getUserMedia);

/**
 * Shows the rear camera, or else any, until the signal aborts. One that faces the user is shown as a mirror.
 * @type {(video: HTMLVideoElement, signal: AbortSignal) => Promise<MediaStreamTrack>}
 */
async function open(video, signal) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } } });
  const [track] = stream.getVideoTracks();
  const stop = () => {
    track.stop();
    if (video.srcObject === stream) video.srcObject = null;
  };
  if (signal.aborted) stop();
  signal.throwIfAborted();
  signal.addEventListener("abort", stop);
  const facing = track.getSettings().facingMode;
  video.parentElement?.classList.toggle("mirror", facing ? facing === "user" : matchMedia("(pointer: fine)").matches);
  video.srcObject = stream;
  await video.play();
  return track;
}

/** What the user sees of the video, which is cropped to fill its box. */
function frameOf(/** @type {HTMLVideoElement} */ video) {
  const { videoWidth, videoHeight, clientWidth, clientHeight } = video;
  const scale = Math.min(videoWidth / clientWidth, videoHeight / clientHeight);
  const [width, height] = [clientWidth * scale, clientHeight * scale];
  return shrunk(video, [(videoWidth - width) / 2, (videoHeight - height) / 2, width, height], FRAME);
}

/** @type {(a: Face, b: Face) => boolean} */
const isStill = (a, b) => isAlike(a.rgb, b.rgb) && a.corners.every(([x, y], k) => Math.hypot(x - b.corners[k][0], y - b.corners[k][1]) < TREMOR);

/**
 * Opens the camera, and until the signal aborts, tells of each frame's face and how steady that is, from 0 to 1.
 * @param {HTMLVideoElement} video
 * @param {() => number | undefined} sizeWanted
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Sighting & {steadiness: number}>}
 */
export async function* watch(video, sizeWanted, signal) {
  const track = await open(video, signal);
  /** @type {{face: Face, since: number, seen: number} | undefined} */
  let run;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REST));
    signal.throwIfAborted();
    if (track.readyState === "ended") throw new DOMException("The camera has gone.", "NotReadableError");
    if (!video.videoWidth || !video.clientHeight) continue;
    const now = performance.now();
    const { face, otherSize } = await search(frameOf(video), sizeWanted(), signal);
    if (face) run = { face, since: run && isStill(face, run.face) ? run.since : now, seen: now };
    else if (run && now - run.seen > BLINK) run = undefined;
    yield { face, otherSize, steadiness: face && run ? Math.min(1, (now - run.since) / STEADY) : 0 };
  }
}
