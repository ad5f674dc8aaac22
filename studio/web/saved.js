/** Cubes that the browser keeps, and the file that they are exported to. */

import { latest } from "./api.js";
import { countOf, movesIn } from "./counting.js";
import { readMove } from "./cube.js";
import { button, download, element, find, guarded, input, make, onEnter, say } from "./dom.js";
import { persist } from "./fields.js";
import { desk, deskName, DESKS, store } from "./state.js";
import { checkVersion, restored, stored, VERSION } from "./stored.js";

/** @typedef {import("./stored.js").Stored} Saved A desk, with its `name` and the `view` that it is from. */

const KEY = "cubewright.cubes";
const FORMAT = "cubewright-cubes";

const dialog = find("saved", HTMLDialogElement);
const status = element("saved-status");
const nextOpening = latest();

/** @type {{saved: Saved, fate: string, place: number}[]} What this visit deleted or replaced. Each keeps its row, to be undone. */
let removed = [];

/** @returns {Saved[]} */
function parse(/** @type {string} */ text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    // It gets the same message as any other file.
  }
  if (file?.format !== FORMAT) throw new Error("This is not a file of Cubewright's saved cubes.");
  checkVersion("This list of cubes", file.version);
  const isWhole = (/** @type {any} */ one) => Number.isInteger(one?.size) && [one.name, one.cube, one.alg].every((value) => typeof value === "string");
  if (!Array.isArray(file.cubes) || !file.cubes.every(isWhole)) throw new Error("The file is damaged: each cube needs a name, a size, a cube and an alg.");
  return file.cubes;
}

const write = (/** @type {Saved[]} */ cubes) => JSON.stringify({ format: FORMAT, version: VERSION, cubes }, null, 2);

/** They are read afresh each time, since another tab may have changed them. The newest is first. */
const all = () => parse(localStorage.getItem(KEY) ?? write([]));

function keep(/** @type {Saved[]} */ cubes) {
  try {
    localStorage.setItem(KEY, write(cubes));
  } catch {
    throw new Error("The browser has no room to keep this. Export some cubes, and delete them here.");
  }
}

/** An action that clears the dialog's message, shows its own failure there, and lists the cubes again. */
const reported = (action = /** @type {() => unknown} */ (() => {})) => guarded(status, async () => {
  say(status);
  await action();
  list();
});

async function open(/** @type {Saved} */ saved) {
  // Version 1 does not say which view a cube is from. Moves on a solved cube may be any view's, and their end is what they are for.
  const isPattern = !saved.view && !saved.cube;
  const name = DESKS.find((name) => name === saved.view) ?? (isPattern ? deskName() : "solve");
  store.change(name, await restored(name, { ...(isPattern && { at: Infinity }), ...saved }, nextOpening()));
  store.change("opened", { [name]: saved.name }, "amend");
  if (name !== deskName()) store.change("page", { view: name });
  dialog.close();
}

/** @type {(saved: Saved, about: string, ...buttons: HTMLElement[]) => HTMLElement} */
const row = ({ name }, about, ...buttons) => make("li", { className: "row" }, make("span", { className: "spring" }, name, make("small", {}, about)), ...buttons);

/** An imported file's moves may be in a notation that only the library reads. Those are not counted. */
function aboutOf(/** @type {Saved} */ { size, alg, counted }) {
  const moves = `${alg}`.split(" ").map((word) => readMove(size, word));
  return `${size}×${size}×${size}${moves.every((move) => move !== undefined) ? `, ${movesIn(countOf({ size, moves, metric: counted && `${counted}` }))}` : ""}`;
}

function savedRow(/** @type {Saved} */ saved) {
  const { name } = saved;
  const remove = reported(() => {
    keep(all().filter((other) => other.name !== name));
    removed.push({ saved, fate: "Deleted", place: [...element("saved-list").children].indexOf(own) });
  });
  const own = row(saved, aboutOf(saved),
    make("button", { ariaLabel: `Open ${name}`, onclick: reported(() => open(saved)) }, "Open"),
    make("button", { ariaLabel: `Delete ${name}`, className: "quiet", onclick: remove }, "Delete"),
  );
  return own;
}

