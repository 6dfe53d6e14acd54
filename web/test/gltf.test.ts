// What is exported passes Khronos's validator, and three.js draws it as the client draws the original.
// With PICTURES naming a folder, each pair of drawings is kept there.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { buildSync } from "esbuild";
import { validateBytes } from "gltf-validator";
import type { Page } from "playwright-core";
import type { Review } from "../src/net/http";
import { type Design, shippedId } from "../src/protocol/designs";
import type { PartState } from "../src/protocol/entities";
import type { compare, Subject } from "./likeness";
import { ODDITIES, PUPPET } from "./oddities";
import { Program } from "./program";
import { DESKTOP, outing } from "./visitor";

declare const likeness: { compare: typeof compare };

/** The outlines are the same. The colours are not quite: the client has no metalness, and rules courses on masonry. */
const AT_MOST = { apart: 0.003, difference: 12, unlike: 0.035 };
const WARNING = 1;

async function assertValid(name: string, file: Buffer): Promise<void> {
  const { issues } = await validateBytes(new Uint8Array(file), { maxIssues: 0 });
  const faults = issues.messages.filter(({ severity }) => severity <= WARNING);
  assert.deepEqual(faults, [], `${name}: ${JSON.stringify(faults.slice(0, 3))}`);
}

outing("glTF", ["World.Terrain=Natural", "Transport.PreviewsPerMinute=100"], ({ server, step, visit }) => {
  const folder = mkdtempSync(join(tmpdir(), "throng-gltf-"));
  after(() => rmSync(folder, { recursive: true }));
  let page: Page;
  let ada: Program;
  let token: string;

  async function get(path: string, init?: RequestInit): Promise<Response> {
    const response = await fetch(new URL(path, server.url), { headers: { Accept: "application/json" }, ...init });
    if (!response.ok) assert.fail(`${path}: ${await response.text()}`);
    return response;
  }

  async function withIncludes(id?: string): Promise<Design[]> {
    const design: Design = await (await get(`/designs/${id}/visual.json`)).json();
    const included = new Set(design.Includes?.map(({ BlueprintId }) => BlueprintId));
    // The client dyes each of the world's own figures differently. A file has the colours of the design.
    return [{ ...design, Author: undefined }, ...(await Promise.all([...included].map(withIncludes))).flat()];
  }

  /** Saves a design that is in the MCP spelling. */
  async function save(body: string): Promise<string | undefined> {
    const headers = { "X-World-Player": "ada", "X-World-Token": token };
    const review: Review = await (await get("/designs/preview?views=none", { method: "POST", headers, body })).json();
    return ada.design(review.design);
  }

  async function assertAlike(name: string, file: Buffer, subject: Omit<Subject, "glb">): Promise<void> {
    const { picture, ...found } = await page.evaluate((all) => likeness.compare(all), {
      ...subject,
      glb: file.toString("base64"),
    });
    if (process.env.PICTURES) {
      writeFileSync(join(process.env.PICTURES, `${name.replace(/\W+/g, "-")}.png`), picture.split(",")[1] ?? "", "base64");
      console.log(name, JSON.stringify(found));
    }
    const { covered, apart, difference, unlike } = found;
    const alike = covered > 1000 && apart <= AT_MOST.apart && difference <= AT_MOST.difference && unlike <= AT_MOST.unlike;
    assert.ok(alike, `${name}: ${JSON.stringify(found)}`);
  }

  async function assertExported(id?: string): Promise<void> {
    const original = await withIncludes(id);
    const name = original[0]?.Name ?? "";
    const file = Buffer.from(await (await get(`/designs/${id}.glb`)).arrayBuffer());
    await assertValid(name, file);
    await assertAlike(name, file, { original });
  }

  function scene(...flags: string[]): Buffer {
    server.command("export-scene", join(folder, "scene.glb"), ...flags);
    return readFileSync(join(folder, "scene.glb"));
  }

  step("every shipped design", async () => {
    ({ page } = await visit(DESKTOP, "about:blank"));
    const { outputFiles } = buildSync({ entryPoints: ["test/likeness.ts"], bundle: true, globalName: "likeness", write: false });
    await page.addScriptTag({ content: outputFiles[0]?.text });
    let number = 1;
    for (; (await fetch(new URL(`/designs/${shippedId(number)}`, server.url), { method: "HEAD" })).ok; number++)
      await assertExported(shippedId(number));
    assert.ok(number > 19);
  });

  step("the manual's examples, and odd designs", async () => {
    token = JSON.parse(server.command("admin", "create-account", "ada", "--json")).token;
    ada = await Program.join(server, "ada", token);
    const examples = ["bench", "cottage", "garden"].map((name) => readFileSync(`../docs/examples/${name}.json`, "utf8"));
    for (const text of [...examples, ...ODDITIES.map((design) => JSON.stringify(design))]) await assertExported(await save(text));
  });

  step("a scene, with a thing that a script has changed", async () => {
    const BlueprintId = await save(JSON.stringify(PUPPET));
    const Entity = (await ada.must({ action: "spawn_blueprint", BlueprintId, At: { X: 80, Z: 0 }, Yaw: 40 })).Entity?.Id;
    let states: PartState[] = [];
    for (let tries = 0; states.length < 2; tries++) {
      assert.ok(tries < 200, "The script has not run.");
      await sleep(100);
      states = (await ada.must({ action: "inspect_entity", Entity })).Entity?.Components.part_state?.Parts ?? [];
    }
    const file = scene("--x=80", "--radius=10");
    await assertValid("Puppet", file);
    await assertAlike("Puppet", file, { node: "Puppet", original: await withIncludes(BlueprintId), states });
  });

  step("a scene of a wooded shore", async () => {
    const file = scene("--x=400", "--z=150", "--radius=80");
    await assertValid("The shore", file);
    for (const [node, original] of Object.entries({ Oak: "tree.0", Palm: "tree.3", "Berry bush": "bush.0", Spring: "spring.0" }))
      await assertAlike(node, file, { node, original });
  });
});
