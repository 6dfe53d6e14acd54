// What the screen says is true, and in a player's words.
import assert from "node:assert/strict";
import { Program } from "./program";
import { DESKTOP, outing, PHONE, type Visitor } from "./visitor";

outing("the screen", ["World.Speed=Fast"], ({ server, step, visit }) => {
  let ada: Visitor;

  step("keeps Nearby's distances up to date", async () => {
    const bob = await Program.join(server, "bob");
    ada = await visit(DESKTOP, "/#turn=0");
    await ada.join("ada");
    await ada.open("Nearby");
    await ada.sees(".panel li", "bob");
    const { Entity } = await bob.must({ action: "inspect_entity", Entity: await bob.sees("ada") });
    const at = Entity?.Components.transform?.Position;
    assert.ok(at);
    await bob.must({ action: "move_entity", Target: { X: at.X + 1, Z: at.Z } });
    await ada.sees(".panel li", /bob.* [01] m/);
  });

  step("says why a walk by the keys has stopped", async () => {
    await ada.open("Land");
    await ada.press("Nearest free plot");
    await ada.press("Claim 1 plot");
    await ada.press("Go there");
    await ada.sees(".whereabouts", "Your land");
    await ada.build("Crate");
    await ada.page.keyboard.down("w");
    await ada.isTold("Crate is in the way.");
    await ada.page.keyboard.up("w");
  });

  step("words a refusal without the name of its limit", async () => {
    await ada.open("Land");
    await ada.press("Go there");
    await ada.isTold(/^You can jump to a place once a minute\. Try again in \d+ s\.$/);
  });

  step("names the walking keys as the keyboard does", async () => {
    await ada.page.evaluate(() => {
      for (const [code, key] of Object.entries({ KeyW: "z", KeyA: "q" }))
        for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code, key }));
    });
    await ada.open("Help");
    await ada.sees(".panel dd", "hold Z, Q, S, D");
  });

  step("gives a phone no field that it would zoom in on", async () => {
    const dee = await visit(PHONE);
    await dee.join("dee");
    await dee.open("Studio");
    await dee.press("JSON");
    await dee.page.locator("textarea, .cm-content").first().waitFor();
    const sizes = await dee.page
      .locator("input, select, textarea, .cm-content")
      .evaluateAll((fields) => fields.map((field) => Number.parseFloat(getComputedStyle(field).fontSize)));
    assert.ok(Math.min(...sizes) >= 16, `the sizes are ${sizes}`);

    await dee.page.goto(`${server.url}/docs/reference`);
    const name = dee.page.locator("td code", { hasText: "Limits.MaxLuaInstructionsPerExecution" }).first();
    assert.equal(await name.evaluate((code) => code.getClientRects().length), 1);
    assert.ok(await dee.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    assert.equal((await dee.page.goto(`${server.url}/docs/nope`))?.status(), 404);
    await dee.sees("main h1", "Not found");
    await dee.page.close();
  });
});
