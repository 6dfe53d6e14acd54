// The client's copy of the world, fed by hand. These need no browser.
import assert from "node:assert/strict";
import { it } from "node:test";
import { setImmediate as fetched } from "node:timers/promises";
import { Vector3 } from "three";
import { Library } from "../src/model/library";
import { type Design, type Part, vec } from "../src/protocol/designs";
import type { Components, PartState } from "../src/protocol/entities";
import { POINTS } from "../src/world/patch";
import { View } from "../src/world/view";

const GROUND = 1;
const HOME = { X: 0, Z: 0 };

const cube = (Id: string, at: number[], size: number[], Parent?: string): Part => ({
  Id,
  Parent,
  Shape: "Cube",
  Material: "Wood",
  Solid: true,
  Position: vec(...at),
  Scale: vec(...size),
  Rotation: vec(),
});

const DESIGNS: Record<string, Part[]> = {
  // Along X: six steps of 0.4 m from 2 to 8, a deck from 8 to 12, and from 14 to 18 a roof with no way up.
  pier: [
    cube("stairs", [2.5, 0.2, 0], [1, 0.4, 2]),
    ...[1, 2, 3, 4, 5].map((i) => cube(`step_${i}`, [i, 0.4 * i, 0], [1, 0.4, 2], "stairs")),
    cube("deck", [10, 2.3, 0], [4, 0.2, 2]),
    cube("roof", [16, 3, 0], [4, 0.2, 2]),
  ],
  mill: [cube("hub", [0, 5, 0], [1, 1, 1]), cube("sail", [2, 0, 0], [1, 1, 1], "hub")],
};

/** A view of one level chunk, which holds a design at (0, 10) and a thing called "walker". */
async function viewOf(design: string, walker: Components, Parts: PartState[] = []): Promise<View> {
  const view = new View(
    new Library(async (Name): Promise<Design> => ({ Name, EntityType: "building", Parts: DESIGNS[Name] ?? [] })),
  );
  const level = (value: number) => Array<number>(POINTS * POINTS).fill(value);
  const Entities = [
    {
      Id: design,
      Type: "building",
      BlueprintId: design,
      Components: { transform: { Position: vec(0, GROUND, 10) }, part_state: { Parts } },
    },
    { Id: "walker", Type: "character", Components: walker },
  ];
  view.load({ Chunk: HOME, Terrain: { Heights: level(GROUND), Biomes: level(2) }, Entities });
  await fetched();
  return view;
}

const rounded = ({ x, y, z }: { x: number; y: number; z: number }) =>
  [x, y, z].map((meters) => Math.round(meters * 100) / 100 + 0);

/** Where the walker is drawn, if it has been out of sight until then. */
function placeAt(view: View, seconds: number): number[] | undefined {
  const walk = view.things.get("walker")?.walk;
  walk?.advance(20 * seconds, 10_000 * seconds, view.ground);
  return walk && rounded(walk);
}

const STROLL = {
  transform: { Position: vec(0, GROUND, 10) },
  movement: { Target: vec(20, GROUND, 10), SpeedMetersPerSecond: 1 },
};

it("a walker climbs stairs to a deck, passes under a roof and stops at its target", async () => {
  const view = await viewOf("pier", STROLL);
  const places = [1, 2.5, 10, 16, 30].map((seconds) => placeAt(view, seconds));
  assert.deepEqual(places, [
    [1, 1, 10],
    [2.5, 1.4, 10],
    [10, 3.4, 10],
    [16, 1, 10],
    [20, 1, 10],
  ]);
});

it("a walker first seen halfway has still climbed the stairs, unless they are hidden", async () => {
  assert.deepEqual(placeAt(await viewOf("pier", STROLL), 10), [10, 3.4, 10]);
  assert.deepEqual(placeAt(await viewOf("pier", STROLL, [{ PartId: "stairs", Hidden: true }]), 10), [10, 1, 10]);
});

it("a flier goes straight through the air with its legs still, and a faller drops to its floor", async () => {
  const flying = { ...STROLL, movement: { Target: vec(3, 5, 10), SpeedMetersPerSecond: 1, Flying: true } };
  const aloft = await viewOf("pier", flying);
  assert.deepEqual(placeAt(aloft, 2.5), [1.5, 3, 10]);
  assert.equal(aloft.things.get("walker")?.walk.pace, 0);
  const view = await viewOf("pier", {
    transform: { Position: vec(0, 21, 0) },
    physics: { Gravity: 10, Fall: { FromY: 21, ToY: 1 } },
  });
  assert.deepEqual(
    [placeAt(view, 1), placeAt(view, 3)],
    [
      [0, 16, 0],
      [0, 1, 0],
    ],
  );
});

it("the way to a thing ends at its nearest side, however it is turned", async () => {
  const view = await viewOf("pier", {});
  view.update({ Entities: [{ Id: "pier", Components: { transform: { Position: vec(0, GROUND, 20), Yaw: 90 } } }] }, 0);
  assert.deepEqual(rounded(view.things.get("pier")?.nearestTo(new Vector3(9, GROUND, 10)) ?? new Vector3()), [1, 1, 10]);
});

it("a change replaces whole components, null removes one, and a chunk takes its things with it", async () => {
  const view = await viewOf("pier", { ...STROLL, inventory: { Slots: 1 } });
  view.update({ Entities: [{ Id: "walker", Components: { inventory: null, movement: { SpeedMetersPerSecond: 2 } } }] }, 0);
  assert.deepEqual(view.things.get("walker")?.entity.Components, {
    transform: STROLL.transform,
    movement: { SpeedMetersPerSecond: 2 },
  });
  view.unload(HOME);
  assert.equal(view.things.size, 0);
});

it("a part's state adds to its design, and its children follow", async () => {
  const sailAt = async (state: Omit<PartState, "PartId">, seconds: number) => {
    const [bone] = (await viewOf("mill", {}, [{ PartId: "hub", ...state }])).things.get("mill")?.rig?.bones ?? [];
    assert.deepEqual(
      bone?.piece.parts.map(({ part }) => part.Id),
      ["hub", "sail"],
    );
    bone.advance(20 * seconds, 0);
    return rounded(new Vector3(2, 5, 0).applyMatrix4(bone.shift));
  };
  assert.deepEqual(await sailAt({ Offset: vec(0, 1, 0), Rotation: vec(0, 90, 0) }, 0), [0, 6, -2]);
  assert.deepEqual(await sailAt({ Motion: { Channel: "RotationZ", Kind: "Spin", Amount: 360, PeriodSeconds: 4 } }, 1), [0, 7, 0]);
  assert.deepEqual(await sailAt({ Motion: { Channel: "OffsetY", Kind: "Swing", Amount: 3, PeriodSeconds: 4 } }, 3), [2, 2, 0]);
});
