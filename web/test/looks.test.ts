// The server exports scenes with looks that only the client decides. With UPDATE set, this writes the server's copy.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Vector3 } from "three";
import { BERRIES, NATURAL_KEYS, naturalModel } from "../src/model/naturals";
import { BIOME_COLOURS } from "../src/model/palette";
import { vec } from "../src/protocol/designs";

const FILE = "../internal/scene/looks.json";

const rounded = (_: string, value: unknown) => (typeof value === "number" ? Number(value.toFixed(4)) : value);
const lines = (items: object[]) => `[\n${items.map((item) => JSON.stringify(item, rounded)).join(",\n")}\n]`;

/** No parent in a natural object is turned, so a child needs only its place. */
const partsOf = (key: string) =>
  naturalModel(key).parts.map(({ part, frame, lineage }) => ({
    ...part,
    Parent: undefined,
    Position: vec(...new Vector3().setFromMatrixPosition(frame).toArray()),
    Fruit: lineage.some((up) => up.part.Id === BERRIES) || undefined,
  }));

test("the server's copy of the natural objects and the ground's colours is the client's", () => {
  const naturals = NATURAL_KEYS.map((key) => `"${key}":${lines(partsOf(key))}`);
  const wanted = `{"Biomes":${lines(BIOME_COLOURS)},\n"Naturals":{\n${naturals.join(",\n")}\n}}\n`;
  if (process.env.UPDATE) writeFileSync(FILE, wanted);
  assert.ok(readFileSync(FILE, "utf8") === wanted, `${FILE} is out of date: run make generate.`);
});
