/** A field of text that stands for something in Solve's work, in the notation that the user reads moves in. */

import { latest } from "./api.js";
import { guarded, say } from "./dom.js";
import { isPasted } from "./fields.js";
import { setWork, store } from "./state.js";

/** @typedef {import("./work.js").Work} Work */

/** Milliseconds from the last key to the reading. */
const DELAY = 250;

export class TypedField {
  /** @type {string[]} What the library remarked on the text. */
  notices = [];
  /** Whether the field holds text that has not become the work. */
  #isUnread = false;
  /** @type {Work | undefined} The work that the last keys made, which more keys amend. */
  #typed;
  #isSetting = false;
  #timer = 0;
  #next = latest();

  /**
   * @param {HTMLTextAreaElement} field
   * @param {HTMLElement} status
   * @param {object} text
   * @param {(state: import("./state.js").State) => unknown[]} text.of what the text stands for
   * @param {(work: Work, how: import("./reading.js").How) => Promise<string>} text.write
   * @param {(text: string, work: Work, how: import("./reading.js").How) => Promise<{work: Work, notices: string[]}>} text.read
   */
  constructor(field, status, text) {
    this.field = field;
    this.status = status;
    this.text = text;
  }

  start() {
    this.field.oninput = (event) => {
      this.#begin();
      this.#isUnread = true;
      if (isPasted(event)) this.#typed = undefined;
      this.#timer = setTimeout(() => this.settle(), DELAY);
    };
    // What is being typed is never written over.
    store.watch(this.text.of, () => this.#isSetting || (this.#timer && this.field.matches(":focus")) || this.#write());
    // Text that was in doubt may be what the notation was chosen for. Any other is translated.
    store.watch(({ options }) => [options.from], () => {
      this.#isUnread ||= this.notices.length > 0;
      return this.#isUnread ? this.settle() : this.#write();
    });
  }

  /** Abandons any reading and writing. */
  #begin() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    return { from: store.state.options.from || undefined, signal: this.#next() };
  }

  #write() {
    const how = this.#begin();
    if (this.#isUnread || this.notices.length) say(this.status);
    [this.#isUnread, this.notices] = [false, []];
    return guarded(this.status, async () => {
      const text = await this.text.write(store.state.solve.work, how);
      if (!how.signal.aborted) this.field.value = text;
    })();
  }

  /** Reads any text that is unread, and says whether it could be. */
  async settle() {
    if (this.#isUnread) await guarded(this.status, () => this.#read())();
    return !this.#isUnread;
  }

  async #read() {
    const [how, before] = [this.#begin(), store.state.solve.work];
    const { work, notices } = await this.text.read(this.field.value, before, how);
    if (how.signal.aborted) return;
    [this.#isUnread, this.notices, this.#isSetting] = [false, notices, true];
    say(this.status, ...notices);
    setWork("solve", work, this.#typed === before ? "amend" : "step", work.moves.length);
    [this.#typed, this.#isSetting] = [work, false];
  }
}
