/** The cube on show: what follows from the state, and what is only there to be drawn. */

import { originsAfter, turn } from "./cube.js";
import { toast } from "./dom.js";
import { desk, deskName, setWork, START, store } from "./state.js";
import { isSolved, turned } from "./work.js";

/**
 * @typedef {import("./cube.js").Move} Move
 *
 * @typedef {object} Tool What a view does with stickers, and what it draws on them.
 * @property {string} hint
 * @property {(sticker: number, isDragged: boolean) => void} [pick] with this, dragging does not turn
 * @property {(key: string, sticker: number) => boolean} [type] takes a key that was pressed on the net
 * @property {boolean} [isFlat] whether the net matters more than the 3D cube
 * @property {boolean} [isStill] whether there is nothing to play
 * @property {Set<number>} [marks] places to ring
 * @property {Set<number>} [focus] the only places that are not dimmed
 * @property {Map<number, string>} [labels]
 * @property {number[][]} [arrows] each from one place to another
 */

class Shown {
  /** @type {Record<string, Tool>} */
  #tools = {};
  #played = { work: START.solve.work, position: 0, origins: originsAfter(START.solve.work.size, []) };
  /**
   * The last turn, which is still being shown: so many quarters short of its end at the start.
   * @type {{move: Move, short: number, started: number, duration: number} | undefined}
   */
  glide;
  /** @type {unknown} The work whose moves the user last went through. */
  #sought;
  /** Called when the tool or the glide changes. */
  onchange = () => {};

  /** @returns {Tool} */
  get tool() { return this.#tools[store.state.page.view] ?? { hint: "" }; }

  /** For each place, where its sticker was before the moves that have been played. */
  get origins() {
    const { work, position } = desk();
    if (this.#played.work !== work) this.#played = { work, position: 0, origins: originsAfter(work.size, []) };
    const played = this.#played;
    while (played.position < position) turn(work.size, played.origins, work.moves[played.position++]);
    while (played.position > position) turn(work.size, played.origins, work.moves[--played.position], -1);
    return played.origins;
  }

  /** The stage that the next move belongs to. */
  get stage() { return this.tool.isStill ? undefined : desk().work.stages.find((stage) => desk().position < stage.end); }

  /** Whether the user has played some of the moves. Those that were typed, or that make a picture, start at their end. */
  get isUnderWay() {
    const { work, position } = desk();
    return !this.tool.isStill && position > 0 && (position < work.moves.length || work === this.#sought);
  }

  /** Whether there are moves still to play, which a turn by hand would throw away. */
  get hasMovesLeft() { return !this.tool.isStill && desk().position < desk().work.moves.length; }

  /** The colours after the moves that have been played. */
  get colours() {
    const [start, { origins }] = [desk().work.colours, this];
    return start.map((_, place) => start[origins[place]]);
  }

  get isSolved() { return isSolved({ size: desk().work.size, colours: this.colours }); }

  /** @type {(view: string, tool: Tool) => void} */
  use(view, tool) {
    this.#tools[view] = tool;
    this.onchange();
  }

  /** Goes to a position in the moves. A single step is shown over `duration` milliseconds. */
  seek(/** @type {number} */ wanted, duration = 0) {
    const { work: { moves }, position: before } = desk();
    const position = Math.max(0, Math.min(moves.length, wanted));
    const [sense, move] = [position - before, moves[Math.min(position, before)]];
    this.#sought = desk().work;
    store.change(deskName(), { position }, "amend");
    if (duration && Math.abs(sense) === 1) this.slide(move, sense * move.quarters, duration);
  }

  /** @type {(move: Move, short: number, duration: number) => void} */
  slide(move, short, duration) {
    this.glide = { move, short, duration, started: performance.now() };
    this.onchange();
  }

  /**
   * Turns the cube as it is shown, which becomes the cube to solve, unless the turn is the next one to play.
   * A drag has `done` some of the turn.
   */
  turn(/** @type {Move} */ move, done = 0) {
    const { work, position } = desk();
    if (this.hasMovesLeft && work.moves[position].text === move.text) return this.seek(position + 1, 180);
    if (this.hasMovesLeft) toast(`${move.text} was not the next move, so this is another cube. Undo brings back your place.`);
    setWork(deskName(), turned(work, [...work.moves.slice(0, position), move]), "edit");
    this.slide(move, move.quarters - done, 180);
  }
}

export const shown = new Shown();
