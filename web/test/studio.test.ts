// Nothing that is made in the studio or typed into a machine is lost without a question.
import assert from "node:assert/strict";
import { Program } from "./program";
import { outing, Visitor } from "./visitor";

const COUNTER = `events.on("use", function() fs.write("/count", "by the script") end)`;
const design = (Name: string, Y: number, rest = {}) => ({ Name, Parts: [{ Scale: { X: 1, Y, Z: 1 } }], ...rest });

outing("the studio and the editor", [], ({ step, visit, server }) => {
  let ada: Visitor;
  let bob: Program;
  const listed = async (Search: string) => (await bob.must({ action: "list_blueprints", Search })).Designs ?? [];
  const heights = async (name: string) => {
    const fetched = (await listed(name)).map(({ Id }) => bob.must({ action: "get_blueprint", BlueprintId: Id }));
    return (await Promise.all(fetched)).map(({ Blueprint }) => `${Blueprint?.Name} ${Blueprint?.Parts[0]?.Scale.Y}`).sort();
  };
  const answer = async (question: string, label: string) => {
    await ada.sees("dialog", question);
    await ada.press(label, ada.page.locator("dialog"));
  };
  const typeJson = (value: object) => ada.fill("The design as JSON", JSON.stringify(value));
  const nameIs = (who: Visitor, name: string) =>
    who.page.waitForFunction((wanted) => document.querySelector<HTMLInputElement>(".worked input")?.value === wanted, name);

  step("a refused review is no fault of the design", async () => {
    [ada, bob] = await Promise.all([visit(), Program.join(server, "bob")]);
    await ada.join("ada");
    await ada.page.route("**/designs/preview*", (route) => route.fulfill({ status: 429, json: { refused: "Too many." } }));
    await ada.open("Studio");
    await ada.sees(".finding:not(.Fault)", "The review is delayed");
    await ada.page.unrouteAll();
  });

  step("a second design under the same name asks, even after a double click", async () => {
    await ada.press("Save");
    await ada.isTold("My design is saved.");
    await ada.press("Start a new design");
    await ada.press("JSON");
    await typeJson(design("My design", 2));
    await ada.button("Save").dblclick();
    await answer("You already have a design called “My design”", "Keep both");
    await ada.fill("New name", "Cottage");
    await answer("separate design", "Save");
    await ada.isTold("Cottage is saved.");
    assert.deepEqual([await heights("My design"), await heights("Cottage")], [["My design 1"], ["Cottage 2"]]);
  });

  step("a new name renames, a changed design asks, and Save as copies", async () => {
    await ada.fill("Name", "Cottage A");
    await ada.press("Save");
    await ada.isTold("Cottage A is saved.");
    await typeJson(design("Cottage B", 3, { Id: (await listed("Cottage"))[0]?.Id }));
    await ada.press("Parts");
    await nameIs(ada, "Cottage B");
    await ada.press("Save");
    await answer("would replace “Cottage A”", "Keep both");
    await ada.isTold("Cottage B is saved.");
    await ada.press("Save as");
    await answer("separate design", "Save");
    await ada.isTold("Cottage B copy is saved.");
    assert.deepEqual(await heights("Cottage"), ["Cottage A 2", "Cottage B 3", "Cottage B copy 3"]);
  });

  step("pickers name authors, and opening a design asks about the draft", async () => {
    await bob.design(design("Cottage A", 5));
    await ada.press("Includes");
    for (const author of ["ada", "bob"])
      await ada.page.getByRole("option", { name: new RegExp(`^Cottage A .*by ${author}`) }).waitFor({ state: "attached" });
    await ada.fill("Name", "Secret");
    await ada.open("Build");
    await ada.sees(".catalogue li", /Cottage A\s*by bob/);
    await ada.press("Open Hut in the studio");
    await answer("“Secret” has changes that are not saved", "Cancel");
    await nameIs(ada, "Secret");
  });

  step("Save and wear dresses the player", async () => {
    await ada.open("Build");
    await ada.press("Open Settler in the studio");
    await answer("not saved", "Discard changes");
    await ada.fill("Name", "Tin suit");
    await ada.press("Save and wear");
    await ada.isTold("Tin suit is saved as a copy");
    await ada.press("Delete");
    await ada.press(/Press again/);
    await ada.isTold(/in use/);
  });

  step("a file that its script has changed is not written over unasked", async () => {
    const Scripts = [
      { Path: "/main.lua", Source: COUNTER },
      { Path: "/count", Source: "-- at first" },
    ];
    const Components = { computer: {}, interactable: { Verb: "Use" }, script: { ScriptPath: "/main.lua", AutoStart: true } };
    await bob.design(design("Counter", 1, { Scripts, Components }));
    await ada.open("Land");
    for (const label of ["Nearest free plot", "Claim 1 plot", "Go there"]) await ada.press(label);
    await ada.sees(".whereabouts", "Your land");
    await ada.build("Counter");
    await ada.inspect("Counter");
    await ada.press("Program");
    await ada.write("/main.lua", `${COUNTER} -- again`);
    await ada.page.keyboard.press("ControlOrMeta+s");
    await ada.sees(".editing", "the old code is still running");
    await ada.press("Save and run");
    await ada.page.getByText("the old code is still running").waitFor({ state: "detached" });
    await ada.press("/count");
    await ada.write("/count", "by hand");
    await ada.inspect("Counter");
    await ada.press("Use", ada.panel);
    await ada.press("Program");
    await ada.press(/^\/count/);
    await ada.press("Save");
    await answer("/count has changed", "Load the machine’s");
    await ada.sees(".cm-line", "by the script");
  });

  step("a save while the server is away loses nothing", async () => {
    await ada.write("/count", "through the cut");
    server.freeze();
    await ada.page.waitForTimeout(2500); // so that the cut finds the panel's poll unanswered
    await server.stop("SIGKILL");
    await ada.sees(".notices", "Reconnecting");
    await ada.press("Save");
    await server.start();
    await ada.page.getByText("Reconnecting").waitFor({ state: "detached" });
    await ada.press("Save");
    await ada.button("Discard changes").waitFor({ state: "detached" });
    await ada.sees(".cm-line", "through the cut");
  });

  step("a draft is shared by its player's tabs, and shown to nobody else", async () => {
    await ada.open("Studio");
    const [popup] = await Promise.all([ada.page.waitForEvent("popup"), ada.page.evaluate(() => void open("/"))]);
    const second = new Visitor(popup);
    await second.open("Studio");
    await second.fill("Name", "Private");
    await nameIs(ada, "Private");
    await popup.close();
    assert.deepEqual(second.faults, []);
    const passphrase = "a long way round";
    const leave = async () => {
      await ada.open("You");
      await ada.fill("New passphrase", passphrase);
      await ada.page.keyboard.press("Enter");
      await ada.isTold("Your passphrase is set.");
      await ada.press("Sign out");
      await ada.press(/Press again/);
    };
    await leave();
    await ada.join("cleo");
    await ada.open("Studio");
    await nameIs(ada, "My design");
    assert.ok(await ada.button("Undo").isDisabled());
    await ada.page.getByText("Your passphrase is set.").waitFor({ state: "detached" });
    await leave();
    await ada.press("Sign in");
    await ada.fill("Name", "ada");
    await ada.fill("Passphrase", passphrase);
    await ada.press("Enter");
    await ada.open("Studio");
    await nameIs(ada, "Private");
  });
});
