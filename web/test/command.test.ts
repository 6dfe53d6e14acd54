// An owner who commands their walkers, by mouse and by touch.
import assert from "node:assert/strict";
import { after } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import type { Place } from "../src/protocol/entities";
import { Program } from "./program";
import { Relay } from "./relay";
import { DESKTOP, outing, PHONE, type Visitor } from "./visitor";

const SETTINGS = ["World.Speed=Fast", "World.StartingCatalogue=Minimal", "World.ViewRadiusChunks=1", "Limits.MaxGroupSize=5"];
const PAWN = { Name: "Pawn", Parts: [{}], Components: { movement: { SpeedMetersPerSecond: 4 } } };
const CART = { ...PAWN, Name: "Cart", Components: { ...PAWN.Components, energy_consumer: { Watts: 10 } } };
const FROM_ABOVE = "/#zoom=40&tilt=86&turn=0";

/** Metres east and south of the player's body. */
type Spot = [number, number];

/** A player who stands on free land and looks straight down, with a second device that plays by socket. */
class Owner {
  constructor(
    readonly visitor: Visitor,
    readonly device: Program,
    private readonly home: Place,
    private readonly pixelsPerMeter: number,
  ) {}

  placeOf([east, south]: Spot): Place {
    return { X: this.home.X + east, Z: this.home.Z + south };
  }

  pixelOf([east, south]: Spot): [number, number] {
    const { width = 0, height = 0 } = this.visitor.page.viewportSize() ?? {};
    return [width / 2 + east * this.pixelsPerMeter, height / 2 + south * this.pixelsPerMeter];
  }

  async build(builder: Program, design: object, ...spots: Spot[]): Promise<string[]> {
    const BlueprintId = await builder.design(design);
    const spawn = (spot: Spot) => builder.must({ action: "spawn_blueprint", BlueprintId, At: this.placeOf(spot) });
    return (await Promise.all(spots.map(spawn))).map(({ Entity }) => Entity?.Id ?? "");
  }

  inspect(Entity?: string) {
    return this.device.must({ action: "inspect_entity", Entity });
  }

  async metersFrom(id: string | undefined, spot: Spot): Promise<number> {
    const [at, to] = [(await this.inspect(id)).Entity?.Components.transform?.Position, this.placeOf(spot)];
    return at ? Math.hypot(at.X - to.X, at.Z - to.Z) : Number.NaN;
  }

  /** Waits until a thing with a name is in the page's view. */
  async notices(name: string): Promise<void> {
    await this.visitor.open("Nearby");
    await this.visitor.fill("Find", name);
    await this.visitor.sees(".panel li", name);
    await this.visitor.press("Close");
    // A phone's sheet has moved the world up the page, and the body comes back to the middle.
    await this.visitor.page.waitForFunction(
      () => Math.abs((document.querySelector(".label .name")?.getBoundingClientRect().bottom ?? 0) - innerHeight / 2) < 12,
    );
  }

  async drag(from: Spot, to: Spot, whileDown?: () => Promise<void>): Promise<void> {
    const { mouse } = this.visitor.page;
    await mouse.move(...this.pixelOf(from));
    await mouse.down();
    await mouse.move(...this.pixelOf(to), { steps: 2 });
    await whileDown?.();
    await mouse.up();
  }

  async shiftDrag(from: Spot, to: Spot): Promise<void> {
    await this.visitor.page.keyboard.down("Shift");
    await this.drag(from, to);
    await this.visitor.page.keyboard.up("Shift");
  }

  hasSelected(count: number | "No"): Promise<void> {
    return this.visitor.sees(".command strong", new RegExp(`^${count} walkers? selected`));
  }
}

