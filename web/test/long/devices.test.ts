// One player, first with nothing but a keyboard and then on a phone.
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { outing, PHONE, type Visitor } from "../visitor";

const PANELS = { n: "Nearby", i: "Bag", b: "Build", l: "Land", m: "Studio", g: "Agents", y: "You", h: "Help" };
const MAX_TABS = 60;
const PASSPHRASE = "a long way round";

const isFocused = (control: Locator) => control.evaluate((element) => element === document.activeElement);

async function tabTo({ page }: Visitor, control: Locator): Promise<void> {
  await control.waitFor();
  for (let tabs = 0; !(await isFocused(control)); tabs++) {
    assert.ok(tabs < MAX_TABS, `Tab never reaches ${control}`);
    await page.keyboard.press("Tab");
  }
}

/** Lists the controls that show, and have no name or stick out of the page's sides. */
const misfits = ({ page }: Visitor) =>
  page.locator("#controls :is(button, input, select, textarea, a, summary):visible").evaluateAll((controls: HTMLInputElement[]) =>
    controls
      .filter((control) => {
        const { left, right } = control.getBoundingClientRect();
        const named = control.ariaLabel || control.labels?.length || control.textContent;
        return (
          !named || left < 0 || right > innerWidth || (control.type === "button" && control.scrollWidth > control.clientWidth + 1)
        );
      })
      .map((control) => control.outerHTML),
  );

outing("two devices", [], ({ step, visit }) => {
  let desk: Visitor;
  let phone: Visitor;
  const key = (name: string) => desk.page.keyboard.press(name);
  const choose = async (name: string | RegExp) => {
    await tabTo(desk, desk.button(name).first());
    await key("Enter");
  };

  step("a keyboard joins, walks and talks", async () => {
    [desk, phone] = await Promise.all([visit(), visit(PHONE)]);
    await tabTo(desk, desk.page.getByLabel("Name"));
    await desk.page.keyboard.type("cleo\n");
    await desk.sees(".label .name", "cleo");
    const from = await desk.place();
    await desk.page.keyboard.down("s");
    await desk.passes(from.z + 2);
    await desk.page.keyboard.up("s");
    await key("Enter");
    // Each of these letters opens a panel, when it is not being typed.
    await desk.page.keyboard.type("nimbly\n");
    await desk.sees(".chat p", "cleo nimbly");
    assert.equal(await desk.panel.count(), 0);
  });

  step("a key opens each panel with the focus in it, and Escape closes it", async () => {
    for (const [letter, name] of Object.entries(PANELS)) {
      await key(letter);
      await desk.sees(".dock [aria-pressed=true]", name);
      assert.ok(await isFocused(desk.panel), name);
      await key("Escape");
      await desk.panel.waitFor({ state: "detached" });
    }
  });

  step("a keyboard claims, builds, turns and demolishes", async () => {
    await key("l");
    await choose("Nearest free plot");
    await choose("Claim 1 plot");
    await choose("Go there");
    await desk.sees(".whereabouts", "Your land");
    await key("b");
    await choose("Crate");
    await desk.sees(".placing", "0°");
    await key("r");
    await desk.sees(".placing", "15°");
    await key("Enter");
    await desk.isTold("Built: Crate.");
    await key("Escape");
    await key("n");
    await choose(/^Crate/);
    await choose("Demolish");
    await desk.page.locator(".asking[aria-disabled=false]").waitFor(); // a second press at once would be a double one
    await key("Enter");
    await desk.isTold("+10 plank");
  });

  step("Tab indents in the editor, and after Escape leaves it", async () => {
    await key("m");
    await choose("Scripts");
    await choose("Add a script");
    await desk.page.locator(".cm-content").waitFor();
    await tabTo(desk, desk.page.locator(".code"));
    await key("Tab");
    await desk.sees(".cm-line", /^ {2}-- This/);
    await key("Escape");
    await key("Tab");
    assert.ok(await isFocused(desk.button("Save")));
  });

  step("a code signs a phone in, and a reload keeps it so", async () => {
    await key("y");
    await tabTo(desk, desk.page.getByLabel("New passphrase"));
    await desk.page.keyboard.type(`${PASSPHRASE}\n`);
    await desk.isTold("Your passphrase is set.");
    await choose("Add a device");
    assert.deepEqual(await misfits(phone), []);
    await phone.press("Use a code");
    await phone.fill("Code from your other device", await desk.page.getByLabel("Device code").innerText());
    await phone.press("Enter");
    await phone.sees(".whereabouts", "Your land");
    await desk.page.close();
    await phone.page.reload();
    await phone.sees(".label .name", "cleo");
  });

  step("a tap on the ground walks there", async () => {
    const { z } = await phone.place();
    await phone.page.touchscreen.tap(195, 600);
    await phone.passes(z + 2);
  });

  step("every panel fits 390 pixels, and every control has a name", async () => {
    for (const name of Object.values(PANELS)) {
      await phone.open(name);
      assert.deepEqual(await misfits(phone), [], name);
    }
    await phone.open("Land");
    await phone.page.getByText("Access").tap();
    assert.deepEqual(await misfits(phone), [], "Access");
    await phone.open("Studio");
    for (const tab of ["Abilities", "Surfaces", "Includes", "Scripts", "JSON"]) {
      await phone.press(tab);
      assert.deepEqual(await misfits(phone), [], tab);
    }
  });

  step("an agent is made, reprogrammed and removed", async () => {
    await phone.open("Agents");
    await phone.fill("Name", "Tock");
    await phone.page.getByLabel("Brain").selectOption("lua");
    await phone.press("Make an agent");
    await phone.press("Program");
    await phone.write(
      "/home/agent/brain.lua",
      `function think(world) print("Woken:", world.trigger) return { note = "Pondering" } end`,
    );
    await phone.press("Save");
    await phone.sees(".editing .log", /Woken:\sreprogrammed/);
    assert.deepEqual(await misfits(phone), [], "the editor");
    await phone.open("Agents");
    await phone.sees("[aria-label='Your agents']", "Pondering");
    assert.deepEqual(await misfits(phone), [], "an agent");
    await phone.press("Remove");
    await phone.press(/Press again/);
    await phone.page.getByLabel("Your agents").waitFor({ state: "hidden" });
  });

  step("signing out says nothing alarming, and the passphrase signs in again", async () => {
    await phone.open("You");
    await phone.press("Sign out");
    await phone.press(/Press again/);
    await phone.press("Sign in");
    assert.deepEqual(await phone.page.locator(".refusal").allInnerTexts(), []);
    await phone.fill("Name", "cleo");
    await phone.fill("Passphrase", PASSPHRASE);
    await phone.press("Enter");
    await phone.open("Bag");
    await phone.sees(".stacks", "10 plank");
  });
});
