/** The package in a browser. */

import { pool } from "./browser.js";
import { client } from "./client.js";

export { CubewrightError } from "./error.js";
export const { call, solve, configure } = client(pool);
