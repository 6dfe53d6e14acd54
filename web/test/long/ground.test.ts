// A player terraces a hillside, builds and plants on it, while another tab looks on. Each step goes on from the last.
import assert from "node:assert/strict";
import { after } from "node:test";
import type { GroundAction } from "../../src/protocol/ground";
import { dismissNotices } from "../making";
import { Program } from "../program";
import { Relay } from "../relay";
import { DESKTOP, outing, PHONE, type Visitor } from "../visitor";

/** With seed 1 it is grass, and rises by a quarter towards -Z. */
const HILL = { X: -464, Z: 624 };
const PLOTS = [-16, -15, -14].flatMap((X) => [18, 19, 20].map((Z) => ({ X, Z })));
const VIEW = `/#x=${HILL.X}&z=${HILL.Z}&zoom=42&tilt=35&turn=0`;

outing("a hillside", ["World.Terrain=Natural", "World.ViewRadiusChunks=2", "World.Speed=Fast"], ({ step, visit, server }) => {
  let ada: Visitor;
  let onlooker: Visitor;
  let device: Program;
  const relay = new Relay(server);
  after(() => relay.stop());
  /** What ada's tab has asked for in earnest. */
  const sent: GroundAction[] = [];

  const pointsLeft = async (action?: GroundAction) => (await device.must({ ...action, DryRun: true })).Shaped?.Points;
  const map = () => onlooker.page.locator(".minimap").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const untilMap = (picture: string, same: boolean) =>
    onlooker.page.waitForFunction(
      ([wanted, is]) => (document.querySelector<HTMLCanvasElement>(".minimap")?.toDataURL() === wanted) === is,
      [picture, same] as const,
    );
  const take = async (who: Visitor, tool: string) => {
    await who.open("Land");
    await who.press(tool);
    await who.cameraRests();
  };
  const terrace = async () => {
    await dismissNotices(ada);
    await ada.page.mouse.move(330, 300);
    await ada.page.mouse.down();
    await ada.page.mouse.move(560, 290, { steps: 3 });
    await ada.page.mouse.up();
    await ada.isTold("Levelled the ground.");
  };

  step("on land that is not hers, the tool says what to do", async () => {
    ada = await visit(DESKTOP, (await relay.start()) + VIEW);
    ada.page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => {
        const { Action } = JSON.parse(String(payload));
        if (/shape_terrain|plant/.test(Action?.action) && !Action.DryRun) sent.push(Action);
      }),
    );
    await ada.join("ada");
    device = await Program.join(server, "ada", await ada.token());
    await device.must({ action: "return_home", At: HILL });
    await ada.sees(".whereabouts", `${HILL.X}, ${HILL.Z}`);
    await take(ada, "Shape the ground");
    await ada.sees(".brush", "This land is not yours. Go to your own, or claim this under Land.");
    await device.must({ action: "claim_land", Chunks: PLOTS });
    await ada.sees(".brush", "Click or drag");
    onlooker = await visit(DESKTOP, VIEW);
    await onlooker.sees(".label .name", "ada");
  });

  step("a drag levels to the height where it began, and one undo takes all of it back", async () => {
    let natural = "";
    for (let last: string | undefined; natural !== last; await onlooker.page.waitForTimeout(1600))
      [last, natural] = [natural, await map()];
    await terrace();
    assert.ok(sent.length >= 3, `it sent ${sent.length} circles`);
    assert.equal(new Set(sent.map((circle) => "Height" in circle && circle.Height)).size, 1);
    for (const circle of sent) assert.equal(await pointsLeft(circle), 0);
    await untilMap(natural, false);
    await ada.keys("ControlOrMeta+z");
    await ada.isTold("Undone: ada levelled the ground.");
    assert.equal(await pointsLeft({ action: "shape_terrain", At: HILL, RadiusMeters: 32, Mode: "Restore" }), 0);
    await untilMap(natural, true);
    await terrace();
  });

  step("a double click raises once, and a cut connection is said", async () => {
    await ada.press("Raise");
    await dismissNotices(ada);
    sent.length = 0;
    await ada.page.mouse.dblclick(420, 450, { delay: 60 });
    await ada.isTold("Raised the ground.");
    assert.equal(sent.length, 1);
    relay.hold();
    await ada.page.mouse.click(300, 450);
    relay.cut();
    await ada.isTold("The connection was lost before the answer came");
    await ada.sees(".brush", "Click or drag");
    await ada.keys("Escape");
    await ada.page.locator(".brush").waitFor({ state: "detached" });
  });

  step("a house is built on a levelled site, and walked into", async () => {
    await ada.open("Build");
    await ada.press("House", ada.panel);
    await ada.page.mouse.move(800, 330);
    await ada.page.getByLabel("Level the site").check();
    await ada.page.mouse.move(800, 330);
    await ada.sees(".placing", "The ground will be levelled first.");
    await ada.putDown("House", { x: 800, y: 330 });
    const { Entity: house } = await device.must({ action: "inspect_entity", Entity: await device.sees("House") });
    const { X = 0, Z = 0 } = house?.Components.transform?.Position ?? {};
    assert.equal(await pointsLeft(sent.at(-1)), 0);
    await device.must({ action: "move_entity", Target: { X, Z }, Route: true });
    await ada.sees(".whereabouts", `${Math.round(X)}, ${Math.round(Z)}`);
  });

  step("a tree is planted, seen from the other tab, and taken back", async () => {
    await take(ada, "Plant trees");
    await ada.page.getByLabel("Kind").selectOption("Palm");
    await dismissNotices(ada);
    await ada.page.mouse.click(440, 420);
    await ada.isTold("Planted: Palm.");
    await ada.sees(".brush", /Palm. is too near/);
    await onlooker.inspect("Palm");
    await ada.press("Undo that");
    await ada.isTold(/Undone: ada planted .Palm/);
    await onlooker.open("Nearby");
    await onlooker.sees(".panel li", "House");
    await onlooker.panel.getByRole("listitem").filter({ hasText: "Palm" }).waitFor({ state: "detached" });
  });

  step("a finger's tap only aims the tool", async () => {
    await Promise.all([ada.page.close(), onlooker.page.close()]);
    const bob = await visit(PHONE, VIEW);
    await bob.join("bob");
    await device.must({ action: "grant_access", To: "bob", Permissions: "Modify", At: HILL });
    const own = await Program.join(server, "bob", await bob.token());
    await own.must({ action: "return_home", At: { X: HILL.X, Z: HILL.Z + 50 } });
    await own.must({ action: "move_entity", Target: { X: HILL.X, Z: HILL.Z + 22 }, Route: true });
    await bob.sees(".whereabouts", `${HILL.X}, ${HILL.Z + 22}`);
    await take(bob, "Shape the ground");
    await bob.press("Lower");
    await bob.page.touchscreen.tap(195, 400);
    await bob.press("Lower here");
    await bob.isTold("Lowered the ground.");
    await own.must({ action: "undo" });
    await assert.rejects(own.must({ action: "undo" }), /nothing to undo/);
  });
});
