/** What the studio holds. Its strings are named as the page's controls, links and files name them. */

import { Store } from "./store.js";
import { solvedWork } from "./work.js";

/** A desk is a cube with moves to play on it, and how many of them have been played. */
const deskOf = (/** @type {number} */ size) => ({ work: solvedWork(size), position: 0 });

export const START = {
  /** `guide` is the step of the guide that lies over the view, if any: one of `STEPS`. */
  page: { view: "solve", guide: "" },
  /** A scan's `shots` as JSON, the number of one to `retake`, and what its reading left: the `doubtful` stickers and a `notice`. */
  scan: { shots: "[]", retake: "", doubtful: "", notice: "" },
  solve: deskOf(3),
  /** `picks` are the stickers that were clicked, by piece names, which hold on any size: `UFR UBR,UF`. */
  cycles: { ...deskOf(5), cycles: "", picks: "", by_colour: "" },
  /** `image` is a data URL, and `image_shape` its width over its height. */
  pictures: {
    ...deskOf(20), source: "image", text: "HI", ink: "blue", background: "white", pattern: "",
    image: "", image_name: "", image_shape: "1", colours: "", dither: "", contrast: "0", brightness: "0", zoom: "1", pan_x: "50", pan_y: "50",
    across: "20", high: "", tile: "3",
  },
  /** A puzzle other than the cube: its scramble or state, its moves, and how many of them have been played. */
  puzzles: { puzzle: "pyraminx", puzzle_text: "", puzzle_alg: "", puzzle_at: "0", puzzle_time: "" },
  /** The choices in Solve, Sets, Analyse and Zones, which Undo leaves alone. */
  settings: { painting: "", aim: "short", time: "", metric: "", method: "beginner", cross: "", robot: "mindcuber", zone: "cross", pieces: "",
    set: "pll", hands: "two", set_time: "10s", analyse_scramble: "", analyse_solve: "" },
  options: { theme: "", palette: "classic", labels: "", from: "", to: "sign" },
  /** For each desk, the name of the cube that was last saved from it or opened on it. */
  opened: { solve: "", cycles: "", pictures: "" },
};

/**
 * @typedef {typeof START} State
 * @typedef {"solve" | "cycles" | "pictures"} DeskName
 * @typedef {ReturnType<typeof deskOf>} Desk
 */

/** @type {Record<string, DeskName>} Each view's desk. Zones, Sets and Analyse use the cube that is being solved, and Puzzles hides it. */
export const VIEWS = { solve: "solve", cycles: "cycles", pictures: "pictures", zones: "solve", puzzles: "solve", sets: "solve", analyse: "solve" };
export const DESKS = [...new Set(Object.values(VIEWS))];

export const STEPS = ["scan", "review", "hold", "move", "lost"];

export const store = new Store(START);

/** Goes to a step of the guide, or with none, leaves it. The whole guide is one place in the browser's history. */
export const goTo = (/** @type {string} */ guide) => store.change("page", { guide }, guide && !store.state.page.guide ? "step" : "amend");

/** The desk on show. What waits for the library must name its desk beforehand, since the view may change. */
export const deskName = () => VIEWS[store.state.page.view];
export const desk = () => store.state[deskName()];

/** @type {(name: DeskName, work: Desk["work"], kind?: import("./store.js").Kind, position?: number) => void} */
export const setWork = (name, work, kind, position = 0) => store.change(name, { work, position }, kind);
