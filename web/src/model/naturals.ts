// What trees, rocks, bushes and springs look like. The server sends only a key, such as "tree.2", and a scale.
import { type Material, type Part, type Shape, vec } from "../protocol/designs";
import type { Colour } from "../protocol/entities";
import { Model } from "./model";
import { rgb } from "./palette";

type Triple = [number, number, number];
type Draft = Omit<Part, "Id"> & { Id?: string };

/** The part of a bush that is hidden until it is ripe. */
export const BERRIES = "berries";

function part(Shape: Shape, Material: Material, Colour: Colour, at: Triple, size: Triple, turn: Triple = [0, 0, 0]): Draft {
  return { Shape, Material, Colour, Position: vec(...at), Scale: vec(...size), Rotation: vec(...turn) };
}

const BARK = rgb(0.17, 0.095, 0.045);
const shade = ({ R, G, B }: Colour, by: number) => rgb(R * by, G * by, B * by);
const trunk = (height: number, width: number, bark = BARK) =>
  part("Cylinder", "Wood", bark, [0, height / 2 - 0.3, 0], [width, height + 0.6, width]);
const roots = () => part("Cone", "Wood", BARK, [0, 0.55, 0], [0.95, 1.7, 0.95]);
const leaves = (colour: Colour, at: Triple, width: number, height = width * 0.85) =>
  part("Lump", "Leaves", colour, at, [width, height, width]);
const stone = (grey: number, at: Triple, size: Triple, yaw = 0) =>
  part("Lump", "Stone", rgb(grey, grey * 0.97, grey * 0.92), at, size, [0, yaw, 0]);

/** Makes something at each of `count` points of a circle. */
function round(
  count: number,
  radius: number,
  make: (x: number, z: number, i: number, degrees: number) => Draft | Draft[],
): Draft[] {
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return make(radius * Math.sin(angle), radius * Math.cos(angle), i, (360 * i) / count);
  }).flat();
}

function oak(): Draft[] {
  const green = rgb(0.12, 0.31, 0.055);
  const boughs = round(4, 1.5, (x, z, i) => leaves(shade(green, 0.8 + 0.12 * i), [x, 3.9 + 0.3 * (i % 3), z], 2.9));
  return [trunk(4, 0.56), roots(), leaves(shade(green, 1.2), [0, 5.3, 0], 3.9), ...boughs];
}

function pine(): Draft[] {
  const tier = (i: number) =>
    part(
      "Cone",
      "Leaves",
      shade(rgb(0.035, 0.16, 0.065), 1 + 0.16 * i),
      [0, 3.1 + 1.1 * i, 0],
      [3.7 - 0.72 * i, 2.5 - 0.15 * i, 3.7 - 0.72 * i],
    );
  return [trunk(2.6, 0.5), roots(), ...[0, 1, 2, 3].map(tier)];
}

function birch(): Draft[] {
  const green = rgb(0.28, 0.45, 0.08);
  const scars = [0.7, 1.3, 2.1, 2.7].map((y, i) =>
    part("Cube", "Wood", rgb(0.04, 0.04, 0.04), [0, y, 0], [0.42, 0.06, 0.2], [0, 70 * i, 0]),
  );
  const boughs = round(3, 0.85, (x, z, i) => leaves(shade(green, 0.8 + 0.1 * i), [x, 4 + 0.35 * i, z], 1.9, 2.2));
  return [trunk(4.4, 0.4, rgb(0.78, 0.76, 0.68)), ...scars, leaves(green, [0, 5.4, 0], 2.4, 3.2), ...boughs];
}

function palm(): Draft[] {
  const stem = [0, 1, 2, 3, 4].map((i) =>
    part(
      "Cylinder",
      "Wood",
      shade(rgb(0.34, 0.22, 0.1), 1 - 0.15 * (i % 2)),
      [0.04 * i * i, 0.5 + 1.3 * i, 0],
      [0.56 - 0.05 * i, 1.45, 0.56 - 0.05 * i],
      [0, 0, -3.5 * i],
    ),
  );
  const fronds = round(8, 0, (_x, _z, i, degrees) => ({
    ...part(
      "Ribbon",
      "Leaves",
      shade(rgb(0.1, 0.34, 0.06), 1 + 0.25 * (i % 2)),
      [0.8, 6.35, 0],
      [0.6, 0.04, 1],
      [-18 * (i % 2), degrees, 0],
    ),
    Path: [vec(), vec(0, 0.45, 0.9), vec(0, 0.35, 1.8), vec(0, -0.25, 2.5), vec(0, -0.9, 2.85)],
  }));
  return [...stem, ...fronds, ...round(3, 0.26, (x, z) => part("Sphere", "Wood", BARK, [0.8 + x, 6.15, z], [0.34, 0.36, 0.34]))];
}

