import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts the built command on a free port, and gives its URL and the function that stops it. */
export async function serve(cache, memory) {
  const binary = process.env.CUBEWRIGHT ?? "target/debug/cubewright";
  const env = { ...process.env, CUBEWRIGHT_CACHE: cache };
  const server = spawn(binary, ["serve", "--port", "0", "--json", "--quiet", "--memory", memory], { env, stdio: ["ignore", "pipe", "inherit"] });
  const failed = once(server, "exit").then(([status]) => [JSON.stringify({ status })]);
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), failed]);
  const { url, status } = JSON.parse(line);
  if (!url) throw new Error(`${binary} ended with status ${status}`);
  return { url, stop: () => server.kill("SIGINT") };
}

/** Starts the server that the tests share. With little memory, an optimal search builds only small tables. */
export default async function start() {
  const { url, stop } = await serve(process.env.CUBEWRIGHT_CACHE ?? "target/tmp", "240MiB");
  process.env.STUDIO_URL = url;
  return stop;
}
