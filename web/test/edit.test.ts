// The studio's changes to parts, with no page.
import assert from "node:assert/strict";
import { after, it } from "node:test";
import { Ray, Vector3 } from "three";
import { added, duplicated, mirrorCopied, removed, repeated } from "../src/edit/copies";
import { floor, groupOf, newPart, roof, stairs, stairway, wall } from "../src/edit/kit";
import { footing, laid } from "../src/edit/laying";
import { checkEdit } from "../src/edit/limits";
import { among, blockOf, boundsOf, cornersOf, fasten, type Loose, loosen, Refused, unit } from "../src/edit/loose";
import { type Cutter, cut, openingAt, remnantsOf, slabOf } from "../src/edit/openings";
import { type Grip, moving, sizing, sliding, turning } from "../src/edit/pulls";
import type { Expand } from "../src/edit/shorthand";
import { carrying, sideAt, sign } from "../src/edit/signs";
import { mirrored, moved, sized, turned } from "../src/edit/transform";
import { doorwaysOf } from "../src/model/doorways";
import { Model } from "../src/model/model";
import { shapeOf } from "../src/model/shapes";
import { call } from "../src/net/http";
import { type Part, vec } from "../src/protocol/designs";
import { Server } from "./server";

const server = new Server();
await server.start();
after(() => server.remove());
const expand: Expand = (body) => call(`${server.url}/designs/expand`, { body });

const v = (x = 0, y = 0, z = 0) => new Vector3(x, y, z);
const SNAPPING = { gridMeters: 0.25, degrees: 15, faces: true };
const box = (Id: string, at: number[], size = [1, 1, 1], rest?: Partial<Part>): Part => ({
  ...newPart(Id),
  Position: vec(...at),
  Scale: vec(...size),
  ...rest,
});
/** Everything is judged as it would be stored. */
const stored = (all: Loose[]) => loosen(fasten(all));
const rounded = (point: Vector3, places = 3) => point.toArray().map((figure) => Number(figure.toFixed(places)) + 0);
const extent = (all: Loose[], ...ids: string[]) => {
  const { min, max } = boundsOf(ids.length > 0 ? among(stored(all), ids) : stored(all));
  return [...rounded(min), ...rounded(max)];
};
const named = (all: Loose[], id: string) => among(all, [id])[0] ?? assert.fail(`there is no ${id}`);
const volume = (all: Loose[]) => all.reduce((sum, { part: { Scale } }) => sum + Scale.X * Scale.Y * Scale.Z, 0);
const cutAt = async (all: Loose[], id: string, point: Vector3, cutter: Cutter) =>
  stored(cut(all, named(all, id), await remnantsOf(expand, openingAt(all, named(all, id), point, cutter, 0.25))));
const FLIGHT = await stairs(expand, named(stairway(v(1, 0.2), 0), "stairs"));

const FAMILY = loosen([
  box("trunk", [0, 1, 0], [1, 2, 1], { Rotation: vec(0, 90, 0) }),
  box("bough", [0, 0, 2], [1, 1, 1], { Parent: "trunk" }),
]);

it("a parent and its child that are both picked move and turn once", () => {
  for (const ids of [["trunk"], ["trunk", "bough"]]) {
    assert.deepEqual(extent(moved(FAMILY, ids, v(1)), "bough"), [2.5, 0.5, -0.5, 3.5, 1.5, 0.5]);
    const spun = turned(FAMILY, ids, v(), unit(1), 90);
    assert.deepEqual(extent(spun, "bough"), [-0.5, 0.5, -2.5, 0.5, 1.5, -1.5]);
    assert.equal(fasten(spun)[1], FAMILY[1]?.part);
  }
  assert.deepEqual(fasten(moved(FAMILY, ["bough"], v(1)))[1]?.Position, vec(0, 0, 3));
});

