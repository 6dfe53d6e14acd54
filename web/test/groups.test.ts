// Three newcomers hold land together, and one leaves. Each step goes on from the last.
import assert from "node:assert/strict";
import { outing, type Visitor } from "./visitor";

outing("a group of three", [], ({ server, step, visit }) => {
  let ada: Visitor;
  let bob: Visitor;
  let cyd: Visitor;

  const cannotBuild = async (who: Visitor) => {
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

  step("claims land, and its members build there", async () => {
    await ada.press("Claim land");
    await ada.press("Nearest free plot");
    await ada.press("Claim 1 plot");
    await ada.isTold("The land is Oak-Town’s.");
    for (const member of [bob, cyd]) await member.press("Its land");
    for (const member of [ada, bob, cyd]) {
      await member.press("Go there");
      await member.sees(".whereabouts", "Oak-Town’s land");
      await member.build("Crate");
    }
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
    await cyd.build("Crate");
    await ada.open("Groups");
    await ada.sees(".members li", "cyd member");
    await ada.button("Unmute").waitFor();
    assert.equal(await ada.page.locator(".members > li").count(), 2);
  });
});
