// The surface of each primitive, in its own frame. They follow the server's, which walkers meet.
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import type { Part } from "../protocol/designs";
import { fractionOf } from "./palette";
import { ribbon } from "./ribbon";

/** How much of its shortest side a beveled cube loses at each edge. */
const BEVEL_SHARE = 0.15;
/** A side of no length would leave its normals with no direction. */
const THINNEST_METERS = 0.001;
/** With fewer sides than this, a shape is too far off for its bevels to show. */
const FINE_SIDES = 10;

const SIGNS = [-1, 1];
const square = (y: number) => SIGNS.flatMap((x) => SIGNS.map((z) => new Vector3(x / 2, y, z / 2)));

const WEDGE = faceted(new ConvexGeometry([...square(-0.5), new Vector3(-0.5, 0.5, -0.5), new Vector3(0.5, 0.5, -0.5)]));
const PYRAMID = faceted(new ConvexGeometry([...square(-0.5), new Vector3(0, 0.5, 0)]));
const BEVELED = faceted(
  new ConvexGeometry(
    [...square(-0.5), ...square(0.5)].flatMap((corner) =>
      [0, 1, 2].map((axis) =>
        corner
          .clone()
          .multiplyScalar(1 - 2 * BEVEL_SHARE)
          .setComponent(axis, corner.getComponent(axis)),
      ),
    ),
  ),
);

/** Returns a new indexed geometry with normals and UVs. A draped ribbon is cut every `stepMeters`. */
export function shapeOf(part: Part, sides: number, stepMeters = Infinity): BufferGeometry {
  const { X, Y, Z } = part.Scale;
  const size = new Vector3(X, Y, Z).max(new Vector3().setScalar(THINNEST_METERS));
  const sized = (unit: BufferGeometry) => unit.scale(size.x, size.y, size.z);
  switch (part.Shape) {
    case "BeveledCube":
      return sides < FINE_SIDES ? sized(new BoxGeometry()) : beveled(size);
    case "Sphere":
      return sized(new SphereGeometry(0.5, sides, Math.ceil(sides * 0.6)));
    case "Cylinder":
      return sized(new CylinderGeometry(0.5, 0.5, 1, sides));
    case "Cone":
      return sized(new ConeGeometry(0.5, 1, sides));
    case "Capsule":
      return capsule(size, sides);
    case "Wedge":
      return sized(WEDGE.clone());
    case "Pyramid":
      return sized(PYRAMID.clone());
    case "Torus":
      return torus(size, sides);
    case "Plane":
      return new BoxGeometry(size.x, THINNEST_METERS, size.z);
    case "Ribbon":
      return ribbon(part.Path ?? [], size.x, size.y, part.Draped ? stepMeters : Infinity);
    case "Lump":
      return sized(lump(part.Id, sides < FINE_SIDES ? 0 : 1));
    default:
      return sized(new BoxGeometry());
  }
}

/** Indexes a unit shape of flat faces, and lays a drawing once over each. */
function faceted(geometry: BufferGeometry): BufferGeometry {
  const [position, normal] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const uv = new BufferAttribute(new Float32Array(position.count * 2), 2);
  for (let i = 0; i < position.count; i++) {
    const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)];
    const [nx, ny, nz] = [normal.getX(i), normal.getY(i), normal.getZ(i)];
    if (Math.abs(ny) > 0.9) uv.setXY(i, 0.5 + x, 0.5 - z * Math.sign(ny));
    else uv.setXY(i, 0.5 + (Math.abs(nx) > Math.abs(nz) ? -z * Math.sign(nx) : x * Math.sign(nz)), 0.5 + y);
  }
  return new BufferGeometry().copy(mergeVertices(geometry.setAttribute("uv", uv)));
}

function warped(geometry: BufferGeometry, move: (point: Vector3) => void): BufferGeometry {
  const position = geometry.getAttribute("position");
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    move(point.fromBufferAttribute(position, i));
    position.setXYZ(i, point.x, point.y, point.z);
  }
  return geometry;
}

function beveled(size: Vector3): BufferGeometry {
  const shortest = Math.min(size.x, size.y, size.z);
  const stretch = (unit: number, side: number) => Math.sign(unit) * (side / 2 - (0.5 - Math.abs(unit)) * shortest);
  return warped(BEVELED.clone(), (p) => p.set(stretch(p.x, size.x), stretch(p.y, size.y), stretch(p.z, size.z)));
}

function capsule(size: Vector3, sides: number): BufferGeometry {
  const domes = Math.min(size.x, size.y, size.z);
  return new CapsuleGeometry(domes / 2, size.y - domes, Math.floor(sides / 4), sides).scale(size.x / domes, 1, size.z / domes);
}

function torus(size: Vector3, sides: number): BufferGeometry {
  const tube = Math.min(size.y / 2, size.x / 4, size.z / 4);
  const round = new TorusGeometry(size.x / 2 - tube, tube, Math.max(4, Math.floor(sides / 8) * 4), Math.ceil(sides / 4) * 4);
  const oval = (size.z - size.x) / 2;
  return warped(round.rotateX(Math.PI / 2).scale(1, size.y / 2 / tube, 1), (p) => {
    p.z += (oval * p.z) / (Math.hypot(p.x, p.z) || 1);
  });
}

function lump(seed: string, detail: number): BufferGeometry {
  const rough = warped(new IcosahedronGeometry(0.53, detail), (p) => {
    p.multiplyScalar(0.88 + 0.2 * fractionOf(`${p.toArray().map((n) => Math.round(n * 99))}${seed}`));
  });
  rough.computeVertexNormals();
  return rough.setIndex([...Array(rough.getAttribute("position").count).keys()]);
}