it("sizing keeps the opposite face and the children, and stops short of nothing", () => {
  const taller = sized(FAMILY, ["trunk"], 1, 1, 2);
  assert.deepEqual(extent(taller, "trunk"), [-0.5, 0, -0.5, 0.5, 4, 0.5]);
  assert.deepEqual(extent(taller, "bough"), extent(FAMILY, "bough"));
  assert.deepEqual(extent(sized(FAMILY, ["trunk"], 2, -1, -9), "trunk"), [0.48, 0, -0.5, 0.5, 2, 0.5]);
  const wider = sized(FAMILY, ["trunk", "bough"], 2, 1, 3);
  assert.deepEqual(extent(wider, "bough"), [3.5, 0.5, -0.5, 5.5, 1.5, 0.5]);
  const road = loosen([box("road", [0, 0, 0], [1, 0.2, 1], { Shape: "Ribbon", Path: [vec(0, 0, -1), vec(0, 0, 1)] })]);
  assert.deepEqual(extent(sized(sized(road, ["road"], 2, 1, 2), ["road"], 0, -1, 1)), [-1.5, -0.1, -1, 0.5, 0.1, 3]);
});

it("a mirror image has every corner of a turned wedge, pyramid or ribbon reflected", () => {
  const corners = (all: Loose[]) =>
    stored(all).flatMap(({ part, frame }) => {
      const points = shapeOf(part, 8).applyMatrix4(frame).getAttribute("position");
      return Array.from({ length: points.count }, (_, at) => v().fromBufferAttribute(points, at));
    });
  const Path = [vec(), vec(1, 0, 2), vec(3, 1, 2)];
  for (const rest of [{ Shape: "Wedge" }, { Shape: "Pyramid" }, { Shape: "Ribbon", Path }] as const)
    for (const axis of [0, 2] as const) {
      const all = loosen([
        box("one", [2, 1, 3], [1, 0.5, 3], { ...rest, Rotation: vec(20, 35, 10) }),
        box("two", [1, 1, 0], [1, 1, 2], { Parent: "one", Shape: "Wedge" }),
      ]);
      const middle = boundsOf(all).getCenter(v()).getComponent(axis);
      const after = corners(mirrored(all, ["one"], axis));
      for (const point of corners(all)) {
        point.setComponent(axis, 2 * middle - point.getComponent(axis));
        assert.ok(
          after.some((other) => other.distanceTo(point) < 0.001),
          `${rest.Shape} along ${axis}`,
        );
      }
    }
});

it("a mirrored copy goes to the other side, and is the other hand", () => {
  const all = loosen([box("body", [3, 1, 0]), box("arm", [1, 0, 0], [1, 1, 1], { Parent: "body", Tag: "upper_arm_left" })]);
  const { Position, Parent, Tag } = fasten(mirrorCopied(all, ["arm"], 0))[2] ?? {};
  assert.deepEqual([Position, Parent, Tag], [vec(-1), "body", "upper_arm_right"]);
  assert.deepEqual(extent(mirrorCopied(all, ["body"], 2)), [2.5, 0.5, -0.5, 4.5, 1.5, 1.5]);
});

it("copies hang from their parent's copy, and the children of what is removed stay put", () => {
  const links = (all: Loose[]) => all.map(({ part }) => `${part.Id} ${part.Parent}`);
  assert.deepEqual(links(duplicated(FAMILY, ["trunk"])).slice(2), ["trunk_1 undefined", "bough_1 trunk_1"]);
  assert.deepEqual(links(removed(FAMILY, ["trunk"])), ["bough undefined"]);
  assert.deepEqual(extent(removed(FAMILY, ["trunk"])), extent(FAMILY, "bough"));
  const long = "x".repeat(32);
  assert.ok((duplicated(loosen([box(long, [0, 0, 0])]), [long])[1]?.part.Id.length ?? 99) <= 32);
});

const STOREY = stored([floor(v(-3, 0, -4), v(3, 0, 4)), wall(v(-2.9, 0.2, 3.9), v(2.9, 0.2, 3.9)), FLIGHT].reduce(added, []));
const UPWARDS = { axis: 1, side: 1, count: 1, gapMeters: 0 } as const;
const TWO_STOREYS = repeated(STOREY, ["floor_1", "wall_1", "stairs_1"], UPWARDS);

