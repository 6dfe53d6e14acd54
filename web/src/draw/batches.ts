// Instancing. Each frame lists afresh where every piece stands, and all the copies of one are then a single draw call.
import {
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Matrix4,
  type Vector3,
} from "three";
import { type Coat, coatsOf, type Level } from "../model/mesher";
import type { Piece } from "../model/rig";
import type { Paints } from "./paints";
import * as Row from "./roster";

/** A batch that has been empty for this many frames gives its memory back. */
const IDLE_FRAMES = 600;

export const instanced = (count: number, size: number): InstancedBufferAttribute =>
  new InstancedBufferAttribute(new Float32Array(count * size), size).setUsage(DynamicDrawUsage);

/** Has the GPU take an attribute's first so many items again. */
export function upload(attribute: InstancedBufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, count * attribute.itemSize);
  attribute.needsUpdate = true;
}

class Batch extends Group {
  copies = 0;
  idleFrames = 0;
  private matrices = instanced(4, 16);
  private gaits = instanced(4, 4);
  private readonly meshes: InstancedMesh[];

  constructor(
    readonly coats: Coat[],
    private readonly paints: Paints,
    castsShadow: boolean,
    paint?: Material,
  ) {
    super();
    this.meshes = coats.map((coat) => {
      const own = paints.take(coat);
      const mesh = new InstancedMesh(coat.geometry, paint ?? own, 0);
      mesh.castShadow = castsShadow && !coat.translucent && !paint;
      mesh.receiveShadow = true;
      mesh.frustumCulled = mesh.matrixAutoUpdate = false;
      mesh.customDepthMaterial = paints.shadow;
      this.add(mesh);
      return mesh;
    });
  }

  place(frame: Matrix4, phase = 0, pace = 0, hueTurn = 0, spared = true): void {
    if (this.copies === this.matrices.count) this.grow();
    frame.toArray(this.matrices.array, 16 * this.copies);
    this.gaits.setXYZW(this.copies++, phase, pace, hueTurn, spared ? 1 : 0);
  }

  /** Places a copy as a row of the roster says, or with a `frame` in its place. A far one does not swing its limbs. */
  placeRow(cells: Float64Array, at: number, origin: Vector3, swings: boolean, frame?: Matrix4): void {
    if (this.copies === this.matrices.count) this.grow();
    if (frame) frame.toArray(this.matrices.array, 16 * this.copies);
    else Row.writeFrame(cells, at, origin, this.matrices.array, 16 * this.copies);
    const gaits = this.gaits.array;
    const to = 4 * this.copies++;
    gaits[to] = cells[at + Row.PHASE] ?? 0;
    gaits[to + 1] = swings ? (cells[at + Row.PACE] ?? 0) : 0;
    gaits[to + 2] = cells[at + Row.HUE_TURN] ?? 0;
    gaits[to + 3] = cells[at + Row.MOVES] ?? 0;
  }

  /** Hands what has been placed to the GPU, and starts a new list. */
  flush(): void {
    this.visible = this.copies > 0;
    this.idleFrames = this.visible ? 0 : this.idleFrames + 1;
    if (!this.visible) return;
    upload(this.matrices, this.copies);
    upload(this.gaits, this.copies);
    for (const mesh of this.meshes) {
      mesh.instanceMatrix = this.matrices;
      mesh.geometry.setAttribute("gait", this.gaits);
      mesh.count = this.copies;
    }
    this.copies = 0;
  }

  discard(): void {
    this.freeBuffers();
    for (const coat of this.coats) this.paints.handBack(coat);
    this.removeFromParent();
  }

  private grow(): void {
    this.freeBuffers();
    const [matrices, gaits] = [instanced(this.copies * 4, 16), instanced(this.copies * 4, 4)];
    matrices.set(this.matrices.array);
    gaits.set(this.gaits.array);
    [this.matrices, this.gaits] = [matrices, gaits];
  }

  private freeBuffers(): void {
    for (const mesh of this.meshes) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
  }
}

export class Batches extends Group {
  private readonly byPiece = new Map<Piece, (Batch | undefined)[]>();

  /** With a `paint`, everything is drawn in that and casts no shadow. */
  constructor(
    private readonly paints: Paints,
    private readonly paint?: Material,
  ) {
    super();
  }

  of(piece: Piece, level: Level): Batch {
    return this.byPiece.get(piece)?.[level] ?? this.start(piece, level);
  }

  /** Ends a frame. */
  flush(keepFrames = IDLE_FRAMES): void {
    for (const [piece, levels] of this.byPiece) {
      levels.forEach((batch, level) => {
        batch?.flush();
        if (!batch || batch.idleFrames <= keepFrames) return;
        batch.discard();
        levels[level] = undefined;
      });
      if (!levels.some(Boolean)) this.byPiece.delete(piece);
    }
  }

  private start(piece: Piece, level: Level): Batch {
    // The shadow of something small and far off would be less than a texel.
    const batch = new Batch(coatsOf(piece, level), this.paints, level < 2 || piece.model.radius > 2, this.paint);
    const levels = this.byPiece.get(piece) ?? [];
    levels[level] = batch;
    this.byPiece.set(piece, levels);
    this.add(batch);
    return batch;
  }
}
