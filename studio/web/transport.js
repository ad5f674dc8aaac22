/**
 * Takes calls to `cubewright serve`. Every call is a stream of events, which ends in a result or an error.
 * The static studio has another file of this name.
 */

/** What the server allows. */
export const start = async () => /** @type {import("./api.js").Limits} */ ((await (await fetch("api/v1/health")).json()).limits);

/** @type {(route: string, options: object, signal?: AbortSignal) => Promise<Response>} */
const post = (route, options, signal) =>
  fetch(`api/v1/${route}`, { method: "POST", headers: { "content-type": "application/json", accept: "text/event-stream" }, body: JSON.stringify(options), signal });

const fileOf = (/** @type {{type: string, base64: string}} */ { type, base64 }) =>
  new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type });

/** @type {import("./api.js").Send} */
export async function send(route, options, { signal, stop, hear }) {
  const lost = () => {
    throw new Error("The server does not answer. Is “cubewright serve” still running?");
  };
  const leaving = new AbortController();
  signal?.addEventListener("abort", () => leaving.abort());
  const response = await post(route, options, leaving.signal).catch(lost);
  if (!response.body || response.headers.get("content-type") !== "text/event-stream") return response.json().catch(lost);

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {any} */
  let result;
  for (let rest = ""; ; ) {
    const { value } = await reader.read().catch(lost);
    if (value === undefined) break;
    const events = (rest + value).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      const [, type, json] = /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [];
      if (type === "result" || type === "error") result = JSON.parse(json);
      else if (type === "started") {
        const ask = () => post("stop", JSON.parse(json)).catch(() => leaving.abort());
        if (stop?.aborted) ask();
        else stop?.addEventListener("abort", ask);
      } else if (type) hear({ type, ...JSON.parse(json) });
    }
  }
  return result?.base64 ? fileOf(result) : (result ?? lost());
}