it("a storey repeated upwards stands on the last, and a roof on that", async () => {
  assert.deepEqual(extent(TWO_STOREYS, "floor_2"), [-3, 3, -4, 3, 3.2, 4]);
  assert.equal(extent(TWO_STOREYS, "step_9")[4], 3.2);
  assert.equal(groupOf(TWO_STOREYS, named(TWO_STOREYS, "step_4")).length, 10);
  assert.equal(extent(await roof(expand, TWO_STOREYS))[1], 6);
});

it("an edit past a bound is refused, but one that mends a draft is not", () => {
  assert.throws(() => repeated(STOREY, ["stairs_1"], { ...UPWARDS, count: 25 }), /262 parts/);
  const at = (x: number) => [box("one", [x, 0.5, 0])];
  checkEdit(at(0), at(15.5), 16);
  assert.throws(() => checkEdit(at(0), at(15.6), 16), /within 16 m/);
  checkEdit(at(40), at(30), 16);
});

it("openings in a turned wall leave the rest of it, with its looks, parent and children", async () => {
  const looks = { Material: "Brick", Colour: { R: 1, G: 0, B: 0, A: 1 }, Surface: "s", Solid: false, Parent: "base" } as const;
  const all = loosen([
    box("base", [1, 0, 1], [1, 1, 1], { Rotation: vec(0, 10, 0) }),
    box("wall", [0, 1.5, 0], [0.2, 3, 8], { ...looks, Rotation: vec(0, 20, 0) }),
    box("lamp", [0.2, 1, 1], [0.2, 0.2, 0.2], { Parent: "wall" }),
  ]);
  const { frame } = named(all, "wall");
  const once = await cutAt(all, "wall", v(0.1, 0, 2).applyMatrix4(frame), "doorway");
  const twice = await cutAt(once, "wall", v(0.1, 0, -2).applyMatrix4(frame), "window");
  const pieces = twice.filter(({ part }) => part.Id.startsWith("wall"));
  assert.equal(pieces.length, 6);
  assert.deepEqual(new Set(slabOf(twice, named(twice, "wall"))), new Set([...pieces, named(twice, "pane_1")]));
  assert.ok(Math.abs(volume(pieces) - 0.2 * (24 - 1.6 * 2.4 - 1.2 * 1.2)) < 1e-6);
  for (const { part } of pieces) assert.deepEqual({ ...part, ...looks }, part);
  const { min, max } = boundsOf(pieces, frame);
  assert.deepEqual([...rounded(min), ...rounded(max)], [-0.1, -1.5, -4, 0.1, 1.5, 4]);
  assert.deepEqual(named(twice, "pane_1").part.Scale, vec(0.04, 1.2, 1.2));
  assert.equal(named(twice, "lamp").part.Parent, "wall");
  const [before, after] = [all, twice].map((each) => cornersOf(blockOf(named(each, "lamp"))).map((point) => rounded(point, 2)));
  assert.deepEqual(after, before);
  assert.equal(doorwaysOf(new Model({ Name: "", EntityType: "", Parts: fasten(twice) })).length, 1);
});

it("a doorway reaches the foot of a wall that is upside down", async () => {
  const all = loosen([box("wall", [0, 1.5, 0], [4, 3, 0.2], { Rotation: vec(0, 0, 180) })]);
  assert.equal(extent((await cutAt(all, "wall", v(0, 2.9, 0.1), "doorway")).filter(({ part }) => part.Tag))[1], 2.4);
});

it("a stairwell fits the stairs beneath", () => {
  const { box: hole, target, kind } = openingAt(TWO_STOREYS, named(TWO_STOREYS, "floor_2"), v(0, 3.2, 1), "doorway", 0.25);
  hole.applyMatrix4(target.frame);
  assert.deepEqual([kind, rounded(hole.min), rounded(hole.max)], ["stairwell", [0.3, 3, -2], [1.7, 3.2, 2]]);
});

