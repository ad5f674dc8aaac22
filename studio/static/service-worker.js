/** Keeps one version of the site's files, so that it works offline. It never touches saved cubes or tables. */

/** `build.js` fills this in, so every change to a file changes this one, which is what starts an update. */
const BUILD = { version: "", files: [""] };

const worker = /** @type {any} */ (self);
/** One host may have the studio in several folders, and other sites too. */
const PREFIX = `cubewright ${worker.registration.scope} `;
const NAME = PREFIX + BUILD.version;

async function keep(/** @type {string} */ file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} gives status ${response.status}`);
  // A page may not be answered with a response that was redirected, as some hosts do for `index.html`.
  await (await caches.open(NAME)).put(file, new Response(response.body, response));
}

async function dropOthers() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== NAME) await caches.delete(name);
  await worker.clients.claim();
}

async function answer(/** @type {Request} */ request) {
  const url = new URL(request.url);
  const kept = await caches.match(url.pathname.endsWith("/") ? new URL("index.html", url) : url, { cacheName: NAME, ignoreSearch: true, ignoreVary: true });
  return kept ?? fetch(request);
}

/** An open page may yet load files of its own version, so a new one takes over only for a lone page that asks. */
async function takeOver() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter((/** @type {{url: string}} */ { url }) => url.startsWith(worker.registration.scope)).length <= 1) await worker.skipWaiting();
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(Promise.all(BUILD.files.map(keep)));
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOthers());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(worker.registration.scope)) event.respondWith(answer(event.request));
};
