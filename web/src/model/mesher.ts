// Merges a piece's parts into as few geometries as its surfaces allow, at three levels of detail.
import { Box3, BufferAttribute, type BufferGeometry, Matrix4, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Part, vec } from "../protocol/designs";
import { hingesOf, isLimb } from "./limbs";
import type { Model, Placed } from "./model";
import { COURSE_METERS, colourOf, SHINE } from "./palette";
import type { Piece } from "./rig";
import { shapeOf } from "./shapes";

export type Level = 0 | 1 | 2;

/** The distances at which a model gives way to its second and third level. */
export const middleMeters = (model: Model): number => 18 + 6 * model.radius;
export const farMeters = (model: Model): number => 42 + 14 * model.radius;

/** A part is left out of a level where it would span less than this many radians. */
const LEAST_ANGLE = 0.005;

export interface Coat {
  geometry: BufferGeometry;
  translucent: boolean;
  /** The drawing that is multiplied over it. */
  svg?: string;
}

export function coatsOf(piece: Piece, level: Level): Coat[] {
  const coats = new Map<string, Omit<Coat, "geometry"> & { shapes: BufferGeometry[] }>();
  for (const placed of partsAt(piece, level)) {
    const colour = piece.painted?.placed === placed ? piece.painted.colour : colourOf(placed.part);
    const svg = piece.model.design.Materials?.find(({ Id }) => Id === placed.part.Surface)?.Svg;
    const translucent = colour.A < 1;
    const key = `${translucent} ${svg && placed.part.Surface}`;
    const coat = coats.get(key) ?? { translucent, svg, shapes: [] };
    coats.set(key, coat);
    const shape = shapeOf(placed.part, sidesOf(placed, level), piece.model.drapeStepMeters).applyMatrix4(placed.frame);
    const { upper, lower } = hingesOf(placed, piece.model.parts);
    fill(shape, "color", [colour.R, colour.G, colour.B, colour.A]);
    fill(shape, "finish", finishOf(placed, piece.model));
    fill(shape, "upperHinge", [...upper.slice(0, 3), placed.part.Draped ? 1 : 0]);
    fill(shape, "lowerHinge", lower);
    coat.shapes.push(shape);
  }
  return [...coats.values()].map(({ shapes, ...coat }) => ({ ...coat, geometry: mergeGeometries(shapes) }));
}

function fill(shape: BufferGeometry, name: string, values: number[]): void {
  const array = new Float32Array(shape.getAttribute("position").count * values.length);
  for (let at = 0; at < array.length; at += values.length) array.set(values, at);
  shape.setAttribute(name, new BufferAttribute(array, values.length));
}

/** Its glow, its shine, how far its hue differs from one thing to the next, and the height of its courses. */
function finishOf({ part }: Placed, model: Model): number[] {
  const courses = part.Surface || part.Shape === "Lump" ? 0 : (COURSE_METERS[part.Material] ?? 0);
  return [part.Material === "Light" ? 1 : 0, SHINE[part.Material] ?? 0, dyeOf(part, model), courses];
}

/** Each is coloured like the part with its tag. Unlike numbers keep one figure's shirt, trousers and skin from going together. */
const DYES = { torso: 1, upper_leg_left: 5, head: -13 };

/** The world's own figures are met by the thousand, so each has colours of its own. A player's design is left as it is. */
function dyeOf(part: Part, model: Model): number {
  if (part.Shape === "Lump" && part.Material === "Leaves") return 0.07;
  if (model.design.Author !== "world" || model.design.EntityType !== "character") return 0;
  const isLike = (other?: Placed) => other && JSON.stringify(colourOf(other.part)) === JSON.stringify(colourOf(part));
  return Object.entries(DYES).find(([tag]) => isLike(model.tagged(tag)))?.[1] ?? 0;
}

function sidesOf({ part }: Placed, level: Level): number {
  const width = Math.max(part.Scale.X, part.Scale.Z);
  const sides = width > 1.5 ? [28, 14, 8] : width > 0.25 ? [16, 7, 5] : [10, 4, 4];
  return sides[level] ?? 4;
}

/** Roughly how wide a part looks. */
function breadthOf({ bounds }: Placed): number {
  const [, middle = 0, longest = 0] = bounds
    .getSize(new Vector3())
    .toArray()
    .sort((a, b) => a - b);
  return Math.sqrt(middle * longest);
}

function partsAt({ model, parts }: Piece, level: Level): Placed[] {
  if (level === 0) return parts;
  if (level === 2 && parts.length === model.parts.length && parts.some(isLimb)) {
    const blocks = blockFigure(model);
    if (blocks.length === 3) return blocks;
  }
  const broadest = Math.max(...parts.map(breadthOf));
  const least = Math.min(LEAST_ANGLE * (level === 1 ? middleMeters(model) : farMeters(model)), broadest / 2);
  return parts.filter((placed) => breadthOf(placed) >= least);
}

/** A far figure is a few pixels high, so three blocks do: its legs, its chest and its head. */
function blockFigure(model: Model): Placed[] {
  return [/_leg_|^root$/, /^torso$|^upper_arm_/, /^head$/].flatMap((tags) => {
    const members = model.parts.filter(({ part }) => tags.test(part.Tag ?? ""));
    const broadest = members.toSorted((a, b) => breadthOf(b) - breadthOf(a))[0];
    if (!broadest) return [];
    const bounds = members.reduce((box, member) => box.union(member.bounds), new Box3());
    const size = bounds.getSize(new Vector3());
    const part = {
      ...broadest.part,
      Shape: "Cube" as const,
      Surface: undefined,
      Scale: vec(size.x * 0.85, size.y, size.z * 0.9),
    };
    return [{ part, lineage: [], bounds, frame: new Matrix4().setPosition(bounds.getCenter(new Vector3())) }];
  });
}
