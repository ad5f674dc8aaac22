/** The colours of stickers: 0 to 5 for the faces U R F D L B, and one for a sticker not yet painted. */

export const BLANK = 6;
/** Added to the colour of a sticker that does not matter just now. */
export const DIMMED = 7;
export const LETTERS = "WRGYOB?";
export const NAMES = ["white", "red", "green", "yellow", "orange", "blue", "blank"];
export const PLASTIC = "#111318";

/** @type {Record<string, number[]>} */
const PALETTES = {
  classic: [0xffffff, 0xd8243f, 0x00a866, 0xffd500, 0xff7f11, 0x1763d6, 0x6b7180],
  "colour-blind": [0xffffff, 0x8c1d40, 0x56b4e9, 0xf0e442, 0xd57e00, 0x0050a0, 0x6b7180],
};

export const cssOf = (/** @type {number[]} */ rgb) => `rgb(${rgb.join(" ")})`;

/**
 * A palette's colours, and then the same again dimmed.
 * @param {string} name
 * @param {number} brightness the share of a colour that is left when it is dimmed
 * @returns {{rgb: number[], css: string, ink: string}[]}
 */
export function palette(name, brightness = 0.4) {
  const bright = (PALETTES[name] ?? PALETTES.classic).map((code) => [code >> 16, (code >> 8) & 255, code & 255]);
  const dim = bright.map((rgb) => rgb.map((value) => Math.round(brightness * value + 43 * (1 - brightness))));
  return [...bright, ...dim].map((rgb) => ({
    rgb,
    css: cssOf(rgb),
    ink: 299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2] > 135_000 ? PLASTIC : "#fff",
  }));
}

export const readColours = (/** @type {string} */ letters) => [...letters].map((letter) => LETTERS.indexOf(letter));

/** @type {(colours: Uint8Array, letters?: string) => string} */
export const spell = (colours, letters = LETTERS) => Array.from(colours, (colour) => letters[colour]).join("");
