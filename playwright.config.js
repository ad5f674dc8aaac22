import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = process.env.PATH.split(delimiter).flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)));

export default defineConfig({
  projects: [
    { name: "served", testDir: "tests/studio" },
    { name: "static", testDir: "tests/studio", grep: /@static/ },
    { name: "web", testDir: "tests/web" },
  ],
  outputDir: "target/playwright",
  globalSetup: ["./tests/studio/server.js", "./tests/web/setup.js"],
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // The first search of each kind builds its tables.
  timeout: 180_000,
  expect: { timeout: 90_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
