// A first visit by the official TypeScript client, to a real server on natural terrain. THRONG is the binary.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { Server } from "../../../../../web/test/server";

const DOOR = `events.on("use", function() world.setPart("door", { hidden = true }) end)\r\nprint("ready")\r\n`;
const BRAIN = `function think(world)
  if world.trigger == "created" then return { actions = { { kind = "say", text = "At your post." } } } end
end`;

const server = new Server("World.Seed=7");
await server.start();
after(() => server.remove());

/** Connects, and returns what calls a tool. Each call is first held to the schema that the server published for it. */
async function connect(headers: Record<string, string> = {}) {
  const client = new Client({ name: "story", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit: { headers } }));
  after(() => client.close());
  const validator = new AjvJsonSchemaValidator();
  const { tools } = await client.listTools();
  const checks = new Map(tools.map((tool) => [tool.name, validator.getValidator(tool.inputSchema)]));
  return async <Data>(name: string, given: Record<string, unknown>, refused = false) => {
    assert.equal(checks.get(name)?.(given).valid, true, `the schema of ${name} does not take its arguments`);
    const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: given }));
    assert.equal(result.isError ?? false, refused, JSON.stringify(result.content[0]));
    return { ...(result.structuredContent as Data), content: result.content };
  };
}

test("a model joins, claims land, designs a house, builds it, programs its door and leaves an agent", async () => {
  const call = await connect();
  const { session, token } = await call<{ session: string; token: string }>("world_join", { loginName: "ada" });
  const { freeLand } = await call<{ freeLand: { x: number; z: number } }>("world_look", { session });
  await call("world_claim_land", { session, ...freeLand });

  const cottage: object = JSON.parse((await call<{ text: string }>("world_guide", { topic: "cottage" })).text);
  const { content } = await call("world_preview_design", { session, ...cottage });
  const widths = content.map((block) => block.type === "image" && Buffer.from(block.data, "base64").readUInt32BE(16));
  assert.deepEqual(widths, [false, 256, 256]);
  const { designId } = await call<{ designId: string }>("world_create_design", { session, ...cottage });
  const onCommon = await call<{ error: string }>("world_build", { session, designId, x: 40, z: 40 }, true);
  assert.match(onCommon.error, /the world's common/);
  const { entityId } = await call<{ entityId: string }>("world_build", { session, designId, ...freeLand });

  const script = { session, entityId, path: "/main.lua", source: DOOR, start: true };
  const { output } = await call<{ output: { text: string }[] }>("world_write_script", script);
  assert.equal(output[0]?.text, "ready");
  await call("world_return_home", { session, x: freeLand.x, z: freeLand.z + 4 });
  const walkIn = async () => (await call<{ state: string }>("world_move", { session, ...freeLand, wait: true })).state;
  assert.equal(await walkIn(), "blocked");
  await call("world_use", { session, entityId });
  assert.equal(await walkIn(), "arrived");

  await call("world_create_agent", { session, name: "Porter", script: BRAIN });
  const byHeaders = await connect({ "X-World-Player": "ada", "X-World-Token": token });
  const { lines } = await byHeaders<{ lines: { from: string; text: string }[] }>("world_listen", { waitSeconds: 20 });
  assert.deepEqual([lines[0]?.from, lines[0]?.text], ["Porter", "At your post."]);
});
