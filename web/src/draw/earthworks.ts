// The ring of the ground tool, and the surface that the server says it would leave. Both show through the ground, since
// a cutting lies beneath it.
import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Vector3,
} from "three";
import type { Place } from "../protocol/entities";
import type { Shaped } from "../protocol/ground";
import type { Ground } from "../world/ground";
import { SQUARES } from "../world/patch";

export interface Earthwork {
  at: Place;
  radiusMeters: number;
  refused: boolean;
  heights: Shaped["Heights"];
}

const RING_SIDES = 72;
const [KEPT, FILL, CUT] = [new Color(0xffffff), new Color(0x19c8ff), new Color(0xff8a1e)];
/** A point that moves this far has the full colour of a fill or a cut. */
const FULL_COLOUR_METERS = 0.4;
const OVERLAY = { transparent: true, depthTest: false, depthWrite: false, toneMapped: false, fog: false };

/** A square's corners, and among those its two triangles and its four sides. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;
const TRIANGLES = [0, 1, 2, 0, 2, 3];
const SIDES = [0, 1, 1, 2, 2, 3, 3, 0];

function reshape(drawn: Mesh | LineSegments, indices: number[], attributes: Record<string, number[]>): void {
  drawn.geometry.dispose();
  drawn.geometry = new BufferGeometry().setIndex(indices);
  for (const [name, cells] of Object.entries(attributes)) drawn.geometry.setAttribute(name, new Float32BufferAttribute(cells, 3));
  drawn.visible = indices.length > 0;
}

export class Earthworks extends Group {
  private readonly ring = new Mesh(undefined, new MeshBasicMaterial({ ...OVERLAY, side: DoubleSide }));
  private readonly surface = new Mesh(
    undefined,
    new MeshBasicMaterial({ ...OVERLAY, side: DoubleSide, vertexColors: true, opacity: 0.35 }),
  );
  private readonly net = new LineSegments(undefined, new LineBasicMaterial({ ...OVERLAY, vertexColors: true, opacity: 0.9 }));
  private shown?: Earthwork;
  private shownOn = 0;

  constructor(
    private readonly ground: Ground,
    private readonly origin: Vector3,
  ) {
    super();
    this.add(this.surface, this.net, this.ring);
    for (const [i, part] of this.children.entries()) part.renderOrder = 2 + i;
    this.visible = false;
  }

  show(work?: Earthwork): void {
    this.visible = work !== undefined;
    if (!work) return;
    this.position.set(work.at.X, 0, work.at.Z).sub(this.origin);
    if (work === this.shown && this.shownOn === this.ground.version) return;
    [this.shown, this.shownOn] = [work, this.ground.version];
    this.ring.material.color.set(work.refused ? 0xff4030 : 0xffffff);
    this.layRing(work);
    this.laySurface(work);
  }

  private layRing({ at, radiusMeters }: Earthwork): void {
    const [position, indices]: [number[], number[]] = [[], []];
    for (let side = 0; side <= RING_SIDES; side++) {
      const angle = (2 * Math.PI * side) / RING_SIDES;
      for (const radius of [radiusMeters, 1.02 * radiusMeters + 0.1]) {
        const [x, z] = [radius * Math.cos(angle), radius * Math.sin(angle)];
        position.push(x, this.ground.heightAt(at.X + x, at.Z + z) || 0, z);
      }
      if (side < RING_SIDES) indices.push(...[0, 1, 2, 1, 3, 2].map((corner) => 2 * side + corner));
    }
    reshape(this.ring, indices, { position });
  }

  /** Draws each square of the mesh that has a corner which moves. */
  private laySurface({ at, heights = [] }: Earthwork): void {
    const step = this.ground.chunkMeters / SQUARES;
    const [moved, squares] = [new Map<string, number>(), new Map<string, [number, number]>()];
    for (const { X = 0, Y = 0, Z = 0 } of heights) {
      const [column, row] = [Math.round(X / step), Math.round(Z / step)];
      moved.set(`${column},${row}`, Y);
      for (const [u, v] of CORNERS) squares.set(`${column - u},${row - v}`, [column - u, row - v]);
    }
    const [position, color, triangles, sides]: [number[], number[], number[], number[]] = [[], [], [], []];
    for (const [column, row] of squares.values()) {
      const first = position.length / 3;
      triangles.push(...TRIANGLES.map((corner) => first + corner));
      sides.push(...SIDES.map((corner) => first + corner));
      for (const [u, v] of CORNERS) {
        const [x, z] = [(column + u) * step, (row + v) * step];
        const was = this.ground.heightAt(x, z) || 0;
        const y = moved.get(`${column + u},${row + v}`) ?? was;
        position.push(x - at.X, y, z - at.Z);
        color.push(...KEPT.clone().lerp(y > was ? FILL : CUT, Math.min(Math.abs(y - was) / FULL_COLOUR_METERS, 1)));
      }
    }
    reshape(this.surface, triangles, { position, color });
    reshape(this.net, sides, { position, color });
  }
}
