// A maker revises what she has built, takes deeds back, saves a set and keeps a shop. Each step goes on from the last.
import assert from "node:assert/strict";
import { after } from "node:test";
import type { Entity } from "../../src/protocol/entities";
import {
  buildAt,
  buy,
  demolish,
  dismissNotices,
  fillDeal,
  openInStudio,
  saveAndUpgrade,
  saveTogether,
  setting,
  settle,
  undo,
} from "../making";
import { Program } from "../program";
import { Relay } from "../relay";
import { DESKTOP, outing, type Visitor } from "../visitor";

const FROM_ABOVE = "/#zoom=40&tilt=80&turn=0";
const SPOTS = [
  { x: 470, y: 280 },
  { x: 570, y: 420 },
  { x: 720, y: 300 },
] as const;

const SIGN = `
world.declareSetting{ name = "words", label = "Words", kind = "text", default = "Hello" }
world.declareSetting{ name = "size", label = "Size", kind = "number", default = 1, min = 1, max = 9 }
world.declareSetting{ name = "lit", label = "Lit", kind = "flag" }
world.declareSetting{ name = "mood", label = "Mood", kind = "choice", choices = { "Calm", "Loud" } }
world.declareSetting{ name = "toll", label = "Toll", kind = "items" }
events.on("use", function() end)`;
const SCRIPTED = {
  Scripts: [{ Path: "/main.lua", Source: SIGN }],
  Components: { computer: {}, script: { ScriptPath: "/main.lua", AutoStart: true } },
};

const block = (Name: string, side: number, rest = {}) => ({
  Name,
  Parts: [{ Position: { X: 0, Y: 0.75, Z: 0 }, Scale: { X: side, Y: 1.5, Z: side } }],
  ...rest,
});

