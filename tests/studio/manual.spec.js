import { readFile } from "node:fs/promises";
import { test } from "./studio.js";

test("the manual's file of saved cubes can be imported", async ({ page, studio }) => {
  const manual = await readFile(new URL("../../docs/studio.md", import.meta.url), "utf8");
  const [, sample] = manual.match(/```json.*\n([^`]+)```/);
  const [{ name, size, cube }] = JSON.parse(sample).cubes;
  await studio.open();
  await page.locator("#open-saved").click();
  await page.locator("#import-file").setInputFiles({ name: "cubes.json", mimeType: "application/json", buffer: Buffer.from(sample) });
  await studio.press(`Open ${name}`);
  await studio.shows(await studio.after(cube, size));
});
