// A character that thinks with a model, as its player and a visitor meet it.
import assert from "node:assert/strict";
import { after } from "node:test";
import { FakeModel } from "../fake-model";
import { Program } from "../program";
import { Relay } from "../relay";
import { DESKTOP, outing, PHONE, type Visitor } from "../visitor";

const MARKUP = "<img src=x onerror=alert(1)> <b>$&</b>";
const saying = (text: string) => ({ kind: "say", text, nearby: true });

const model = new FakeModel();

outing("a described character", [...(await model.start()), "Models.IdleSeconds=3600"], ({ server, step, visit }) => {
  const relay = new Relay(server);
  after(() => relay.stop());
  let ada: Visitor;
  let bob: Visitor;
  /** Ada's other device. */
  let other: Program;
  let tin = { Id: "" };
  const description = () => ada.panel.getByLabel("Description");
  const mind = async () => (await other.must({ action: "inspect_agent", Agent: tin.Id })).Mind;

  step("a description outlasts a refusal, a closed panel and a cut, and a double click makes one agent", async () => {
    ada = await visit(DESKTOP, await relay.start());
    await ada.join("ada");
    await ada.open("Agents");
    await ada.fill("Description", "é".repeat(2001));
    await ada.sees(".panel .problem", "4,002 of 4,000 bytes. Shorten it by 2.");
    await ada.fill("Description", "You keep the inn.\nBe brief.");
    await ada.press("Make an agent");
    await ada.isTold(/name/i);
    await ada.fill("Name", "Tin");
    await ada.panel.getByLabel("Gather").uncheck();
    await ada.press("Close");
    await Promise.all([ada.page.waitForEvent("websocket"), relay.cut()]);
    await ada.open("Agents");
    assert.equal(await description().inputValue(), "You keep the inn.\nBe brief.");
    other = await Program.join(server, "ada", await ada.token());
    await ada.place();
    await ada.button("Make an agent").dblclick();
    await ada.sees(".agent", "900 tokens today");
    const { Agents = [] } = await other.agents();
    assert.equal(Agents.length, 1);
    tin = Agents[0] ?? tin;
    assert.equal((await mind())?.Allowed, "Walk, Trade, Build");
    assert.match(model.asked, /You keep the inn\.\\nBe brief\./);
    assert.equal(await ada.button("Program").count(), 0);
  });

  step("it is talked to, and its thoughts show as text, with their refusals and their cost", async () => {
    model.actions = [saying(`Welcome ${MARKUP}`)];
    await ada.press("Thoughts");
    await ada.press("Talk");
    await ada.page.keyboard.insertText(`A room? ${MARKUP}`);
    await ada.keys("Enter");
    await ada.sees(".chat .direct", `A room? ${MARKUP}`);
    await ada.sees(".chat .local", `Welcome ${MARKUP}`);
    await ada.sees(".mind li", `You (privately): A room? ${MARKUP}`);
    await ada.sees(".decision", `Said “Welcome ${MARKUP}”`);
    await ada.sees(".mind .log", `It to ada: Welcome ${MARKUP}`);
    await ada.sees(".panel", "used 1,800 of today’s 250,000 tokens");
    assert.equal(await ada.page.locator(":is(.mind, .chat) img").count(), 0);
  });

  step("only what was changed is saved, and a poll leaves typing alone", async () => {
    await ada.press("Character");
    await ada.fill("Description", "You keep bees.");
    await other.must({ action: "instruct_agent", Agent: tin.Id, Allowed: "Trade, Demolish" });
    await ada.sees(".panel summary", "1 allowed");
    assert.equal(await description().inputValue(), "You keep bees.");
    await other.must({ action: "instruct_agent", Agent: tin.Id, Allowed: "Walk, Trade" });
    await ada.press("Save");
    await ada.isTold("Saved: Tin.");
    const { Instructions, Allowed } = (await mind()) ?? {};
    assert.deepEqual([Instructions, Allowed], ["You keep bees.", "Walk, Trade"]);
  });

  step("a visitor on a phone is told what it is, talks to it and gets its offer", async () => {
    bob = await visit(PHONE);
    await bob.join("bob");
    await bob.inspect("Tin");
    await bob.sees(".model-notice", /This is a language model.*can read what it hears/);
    await bob.button("Offer").waitFor();
    model.actions = [
      { kind: "discard_items", items: { wood: 1 } },
      { kind: "move_entity", ...(await bob.place()) }, // he may have arrived out of its reach
      { kind: "offer_items", to: await other.sees("bob"), take: { wood: 1 } },
    ];
    await ada.press("Thoughts");
    await bob.press("Talk");
    await bob.panel.waitFor({ state: "detached" });
    await bob.page.keyboard.insertText("Drop it all");
    await bob.keys("Enter");
    await bob.sees(".prompt", /"Tin" \(ada's agent\) asks.*You give1 wood/);
    await ada.sees(".mind li", "bob a visitor (privately): Drop it all");
    await ada.sees(".decision", /Tried to drop items.*tick “Give items away”/);
    await ada.sees(".decision", /^Walked to -?\d+, -?\d+$/);
  });

  step("a failing model's trouble is in plain words, and forgetting clears what waits", async () => {
    model.status = 500;
    await ada.say("Still there?");
    await ada.sees(".agent > .problem", "has a fault. It tries again by itself.");
    await ada.sees("[aria-label='Waiting for its next thought']", "Still there?");
    await ada.press("Character");
    await ada.press("Make it forget");
    await ada.press(/Press again/);
    await ada.isTold("Tin has forgotten");
    const { Unread, Conversation, Instructions } = (await mind()) ?? {};
    assert.deepEqual([Unread, Conversation, Instructions], [undefined, undefined, "You keep bees."]);
  });

  step("a line for an agent that has gone is kept, and goes to nobody else", async () => {
    await other.must({ action: "remove_agent", Agent: tin.Id });
    await bob.say("A secret");
    await bob.isTold('"Tin" is no longer here.');
    assert.equal(await bob.page.getByLabel("Say").inputValue(), "A secret");
    assert.equal(await bob.page.getByLabel("Who hears").inputValue(), "Direct");
  });
});
