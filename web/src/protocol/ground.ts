// Shaping the ground and planting on it, as the socket spells them.
import type { Place, Vec3 } from "./entities";

export const SHAPING_MODES = ["Level", "Raise", "Lower", "Smooth", "Restore"] as const;
export type ShapingMode = (typeof SHAPING_MODES)[number];

/** What can be planted, and the key of its looks. */
export const SPECIES_LOOKS = {
  Oak: "tree.0",
  Pine: "tree.1",
  Birch: "tree.2",
  Palm: "tree.3",
  Willow: "tree.4",
  Cactus: "tree.5",
  Bush: "bush.0",
} as const;
export type Species = keyof typeof SPECIES_LOOKS;

/** The circle that would even out a building's site. */
export interface Levelling {
  At: Place;
  RadiusMeters: number;
  Height?: number;
}

export interface Shaped {
  /** How many points of the mesh moved, and how many in the circle could not go as far as asked. */
  Points?: number;
  Held?: number;
  /** In a dry run, where each that would move would then be. */
  Heights?: Partial<Vec3>[];
}

export type GroundAction =
  | ({ action: "shape_terrain"; Mode: ShapingMode; DryRun?: boolean } & Levelling)
  | { action: "plant"; At: Place; Species: Species; DryRun?: boolean };
