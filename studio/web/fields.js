/** Ties strings of the state to the controls that have their names, and to the browser's storage. */

import { store } from "./state.js";

/** @typedef {import("./state.js").State} State */

const controlsNamed = (/** @type {string} */ name) =>
  [...document.getElementsByName(name)].filter((one) => one instanceof HTMLInputElement || one instanceof HTMLSelectElement);

/** Whether text came in all at once, as a paste does, and not key by key. */
export const isPasted = (/** @type {Event} */ event) =>
  event instanceof InputEvent && /^insert(From|Text)/.test(event.inputType) && event.data?.length !== 1;

/**
 * Keeps a part's controls and its strings the same. A change brings the patch that `along` gives for its key.
 * @type {<Part extends keyof State>(part: Part, kind: "step" | "amend", along?: (key: string) => Partial<State[Part]> | undefined) => void}
 */
export function bind(part, kind, along) {
  const values = () => /** @type {Record<string, any>} */ (store.state[part]);
  for (const key of Object.keys(values()).filter((key) => typeof values()[key] === "string")) {
    for (const control of controlsNamed(key)) {
      const box = control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type) && control;
      /** Typing and sliding are one step, until the control says that they have ended. */
      let isAmending = false;
      control.addEventListener("input", (event) => {
        const patch = { ...along?.(key), [key]: box && !box.checked ? "" : control.value };
        store.change(part, /** @type {any} */ (patch), isAmending && !isPasted(event) ? "amend" : kind);
        isAmending = true;
      });
      control.addEventListener("change", () => (isAmending = false));
      store.watch(() => [values()[key]], () => {
        isAmending = false;
        if (box) box.checked = box.value === values()[key];
        else if (control.value !== values()[key]) control.value = values()[key];
      });
    }
  }
}

/**
 * Keeps a part's strings in a storage, under a name that ends in the format's version.
 * Other tabs share it, so only what changed here is written, and what they write is taken.
 * @type {(part: "options" | "opened" | "scan", storage: "localStorage" | "sessionStorage", name: string) => void}
 */
export function persist(part, storage, name) {
  const kept = () => JSON.parse(window[storage].getItem(name) ?? "{}");
  const entries = () => Object.entries(store.state[part]);
  const isChoice = (/** @type {string} */ key, /** @type {unknown} */ value) => typeof value === "string" &&
    controlsNamed(key).every((list) => list instanceof HTMLSelectElement && [...list.options].some((option) => option.value === value));
  const attempt = (/** @type {() => any} */ action) => {
    try {
      return action();
    } catch {
      // Without storage, the values hold for this visit.
    }
  };
  const take = () => {
    const values = attempt(kept) ?? {};
    store.change(part, Object.fromEntries(entries().map(([key, own]) => [key, isChoice(key, values[key]) ? values[key] : own])), "amend");
  };
  take();
  addEventListener("storage", (event) => event.key === name && take());
  store.watch(() => entries().map((entry) => entry[1]), (before) => {
    const changed = Object.fromEntries(entries().filter((entry, k) => entry[1] !== before[k]));
    if (before.length) attempt(() => window[storage].setItem(name, JSON.stringify({ ...attempt(kept), ...changed })));
  });
}
