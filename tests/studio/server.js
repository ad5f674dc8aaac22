import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts the built command on a free port, and gives the function that stops it. */
export default async function start() {
  const env = { CUBEWRIGHT_CACHE: "target/tmp", ...process.env };
  const binary = process.env.CUBEWRIGHT ?? "target/debug/cubewright";
  // With little memory, an optimal search builds only small tables.
  const server = spawn(binary, ["serve", "--port", "0", "--json", "--quiet", "--memory", "200MiB"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const failed = once(server, "exit").then(([status]) => [JSON.stringify({ status })]);
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), failed]);
  const { url, status } = JSON.parse(line);
  if (!url) throw new Error(`${binary} ended with status ${status}`);
  process.env.STUDIO_URL = url;
  return () => server.kill("SIGINT");
}
