// Which parts swing as a thing walks, and about what. The vertex shader does the swinging.
import { Vector3 } from "three";
import type { Placed } from "./model";

/** A hinge along X: its Y and Z, how far it swings with the stride, and how far it bends besides. Angles are radians. */
export type Hinge = [y: number, z: number, swing: number, bend: number];

const STILL: Hinge = [0, 0, 0, 0];
const LIMB = /^(upper|lower)_(arm|leg)_(left|right)$/;

/** A limb hangs from its upper end. */
function hinge({ part, frame }: Placed, swing: number, bend: number): Hinge {
  const reach = Math.max(part.Scale.Y - part.Scale.X, part.Scale.Y / 2) / 2;
  const [top = new Vector3()] = [reach, -reach].map((y) => new Vector3(0, y, 0).applyMatrix4(frame)).sort((a, b) => b.y - a.y);
  return [top.y, top.z, swing, bend];
}

/** Returns the hip or shoulder, and the knee or elbow, that carry a part. */
export function hingesOf(placed: Placed, all: readonly Placed[]): { upper: Hinge; lower: Hinge } {
  const limb = placed.lineage.find(({ part }) => LIMB.test(part.Tag ?? ""));
  const [, joint, kind, side] = limb?.part.Tag?.match(LIMB) ?? [];
  if (!limb) return { upper: beastLeg(placed), lower: STILL };
  // A lower limb follows the upper one even where it is not that one's child.
  const upper = all.find(({ part }) => part.Tag === `upper_${kind}_${side}`) ?? limb;
  const swing = (side === "left" ? 1 : -1) * (kind === "leg" ? 0.62 : -0.55);
  const lower = kind === "leg" ? hinge(limb, 0.95, 0.08) : hinge(limb, 0, -0.55);
  return { upper: hinge(upper, swing, 0), lower: joint === "lower" ? lower : STILL };
}

/** The legs of a beast swing in diagonal pairs. */
function beastLeg(placed: Placed): Hinge {
  const leg = placed.lineage.find(({ part }) => part.Tag?.startsWith("leg_"));
  if (!leg) return STILL;
  const { x, z } = new Vector3().setFromMatrixPosition(leg.frame);
  return hinge(leg, x * (z || 1) > 0 ? 0.5 : -0.5, 0);
}

export const isLimb = ({ part }: Placed): boolean => LIMB.test(part.Tag ?? "");
