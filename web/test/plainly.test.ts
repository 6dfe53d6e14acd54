// Refusals as a player reads them. These need no browser.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { plainly } from "../src/protocol/plainly";

const JARGON = /[a-z][A-Z]|[0-9a-f]{8}-|\bchunk \(|\b(At|To|Target|Entity|Chunks|Values)\b(?! (close|give))/;

/** Every refusal that an action's source words, with figures filled in. */
function actionRefusals(): string[] {
  const folder = "../internal/action/";
  const files = readdirSync(folder).filter((name) => !/(_test|operator|rollback)\.go$/.test(name));
  const source = files.map((name) => readFileSync(folder + name, "utf8").replace(/" ?\+\s+"/g, "")).join("\n");
  const formats = [...source.matchAll(/(?:[Rr]efuse\w*|tooMany)\((?:[\w.]+,\s+)*"((?:[^"\\]|\\.)+)"/g)];
  return formats.map(([, format = ""]) => format.replace(/%(d|\.0f)/g, "7").replace(/%[sv]/g, "this"));
}

it("no action's refusal reaches a player with the name of a limit or a field", () => {
  const refusals = actionRefusals().filter((sentence) => !sentence.includes("SimulationSpeed"));
  assert.ok(refusals.length > 100, `only ${refusals.length} were found`);
  assert.deepEqual(
    refusals.map(plainly).filter((sentence) => JARGON.test(sentence)),
    [],
  );
});

it("a refusal says what to do, and leaves what players wrote alone", () => {
  const cases = {
    "That is over HomecomingsPerMinute (1, with 1 back to back); try again in 42 s.":
      "You can jump to a place once a minute. Try again in 42 s.",
    '"ada" is 12 m from "MaxGrants (3) $1", which is over ReachMeters (8).':
      '"MaxGrants (3) $1" is too far away. Walk to within 8 m of it.',
    "That needs Build on chunk (-3, 0), which is claimed by JoBloggs.":
      "This land belongs to JoBloggs. Ask them to allow you Build, or go elsewhere.",
    "There is no entity 0b5e1c52-7d3a-4f09-9c41-2a6f8e13d7b0.": "That is no longer there. Choose another.",
    "Name: a name of 70 characters is over MaxNameLength (64).":
      "A name of 70 characters is over the limit of 64. Keep within it, and try again.",
    "JoBloggs is away.": "JoBloggs is away.",
  };
  for (const [sentence, plain] of Object.entries(cases)) {
    assert.equal(plainly(sentence), plain);
    assert.equal(plainly(plain), plain);
  }
});
