// Two players' first afternoon. Each step goes on from the last.
import assert from "node:assert/strict";
import { it } from "node:test";
import { DESKTOP, outing, type Visitor } from "./visitor";

/** Newcomers arrive at random, and from here each can see the other. */
const FROM_ABOVE = "/#zoom=70&tilt=70&turn=0";

outing("two neighbours", [], ({ server, visit }) => {
  let ada: Visitor;
  let bob: Visitor;

  it("watch with no account, and see another arrive", async () => {
    [ada, bob] = await Promise.all([visit(DESKTOP, FROM_ABOVE), visit(DESKTOP, FROM_ABOVE)]);
    await bob.sees(".whereabouts", "The common");
    await ada.join("ada");
    await bob.sees(".label .name", "ada");
  });

  it("are refused a name that is taken, and meet over a compressed socket", async () => {
    const tools = await bob.page.context().newCDPSession(bob.page);
    const extensions: string[] = [];
    tools.on("Network.webSocketHandshakeResponseReceived", ({ response }) => {
      extensions.push(new Headers(response.headers).get("Sec-WebSocket-Extensions") ?? "none");
    });
    await tools.send("Network.enable");
    await bob.fill("Name", "ADA");
    await bob.press("Join");
    await bob.sees(".welcome .problem", /taken/);
    await bob.join("bob");
    await ada.sees(".label .name", "bob");
    assert.match(extensions.join(), /^permessage-deflate/);
    await tools.detach();
  });

  it("chat aloud and in private", async () => {
    await ada.say("Good morning");
    await bob.sees(".chat .public", "ada Good morning");
    await bob.sees(".label .speech", "Good morning");
    await bob.say("/tell ada Between us");
    await ada.sees(".chat .direct", "bob to ada Between us");
  });

  it("are told why nothing can be built on the common", async () => {
    await ada.open("Build");
    await ada.press("Crate");
    await ada.sees(".placing .problem", "the world's common");
    await ada.press("Build here");
    await ada.isTold("the world's common");
  });

  it("claim land and go there", async () => {
    await ada.open("Land");
    await ada.press("Nearest free plot");
    await ada.press("Claim 1 plot");
    await ada.isTold("The land is yours.");
    await ada.press("Go there");
    await ada.sees(".whereabouts", "Your land");
  });

  it("build, and take from a crate", async () => {
    await ada.build("Crate");
    await ada.inspect("Crate");
    await ada.press("Take");
    await ada.press("plank × 10");
    await ada.press("Take", ada.panel.locator("form"));
    await ada.isTold("+10 plank");
  });

  it("come back unaided to all of it when the server is killed and started again", async () => {
    await server.stop("SIGKILL");
    await Promise.all([ada, bob].map((each) => each.sees(".whereabouts", "Reconnecting")));
    await server.start();
    await Promise.all([ada.sees(".whereabouts", "Your land"), bob.sees(".whereabouts", "The common")]);
    await ada.open("Bag");
    await ada.sees(".stacks", "10 plank");
    await ada.inspect("Crate");
    await bob.say("Still here");
    await ada.sees(".chat", "bob Still here");
  });
});
