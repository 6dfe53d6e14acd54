// Somebody with a browser. They act only through the page, and all that goes wrong in it is noted.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { ENGINE, launch, NO_BROWSER, PROGRAM } from "./browsers";
import { Server } from "./server";

const PATIENCE_MS = 20_000;
const WHEREABOUTS_BEAT_MS = 400;
// Everything is drawn, in software, on few pixels.
export const DESKTOP = { viewport: { width: 1200, height: 720 }, deviceScaleFactor: 0.25 };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 0.25, hasTouch: true, isMobile: true };

/** A refusal over HTTP and a lost socket are logged by the browser, and are no fault of the page's. */
const EXPECTED = /status of 4\d\d|ERR_(CONNECTION_(REFUSED|RESET)|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)|WebSocket connection to/;

export class Visitor {
  /** Exceptions, shaders that did not compile, breaches of the content security policy and dialogs. */
  readonly faults: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    page.on("console", (line) => line.type() === "error" && !EXPECTED.test(line.text()) && this.faults.push(line.text()));
    page.on("dialog", (dialog) => this.faults.push(`a dialog: ${dialog.message()}`));
  }

  get panel(): Locator {
    return this.page.locator(".panel");
  }

  get question(): Locator {
    return this.page.getByRole("region", { name: "A question" });
  }

  button(name: string | RegExp, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  press(name: string | RegExp, within?: Locator): Promise<void> {
    return this.button(name, within).first().click();
  }

  async fill(label: string, text: string): Promise<void> {
    const field = this.page.getByLabel(label, { exact: true }).first();
    if (ENGINE === "Firefox") await field.clear(); // its driver would add to a number that is there
    await field.fill(text);
  }

  /** Waits until some text shows in the part of the page that a selector names. */
  sees(selector: string, text: string | RegExp): Promise<void> {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  isTold(text: string | RegExp): Promise<void> {
    return this.sees(".notices button", text);
  }

  async join(name: string): Promise<void> {
    await this.fill("Name", name);
    await this.press("Join");
    await this.sees(".label .name", name);
    // Until its next beat, the page still gives the place that they watched from. Its own timers ring in order.
    await this.page.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), WHEREABOUTS_BEAT_MS);
  }

  /** The token of the account that they last signed in to. */
  token(): Promise<string> {
    return this.page.evaluate(
      () => JSON.parse(Object.entries(localStorage).find(([key]) => key.startsWith("throng:account:"))?.[1]).token,
    );
  }

  async open(panel: string): Promise<void> {
    const button = this.button(panel, this.page.getByRole("navigation"));
    if ((await button.getAttribute("aria-pressed")) === "false") await button.click();
  }

  async say(text: string): Promise<void> {
    await this.fill("Say", text);
    await this.keys("Enter");
  }

  /** Presses keys in turn. Firefox lets them work a button only in the window that is in front. */
  async keys(...keys: string[]): Promise<void> {
    await this.page.bringToFront();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Opens the inspector on the nearest thing with a name. */
  async inspect(name: string): Promise<void> {
    await this.open("Nearby");
    await this.fill("Find", name);
    await this.panel.getByRole("listitem").getByRole("button").first().click();
    await this.sees(".panel h2", name);
  }

  /** Waits out the camera's glide, such as the one down from the height that Land is seen from. */
  async cameraRests(): Promise<void> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.locator("[data-gliding]").waitFor({ state: "detached" });
  }

  async clickWorld(x: number, y: number): Promise<void> {
    await this.cameraRests();
    await this.page.mouse.click(x, y);
  }

  /** Builds a design of the catalogue where its ghost first stands, or at a point of the page. */
  async build(design: string, at?: { x: number; y: number }): Promise<void> {
    await this.open("Build");
    await this.press(design, this.panel);
    await this.putDown(design, at);
  }

  async putDown(design: string, at?: { x: number; y: number }): Promise<void> {
    await this.sees(".placing", design);
    await (at ? this.clickWorld(at.x, at.y) : this.press("Build here"));
    await this.isTold(`Built: ${design}.`);
    await this.press("Done");
  }

  /** Replaces what the editor holds. */
  async write(path: string, source: string): Promise<void> {
    await this.page.getByRole("textbox", { name: `Source of ${path}` }).press("ControlOrMeta+a");
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.insertText(source);
  }

  /** Waits until they have walked towards the camera as far as some Z. */
  async passes(z: number): Promise<void> {
    await this.page.waitForFunction(
      (least) => Number(document.querySelector(".whereabouts")?.textContent.split(", ").at(-1)) >= least,
      z,
    );
  }

  /** What the page says, for the report of a step that failed. */
  showing(): Promise<string> {
    return this.page
      .locator("body")
      .innerText()
      .then((text) => `a page shows: ${text.replace(/\s+/g, " ")}`, String);
  }

  async place(): Promise<{ x: number; z: number }> {
    const hasText = /(-?\d+), (-?\d+)$/; // it has none while it connects
    const [, x, z] = (await this.page.locator(".whereabouts").filter({ hasText }).textContent())?.match(hasText) ?? [];
    return { x: Number(x), z: Number(z) };
  }
}

export interface Outing {
  server: Server;
  /** A test that goes on from the last, and so is skipped if that failed. */
  step(name: string, run: () => Promise<void>): void;
  visit(device?: BrowserContextOptions, path?: string): Promise<Visitor>;
}

/** Steps that share a new flat world and its visitors. They fail if any page had a fault. */
export function outing(name: string, settings: string[], steps: (outing: Outing) => void): void {
  const skip = !PROGRAM && !process.env.CI && NO_BROWSER;
  if (skip) console.error(`\n!!! SKIPPED: ${name}. ${skip}\n`);
  describe(name, { skip }, () => {
    const server = new Server("World.Terrain=Flat", "World.Seed=1", ...settings);
    const visitors: Visitor[] = [];
    let browser: Browser | undefined;
    before(async () => {
      [browser] = await Promise.all([launch(), server.start()]);
    });
    after(async () => {
      await browser?.close();
      await server.remove();
    });
    let failed = false;
    steps({
      server,
      step: (title, run) =>
        void it(title, async (test) => {
          if (failed) return test.skip("an earlier step failed");
          failed = true;
          await run().catch(async (error: unknown) => {
            for (const visitor of visitors) test.diagnostic(await visitor.showing());
            throw error;
          });
          failed = false;
        }),
      async visit(device = DESKTOP, path = "/") {
        assert.ok(browser);
        const visitor = new Visitor(await browser.newPage(device));
        visitors.push(visitor);
        await visitor.page.goto(new URL(path, server.url).href);
        return visitor;
      },
    });
    // This comes last, since a hook that fails skips the rest, and they may have servers to stop.
    after(() =>
      assert.deepEqual(
        visitors.flatMap(({ faults }) => faults),
        [],
      ),
    );
  });
}
