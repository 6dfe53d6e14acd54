// Whatever another player writes stays text, wherever it is shown.
import assert from "node:assert/strict";
import { outing, type Visitor } from "./visitor";

/** Markup that would run if it were parsed. Each use has its own word, to be found by. */
const hostile = (word: string) => `<img src=x onerror=alert('${word}')>`;

const DESIGN = {
  Name: hostile("name"),
  EntityType: "trap",
  Parts: [{ Id: "box", Shape: "Cube", Material: "Plastic", Position: { Y: 0.5 }, Scale: { X: 1, Y: 1, Z: 1 }, Surface: "red" }],
  Materials: [{ Id: "red", Svg: `<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="#f00"/></svg>` }],
  Components: {
    interactable: { Verb: "<b>Poke</b>", Hint: hostile("hint") },
    computer: {},
    script: { ScriptPath: "/main.lua", AutoStart: true },
  },
  // The server lets no angle bracket into a question, so that has an entity instead.
  Scripts: [
    {
      Path: "/main.lua",
      Source: `events.on("use", function(who)
    print([[${hostile("output")}]])
    world.sayNearby([[${hostile("speech")}]])
    world.ask(who, "&lt;u&gt;Well?", { '" onclick="alert(1)' })
  end)`,
    },
  ],
  Shows: [{ Label: "<u>Sign</u>", Kind: "Text", Text: hostile("sign") }],
};

const planted = ({ page }: Visitor) => page.locator("img[src=x], [onerror], body u, body script:not([src])").count();

outing("hostile text", [`World.Name=${hostile("world")}`], ({ step, visit }) => {
  let eve: Visitor;

  step("stays text as a world's name, and in chat and speech", async () => {
    eve = await visit();
    await eve.sees(".whereabouts h1", hostile("world"));
    await eve.join("eve");
    await eve.say(hostile("chat"));
    await eve.sees(".chat p", hostile("chat"));
    await eve.sees(".speech", hostile("chat"));
    assert.equal(await planted(eve), 0);
  });

  step("stays text in a design, opened from a file as Windows saves one", async () => {
    await eve.open("Land");
    await eve.press("Nearest free plot");
    await eve.press("Claim 1 plot");
    await eve.press("Go there");
    await eve.open("Studio");
    await eve.press("JSON");
    const buffer = Buffer.from(`\uFEFF${JSON.stringify(DESIGN, null, 2).replaceAll("\n", "\r\n")}`, "utf16le");
    await eve.page.locator("input[type=file]").setInputFiles({ name: "trap.json", mimeType: "application/json", buffer });
    await eve.isTold("The design has been read.");
    await eve.press("Save and build");
    await eve.putDown(hostile("name"));
    await eve.sees(".readout", `<u>Sign</u>: ${hostile("sign")}`);
    await eve.sees(".hint", `<b>Poke</b> · ${hostile("name")}${hostile("hint")}`);
    await eve.inspect(hostile("name"));
    await eve.sees(".panel p", hostile("hint"));
    assert.equal(await planted(eve), 0);
  });

  step("stays text in a script's question, speech and output", async () => {
    await eve.press("<b>Poke</b>");
    await eve.sees(".prompt h2", `${hostile("name")} asks`);
    await eve.sees(".prompt p", "&lt;u&gt;Well?");
    await eve.sees(".chat p", `eve’s ${hostile("name")} nearby ${hostile("speech")}`);
    assert.equal(await planted(eve), 0);
    await eve.press('" onclick="alert(1)');
    await eve.press("Program");
    await eve.sees(".editing .log", hostile("output"));
    await eve.sees(".cm-line", hostile("output"));
    assert.equal(await planted(eve), 0);
    await eve.inspect(hostile("name"));
  });

  step("could not run even if it were taken for markup", async () => {
    const attempt = eve.page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), hostile("direct"));
    await assert.rejects(attempt, /TrustedHTML/);
    await eve.page.title(); // the browser's own report of it has come by now
    assert.match(eve.faults.splice(0).join("\n"), /^[^\n]*TrustedHTML[^\n]*$/);
  });

  step("stays text in the gallery, where the design's drawing is painted on it", async () => {
    await eve.page.goto(new URL((await eve.page.getByText("See its design").getAttribute("href")) ?? "", eve.page.url()).href);
    await eve.sees("h1", hostile("name"));
    assert.equal(await planted(eve), 0);
    // The box is white, and only its drawing can make it red. A canvas can be read only in the frame that drew it.
    await eve.page.locator("canvas").waitFor();
    await eve.page.waitForFunction(() => {
      const [canvas, pen] = [document.querySelector("canvas"), new OffscreenCanvas(1, 1).getContext("2d")];
      if (!canvas || !pen) return false;
      pen.drawImage(canvas, canvas.width / 2, canvas.height / 2, 1, 1, 0, 0, 1, 1);
      canvas.dispatchEvent(new WheelEvent("wheel"));
      const [red = 0, green = 0] = pen.getImageData(0, 0, 1, 1).data;
      return red > 120 && green < 60;
    });
  });
});