it("what is too small or no box is not cut", async () => {
  await assert.rejects(cutAt(loosen([box("post", [0, 1.5, 0], [1, 3, 0.2])]), "post", v(), "doorway"), /no room for a doorway/);
  await assert.rejects(cutAt(loosen([box("ball", [0, 2, 0], [4, 4, 4], { Shape: "Sphere" })]), "ball", v(), "window"), Refused);
});

it("a sign hangs on the side that is clicked, and the drawings of those that are gone make room", async () => {
  const post = named(loosen([box("post", [0, 1.5, 0], [1, 3, 1])]), "post");
  const { pieces, drawings } = await sign(expand, sideAt(post, v(-0.5, 2, 0)), "Inn");
  const [x0, y0, , x1, y1] = extent(pieces);
  assert.deepEqual([x0, x1, y0, y1], [-0.56, -0.5, 1.75, 2.25]);
  assert.throws(() => sideAt(post, v(0, 3, 0)), /Click the side/);
  const others = Array.from({ length: 8 }, (_, at) => ({ Id: `${at}`, Svg: drawings[0]?.Svg ?? "" }));
  const design = { Name: "", EntityType: "", Parts: [post.part], Materials: others };
  assert.deepEqual(carrying(design, drawings), drawings);
  const Parts = others.map(({ Id }) => ({ ...post.part, Surface: Id }));
  assert.throws(() => carrying({ ...design, Parts }, drawings), /Remove one first/);
});

const downOn = (x: number, z: number) => new Ray(v(x, 10, z), v(0, -1));

it("a wall that is drawn roughly along a floor's edge lies flush with it", () => {
  const all = floor(v(-3.1, 0, -4.1), v(3.1, 0, 4.1));
  const foot = footing(all, "wall", downOn(-3.3, 4.2));
  assert.ok(foot);
  assert.deepEqual(extent(laid(all, "wall", foot, v(2.8, 0.2, 3.5), SNAPPING)), [-3.1, 0.2, 3.9, 3.1, 3, 4.1]);
});

it("a wall meets one with a window flush, and a floor over both covers them", async () => {
  const glazed = await cutAt(STOREY, "wall_1", v(-2, 1.5, 4), "window");
  const side = laid(glazed, "wall", v(-3, 0.2, 4), v(-3, 0.2, -4), SNAPPING);
  assert.deepEqual(extent(side), [-3, 0.2, -4, -2.8, 3, 4]);
  assert.deepEqual(
    extent(laid(added(glazed, side), "floor", v(-2.85, 3, -3.9), v(2.9, 3, 3.85), SNAPPING)),
    [-3, 3, -4, 3, 3.2, 4],
  );
});

it("a drag snaps to a face, else by the grid or the angle, and to neither if they are off", () => {
  const all = loosen([box("one", [0, 0.5, 0]), box("two", [3.13, 0.5, 0])]);
  const grip: Grip = { all, ids: ["one"], ray: downOn(0.5, 0), origin: v(0, 0.5), snapping: SNAPPING, pullMeters: 0.1 };
  const free = { ...grip, snapping: { gridMeters: 0, degrees: 0, faces: false } };
  assert.equal(moving(grip, 0)(downOn(2.56, 7))?.figures, "X 2.13 m");
  assert.equal(moving(grip, 0)(downOn(1.56, 7))?.figures, "X 1 m");
  assert.equal(moving(free, 0)(downOn(2.56, 7))?.figures, "X 2.06 m");
  assert.equal(sliding(grip)(downOn(2.2, 0.55))?.figures, "X 2.13 m, Z 0.5 m");
  assert.equal(sizing(grip, 0, 1, unit(0))(downOn(2.56, 0))?.figures, "3.13 × 1 × 1 m");
  assert.equal(turning(grip, 1)(downOn(1, -0.9))?.figures, "45° about Y");
  assert.equal(turning(free, 1)(downOn(1, -0.9))?.figures, "41.99° about Y");
});