/** Undo is not where Delete was, so a second click there does nothing. */
function removedRow(/** @type {typeof removed[0]} */ entry) {
  const { saved, fate } = entry;
  const undo = reported(() => {
    const cubes = all();
    keep(cubes.toSpliced(entry.place - removed.filter(({ place }) => place < entry.place).length, 0, { ...saved, name: unused(saved.name, cubes) }));
    removed = removed.filter((other) => other !== entry);
  });
  const own = row(saved, fate,
    make("button", { ariaLabel: `Undo: bring back ${saved.name}`, onclick: undo }, "Undo"),
    make("button", { className: "quiet", disabled: true }, "Delete"),
  );
  own.classList.add("gone");
  return own;
}

const toRevert = () => all().find((saved) => saved.name === store.state.opened[deskName()]);

function list() {
  const [rows, box] = [all().map(savedRow), element("saved-list")];
  button("export").disabled = !rows.length;
  for (const entry of removed.toSorted((a, b) => a.place - b.place)) rows.splice(entry.place, 0, removedRow(entry));
  const focused = [...box.children].findIndex((one) => one.matches(":focus-within"));
  box.replaceChildren(...(rows.length ? rows : [make("li", { className: "help" }, "Nothing is saved yet. Saved cubes stay in this browser.")]));
  if (rows[focused]) Object.assign(rows[focused], { tabIndex: -1 }).focus();
  const name = toRevert()?.name;
  button("revert").disabled = name === undefined;
  element("revert-name").textContent = name ? `“${name}”` : "";
}

/** @type {(name: string, cubes: Saved[]) => string} */
function unused(name, cubes) {
  let free = name;
  for (let k = 2; cubes.some((saved) => saved.name === free); k++) free = `${name} ${k}`;
  return free;
}

/** @type {(a: Saved, b: Saved) => boolean} */
const isSame = (a, b) => JSON.stringify(a, Object.keys({ ...a, ...b })) === JSON.stringify(b, Object.keys({ ...a, ...b }));

function save() {
  const cubes = all();
  const name = (input("save-name").value = input("save-name").value.trim() || unused("Cube", cubes));
  const [saved, old] = [{ name, view: deskName(), ...stored(deskName(), desk()) }, cubes.find((other) => other.name === name)];
  const others = cubes.filter((other) => other !== old);
  try {
    keep([saved, ...others]);
  } catch {
    keep([{ ...saved, image: undefined, image_name: undefined, image_shape: undefined }, ...others]);
    say(status, "The cube is saved, but the browser has no room for the image that it was made from.");
  }
  if (old && !isSame(old, saved)) removed.push({ saved: old, fate: "Replaced", place: 1 });
  store.change("opened", { [deskName()]: name }, "amend");
}

/** Adds a file's cubes, and replaces none. */
async function importFile() {
  const file = input("import-file").files?.[0];
  if (!file) return;
  const [text, cubes] = [await file.text(), all()];
  input("import-file").value = "";
  const before = cubes.length;
  for (const saved of parse(text)) {
    if (!cubes.some((other) => other.name === saved.name && isSame(other, saved))) cubes.push({ ...saved, name: unused(saved.name, cubes) });
  }
  keep(cubes);
  say(status, `Cubes added: ${cubes.length - before}.`);
}

export function startSaved() {
  persist("opened", "sessionStorage", "cubewright.opened.v1");
  addEventListener("storage", (event) => event.key === KEY && dialog.open && reported()());
  button("open-saved").onclick = reported(() => {
    input("save-name").value = "";
    dialog.showModal();
  });
  button("save").onclick = reported(save);
  onEnter(input("save-name"), reported(save));
  button("revert").onclick = reported(() => {
    const saved = toRevert();
    return saved && open(saved);
  });
  button("export").onclick = reported(() => download("cubes.json", new Blob([write(all())], { type: "application/json" })));
  button("import").onclick = () => input("import-file").click();
  input("import-file").onchange = reported(importFile);
}
