// One player, followed by their browser from a realm that hosts NATS to one that has joined it.
import assert from "node:assert/strict";
import { after } from "node:test";
import { Server } from "./server";
import { DESKTOP, outing, type Visitor } from "./visitor";

const SHARED = ["Cluster.Token=between-us", "World.StartingCatalogue=Minimal", "World.ViewRadiusChunks=1"];
const HOST = ["Cluster.Realm=north", "Cluster.Embedded=true", "Cluster.Listen=127.0.0.1:0", ...SHARED];

outing("two realms", HOST, ({ server: north, step, visit }) => {
  let south: Server;
  let ada: Visitor;
  after(() => south?.remove());

  step("the picker takes a player to the other realm, where their name is taken by an account of this browser's", async () => {
    const nats = (await north.logs(/nats:\/\/[\d.:]+/))[0];
    south = new Server("World.Terrain=Flat", "World.Name=The South", "Cluster.Realm=south", `Cluster.Url=${nats}`, ...SHARED);
    await south.start();
    ada = await visit({ ...DESKTOP, deviceScaleFactor: 0.1 }, `${south.url}/`);
    await ada.join("ada");
    await ada.page.goto(north.url);
    await ada.join("ada");
    await ada.press("Realm: north");
    await ada.sees(".panel li", "The South");
    await ada.press("Travel to south");
    await ada.sees(".label .name", "ada-2");
    assert.equal(ada.page.url(), `${south.url}/`);
  });

  step("the realm that they left says where they are, and leads there", async () => {
    await ada.page.goto(north.url);
    await ada.sees(".welcome", `Your character is in the realm south, at ${south.url}.`);
    await ada.press("Follow");
    await ada.press("Realm: south");
    await ada.button("Travel to north").waitFor();
  });

  step("the ticket has not cost the browser its other account", async () => {
    await ada.press("Play as ada");
    await ada.panel.waitFor({ state: "detached" }); // a change of player closes it
    await ada.open("You");
    await ada.sees(".panel h2", /^ada$/);
    await ada.press("Realm: south");
    await ada.button("Play as ada-2").waitFor();
  });
});
