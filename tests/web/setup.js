/** What `.ci/web` built, as its users get it: the package installed in an empty folder, and the site on a plain host. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

export const BUILT = resolve(process.env.CUBEWRIGHT_WEB ?? "target/web");
export const APP = resolve("target/web-app");

/** It knows no type for WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves a folder from within another, with no headers but the type and those given. */
export async function host(folder, headers = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    try {
      const file = readFileSync(join(folder, /^\/some\/folder\/(.*)/.exec(path)[1]));
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", ...headers }).end(file);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/some/folder/`, stop: () => server.close().closeAllConnections() };
}

export default async function start() {
  rmSync(APP, { recursive: true, force: true });
  mkdirSync(APP, { recursive: true });
  writeFileSync(join(APP, "package.json"), '{"type": "module"}');
  execFileSync("npm", ["install", "--offline", "--no-audit", "--silent", join(BUILT, "cubewright.tgz")], { cwd: APP });
  const { url, stop } = await host(join(BUILT, "site"));
  process.env.SITE_URL = url;
  return stop;
}
