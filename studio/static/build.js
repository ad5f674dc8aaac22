/** `node studio/static/build.js PACKAGE FOLDER` lays out the static studio: `web/`, these files, and the npm package. */

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, sep } from "node:path";

const [npmPackage, site] = process.argv.slice(2);

/** The page may load only what is here, and the blobs that it makes. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; connect-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'";
const HEAD = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
  `;

const without = (/** @type {RegExp} */ names) => ({ recursive: true, filter: (/** @type {string} */ path) => !names.test(basename(path)) });
cpSync(new URL("../web", import.meta.url), site, { recursive: true });
cpSync(new URL(".", import.meta.url), site, without(/^build\.js$/));
cpSync(npmPackage, join(site, "cubewright"), without(/^node.*\.js$|\.(d\.ts|json|md)$/));

/** @type {(name: string, edit: (text: string) => string) => void} */
const rewrite = (name, edit) => writeFileSync(join(site, name), edit(readFileSync(join(site, name), "utf8")));
rewrite("index.html", (text) => text.replace("<title>", `${HEAD}<title>`));

const all = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(site, name)).isFile()).sort();
const version = all.reduce((hash, name) => hash.update(readFileSync(join(site, name))), createHash("sha256")).digest("hex").slice(0, 16);
const files = all.filter((name) => !/service-worker|LICENSE/.test(name)).map((name) => name.replaceAll(sep, "/"));
rewrite("service-worker.js", (text) => text.replace(/^const BUILD = .*$/m, `const BUILD = ${JSON.stringify({ version, files })};`));
