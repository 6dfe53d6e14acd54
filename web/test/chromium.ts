// Finds and starts the machine's own Chromium.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export const CHROMIUM =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export const NO_CHROMIUM = "Chromium was not found. Install it, or name it in CHROMIUM.";

export function launch(): Promise<Browser> {
  if (!CHROMIUM) throw new Error(NO_CHROMIUM);
  // It draws in software, so that a machine with no GPU gives the same pictures.
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--enable-unsafe-swiftshader"] });
}
