// A strip of some width and thickness along a path.
import { BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import type { Vec3 } from "../protocol/entities";

/** The most strips into which a draped ribbon's top is cut lengthways, to follow a slope that runs across it. */
const MAX_LANES = 4;

export const vector = ({ X, Y, Z }: Vec3): Vector3 => new Vector3(X, Y, Z);

/** A cut across the ribbon: its middle, half its width, half its thickness, and how far along it is. */
interface Cut {
  at: Vector3;
  across: Vector3;
  above: Vector3;
  meters: number;
}

export function pathLength(path: readonly Vec3[]): number {
  return path.reduce((sum, point, i) => sum + vector(point).distanceTo(vector(path[i - 1] ?? point)), 0);
}

export function ribbon(path: readonly Vec3[], width: number, thickness: number, stepMeters: number): BufferGeometry {
  const cuts = subdivided(mitred(path.map(vector), width, thickness), stepMeters);
  const lanes = Math.max(1, Math.min(Math.ceil(width / stepMeters), MAX_LANES));
  const [positions, uvs, indices] = [[], [], []] as [number[], number[], number[]];
  /** Adds a face that runs through some cuts, with an edge at each pair of fractions across and above. */
  const sheet = (rows: Cut[], edges: (row: number) => [number, number][]) =>
    rows.forEach((cut, row) => {
      edges(row).forEach(([across, above], column, { length }) => {
        const here = positions.length / 3;
        positions.push(...cut.at.clone().addScaledVector(cut.across, across).addScaledVector(cut.above, above));
        uvs.push(column / (length - 1), cut.meters / width);
        if (row > 0 && column > 0) indices.push(here, here - length, here - length - 1, here, here - length - 1, here - 1);
      });
    });
  sheet(cuts, () => Array.from({ length: lanes + 1 }, (_, lane) => [(2 * lane) / lanes - 1, 1]));
  sheet(cuts, () => [
    [1, 1],
    [1, -1],
  ]);
  sheet(cuts, () => [
    [1, -1],
    [-1, -1],
  ]);
  sheet(cuts, () => [
    [-1, -1],
    [-1, 1],
  ]);
  for (const [end, sign] of [
    [cuts[0], 1],
    [cuts.at(-1), -1],
  ] as const) {
    if (end)
      sheet([end, end], (row) => [
        [-sign, 2 * row - 1],
        [sign, 2 * row - 1],
      ]);
  }
  const geometry = new BufferGeometry().setIndex(indices);
  geometry
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("uv", new Float32BufferAttribute(uvs, 2));
  geometry.computeVertexNormals();
  return geometry;
}

/** Lays the width level, and mitres each bend. */
function mitred(path: Vector3[], width: number, thickness: number): Cut[] {
  let [side, up, meters] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), 0];
  return path.map((at, i) => {
    const before = { side, up };
    const ahead = path[i + 1]?.clone().sub(at).normalize();
    if (ahead) {
      if (ahead.x !== 0 || ahead.z !== 0) side = new Vector3(ahead.z, 0, -ahead.x).normalize();
      up = ahead.cross(side);
    }
    meters += at.distanceTo(path[i - 1] ?? at);
    const from = i === 0 ? { side, up } : before;
    return {
      at,
      meters,
      across: mitre(from.side, side).multiplyScalar(width / 2),
      above: mitre(from.up, up).multiplyScalar(thickness / 2),
    };
  });
}

/** A hairpin would reach without end, so a mitre reaches at most twice as far as a straight. */
function mitre(a: Vector3, b: Vector3): Vector3 {
  const between = a.clone().add(b).normalize();
  return between.lengthSq() === 0 ? a.clone() : between.divideScalar(Math.max(between.dot(a), 0.5));
}

function subdivided(cuts: Cut[], stepMeters: number): Cut[] {
  return cuts.flatMap((to, i) => {
    const from = cuts[i - 1] ?? to;
    const steps = Math.max(1, Math.ceil((to.meters - from.meters) / stepMeters));
    return Array.from({ length: steps }, (_, step) => {
      const share = (step + 1) / steps;
      const between = (key: "at" | "across" | "above") => from[key].clone().lerp(to[key], share);
      return {
        at: between("at"),
        across: between("across"),
        above: between("above"),
        meters: from.meters + (to.meters - from.meters) * share,
      };
    });
  });
}
