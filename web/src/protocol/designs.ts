// Designs, as the socket spells them.
import type { Colour, Components, Readout, Vec3 } from "./entities";

export const SHAPES = [
  "Cube",
  "BeveledCube",
  "Sphere",
  "Cylinder",
  "Cone",
  "Capsule",
  "Wedge",
  "Pyramid",
  "Torus",
  "Plane",
  "Ribbon",
] as const;

export const MATERIALS = [
  "Wood",
  "DarkWood",
  "Stone",
  "Brick",
  "Concrete",
  "Plaster",
  "Metal",
  "DarkMetal",
  "Gold",
  "Glass",
  "Cloth",
  "Leather",
  "Skin",
  "Plastic",
  "Thatch",
  "RoofTile",
  "Asphalt",
  "Gravel",
  "Dirt",
  "Sand",
  "Snow",
  "Grass",
  "ForestGrass",
  "Leaves",
  "Water",
  "Light",
] as const;

/** A Lump is the client's own, for foliage and rock. No design from the server has one. */
export type Shape = (typeof SHAPES)[number] | "Lump";
export type Material = (typeof MATERIALS)[number];

export interface Part {
  Id: string;
  Parent?: string;
  Tag?: string;
  Shape: Shape;
  Material: Material;
  Position: Vec3;
  Rotation: Vec3;
  Scale: Vec3;
  Colour?: Colour;
  Surface?: string;
  Path?: Vec3[];
  Draped?: boolean;
  Solid?: boolean;
}

export interface Include {
  BlueprintId: string;
  Offset: Vec3;
  Rotation: Vec3;
  Tag?: string;
}

export const MAX_INCLUDES = 64;

export interface Design {
  Id?: string;
  Name: string;
  EntityType: string;
  Author?: string;
  Superseded?: boolean;
  Parts: Part[];
  Materials?: { Id: string; Svg: string }[];
  Includes?: Include[];
  Components?: Components;
  Shows?: Readout[];
  Scripts?: { Path: string; Source: string }[];
}

export interface DesignSummary {
  Id: string;
  Name: string;
  EntityType: string;
  Author: string;
  /** A shipped design has none. */
  AuthorName?: string;
  Superseded?: boolean;
}

export interface DisplacedDesign {
  Id: string;
  Name: string;
  Version: string;
}

export interface SavedDesign {
  Id: string;
  Name: string;
  Outcome: "created" | "replaced" | "revised" | "forked" | "unchanged" | "deleted";
}

/** The id of the design that every world ships with this number. */
export const shippedId = (number: number): string => `7468726f-6e67-8000-8000-${number.toString(16).padStart(12, "0")}`;

export const isShipped = (id: string): boolean => id.startsWith(shippedId(0).slice(0, -4));

export const vec = (X = 0, Y = 0, Z = 0): Vec3 => ({ X, Y, Z });
