// Everyday jobs, each done to its end, by somebody who double-clicks.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator } from "playwright-core";
import { shippedId } from "../src/protocol/designs";
import type { Entity } from "../src/protocol/entities";
import { Program } from "./program";
import { DESKTOP, outing, type Visitor } from "./visitor";

const [CRATE, HUT, HOUSE] = [4, 5, 6].map(shippedId);
const MIDDLE = { x: 600, y: 300 };

/** Two presses that the browser does not count as one double click, as a finger's may be. */
function pressTwice(button: Locator): Promise<void> {
  return button.evaluate(async (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    for (const pauseMs of [150, 0]) {
      document
        .elementFromPoint(x + width / 2, y + height / 2)
        ?.closest("button")
        ?.click();
      await new Promise((resume) => setTimeout(resume, pauseMs));
    }
  });
}

outing("everyday jobs", ["World.Speed=Fast", "Limits.PromptLifetime=3600"], ({ server, step, visit }) => {
  let ada: Visitor;
  let bob: Program;
  let home: { X: number; Z: number };
  const build = async (BlueprintId: string | undefined, At: object, Yaw = 0) =>
    (await bob.must({ action: "spawn_blueprint", BlueprintId, At, Yaw })).Entity?.Id;
  const inspect = async (Entity?: string) => (await bob.must({ action: "inspect_entity", Entity })).Entity;
  /** All that ada has built of one design, by the history. */
  const built = async (name: string): Promise<(Entity | undefined)[]> => {
    const { events } = await (await fetch(new URL("/events", server.url))).json();
    const hers = events.filter(({ summary }: { summary: string }) => summary.startsWith(`ada built "${name}"`));
    return Promise.all(hers.map(({ subject }: { subject: string }) => inspect(subject)));
  };

  step("a far building's offer waits, and two quick presses accept only one of two", async () => {
    [ada, bob] = await Promise.all([visit(DESKTOP, "/#zoom=30&tilt=80&turn=0"), Program.join(server, "bob")]);
    await ada.join("ada");
    const huts = [await build(HUT, { X: 80, Z: 80 }), await build(HUT, { X: 90, Z: 80 })];
    for (const Entity of huts) await bob.must({ action: "transfer_ownership", Entity, To: "ada" });
    await ada.sees(".prompt header", /bob asks.*1 more/);
    await ada.button("Yes").click({ trial: true });
    await pressTwice(ada.button("Yes"));
    await ada.sees(".prompt", "at X 90");
    await ada.press("No");
    await ada.question.waitFor({ state: "detached" });
    const [first, second] = await Promise.all(huts.map(inspect));
    assert.notEqual(first?.Owner, second?.Owner);
  });

  step("the nearest free plot has nobody's building, and Go there finds room beside a hut", async () => {
    // Bob has built on every plot that touches the common.
    for (let X = -80; X <= 80; X += 32)
      for (let Z = -80; Z <= 80; Z += 32) if (Math.max(Math.abs(X), Math.abs(Z)) === 80) await build(CRATE, { X, Z });
    await ada.open("Land");
    await ada.press("Nearest free plot");
    await ada.press("Claim 1 plot");
    await ada.isTold("The land is yours.");
    const [, X, Z] = (await ada.panel.getByLabel("Your land").textContent())?.match(/at (-?\d+), (-?\d+)/) ?? [];
    home = { X: Number(X), Z: Number(Z) };
    await ada.panel.getByText("Access").click();
    await ada.panel.getByRole("group", { name: "Everyone may" }).getByLabel("Build").check();
    while (!(await bob.must({ action: "inspect_land", At: home })).Permissions?.includes("Build")) await sleep(50);
    const hut = await build(HUT, home);
    await ada.press("Go there");
    await ada.sees(".whereabouts", `Your land · ${home.X + 4}, ${home.Z}`);
    await bob.must({ action: "demolish_entity", Entity: hut });
  });

  step("a grant says all that it gives, and one permission is taken back", async () => {
    const also = ada.panel.getByRole("group", { name: "May also" });
    for (const handle of [true, false]) {
      await ada.fill("A player, a group or your agent", "BOB");
      await also.getByLabel("Handle").setChecked(handle);
      await also.getByLabel("Modify").setChecked(!handle);
      await ada.press("Grant");
      await ada.isTold(handle ? "bob may now: Use, Build, Handle." : "bob may now: Use, Build, Modify, Handle.");
    }
    await ada.press("Take back Handle");
    await ada.sees(".grants", /^bob\s*Use\s*Modify\s*$/);
  });

  step("a double click builds one door, in the doorway", async () => {
    await build(HOUSE, { X: home.X - 0.7, Z: home.Z - 3 }, 90);
    await ada.open("Build");
    await ada.button("Door", ada.panel).dblclick({ delay: 75 });
    await ada.sees(".placing", "It fits the doorway of House.");
    await ada.page.keyboard.press("r");
    await ada.sees(".placing", "270°");
    await pressTwice(ada.button("Build here"));
    await ada.isTold("Built: Door.");
    await ada.press("Done");
    const doors = (await built("Door")).map((door) => door?.Components.transform);
    const Position = { X: Number((home.X + 3.15).toFixed(3)), Y: 1, Z: home.Z - 3 };
    assert.deepEqual(doors, [{ Position, Yaw: 270 }]);
  });

  step("a door that its land keeps open says so, until it is sealed", async () => {
    await ada.inspect("Door");
    await ada.panel.getByText("Access", { exact: true }).click();
    await ada.panel.getByRole("group", { name: "Everyone may" }).getByLabel("Use").uncheck();
    await ada.sees(".caution", /Seal it.*Everyone may: Use, Build\.bob may: Use, Build, Modify\./);
    await ada.panel.getByLabel("Sealed").check();
    await ada.panel.locator(".caution").waitFor({ state: "detached" });
  });

  step("a thing that is being moved is judged where its ghost stands", async () => {
    await ada.open("Build");
    await ada.press("Crate");
    await ada.sees(".placing", "Crate");
    await ada.page.mouse.dblclick(MIDDLE.x + 120, MIDDLE.y, { delay: 75 });
    await ada.isTold("Built: Crate.");
    await ada.press("Done");
    assert.equal((await built("Crate")).length, 1);
    await ada.inspect("Crate");
    await ada.press("Move");
    await ada.page.mouse.move(MIDDLE.x - 80, MIDDLE.y + 60);
    await ada.sees(".placing .caution", "overlaps");
    await ada.page.mouse.move(MIDDLE.x + 120, MIDDLE.y);
    await ada.sees(".placing .faint", "Point at the ground");
    await ada.press("Done");
  });

  step("an agent's refusal shows on its card, and it is granted to by name", async () => {
    const [crate] = await built("Crate");
    await ada.open("Agents");
    await ada.fill("Name", "Picker");
    await ada.panel.getByLabel("Brain").selectOption("model");
    await ada.sees(".panel", "has not connected a language model");
    await ada.panel.getByLabel("Brain").selectOption("lua");
    await ada.button("Make an agent").dblclick();
    await ada.press("Program");
    const take = `{ kind = "transfer_items", from = "${crate?.Id}", items = { plank = 10 } }`;
    const brain = `function think(world) if not world.self.inventory.plank then return { actions = { ${take} } } end end`;
    await ada.write("/home/agent/brain.lua", brain);
    await ada.page.keyboard.press("ControlOrMeta+s");
    await ada.open("Agents");
    await ada.sees(".panel .problem", /It was refused.*Handle/);
    await ada.press("Thoughts");
    await ada.sees(".decision", /Tried to move items.*Handle/);
    await ada.inspect("Crate");
    await ada.panel.getByText("Access").click();
    await ada.fill("A player, a group or your agent", "picker");
    await ada.panel.getByRole("group", { name: "May also" }).getByLabel("Handle").check();
    await ada.press("Grant");
    await ada.isTold(/Picker.* may now: Use, Build, Handle/);
    await ada.sees(".panel", "0 of 16 slots");
  });

  step("a double click does not get past Press again, and a full bag can be emptied or overruled", async () => {
    // Two pieces, since one design stocks only half a bag.
    const stocked = (Name: string, Includes: object[]) => {
      const Stacks = Array.from({ length: 16 }, (_, Slot) => ({ Slot, Item: `${Name}${Slot}`.toLowerCase(), Count: 2 }));
      return bob.design({ Name, Parts: [{}], Includes, Components: { inventory: { Slots: 16, Stacks } } });
    };
    const hoard = await stocked("Hoard", [{ BlueprintId: await stocked("Gem", []) }]);
    await bob.must({ action: "transfer_ownership", Entity: await build(hoard, { X: home.X + 8, Z: home.Z + 4 }), To: "ada" });
    await ada.press("Yes");
    await ada.question.waitFor({ state: "detached" });
    await ada.inspect("Hoard");
    await ada.button("Demolish").dblclick({ delay: 75 });
    await ada.press(/Press again/);
    await ada.open("Bag");
    await ada.sees(".panel", "32 of 32 slots");
    await ada.open("Agents");
    await pressTwice(ada.button("Remove"));
    await ada.press(/Press again/);
    await ada.isTold("There is no room for 10 plank.");
    await ada.press("Go ahead, and lose what does not fit");
    await ada.button("Remove").waitFor({ state: "detached" });
    await ada.open("Bag");
    await ada.panel.getByLabel("Item to drop").selectOption("gem0");
    await ada.press("Drop");
    await ada.press(/Press again/);
    await ada.sees(".panel", "31 of 32 slots");
  });
});
