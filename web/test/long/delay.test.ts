// A player whose link is slow, or fails.
import assert from "node:assert/strict";
import { after } from "node:test";
import type { WebSocketRoute } from "playwright-core";
import { Program } from "../program";
import { Relay } from "../relay";
import { DESKTOP, outing, type Visitor } from "../visitor";

const FENCE = { Id: "box", Position: { X: 0, Y: 1, Z: 0 }, Scale: { X: 8, Y: 2, Z: 1 } };

outing("a slow link", [], ({ server, step, visit }) => {
  const relay = new Relay(server);
  relay.delayMs = 100;
  let ada: Visitor;
  let bob: Program;
  let body: string | undefined;
  /** The two ends of her socket, once the test stands between them. */
  let line: { page: WebSocketRoute; world: WebSocketRoute };
  after(() => relay.stop());

  /** Waits until she has stopped, and is shown where the server has her. */
  async function agrees(): Promise<{ x: number; z: number }> {
    await bob.untilAtRest(body);
    const at = (await bob.must({ action: "inspect_entity", Entity: body })).Entity?.Components.transform?.Position;
    assert.ok(at);
    await ada.sees(".whereabouts", new RegExp(` ${Math.round(at.X)}, ${Math.round(at.Z)}$`));
    return ada.place();
  }

  /** Waits until her page has had all that the server has sent so far. */
  async function hears(text: string): Promise<void> {
    await ada.say(text);
    await ada.sees(".label .speech", text);
  }

  step("shows a key's walk while the server is not heard, and ends where the server has it", async () => {
    bob = await Program.join(server, "bob");
    ada = await visit(DESKTOP, `${await relay.start()}/#zoom=20&tilt=70&turn=0`);
    await ada.join("ada");
    body = await bob.sees("ada");
    const { z } = await agrees();
    relay.hold();
    await ada.page.keyboard.down("s");
    await ada.passes(z + 3);
    await ada.page.keyboard.up("s");
    relay.release();
    assert.ok((await agrees()).z >= z + 2);
  });

  step("shows a click's walk too, which goes on through a lost connection", async () => {
    const { z } = await agrees();
    await hears("That was far enough"); // or the last stop's answer could be held, and she would wait for it
    relay.hold();
    await ada.page.locator(".minimap").click({ position: { x: 74, y: 80 } });
    await ada.passes(z + 3);
    relay.cut();
    await ada.passes(z + 6);
    await agrees();
  });

  step("leaves her where she is in a paused world, until it goes on", async () => {
    const { z } = await agrees();
    server.admin("speed", "0");
    await hears("The world has stopped");
    await ada.page.locator(".minimap").click({ position: { x: 74, y: 79 } });
    await hears("Nothing stirs");
    assert.equal((await ada.place()).z, z);
    server.admin("speed", "1");
    await ada.passes(z + 5);
    await agrees();
  });

  step("begins the view again after a frame that cannot be read", async () => {
    let sockets = 0;
    let spoilt = false;
    await ada.page.routeWebSocket("**/ws", (page) => {
      sockets++;
      line = { page, world: page.connectToServer() };
      line.world.onMessage((message) => {
        page.send(spoilt || typeof message === "string" ? message : Buffer.from("01f0", "hex"));
        spoilt ||= typeof message !== "string";
      });
    });
    await ada.page.reload();
    await ada.sees(".label .name", "ada");
    assert.equal(sockets, 2);
  });

  step("names what is in her way though the view lacks it, and only once though her body is told again", async () => {
    const BlueprintId = await bob.design({ Name: "Fence", Parts: [FENCE] });
    const fence = await bob.must({ action: "spawn_blueprint", BlueprintId, At: { X: 80, Z: 8 } });
    line.world.send(
      JSON.stringify({ type: "action_request", RequestId: "jump", Action: { action: "return_home", At: { X: 80, Z: 4 } } }),
    );
    await ada.sees(".whereabouts", /80, 4$/);
    await ada.inspect("Fence");
    await ada.page.keyboard.press("Escape");
    line.page.send(JSON.stringify({ type: "world_update", Ticks: fence.Ticks, Removed: [fence.Entity?.Id] }));
    await ada.page.keyboard.down("s");
    await ada.isTold("Fence is in the way.");
    await ada.page.keyboard.up("s");
    const { Entity, Ticks } = await bob.must({ action: "inspect_entity", Entity: body });
    assert.ok(Entity);
    const tellBody = () => {
      const Components = {
        ...Entity.Components,
        movement: { SpeedMetersPerSecond: 4, Since: Ticks, Blocked: { Reason: "Water" } },
      };
      line.page.send(
        JSON.stringify({ type: "world_update", Ticks, Entities: [{ ...Entity, Components, Chunk: { X: 2, Z: 0 } }] }),
      );
    };
    await hears("I have stopped");
    tellBody();
    await ada.press("The water is too deep.");
    tellBody();
    await hears("All is quiet");
    assert.equal(await ada.button("The water is too deep.").count(), 0);
  });
});
