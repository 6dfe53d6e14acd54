// What is said of a group, given what the view shows. These need no browser.
import assert from "node:assert/strict";
import { it } from "node:test";
import { March } from "../src/play/command/march";
import { vec } from "../src/protocol/designs";
import { type Components, type Movement, moved } from "../src/protocol/entities";

const GIVEN_TICKS = 100;
const TARGET = { X: 50, Z: 0 };

const at = (x: number, movement: Movement): Components => ({ transform: { Position: vec(x) }, movement });

it("a motion gives a walker its order and its place in the routine, or ends them", () => {
  const led = moved(at(0, { Order: "old", Goal: vec(9) }), { Id: "a", Position: vec(1), Order: "o", Stop: 2 });
  assert.deepEqual([led.movement?.Order, led.movement?.Stop, led.movement?.Goal], ["o", 2, undefined]);
  const { movement } = moved(led, { Id: "a", Position: vec(1) });
  assert.deepEqual([movement?.Order, movement?.Stop], [undefined, undefined]);
});

it("news from before an order does not end it, and nor does a wait in a queue", () => {
  const march = new March("o", GIVEN_TICKS, ["stale", "queues", "rough"], TARGET);
  march.hear("stale", at(50, { Since: 99, Blocked: { Reason: "Water" } }));
  march.hear("queues", at(49, { Since: 120, Order: "o" }));
  march.hear("rough", at(49, { Since: 120, Target: vec(50) }));
  assert.deepEqual(
    march.report(() => true),
    { going: 3, unseen: 0, text: "All 3 are on the way." },
  );
});

it("each walker is counted once, by how it first left the order", () => {
  const ids = ["there", "wet", "soaked", "halted", "diverted", "far", "released"];
  const march = new March("o", GIVEN_TICKS, ids, TARGET);
  for (const id of ids) march.hear(id, at(0, { Since: 100, Order: "o" }));
  march.hear("there", at(48, { Since: 200 }));
  march.hear("there", at(30, { Since: 300, Blocked: { Reason: "Solid" } }));
  for (const id of ["wet", "soaked"]) march.hear(id, at(47, { Since: 200, Blocked: { Reason: "Water" } }));
  march.hear("halted", at(10, { Since: 200 }));
  march.hear("diverted", at(49, { Since: 200, Order: "another" }));
  march.release(["released"]);
  assert.deepEqual(
    march.report((id) => id !== "far"),
    { going: 0, unseen: 1, text: "1 has arrived. 2 were stopped: the water is too deep. 2 were called off. 1 is out of sight." },
  );
});