// The clock runs fast, so that walks are short.
outing("a maker", ["World.Speed=Fast", "Limits.PromptLifetime=3600"], ({ step, visit, server }) => {
  let ada: Visitor;
  let device: Program;
  let home: { x: number; z: number };
  const relay = new Relay(server);
  after(() => relay.stop());

  const look = async (Entity?: string) => await device.must({ action: "inspect_entity", Entity });
  const idOf = async (Search: string) =>
    (await device.must({ action: "list_blueprints", Search })).Designs?.find(({ Superseded }) => !Superseded)?.Id;
  /** The things that are built from any revision of a design. */
  const copies = async (name: string) => {
    const { Copies = [] } = await device.must({ action: "list_copies", BlueprintId: await idOf(name) });
    return Copies.sort((a, b) => a.Id.localeCompare(b.Id));
  };
  const spawn = async (BlueprintId: string | undefined, east: number, south: number) =>
    (await device.must({ action: "spawn_blueprint", BlueprintId, At: { X: home.x + east, Z: home.z + south } })).Entity?.Id;
  const retype = async (design: object) => {
    await ada.press("JSON");
    const { Id } = JSON.parse(await ada.page.getByLabel("The design as JSON").inputValue());
    await ada.fill("The design as JSON", JSON.stringify({ Id, ...design }));
  };

  step("a design that is built three times is opened from a copy, changed, and upgraded in one step", async () => {
    ada = await visit(DESKTOP, (await relay.start()) + FROM_ABOVE);
    await ada.join("ada");
    device = await Program.join(server, "ada", await ada.token());
    await settle(ada);
    home = await ada.place();
    await device.design(block("Plinth", 1));
    await buildAt(ada, "Plinth", [...SPOTS]);
    const before = await copies("Plinth");
    await openInStudio(ada, "Plinth");
    await retype(block("Plinth", 4));
    await saveAndUpgrade(ada, "Plinth", 3);
    const BlueprintId = await idOf("Plinth");
    assert.notEqual(BlueprintId, before[0]?.BlueprintId);
    assert.deepEqual(
      await copies("Plinth"),
      before.map(({ Id }) => ({ Id, BlueprintId })),
    );
    await ada.press("Close");
    // This was bare ground beside the narrow one.
    await ada.clickWorld(SPOTS[0].x - 26, SPOTS[0].y);
    await ada.page.locator(`.portrait img[src*="${BlueprintId}"]`).waitFor();
  });

  step("an upgrade is undone, and done again from the inspector", async () => {
    await undo(ada, /Undone: ada upgraded/);
    const latest = await idOf("Plinth");
    const outdated = (await copies("Plinth")).find(({ BlueprintId }) => BlueprintId !== latest);
    await device.must({ action: "rename_entity", Entity: outdated?.Id, Name: "Odd one" });
    await ada.inspect("Odd one");
    await ada.press("Upgrade");
    await ada.isTold("Upgraded: Odd one.");
    await ada.page.locator(`.portrait img[src*="${latest}"]`).waitFor();
    await ada.button("Upgrade").waitFor({ state: "detached" });
    assert.doesNotMatch(await ada.panel.innerText(), /Out of sight/);
  });

  step("Ctrl Z undoes a demolition, but not from a field or while it is held", async () => {
    const before = await copies("Plinth");
    await demolish(ada, "Plinth");
    await ada.page.getByLabel("Say", { exact: true }).press("ControlOrMeta+z");
    await ada.inspect("Odd one");
    assert.equal((await copies("Plinth")).length, 2);
    for (const key of ["Control", "z", "z", "z"]) await ada.page.keyboard.down(key);
    for (const key of ["z", "Control"]) await ada.page.keyboard.up(key);
    await ada.isTold(/Undone: ada demolished "Plinth"/);
    assert.deepEqual(await copies("Plinth"), before);
  });

  step("a set is saved as one design, which builds the same arrangement", async () => {
    const ids = (await copies("Plinth")).map(({ Id }) => Id);
    const entities = (some: string[]) => Promise.all(some.map(async (id) => (await look(id)).Entity));
    const at = (entity?: Entity) => entity?.Components.transform?.Position ?? assert.fail("it has no place");
    const { X, Y, Z } = at((await entities(ids))[0]);
    await device.must({ action: "place_entity", Entity: ids[0], At: { X, Y: Y + 1, Z }, Yaw: 30 });
    const shapeOf = (things: (Entity | undefined)[]) => {
      const sorted = things.toSorted((a, b) => at(a).X - at(b).X);
      const from = at(sorted[0]);
      return sorted.map((one) => [
        at(one).X - from.X,
        at(one).Y,
        at(one).Z - from.Z,
        one?.Components.transform?.Yaw ?? 0,
        one?.BlueprintId,
      ]);
    };
    const original = shapeOf(await entities(ids));
    await ada.open("Nearby");
    await ada.fill("Find", "Plinth");
    await ada.panel.getByRole("listitem").filter({ hasText: "Plinth" }).nth(1).waitFor(); // the restored one is in view
    await ada.clickWorld(SPOTS[0].x, SPOTS[0].y);
    await ada.press("Save with others");
    await dismissNotices(ada);
    await ada.clickWorld(SPOTS[1].x, SPOTS[1].y);
    await ada.sees(".panel", "2 things picked");
    await ada.clickWorld(SPOTS[0].x, SPOTS[0].y);
    await ada.sees(".panel", "1 thing picked");
    await saveTogether(ada, "Plinth", "Court");
    await buildAt(ada, "Court", [{ x: 600, y: 480 }]);
    const [court] = await copies("Court");
    assert.deepEqual(shapeOf(await device.pieces(court?.Id, 3)), original);
    await ada.press("Undo that");
    await ada.isTold(/Undone: ada built "Court"/);
    assert.deepEqual(await copies("Court"), []);
  });

  step("a deed that cannot be undone is skipped", async () => {
    await spawn(await idOf("Lamp"), -9, 0);
    const hut = await spawn(await idOf("Hut"), 9, 9);
    const other = await Program.join(server, "cyril");
    await device.must({ action: "transfer_ownership", Entity: hut, To: "cyril" });
    await other.accepts();
    await undo(ada, /built "Hut".* cannot be undone now\. It now belongs to cyril\.$/);
    await ada.page.waitForTimeout(500); // a press of Undo that is sooner than this after the last is ignored
    await ada.press("Skip to the one before");
    await ada.isTold(/Left as it is: ada built "Hut"/);
    await undo(ada, /Undone: ada built "Lamp/);
    assert.ok((await look(hut)).Entity);
  });

  step("each kind of setting is saved, and another tab's change is not written over unasked", async () => {
    const signs = await device.design(block("Sign", 1, SCRIPTED));
    const Entity = await spawn(signs, -3, 3);
    const values = async () => (await look(Entity)).Settings?.map(({ Value }) => Value);
    const save = async (label: string) => {
      await ada.press("Save", setting(ada, label));
      await ada.isTold(`Saved: ${label}.`);
    };
    await ada.inspect("Sign");
    await ada.fill("Words", "Welcome");
    await ada.fill("Size (1 to 9)", "3");
    await ada.page.getByLabel("Lit", { exact: true }).check();
    await ada.page.getByLabel("Mood", { exact: true }).selectOption("Loud");
    await ada.fill("Item", "wood");
    await device.must({ action: "set_setting", Entity, Name: "words", Value: "Keep out" });
    for (const label of ["Size", "Lit", "Mood", "Toll"]) await save(label);
    await ada.press("Save", setting(ada, "Words"));
    await ada.sees("dialog", "“Words” has been changed from elsewhere");
    assert.equal((await values())?.[0], "Keep out");
    await ada.press("Replace");
    await ada.isTold("Saved: Words.");
    await ada.press("Back to the default", setting(ada, "Size"));
    await ada.press(/Press again/);
    await ada.isTold("Back to the default: Size.");
    assert.deepEqual(await values(), ["Welcome", 1, true, "Loud", { wood: 1 }]);
    for (let i = 0; i < 7; i++) await spawn(signs, -12 + 2 * i, 12);
  });

  step("upgrades to a renamed design outlast a cut connection, and ask about one that would lose files", async () => {
    await openInStudio(ada, "Sign");
    await retype(block("Post", 0.5));
    await ada.press("Save", ada.panel);
    await ada.isTold("8 things of yours are built from an earlier Post.");
    relay.hold();
    await ada.press("Upgrade them all");
    await ada.sees(".notices p", "Upgrading to the new Post");
    relay.cut();
    await ada.isTold(/Upgraded 7 things to the new Post\..*1 thing: Changed files would be lost/s);
    assert.equal((await copies("Post")).length, 7);
    await ada.press("Try the first by itself");
    await ada.sees("dialog", "/settings/");
    await ada.press("Upgrade, and lose them");
    await ada.isTold(/Upgraded: /);
    assert.equal((await copies("Post")).length, 8);
  });

  step("a keeper sets a deal, and another player takes it", async () => {
    await spawn(await idOf("Shop"), 6, -8);
    const crate = await spawn(await idOf("Crate"), 10, -5);
    await device.must({ action: "set_public_access", Entity: crate, Permissions: "Inspect, Handle" });
    await ada.inspect("Shop");
    const deals = setting(ada, "Deals");
    await ada.press("Remove this deal", deals.getByRole("group", { name: "Deal 4" }));
    await ada.press("Offer rope", deals);
    await fillDeal(ada, [999, "rope"], [3, "plank"]);
    await ada.sees(".deal:last-child", "Out of stock");
    await dismissNotices(ada);
    await fillDeal(ada, [2, "rope"], [3, "plank"]);
    await ada.page.close();
    const bob = await visit();
    await bob.join("bob");
    const legs = await Program.join(server, "bob", await bob.token());
    await legs.must({ action: "move_entity", Target: { X: home.x + 8, Z: home.z - 3 }, Route: true });
    await bob.sees(".whereabouts", "ada’s land");
    await bob.inspect("Crate");
    await bob.press("Take");
    await bob.press("plank × 10");
    await bob.press("Take", bob.panel.locator("form"));
    await bob.isTold("+10 plank");
    await buy(bob, "Shop", "2 rope for 3 plank");
    await bob.open("Bag");
    await bob.sees(".panel .stacks li", /^2 rope$/);
  });
});
