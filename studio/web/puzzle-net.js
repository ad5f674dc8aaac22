/** Draws the net of a puzzle other than the cube, from the polygons that the library gives. */

/** @typedef {import("cubewright").Answers["net"]} Net */

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function shapeOf(tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
  return shape;
}

/**
 * Fills a box with a net. With `pick`, each sticker or hour is a button. The one that had the focus keeps it.
 * @param {HTMLElement} box
 * @param {Net} net
 * @param {((cell: number, value: number | undefined) => void) | undefined} pick
 */
export function drawNet(box, { width, height, shapes, cells, colours }, pick) {
  const focused = [...box.querySelectorAll("polygon")].findIndex((polygon) => polygon === document.activeElement);
  const polygons = shapes.map(({ points, colour, border, cell, value }) => {
    const polygon = shapeOf("polygon", { points: points.join(" "), fill: colour, class: border ? "bordered" : "" });
    if (!pick || typeof cell !== "number") return polygon;
    const shown = colours.find(({ label }) => label === cells[cell])?.name ?? "no colour";
    const ariaLabel = typeof value === "number" ? `Dial ${cell + 1} to ${value || 12}` : `Sticker ${cell + 1}, ${shown}`;
    const onclick = () => pick(cell, value ?? undefined);
    return Object.assign(polygon, { role: "button", tabIndex: 0, ariaLabel, onclick, onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && onclick() });
  });
  const svg = shapeOf("svg", { viewBox: `0 0 ${width} ${height}`, role: pick ? "group" : "img", "aria-label": "The net" });
  svg.append(...polygons);
  box.replaceChildren(svg);
  polygons[focused]?.focus();
}
