// Two players' first afternoon. Each step goes on from the last.
import assert from "node:assert/strict";
import { ENGINE } from "./browsers";
import { DESKTOP, outing, type Visitor } from "./visitor";

/** Newcomers arrive at random, and from here each can see the other. */
const FROM_ABOVE = "/#zoom=70&tilt=70&turn=0";

const [LEFT, RIGHT] = [
  { x: 560, y: 360 },
  { x: 670, y: 360 },
];
const [MAP_PIXELS, MAP_METERS] = [142, 256];

const DOOR = `print("Door ready")
events.on("use", function(who)
  world.ask(who, "Who goes there?", { "Tell it" }, { { name = "word", label = "Password", kind = "text" } })
end)
events.on("answer", function(who, option, values)
  print(world.nameOf(who) .. " said " .. values.word)
  if world.setPart("leaf", { rotation = { 0, 90, 0 } }) then world.sayNearby("Come in, " .. world.nameOf(who)) end
end)`;

// The clock runs fast, so that walks are short.
outing("two neighbours", ["World.Speed=Fast", "Limits.PromptLifetime=3600"], ({ server, step, visit }) => {
  let ada: Visitor;
  let bob: Visitor;

  step("watch with no account, and see another arrive", async () => {
    [ada, bob] = await Promise.all([visit(DESKTOP, FROM_ABOVE), visit(DESKTOP, FROM_ABOVE)]);
    await bob.sees(".whereabouts", "The common");
    await ada.join("ada");
    await bob.sees(".label .name", "ada");
  });

  step("are refused a name that is taken, and meet over a compressed socket", async () => {
    // Only Chromium shows a socket's handshake.
    const tools = ENGINE === "Chromium" ? await bob.page.context().newCDPSession(bob.page) : undefined;
    const extensions: string[] = [];
    tools?.on("Network.webSocketHandshakeResponseReceived", ({ response }) => {
      extensions.push(new Headers(response.headers).get("Sec-WebSocket-Extensions") ?? "none");
    });
    await tools?.send("Network.enable");
    await bob.fill("Name", "ADA");
    await bob.press("Join");
    await bob.sees(".welcome .problem", /taken/);
    await bob.join("bob");
    await ada.sees(".label .name", "bob");
    if (tools) assert.match(extensions.join(), /^permessage-deflate/);
    await tools?.detach();
  });

  step("chat aloud and in private", async () => {
    await ada.say("Good morning");
    await bob.sees(".chat .public", "ada Good morning");
    await bob.sees(".label .speech", "Good morning");
    await bob.say("/tell ada Between us");
    await ada.sees(".chat .direct", "bob to ada Between us");
  });

  step("are told why nothing can be built on the common", async () => {
    await ada.open("Build");
    await ada.press("Crate");
    await ada.sees(".placing .problem", "the world's common");
    await ada.press("Build here");
    await ada.isTold("the world's common");
  });

  step("claim land and go there", async () => {
    await ada.open("Land");
    await ada.press("Nearest free plot");
    await ada.press("Claim 1 plot");
    await ada.isTold("The land is yours.");
    await ada.press("Go there");
    await ada.sees(".whereabouts", "Your land");
  });

  step("build, and take from a crate", async () => {
    await ada.build("Crate");
    await ada.inspect("Crate");
    await ada.press("Take");
    await ada.press("plank × 10");
    await ada.press("Take", ada.panel.locator("form"));
    await ada.isTold("+10 plank");
  });

  step("program a door, and are shown a mistake in its script", async () => {
    await ada.build("Shop", RIGHT);
    await ada.build("Door", LEFT);
    await ada.inspect("Door");
    await ada.press("Program");
    await ada.write("/main.lua", "if then");
    await ada.press("Save and run");
    await ada.sees(".editing .problem", "/main.lua:1");
    await ada.write("/main.lua", DOOR);
    await ada.press("Save and run");
    await ada.sees(".editing .log", "Door ready");
    assert.equal(await ada.page.locator(".editing .problem").count(), 0);
    assert.equal(await ada.panel.locator(".state.Waiting").count(), 1);
  });

  step("come back unaided to all of it when the server is killed and started again", async () => {
    await server.stop("SIGKILL");
    await Promise.all([ada, bob].map((each) => each.sees(".notices", "Reconnecting")));
    await server.start();
    await Promise.all([
      ada.page.getByText("Reconnecting").waitFor({ state: "detached" }),
      bob.sees(".whereabouts", "The common"),
    ]);
    await bob.say("Still here");
    await bob.sees(".chat", "bob Still here");
  });

  step("visit by the map, and answer the door, whose script has outlived the restart", async () => {
    const [here, there] = await Promise.all([bob.place(), ada.place()]);
    const onMap = (meters: number) => MAP_PIXELS / 2 + (meters * MAP_PIXELS) / MAP_METERS;
    // He stops well short, so that using the door has to walk him the rest.
    await bob.page.locator(".minimap").click({ position: { x: onMap(there.x - here.x), y: onMap(there.z - here.z + 13) } });
    await bob.sees(".whereabouts", "ada’s land");
    await bob.inspect("Door");
    assert.equal(await bob.button("Program").count(), 0);
    await bob.press("Open");
    await bob.sees(".prompt", "Who goes there?");
    await bob.fill("Password", "swordfish");
    await bob.press("Tell it");
    await bob.sees(".chat p", "ada’s Door nearby Come in, bob");
    await ada.sees(".editing .log", "bob said swordfish");
  });

  step("give planks, which are accepted by keyboard", async () => {
    await ada.inspect("bob");
    await ada.press("Offer");
    await ada.press("plank × 10");
    await ada.fill("Count", "4");
    await ada.press("Offer", ada.panel.locator("form"));
    await bob.sees(".trade", /You get\s*4 plank\s*You give\s*Nothing/);
    await bob.question.locator("[aria-disabled=false]").first().waitFor(); // a new question takes no answer at first
    await bob.keys("q", "Enter");
    await Promise.all([bob.isTold("+4 plank"), ada.isTold("Your offer was accepted.")]);
  });

  step("trade at her shop, whose next question is dropped by walking away", async () => {
    await bob.inspect("Shop");
    await bob.press("Trade");
    await bob.press("1 bread for 2 plank", bob.question);
    await bob.sees(".trade", /You get\s*1 bread\s*You give\s*2 plank/);
    await bob.press("Yes", bob.question);
    await bob.open("Bag");
    await bob.sees(".panel .stacks", /^2 plank\s*1 bread$/);
    await bob.inspect("Shop");
    await bob.press("Trade");
    await bob.question.waitFor();
    await bob.page.locator(".minimap").click({ position: { x: MAP_PIXELS / 2, y: MAP_PIXELS * 0.7 } });
    await bob.question.waitFor({ state: "detached" });
    await ada.inspect("Shop");
    await ada.sees(".panel .stacks li", /^2 plank$/);
  });

  step("grant him her land, and take it back", async () => {
    await ada.open("Land");
    await ada.panel.getByText("Access").click();
    await ada.fill("A player, a group or your agent", "bob");
    await ada.panel.getByRole("group", { name: "May also" }).getByLabel("Build").check();
    await ada.press("Grant");
    await ada.sees("[aria-label=Grants]", /^bob\s*Use\s*Build\s*$/);
    await ada.press("Revoke");
    await ada.panel.getByLabel("Grants").waitFor({ state: "hidden" });
  });
});