outing("commanding walkers", SETTINGS, ({ server, step, visit }) => {
  const relay = new Relay(server);
  after(() => relay.stop());
  let ada: Owner;
  let page: Visitor["page"];
  let bob: Program;
  let west: string[];
  let east: string[];
  let bobs: string | undefined;

  const settle = async (device: BrowserContextOptions, url: string, name: string, At: Place, pixelsPerMeter: number) => {
    const visitor = await visit({ ...device, deviceScaleFactor: 0.1 }, url + FROM_ABOVE);
    await visitor.join(name);
    const program = await Program.join(server, name, await visitor.token());
    await program.must({ action: "return_home", At });
    await visitor.sees(".whereabouts", `${At.X}, ${At.Z}`);
    return new Owner(visitor, program, At, pixelsPerMeter);
  };

  step("a box selects the player's own walkers, and neither their body, their buildings nor a stranger's", async () => {
    ada = await settle(DESKTOP, await relay.start(), "ada", { X: 208, Z: 208 }, 18.6);
    page = ada.visitor.page;
    bob = await Program.join(server, "bob");
    west = await ada.build(ada.device, PAWN, [-6, -4], [-4, -4], [-6, -2], [-4, -2]);
    east = await ada.build(ada.device, PAWN, [6, -4], [8, -4]);
    await ada.build(ada.device, CART, [6, 4]);
    [bobs] = await ada.build(bob, PAWN, [-2, -4]);
    await ada.build(ada.device, { Name: "Block", Parts: [{}] }, [-2, -2]);
    await ada.notices("Block");
    await ada.shiftDrag([12, 1], [16, 6]);
    await ada.visitor.isTold("None of your walkers is in that box.");
    assert.equal(await page.locator(".command").count(), 0);
    await ada.shiftDrag([-8, -6], [2, 2]);
    await ada.hasSelected(4);
  });

  step("Escape takes a box away, a plain box replaces, and Shift adds as many as an order takes", async () => {
    await ada.drag([4, -6], [10, -2], () => ada.visitor.keys("Escape"));
    await ada.hasSelected(4);
    await ada.drag([4, -6], [10, -2]);
    await ada.hasSelected(2);
    await ada.shiftDrag([-8, -6], [2, 2]);
    await ada.visitor.isTold("One order can take 5 walkers. Send these, and then select the other 1.");
    await ada.hasSelected(5);
    await ada.drag([-8, -6], [2, 2]);
    await ada.hasSelected(4);
  });

  step("a click sends them and not the body, without one that the page has not yet heard is demolished", async () => {
    relay.hold();
    await ada.device.must({ action: "demolish_entity", Entity: west.pop() });
    await page.mouse.click(...ada.pixelOf([14, 2]));
    relay.release();
    await ada.visitor.isTold("All 3 have arrived.");
    for (const id of west) assert.ok((await ada.metersFrom(id, [14, 2])) < 4);
    assert.equal(await ada.metersFrom(east[0], [6, -4]), 0);
    assert.equal(await ada.metersFrom(bobs, [-2, -4]), 0);
    assert.deepEqual(await ada.visitor.place(), { x: 208, z: 208 });
    assert.equal(await page.locator(".notices .refusal").count(), 0);
  });

  step("the selection outlasts a cut connection, less one that is given away", async () => {
    relay.cut();
    const { PromptId } = await ada.device.must({ action: "transfer_ownership", Entity: west.pop(), To: "bob" });
    await bob.must({ action: "answer_prompt", PromptId, Option: 1 });
    await ada.hasSelected(2);
  });

  step("a routine is laid out, put right and started, and the inspector shows it", async () => {
    await ada.visitor.press("Lay out a routine");
    await page.mouse.dblclick(...ada.pixelOf([-14, 2]), { delay: 75 });
    await page.mouse.click(...ada.pixelOf([-4, 2]));
    await ada.visitor.press("Take back the last place");
    await page.locator(".minimap").click({ position: { x: 71 + 22, y: 71 - 22 } });
    await ada.visitor.sees(".command", "2 places");
    await ada.visitor.sees(".pin", "2");
    await ada.visitor.fill("Wait (s)", "-1");
    await ada.visitor.sees(".command .problem", "Choose a wait from 0 to 86400 seconds.");
    await ada.visitor.fill("Wait (s)", "7");
    await page.getByLabel("Visit them").selectOption("At random");
    await ada.visitor.button("Start").dblclick({ delay: 75 });
    await ada.visitor.sees(".command", "All 2 are on the routine.");
    const { Places = [], Random } = (await ada.inspect(west[0])).Order ?? {};
    const laid = Places.map(({ X, Z, WaitSeconds }) => [Math.round(X - 208), Math.round(Z - 208), WaitSeconds]);
    assert.deepEqual(laid, [
      [-14, 2, 7],
      [10, -10, 7],
    ]);
    assert.equal(Random, true);
    await ada.device.must({ action: "rename_entity", Entity: west[0], Name: "Scout" });
    await ada.visitor.inspect("Scout");
    await ada.visitor.sees(".order", "It follows a routine of 2 places, at random, with 1 other.");
    await ada.visitor.sees(".pin", "2");
  });

  step("Stop ends the routine, and Escape backs out a step at a time", async () => {
    await ada.visitor.press("Stop", page.locator(".command"));
    await page.locator(".order").waitFor({ state: "detached" });
    assert.equal((await ada.inspect(west[1])).Order, undefined);
    await ada.visitor.press("Lay out a routine");
    await ada.visitor.keys("Escape");
    await ada.visitor.panel.waitFor({ state: "detached" });
    await ada.visitor.sees(".command", "A routine of 0 places");
    await ada.visitor.keys("Escape");
    await ada.hasSelected(2);
    await ada.visitor.keys("Escape");
    await ada.hasSelected("No");
    await ada.visitor.keys("Escape");
    await page.locator(".command").waitFor({ state: "detached" });
  });

  step("walkers are picked one by one, and one with no power does not hold up the rest", async () => {
    await ada.visitor.keys("c");
    await page.mouse.click(...ada.pixelOf([6, -4]));
    await ada.hasSelected(1);
    await ada.visitor.press("Add");
    await page.mouse.click(...ada.pixelOf([6, 4]));
    await ada.hasSelected(2);
    await page.mouse.click(...ada.pixelOf([6, -2]));
    await ada.visitor.isTold("1 cannot move without power.");
    await ada.visitor.isTold("1 has arrived.");
    await ada.visitor.press("Stop commanding");
  });

  step("placing ends commanding, and so does being shut out", async () => {
    await ada.visitor.keys("c");
    await ada.hasSelected("No");
    await ada.visitor.open("Build");
    await ada.visitor.press("Pawn", ada.visitor.panel);
    await ada.visitor.sees(".placing", "Pawn");
    assert.equal(await page.locator(".command").count(), 0);
    await ada.visitor.keys("c");
    await ada.drag([4, -6], [10, 0]);
    await ada.hasSelected(2);
    assert.equal(await page.locator(".placing").count(), 0);
    server.admin("kick", "ada");
    await ada.visitor.button("Come back").waitFor();
    await ada.shiftDrag([4, -6], [10, -2]);
    await ada.visitor.keys("c");
    assert.equal(await page.locator(".command, .box").count(), 0);
    await page.close();
  });

  step("a finger draws a box and sends them, and is told what stopped them", async () => {
    const cleo = await settle(PHONE, server.url, "cleo", { X: 412, Z: 208 }, 14.5);
    await cleo.build(cleo.device, PAWN, [-4, -4], [-2, -4]);
    await cleo.build(cleo.device, { Name: "Block", Parts: [{}] }, [-4, -8]);
    const At = cleo.placeOf([10, 0]);
    await bob.must({ action: "claim_land", Chunks: [{ X: 13, Z: 6 }] });
    await bob.must({ action: "set_public_access", At, Permissions: "None" });
    await cleo.notices("Block");
    await cleo.visitor.button("Crowd").tap();
    const screen = await cleo.visitor.page.context().newCDPSession(cleo.visitor.page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...spots: Spot[]) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: spots.map((spot) => cleo.pixelOf(spot)).map(([x, y]) => ({ x, y })),
      });
    await touch("touchStart", [-7, -6]);
    await touch("touchMove", [0, -2]);
    await touch("touchEnd");
    await cleo.hasSelected(2);
    await cleo.visitor.page.touchscreen.tap(...cleo.pixelOf([12, -4]));
    await cleo.visitor.isTold("All 2 were stopped: that land is closed to you.");
  });
});
