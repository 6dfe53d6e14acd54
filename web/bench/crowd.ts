// What a frame costs with 10,000 walkers in view: the real page, fed by a real server. It fails if that is over budget.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { launch } from "../test/browsers";
import { Server } from "../test/server";

const WALKERS = 10_000;
const BUILDINGS = 100;
/** The corners of a square of this side are still within sight of its middle. */
const SIDE_METERS = 170;
const MAX_DRAW_CALLS = 200;
const MAX_SCRIPT_MS = 8;
const WARM_UP_MS = 5000;
const MEASURE_MS = 10_000;

const VIEWS = [
  { name: "all from above", at: "zoom=230&tilt=60&turn=0", leastCopies: WALKERS },
  { name: "over the roofs", at: "zoom=60&tilt=25&turn=30", leastCopies: WALKERS / 4 },
  { name: "in the street", at: "zoom=12&tilt=12&turn=30", leastCopies: WALKERS / 10 },
];

interface Frame {
  calls: number;
  triangles: number;
  /** Of all that is drawn to the screen, and not into the shadow map. */
  copies: number;
}

declare const drawnFrames: Frame[];
declare const messageTimesMs: number[];

/** Runs in the page, and times its handling of each message: decoding it, and taking it into the view. */
function timeMessages(): void {
  const times: number[] = [];
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(this: WebSocket, handle: ((event: MessageEvent) => void) | null) {
      if (!handle) return;
      this.addEventListener("message", (event) => {
        const beganMs = performance.now();
        handle(event);
        times.push(performance.now() - beganMs);
      });
    },
  });
  Object.assign(window, { messageTimesMs: times });
}

/**
 * Runs in the page. Each draw call is counted, and then made with no vertices. Drawn in software, frames would come
 * seconds apart, and each would be charged with all the messages between.
 */
function countDrawing(): void {
  const frames: Frame[] = [];
  let frame: Frame = { calls: 0, triangles: 0, copies: 0 };
  let onScreen = true;
  const gl = WebGL2RenderingContext.prototype;
  const { bindFramebuffer } = gl;
  gl.bindFramebuffer = function (target, buffer) {
    onScreen = buffer === null;
    bindFramebuffer.call(this, target, buffer);
  };
  gl.clear = () => {};
  const places = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] };
  for (const [name, [verticesAt = 0, copiesAt = -1]] of Object.entries(places)) {
    const draw: (...values: number[]) => void = gl[name as keyof typeof places];
    gl[name as keyof typeof places] = function (...values: number[]) {
      const copies = values[copiesAt] ?? 1;
      frame.calls++;
      frame.triangles += (copies * (values[verticesAt] ?? 0)) / 3;
      if (onScreen) frame.copies += copies;
      draw.apply(this, values.with(verticesAt, 0));
    };
  }
  requestAnimationFrame(function next() {
    if (frame.calls > 0) frames.push(frame);
    frame = { calls: 0, triangles: 0, copies: 0 };
    requestAnimationFrame(next);
  });
  Object.assign(window, { drawnFrames: frames });
}

/** Script is all of it that the page runs: frames, messages and timers. It is the thread's own time, not the wall's. */
async function measure(page: Page) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const scriptSeconds = async () =>
    (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration")?.value ?? Number.NaN;
  const before = await scriptSeconds();
  await page.evaluate(() => void [drawnFrames.splice(0), messageTimesMs.splice(0)]);
  await sleep(MEASURE_MS);
  const frames = await page.evaluate(() => drawnFrames.splice(0));
  const scriptMs = (1000 * ((await scriptSeconds()) - before)) / frames.length;
  const messagesMs = await page.evaluate(() => messageTimesMs.reduce((sum, ms) => sum + ms, 0));
  await tools.detach();
  return {
    frames: frames.length,
    copies: Math.min(...frames.map(({ copies }) => copies)),
    triangles: Math.max(...frames.map(({ triangles }) => triangles)),
    drawCalls: Math.max(...frames.map(({ calls }) => calls)),
    scriptMs: Number(scriptMs.toFixed(2)),
    ofWhichMessagesMs: Number((messagesMs / frames.length).toFixed(2)),
  };
}

const server = new Server("World.Seed=7");
const browser = await launch();
try {
  console.log(server.populate(WALKERS, BUILDINGS, SIDE_METERS));
  await server.start();
  // Few pixels keep the compositor, which is software too, from setting the pace. What is drawn does not depend on them.
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.25 });
  await page.addInitScript(countDrawing);
  await page.addInitScript(timeMessages);
  await page.addInitScript(() => localStorage.setItem("throng:quality", '"high"'));
  const table: Record<string, object> = {};
  for (const { name, at, leastCopies } of VIEWS) {
    await page.goto(`${server.url}/#z=0&${at}`);
    await page.waitForFunction((least) => (drawnFrames.at(-1)?.copies ?? 0) >= least, leastCopies);
    await sleep(WARM_UP_MS);
    const figures = await measure(page);
    table[name] = figures;
    if (figures.copies >= leastCopies && figures.drawCalls < MAX_DRAW_CALLS && figures.scriptMs < MAX_SCRIPT_MS) continue;
    console.error(`${name}: wanted ${leastCopies} copies in under ${MAX_DRAW_CALLS} draw calls and ${MAX_SCRIPT_MS} ms a frame.`);
    process.exitCode = 1;
  }
  console.table(table);
} finally {
  await browser.close();
  await server.remove();
}
