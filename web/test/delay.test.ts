// A player whose link is slow, or fails.
import assert from "node:assert/strict";
import { after } from "node:test";
import { Program } from "./program";
import { Relay } from "./relay";
import { DESKTOP, outing, type Visitor } from "./visitor";

outing("a slow link", [], ({ server, step, visit }) => {
  const relay = new Relay(server);
  let ada: Visitor;
  let bob: Program;
  let body: string | undefined;
  let spoilNext = false;
  let sockets = 0;
  after(() => relay.stop());

  /** Waits until she has stopped, and is shown where the server has her. */
  async function agrees(): Promise<{ x: number; z: number }> {
    await bob.untilAtRest(body);
    const at = (await bob.must({ action: "inspect_entity", Entity: body })).Entity?.Components.transform?.Position;
    assert.ok(at);
    await ada.sees(".whereabouts", new RegExp(` ${Math.round(at.X)}, ${Math.round(at.Z)}$`));
    return ada.place();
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
    await ada.page.locator(".minimap").click({ position: { x: 74, y: 79 } });
    await ada.say("Nothing stirs");
    await ada.sees(".label .speech", "Nothing stirs");
    assert.equal((await ada.place()).z, z);
    server.admin("speed", "1");
    await ada.passes(z + 5);
    await agrees();
  });

  step("begins the view again after a frame that cannot be read", async () => {
    await ada.page.routeWebSocket("**/ws", (socket) => {
      sockets++;
      socket.connectToServer().onMessage((message) => {
        const spoilt = spoilNext && typeof message !== "string";
        if (spoilt) spoilNext = false;
        socket.send(spoilt ? Buffer.from("01f0", "hex") : message);
      });
    });
    spoilNext = true;
    await ada.page.reload();
    await ada.sees(".label .name", "ada");
    assert.equal(sockets, 2);
  });
});
