/** The command line that does what one of the studio's calls does. */

/** @type {Record<string, string>} The key that each command takes by position. */
const ARGUMENTS = { solve: "cube", cycle: "cycles", pattern: "name", picture: "image", mosaic: "image", "zone/table": "zone" };

/** A word for a POSIX shell. */
const quoted = (/** @type {unknown} */ word) => (/^[\w.,%=-]+$/.test(String(word)) ? word : `'${String(word).replaceAll("'", `'\\''`)}'`);

/** @type {(route: string, options: Record<string, unknown>) => string | undefined} */
export function commandOf(route, options) {
  if (!(route in ARGUMENTS)) return undefined;
  const { [ARGUMENTS[route]]: argument, format, ...others } = options;
  const given = Object.entries(others).filter(([, value]) => value !== undefined && value !== false);
  const flags = given.map(([key, value]) => `--${key.replaceAll("_", "-")}${value === true ? "" : `=${quoted(value)}`}`);
  const last = argument === undefined ? [] : ARGUMENTS[route] === "image" ? ["YOUR-IMAGE"] : [...(/^-/.test(String(argument)) ? ["--"] : []), quoted(argument)];
  return ["cubewright", ...route.split("/"), ...flags, ...(format ? ["-o", `${route.replace("/", "-")}.${format}`] : []), ...last].join(" ");
}
