/** Finding and making elements. Text only ever goes in as text. */

/**
 * The element with this id, which must be of this kind.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

export const element = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Fills a message box, or with nothing, hides it.
 * @param {HTMLElement} box
 * @param {(Node | string)[]} parts
 */
export function say(box, ...parts) {
  box.classList.remove("bad");
  box.replaceChildren(...parts.map((part) => (part instanceof Node ? part : make("p", {}, part))));
}

/**
 * Replaces a box's children. If one of its buttons had the focus, the one in its place gets it.
 * @type {(box: HTMLElement, ...children: HTMLElement[]) => void}
 */
export function refill(box, ...children) {
  const focused = [...box.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
  box.replaceChildren(...children);
  box.querySelectorAll("button")[focused]?.focus();
}

/**
 * A part of a message, with a button that acts on it.
 * @type {(words: string, action: string, onclick: () => void) => HTMLElement}
 */
export const offer = (words, action, onclick) => make("div", { className: "row offer" }, make("p", {}, words), make("button", { onclick }, action));

/**
 * A field with a button that copies it.
 * @type {(name: string, value: string, tell: (text: string) => void) => HTMLElement}
 */
export function copyable(name, value, tell) {
  const field = make("input", { className: "code", readOnly: true, value });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(value);
      tell(`${name}: copied.`);
    } catch {
      tell("It is selected: press Ctrl+C to copy it.");
    }
  };
  return make("div", { className: "row ends" }, make("label", { className: "spring" }, name, field), make("button", { onclick: copy, ariaLabel: `Copy: ${name}` }, "Copy"));
}

export const reason = (/** @type {unknown} */ error) =>
  error instanceof Error ? error.message : String(error);

/**
 * Shows an error in a box, and where the user is looking: the box comes into sight, unless that would take
 * the cube from under their hands or it is in another view. Then the error is a toast too.
 * @param {HTMLElement} box
 * @param {unknown} error
 */
export function complain(box, error) {
  const { command } = Object(error);
  say(box, reason(error), ...(command ? [copyable("Command", command, toast)] : []));
  box.classList.add("bad");
  if (!document.activeElement?.closest("#stage")) box.scrollIntoView({ block: "nearest" });
  const { top, bottom } = box.getBoundingClientRect();
  if (bottom <= 0 || top < 0 || bottom > innerHeight + 1) toast(error);
}

/**
 * An action whose failure is shown in a box, unless it was abandoned.
 * @type {(box: HTMLElement, action: () => unknown) => () => Promise<void>}
 */
export const guarded = (box, action) => async () => {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) complain(box, error);
  }
};

/**
 * A large number with some words after it.
 * @param {number} number
 * @param {string} words
 */
export const figure = (number, words) =>
  make("p", { className: "figure" }, make("strong", {}, number.toLocaleString("en")), ` ${words}`);

/** Makes a player's button say Pause while it plays, and otherwise Play. */
export function showPlaying(/** @type {HTMLElement} */ control, /** @type {boolean} */ isPlaying) {
  control.ariaLabel = isPlaying ? "Pause" : "Play";
  control.querySelector("use")?.setAttribute("href", isPlaying ? "#i-pause" : "#i-play");
}

let toastTimer = 0;

/** Shows a message until it is clicked, or for so many milliseconds. */
export function toast(/** @type {unknown} */ message, duration = 6000) {
  const box = element("toast");
  box.textContent = reason(message);
  box.onclick = () => box.replaceChildren();
  clearTimeout(toastTimer);
  if (duration < Infinity) toastTimer = setTimeout(() => box.replaceChildren(), duration);
}

let downloaded = { size: 0, time: 0 };

/**
 * Saves a file, unless it was saved within the last second: a double tap is not always told as a double click.
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  if (contents.size === downloaded.size && performance.now() < downloaded.time + 1000) return;
  downloaded = { size: contents.size, time: performance.now() };
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Makes a double click one click on every button, except within elements of the class `repeats`. */
export function ignoreDoubleClicks() {
  addEventListener("click", (event) => {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button") || event.target.closest(".repeats")) return;
    event.stopPropagation();
    event.preventDefault();
  }, { capture: true });
}

/**
 * Calls `action` when Enter is pressed in a field.
 * @param {HTMLElement} field
 * @param {() => unknown} action
 */
export function onEnter(field, action) {
  field.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && action());
}
