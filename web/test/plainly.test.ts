// Refusals as a player reads them. These need no browser.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { ABILITIES, DEFAULT_ABILITIES, MAX_INSTRUCTIONS_BYTES } from "../src/protocol/agents";
import { plainly } from "../src/protocol/plainly";

const JARGON =
  /[a-z][A-Z]|[0-9a-f]{8}-|\bchunk \(|\b(At|To|Target|Entity|Chunks|Values|Instructions|Allowed|Forget)\b(?! (close|give))/;

/** A Go file, with the texts that span lines joined up. */
const sourceOf = (path: string) => readFileSync(`../${path}`, "utf8").replace(/" ?\+\s+"/g, "");

/** Every refusal that an action's source words, with figures filled in. */
function actionRefusals(): string[] {
  const folder = "internal/action/";
  const files = readdirSync(`../${folder}`).filter((name) => !/(_test|operator|rollback)\.go$/.test(name));
  const source = files.map((name) => sourceOf(folder + name)).join("\n");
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
    'ada moved "Hut". That cannot be undone now. That needs Build on chunk (1, 0), which is claimed by bob. Skip passes over it.':
      'ada moved "Hut". That cannot be undone now. This land belongs to bob. Ask them to allow you Build, or go elsewhere.',
    "JoBloggs is away.": "JoBloggs is away.",
  };
  for (const [sentence, plain] of Object.entries(cases)) {
    assert.equal(plainly(sentence), plain);
    assert.equal(plainly(plain), plain);
  }
});

it("what keeps a model from thinking names no setting, and says what comes next", () => {
  const files = ["world/tokens", "model/model", "agent/model_mind", "agent/reply"];
  const source = files.map((name) => sourceOf(`internal/${name}.go`)).join("\n");
  const troubles = [...source.matchAll(/"([A-Z][^"\n]* [^"\n]*\.)"/g)].map(([, sentence = ""]) => plainly(sentence));
  assert.ok(troubles.length >= 15, `only ${troubles.length} were found`);
  assert.deepEqual(
    troubles.filter((plain) => JARGON.test(plain) || /JSON/.test(plain) || !/midnight|Ask|[Tt]ell/.test(plain)),
    [],
  );
  assert.deepEqual(troubles.map(plainly), troubles);
});

it("a character's limits are the server's, and a refused ability names its check box", () => {
  const names = (text = "") => [...text.matchAll(/May(?!None)(\w+)/g)].map(([, name]) => name);
  const members = sourceOf("components/sets_gen.go").match(/May\w+(?= +AgentAbility =)/g);
  assert.deepEqual(Object.keys(ABILITIES), names(members?.join()));
  assert.deepEqual(DEFAULT_ABILITIES, names(sourceOf("internal/action/abilities.go").match(/DefaultAbilities = .*/)?.[0]));
  assert.match(sourceOf("internal/action/minds.go"), new RegExp(`MaxInstructionsBytes = ${MAX_INSTRUCTIONS_BYTES}\\n`));
  assert.equal(
    plainly("Its player has not allowed this agent to do that, which needs Give."),
    "It is not allowed to do that. To let it, tick “Give items away” under Character.",
  );
});
