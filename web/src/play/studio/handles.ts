// The handles on what is picked. They are drawn flat over the picture, at one size, so that nothing hides them.
import { MathUtils, type Vector2, Vector3 } from "three";
import type { Preview } from "../../draw/preview";
import { AXES, type Axis, axisOf, blockRound, type Loose, unit } from "../../edit/loose";
import type { Tool } from "./modeller";

const ARM_PIXELS = 70;
/** An arrow begins this share of the way out, which leaves the part itself to be dragged. */
const ARM_START = 0.4;
/** This keeps apart the handles on the two faces of something thin. */
const STANDOFF_PIXELS = 18;
const RING_SIDES = 48;

export interface Handle {
  kind: "move" | "turn" | "size";
  axis: Axis;
  side: 1 | -1;
  origin: Vector3;
  /** The way that it pulls, or the axis that it turns about. */
  along: Vector3;
  /** In pixels. Its knob is at the last point. */
  line: Vector2[];
}

export function handlesOf(tool: Tool, picked: Loose[], preview: Preview): Handle[] {
  if (picked.length === 0) return [];
  const { box, frame } = blockRound(picked);
  const middle = box.getCenter(new Vector3()).applyMatrix4(frame);
  const pixel = preview.metersPerPixel(middle);
  const out = (from: Vector3, along: Vector3, pixels: number) => from.clone().addScaledVector(along, pixels * pixel);
  const drawn = (handle: Omit<Handle, "line">, points: Vector3[]): Handle[] => {
    const line = points.flatMap((point) => preview.project(point) ?? []);
    return line.length === points.length ? [{ ...handle, line }] : [];
  };
  return AXES.flatMap((axis) => {
    const along = unit(axis);
    if (tool === "move") {
      const arm = [out(middle, along, ARM_START * ARM_PIXELS), out(middle, along, ARM_PIXELS)];
      return drawn({ kind: tool, axis, side: 1, origin: middle, along }, arm);
    }
    if (tool === "turn") {
      // Each knob is halfway between two axes, where no other ring crosses.
      const spoke = new Vector3(axis === 2 ? -1 : 1, 1, 1).setComponent(axis, 0).normalize();
      const ring = Array.from({ length: RING_SIDES + 1 }, (_, at) =>
        out(middle, spoke.clone().applyAxisAngle(along, (2 * Math.PI * at) / RING_SIDES), ARM_PIXELS),
      );
      return drawn({ kind: tool, axis, side: 1, origin: middle, along }, ring);
    }
    const half = box.getSize(new Vector3()).getComponent(axis) / 2;
    if (tool !== "size" || half === 0) return [];
    return ([1, -1] as const).flatMap((side) => {
      const outward = axisOf(frame, axis).multiplyScalar(side);
      const origin = middle.clone().addScaledVector(outward, half);
      return drawn({ kind: tool, axis, side, origin, along: outward }, [origin, out(origin, outward, STANDOFF_PIXELS)]);
    });
  });
}

function pixelsTo({ line }: Handle, point: Vector2): number {
  const toStretch = (to: Vector2, at: number) => {
    const from = line[at - 1] ?? to;
    const run = to.clone().sub(from);
    const share = MathUtils.clamp(point.clone().sub(from).dot(run) / (run.lengthSq() || 1), 0, 1);
    return from.clone().lerp(to, share).distanceTo(point);
  };
  return Math.min(...line.map(toStretch));
}

/** The nearest handle within some pixels. A knob is taken before another handle's line. */
export function handleAt(handles: Handle[], point: Vector2, pixels: number): Handle | undefined {
  const nearest = (apart: (handle: Handle) => number) =>
    handles.filter((handle) => apart(handle) <= pixels).sort((a, b) => apart(a) - apart(b))[0];
  return nearest(({ line }) => line.at(-1)?.distanceTo(point) ?? Infinity) ?? nearest((handle) => pixelsTo(handle, point));
}
