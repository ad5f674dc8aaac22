/** Taking a cube elsewhere: as text in any notation, or as a link. */

import { address } from "./address.js";
import { latest } from "./api.js";
import { spell } from "./colours.js";
import { FACES, writeMoves } from "./cube.js";
import { button, copyable, element, find, guarded, say } from "./dom.js";
import { writeAlg } from "./reading.js";
import { shown } from "./shown.js";
import { desk, store } from "./state.js";
import { schemeOf } from "./work.js";

const dialog = find("copy", HTMLDialogElement);
const status = element("copy-status");
const nextCopies = latest();

const showCopies = guarded(status, async () => {
  const [signal, { work }, { colours }, { to }] = [nextCopies(), desk(), shown, store.state.options];
  const { hash, fits } = address();
  say(status, ...(fits ? [] : ["There is too much for a link, so the longest moves are left out of it."]));
  const rows = [
    ["Moves", await writeAlg(writeMoves(work.moves), work.size, to, { scheme: schemeOf(work), signal })],
    ["Scramble", await writeAlg(work.scramble ?? "", work.size, to, { signal })],
    ["Stickers as shown", spell(colours, to === "colour" ? undefined : `${FACES}?`)],
    ["Link to this page", new URL(hash, location.href).href],
  ];
  element("copies").replaceChildren(...rows.filter((row) => row[1]).map(([name, value]) => copyable(name, value, (text) => say(status, text))));
});

export function startCopy() {
  store.watch(({ options }) => [options.to, desk()], () => dialog.open && showCopies());
  button("open-copy").onclick = () => {
    element("copies").replaceChildren();
    dialog.showModal();
    showCopies();
  };
}