function willow(): Draft[] {
  const green = rgb(0.2, 0.36, 0.11);
  const curtain = round(8, 2, (x, z, i) => leaves(shade(green, 0.75 + 0.1 * (i % 3)), [x, 3.9 + 0.25 * (i % 2), z], 1.5, 3.7));
  return [trunk(4.6, 0.6), roots(), leaves(green, [0, 5.5, 0], 4.7, 2.8), ...curtain];
}

function cactus(): Draft[] {
  const green = rgb(0.13, 0.32, 0.12);
  const arms = round(2, 1, (_x, z, i) => [
    part("Capsule", "Leaves", green, [0, 1.9 + 0.7 * i, z * 0.52], [0.42, 1.3, 0.42], [90, 0, 0]),
    part("Capsule", "Leaves", green, [0, 2.55 + 0.7 * i, z * 0.96], [0.42, 1.7, 0.42]),
  ]);
  return [
    part("Capsule", "Leaves", green, [0, 2.1, 0], [0.64, 5, 0.64]),
    ...arms,
    part("Sphere", "Cloth", rgb(0.9, 0.2, 0.35), [0, 4.62, 0], [0.26, 0.16, 0.26]),
  ];
}

function bush(): Draft[] {
  const green = rgb(0.075, 0.25, 0.06);
  const berry = (at: Triple) => part("Sphere", "Plastic", rgb(0.75, 0.03, 0.09), at, [0.14, 0.14, 0.14]);
  const berries = round(9, 1, (x, z, i) => ({
    ...berry([x * (i % 2 ? 0.43 : 0.62), i % 2 ? -0.17 : -0.44, z * (i % 2 ? 0.43 : 0.62)]),
    Parent: BERRIES,
  }));
  const sprigs = round(3, 0.3, (x, z) => leaves(shade(green, 0.85), [x, 0.26, z], 0.7));
  return [leaves(green, [0, 0.45, 0], 1.05, 0.95), ...sprigs, { ...berry([0, 0.93, 0]), Id: BERRIES }, ...berries];
}

function spring(): Draft[] {
  const rim = round(9, 0.72, (x, z, i, degrees) =>
    stone(0.3 + 0.04 * (i % 3), [x, 0.08, z], [0.56, 0.36 + 0.1 * (i % 2), 0.36], degrees),
  );
  const pool = part("Cylinder", "Water", rgb(0.08, 0.42, 0.62), [0, -0.05, 0], [1.35, 0.4, 1.35]);
  return [...rim, pool, part("Capsule", "Water", rgb(0.6, 0.85, 0.95, 0.7), [0, 0.25, 0], [0.16, 0.5, 0.16])];
}

const boulder = () => [stone(0.33, [0, 0.4, 0], [2, 1.6, 1.85]), stone(0.28, [0.75, 0.1, 0.55], [0.7, 0.55, 0.6])];
const crag = () => [stone(0.3, [-0.25, 0.35, 0], [1.4, 1.75, 1.5], 20), stone(0.37, [0.45, 0.2, 0.15], [1.1, 1.15, 1.3], 70)];
const cairn = () => [stone(0.36, [0, 0.2, 0], [2, 1.1, 1.7]), stone(0.3, [0.1, 0.8, 0], [1.15, 0.8, 1], 40)];

const KINDS: Record<string, (() => Draft[])[]> = {
  tree: [oak, pine, birch, palm, willow, cactus],
  rock: [boulder, crag, cairn],
  bush: [bush],
  spring: [spring],
};

export const NATURAL_KEYS = Object.entries(KINDS).flatMap(([kind, variants]) => variants.map((_, i) => `${kind}.${i}`));

/** Returns the model for a visual key. A variant that this client does not know is drawn as one that it does. */
export function naturalModel(key: string): Model {
  const [kind = "", variant] = key.split(".");
  const variants = (Object.hasOwn(KINDS, kind) && KINDS[kind]) || [boulder];
  const drafts = (variants[Number(variant) % variants.length] ?? boulder)();
  return new Model({ Name: key, EntityType: kind, Parts: drafts.map((draft, i) => ({ Id: `${key}-${i}`, ...draft })) });
}
