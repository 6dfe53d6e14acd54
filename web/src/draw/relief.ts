// The terrain and the claims in view, as two textures that wrap round as the view moves. The ground, the water and all
// that is draped read them on the GPU, so nothing is meshed when a chunk arrives.
import { DataTexture, FloatType, MathUtils, RGBAFormat, type Vector3 } from "three";
import { biomeColour, rgb } from "../model/palette";
import type { Chunk, Colour } from "../protocol/entities";
import { type Patch, POINTS, SQUARES } from "../world/patch";
import type { View } from "../world/view";
import type { Air } from "./air";

/** How a chunk is marked. Neighbours with one `id` share a border. */
export interface Plot {
  id: string;
  colour: Colour;
}

const NEIGHBOURS = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
] as const;
const FILLED = 16;
const UNMARKED = rgb(0, 0, 0);

export class Relief {
  private readonly sideChunks: number;
  private readonly points: Float32Array;
  private readonly plots: Uint8Array;
  private readonly pointTexture: DataTexture;
  private readonly plotTexture: DataTexture;
  private readonly written = new WeakSet<Patch>();

  constructor(
    private readonly view: View,
    private readonly air: Air,
  ) {
    // One spare chunk on each side keeps the view's far edges from meeting.
    this.sideChunks = 2 * view.radiusChunks + 3;
    const side = this.sideChunks * SQUARES;
    this.points = new Float32Array(4 * side * side);
    this.plots = new Uint8Array(4 * this.sideChunks ** 2);
    this.pointTexture = new DataTexture(this.points, side, side, RGBAFormat, FloatType);
    this.plotTexture = new DataTexture(this.plots, this.sideChunks, this.sideChunks);
    air.uniforms.relief.value = this.pointTexture;
    air.uniforms.plots.value = this.plotTexture;
  }

  /** Takes in the chunks that have arrived, and reports whether any had. */
  update(origin: Vector3): boolean {
    const squareMeters = this.view.ground.chunkMeters / SQUARES;
    const wrap = (meters: number) => MathUtils.euclideanModulo(meters / squareMeters, this.sideChunks * SQUARES);
    this.air.uniforms.squareMeters.value = squareMeters;
    this.air.uniforms.reliefOffset.value.set(wrap(origin.x), wrap(origin.z));
    const fresh = [...this.view.ground.patches.values()].filter((patch) => !this.written.has(patch));
    for (const patch of fresh) this.write(patch);
    return fresh.length > 0;
  }

  mark(plotOn: (chunk: Chunk) => Plot | undefined): void {
    for (const { chunk } of this.view.ground.patches.values()) {
      const plot = plotOn(chunk);
      const edges = NEIGHBOURS.map(([x, z], bit) => (plotOn({ X: chunk.X + x, Z: chunk.Z + z })?.id === plot?.id ? 0 : 1 << bit));
      const { R, G, B } = plot?.colour ?? UNMARKED;
      const bits = plot ? edges.reduce((sum, bit) => sum + bit, FILLED) : 0;
      this.plots.set([255 * R, 255 * G, 255 * B, bits], texel(chunk.X, chunk.Z, this.sideChunks));
    }
    this.plotTexture.needsUpdate = true;
  }

  discard(): void {
    this.pointTexture.dispose();
    this.plotTexture.dispose();
  }

  private write(patch: Patch): void {
    patch.heights.forEach((height, i) => {
      const { R, G, B } = biomeColour(patch.biomes[i]);
      const [column, row] = [patch.chunk.X * SQUARES + (i % POINTS), patch.chunk.Z * SQUARES + Math.floor(i / POINTS)];
      this.points.set([R, G, B, height], texel(column, row, this.sideChunks * SQUARES));
    });
    this.written.add(patch);
    this.pointTexture.needsUpdate = true;
  }
}

const texel = (column: number, row: number, side: number) =>
  4 * (MathUtils.euclideanModulo(row, side) * side + MathUtils.euclideanModulo(column, side));
