// Finds and starts the machine's own browsers.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

const ENGINES = {
  Chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome"],
    // It draws in software, so that a machine with no GPU gives the same pictures.
    launch: (executablePath: string) =>
      chromium.launch({ executablePath, args: ["--disable-gpu", "--enable-unsafe-swiftshader"] }),
  },
  Firefox: {
    programs: ["firefox", "firefox-esr"],
    // This channel drives a stock Firefox, over WebDriver BiDi. Playwright 1.65 needs a command that Firefox 153 lacks.
    launch: (executablePath: string) =>
      firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: { "webgl.force-enabled": true } }),
  },
};

export type Engine = keyof typeof ENGINES;

/** The one that the tests use. */
export const ENGINE: Engine = process.env.BROWSER_ENGINE?.toLowerCase() === "firefox" ? "Firefox" : "Chromium";

export const PROGRAM =
  process.env[ENGINE.toUpperCase()] ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ENGINES[ENGINE].programs.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export const NO_BROWSER = `${ENGINE} was not found. Install it, or name it in ${ENGINE.toUpperCase()}.`;

export function launch(): Promise<Browser> {
  if (!PROGRAM) throw new Error(NO_BROWSER);
  return ENGINES[ENGINE].launch(PROGRAM);
}
