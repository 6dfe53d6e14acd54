// Designs are made by dragging in the studio's picture.
import assert from "node:assert/strict";
import { Vector2, Vector3 } from "three";
import { isStep } from "../../src/edit/kit";
import { boundsOf, loosen } from "../../src/edit/loose";
import type { Design } from "../../src/protocol/designs";
import { Hand, makeHouse } from "../house";
import { buildAt, demolish, openInStudio, saveAndUpgrade, settle, undo } from "../making";
import { Program } from "../program";
import { DESKTOP, outing, type Visitor } from "../visitor";

outing("modelling with the mouse", ["World.Speed=Fast"], ({ step, visit, server }) => {
  let ada: Visitor;
  let hand: Hand;
  let bob: Program;
  let house: Design;
  /** The position, size and rotation of the part that is picked. */
  const figures = () =>
    ada.page.locator(".vector input").evaluateAll((fields: HTMLInputElement[]) => fields.map(({ value }) => Number(value)));
  const listed = () =>
    ada.page
      .locator(".parts select[multiple]")
      .evaluate((list: HTMLSelectElement) => [...list.selectedOptions].map(({ value }) => value));
  const pull = async (handle: string, right: number, down: number, meanwhile?: () => Promise<unknown>) => {
    const knob = await hand.knob(handle);
    await hand.drag(knob, new Vector2(right, down).add(knob), "left", meanwhile);
  };

  step("a handle's drag shows its figures, is cancelled by Escape, and is one step of undo", async () => {
    [ada, bob] = await Promise.all([visit(DESKTOP, "/#zoom=55&tilt=60&turn=0"), Program.join(server, "bob")]);
    hand = new Hand(ada);
    await ada.join("ada");
    await ada.open("Studio");
    const block = await figures();
    await pull("move +X", 80, -20, async () => {
      await ada.sees(".figures", /^X 0\.(25|5|75) m$/);
      await ada.keys("Escape");
    });
    assert.deepEqual(await figures(), block);
    await hand.tool("Size");
    await pull("size +X", 80, -20);
    const longer = await figures();
    const [x = 0, , , width = 0] = longer;
    assert.ok(width > 1 && width % 0.25 === 0 && x - width / 2 === -0.5, `${longer}`);
    await hand.tool("Turn");
    await pull("turn +Y", -70, 25);
    const yaw = (await figures())[7] ?? 0;
    assert.ok(yaw < 0 && yaw % 15 === 0, `${yaw}`);
    await ada.keys("ControlOrMeta+z");
    assert.deepEqual(await figures(), longer);
    await ada.keys("ControlOrMeta+z", "ControlOrMeta+Shift+z");
    assert.deepEqual(await figures(), longer);
    await ada.keys("ControlOrMeta+z");
    assert.ok(await ada.button("Undo").isDisabled());
  });

  step("a click and a box pick several, and the list agrees", async () => {
    await hand.tool("Duplicate");
    assert.deepEqual(await listed(), ["part_2"]);
    const top = (await hand.face("top"))(0.7, 0.7);
    await hand.tool("Pick several");
    await hand.drag(await hand.spot(-0.8, -0.45), await hand.spot(0.8, 0.45));
    assert.deepEqual(await listed(), ["part_1", "part_2"]);
    await hand.click(top);
    assert.deepEqual(await listed(), ["part_1"]);
    await hand.tool("Pick several");
    await ada.press("Undo");
  });

  step("a house of two storeys is made and saved, and its review finds nothing", async () => {
    await makeHouse(ada);
    await ada.press("Save");
    await ada.isTold("My design is saved.");
    await ada.sees('.findings[aria-busy="false"]', "The review finds nothing to mend.");
    const [saved] = (await bob.must({ action: "list_blueprints", Search: "My design" })).Designs ?? [];
    house = (await bob.must({ action: "get_blueprint", BlueprintId: saved?.Id })).Blueprint ?? assert.fail("it is not saved");
    const all = loosen(house.Parts);
    const boundsOfAll = (stem: string) => boundsOf(all.filter(({ part }) => part.Id.startsWith(stem)));
    const panes = all.filter(({ part }) => part.Material === "Glass").map((pane) => boundsOf([pane]).min.y > 3);
    assert.deepEqual([panes.length, panes.filter(Boolean).length], [12, 6]);
    assert.equal(all.filter(({ part }) => part.Tag === "lintel").length, 1);
    assert.equal(boundsOfAll("roof").min.y.toFixed(2), "6.00");
    const overhang = boundsOfAll("wall")
      .union(boundsOfAll("floor"))
      .getSize(new Vector3())
      .sub(boundsOfAll("floor").getSize(new Vector3()));
    assert.ok(overhang.setY(0).length() < 0.002, "the walls stand on the floor");
  });

  step("a walker goes in at the doorway and up the stairs", async () => {
    const [At, Entity] = [{ X: 80, Z: 16 }, await bob.sees("bob")];
    await bob.must({ action: "spawn_blueprint", BlueprintId: house.Id, At });
    const all = loosen(house.Parts);
    const lintel = boundsOf(all.filter(({ part }) => part.Tag === "lintel")).getCenter(new Vector3());
    const { min, max } = boundsOf(all.filter(isStep));
    const placeOf = (x: number, z: number) => ({ X: At.X + x, Z: At.Z + z });
    const heightOf = async () =>
      (await bob.must({ action: "inspect_entity", Entity })).Entity?.Components.transform?.Position.Y ?? Number.NaN;
    await bob.must({ action: "return_home", At: placeOf(lintel.x, lintel.z + 2) });
    const ground = await heightOf();
    const middle = (min.x + max.x) / 2;
    for (const Target of [placeOf(lintel.x, max.z + 0.6), placeOf(middle, max.z + 0.6), placeOf(middle, min.z - 0.5)]) {
      await bob.must({ action: "move_entity", Target });
      await bob.untilAtRest(Entity);
    }
    assert.equal(((await heightOf()) - ground).toFixed(1), "3.2");
  });

  step("a double click picks the whole of a wall that has been cut", async () => {
    await hand.pickInList(house.Parts.find(({ Tag }) => Tag === "lintel")?.Id ?? "");
    const { x, y } = (await hand.face("front"))(0.5, 0.5);
    await ada.page.mouse.dblclick(x, y);
    await ada.sees(".sheet", "7 parts are picked");
  });

  step("the upper storeys are hidden to see inside", async () => {
    await ada.page.getByLabel("Storeys shown").selectOption("1");
    await hand.tool("Pick all");
    const lower = loosen(house.Parts).filter((loose) => boundsOf([loose]).min.y < 2.9);
    assert.equal((await listed()).length, lower.length);
  });

  step("the house is built three times, given a part and upgraded in one step, and a demolition is undone", async () => {
    const device = await Program.join(server, "ada", await ada.token());
    const copies = async () => (await device.must({ action: "list_copies", BlueprintId: house.Id })).Copies ?? [];
    await ada.press("Close");
    await settle(ada);
    const spots = [
      { x: 470, y: 280 },
      { x: 480, y: 470 },
      { x: 720, y: 300 },
    ];
    await buildAt(ada, house.Name, spots);
    const before = await copies();
    await openInStudio(ada, house.Name);
    assert.equal(await ada.button("Undo that").count(), 0, "it would lie over the tools");
    await hand.tool("Shape");
    await hand.click(await hand.spot(0, -0.2));
    await saveAndUpgrade(ada, house.Name, 3);
    await ada.press("Close");
    const upgraded = await copies();
    assert.deepEqual(upgraded.map(({ Id }) => Id).sort(), before.map(({ Id }) => Id).sort());
    const latest = await device.must({ action: "get_blueprint", BlueprintId: upgraded[0]?.BlueprintId });
    assert.equal(latest.Blueprint?.Parts.length, house.Parts.length + 1);
    await demolish(ada, house.Name);
    assert.equal((await copies()).length, 2);
    await undo(ada, /My design/);
    assert.deepEqual(await copies(), upgraded);
  });

  step("pasted shorthand becomes parts, and a sign is hung once, or not at all with no connection", async () => {
    await ada.page.route("**/designs/expand", (route) =>
      route.request().postData()?.includes("Lost") ? route.abort("connectionrefused") : route.continue(),
    );
    await ada.open("Studio");
    await ada.press("JSON");
    const parts = [{ id: "front", shape: "wall", from: [-3, 0], to: [3, 0] }];
    await ada.page.getByLabel("The design as JSON").fill(JSON.stringify({ name: "Front", parts }));
    await ada.press("Parts");
    await hand.pickInList("front--1");
    await hand.tool("Sign");
    const hang = async (words: string, clickCount = 1) => {
      await ada.fill("Words", words);
      const { x, y } = (await hand.face("front"))(0.5, 0.6);
      await ada.page.mouse.click(x, y, { clickCount });
    };
    await hang("酒");
    await ada.isTold("A sign cannot show “酒”");
    await hang("Lost");
    await ada.isTold("Check your connection");
    await hang("Fresh bread", 2);
    await hand.tool("Pick all");
    assert.deepEqual(await listed(), ["front--1", "sign_1"]);
    await ada.sees('.findings[aria-busy="false"]', "The review finds nothing to mend.");
  });
});
