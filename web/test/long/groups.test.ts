// Three newcomers hold land together, and one leaves. Each step goes on from the last.
import assert from "node:assert/strict";
import type { GroundAction } from "../../src/protocol/ground";
import { dismissNotices } from "../making";
import { Program } from "../program";
import { outing, type Visitor } from "../visitor";

/** With seed 1 it is grass, and rises by a quarter towards -Z. */
const HILL = { X: -464, Z: 624 };

outing("a group of three", ["World.Terrain=Natural", "World.ViewRadiusChunks=1"], ({ server, step, visit }) => {
  let ada: Visitor;
  let bob: Visitor;
  let cyd: Visitor;
  let shapedPoints: number | undefined;

  const asAda = async () => Program.join(server, "ada", await ada.token());
  const countShaped = async () => {
    const restoring: GroundAction = { action: "shape_terrain", At: HILL, RadiusMeters: 32, Mode: "Restore", DryRun: true };
    return (await (await asAda()).must(restoring)).Shaped?.Points;
  };
  const takeBrush = async (who: Visitor) => {
    await who.open("Land");
    await who.press("Shape the ground");
  };

  const cannotBuild = async (who: Visitor) => {
    await takeBrush(who);
    await who.sees(".brush", /Oak-Town|not yours/);
    await who.keys("Escape");
    await who.open("Build");
    await who.press("Crate", who.panel);
    await who.sees(".placing .problem", "belongs to the group Oak-Town. Ask it for an invitation");
    await who.press("Done");
    await who.inspect("Crate");
    await who.sees(".panel", "owned by the group Oak-Town");
    await who.button("Walk there").waitFor();
    assert.equal(await who.button(/Demolish|Move|Rename|Take/, who.panel).count(), 0);
  };

  step("is founded, and joined by invitation", async () => {
    [ada, bob, cyd] = await Promise.all([visit(), visit(), visit()]);
    await Promise.all([ada.join("ada"), bob.join("bob"), cyd.join("cyd")]);
    await ada.open("Groups");
    await ada.fill("Name of a new group", "Oak Town");
    await ada.button("Create group").dblclick();
    for (const [name, guest] of Object.entries({ bob, cyd })) {
      await ada.fill("Player to invite", name);
      await ada.press("Invite");
      await guest.isTold("ada invites you to join Oak-Town.");
      await guest.press("Answer");
      await guest.press("Accept");
      await ada.sees(".members li", `${name} member`);
    }
  });

  step("claims a hillside, which one member terraces and another builds on and walks into", async () => {
    await (await asAda()).must({ action: "return_home", At: { X: HILL.X + 12, Z: HILL.Z + 12 } });
    await ada.sees(".whereabouts", `${HILL.X + 12}, ${HILL.Z + 12}`);
    await ada.press("Claim land");
    await ada.press("Nearest free plot");
    await ada.press("Claim 1 plot");
    await ada.isTold("The land is Oak-Town’s.");
    for (const member of [bob, cyd]) {
      await member.press("Its land");
      await member.press("Go there");
      await member.sees(".whereabouts", "Oak-Town’s land");
    }
    const uphill = [-16, -15, -14].map((X) => ({ X, Z: 18 }));
    await (await asAda()).must({ action: "claim_land", Chunks: uphill, Group: "Oak-Town" });
    await takeBrush(bob);
    await dismissNotices(bob);
    await bob.sees(".brush", "Click or drag");
    await bob.clickWorld(600, 330);
    await bob.isTold("Levelled the ground.");
    await bob.keys("Escape");
    await cyd.open("Build");
    await cyd.press("House", cyd.panel);
    await cyd.cameraRests();
    await cyd.page.mouse.move(600, 330);
    await cyd.page.getByLabel("Level the site").check();
    await cyd.page.mouse.move(600, 330);
    await cyd.sees(".placing", "The ground will be levelled first.");
    await cyd.putDown("House", { x: 600, y: 330 });
    const device = await Program.join(server, "cyd", await cyd.token());
    const { Entity: house } = await device.must({ action: "inspect_entity", Entity: await device.sees("House") });
    const { X = 0, Z = 0 } = house?.Components.transform?.Position ?? {};
    await device.must({ action: "move_entity", Target: { X, Z }, Route: true });
    await cyd.sees(".whereabouts", `${Math.round(X)}, ${Math.round(Z)}`);
    for (const member of [ada, bob, cyd]) await member.build("Crate");
    shapedPoints = await countShaped();
    assert.ok(shapedPoints);
  });

  step("has a chat, in which one mutes another", async () => {
    await ada.inspect("cyd");
    await ada.press("Mute");
    await ada.isTold("cyd is muted.");
    for (const [name, member] of Object.entries({ cyd, bob })) {
      await member.open("Groups");
      await member.press("Chat");
      await member.say(`I am ${name}`);
      await bob.sees(".chat .group", `${name} to Oak-Town I am ${name}`);
    }
    await ada.sees(".chat .group", "I am bob");
    assert.equal(await ada.page.locator(".chat .group").count(), 1);
  });

  step("is left by one, who can then change nothing", async () => {
    await bob.open("Groups");
    await bob.press("Leave");
    await bob.press("Leave", bob.page.locator("dialog"));
    await bob.isTold("You have left Oak-Town.");
    await cannotBuild(bob);
  });

  step("stands after the server is killed", async () => {
    await server.stop("SIGKILL");
    await bob.sees(".whereabouts", "Connecting");
    assert.match(server.command("check"), / 0 problems/);
    await server.start();
    for (const each of [ada, bob, cyd]) await each.sees(".whereabouts", "Oak-Town’s land");
    await cannotBuild(bob);
    assert.equal(await countShaped(), shapedPoints);
    await cyd.build("Crate");
    await ada.open("Groups");
    await ada.sees(".members li", "cyd member");
    await ada.button("Unmute").waitFor();
    assert.equal(await ada.page.locator(".members > li").count(), 2);
  });
});
