// The view from above, with -Z at the top.
import { Color, MathUtils } from "three";
import { biomeColour, onScreen } from "../model/palette";
import { type Chunk, isBody } from "../protocol/entities";
import { type Patch, POINTS, SQUARES } from "../world/patch";
import type { Thing } from "../world/thing";
import type { View } from "../world/view";
import { legsOf, type Plan, SELECTED_COLOUR, WAY_COLOUR } from "./plan";
import type { Plot } from "./relief";
import type { Scenery } from "./scenery";

/** In a larger crowd only some are dotted, which looks the same at this size. */
const MAX_DOTS = 1500;
const SEA = new Color(0.07, 0.3, 0.52);

const tiles = new WeakMap<Patch, OffscreenCanvas>();

function tileOf(patch: Patch): OffscreenCanvas {
  const known = tiles.get(patch);
  if (known) return known;
  const image = new ImageData(SQUARES, SQUARES);
  for (let i = 0; i < SQUARES * SQUARES; i++) {
    const point = i + Math.floor(i / SQUARES);
    const [height = 0, beyond = 0] = [patch.heights[point], patch.heights[point + POINTS + 1]];
    const { R, G, B } = biomeColour(patch.biomes[point]);
    const lit =
      height < 0 ? SEA.clone() : new Color(R, G, B).multiplyScalar(MathUtils.clamp(1.15 + 0.3 * (height - beyond), 0.6, 1.6));
    image.data.set([...lit.convertLinearToSRGB().multiplyScalar(255), 255], 4 * i);
  }
  const tile = new OffscreenCanvas(SQUARES, SQUARES);
  tile.getContext("2d")?.putImageData(image, 0, 0);
  tiles.set(patch, tile);
  return tile;
}

type Square = (x: number, z: number, meters: number) => readonly [number, number, number, number];

function drawPlan(pen: CanvasRenderingContext2D, { selected, targets, routine }: Plan, square: Square, scale: number): void {
  pen.fillStyle = SELECTED_COLOUR;
  for (const { walk, quirk } of selected)
    if (quirk < MAX_DOTS / selected.size) pen.fillRect(...square(walk.x, walk.z, 4 / scale));
  pen.fillStyle = pen.strokeStyle = WAY_COLOUR;
  pen.lineWidth = 2;
  for (const leg of legsOf(routine)) {
    pen.beginPath();
    for (const [x, y] of leg.map(({ X, Z }) => square(X, Z, 0))) pen.lineTo(x, y);
    pen.stroke();
  }
  pen.lineWidth = 1;
  for (const { X, Z } of [...targets, ...(routine?.Places ?? [])]) pen.fillRect(...square(X, Z, 8 / scale));
}

export function drawMinimap(
  pen: CanvasRenderingContext2D,
  view: View,
  scenery: Scenery,
  plotOn: (chunk: Chunk) => Plot | undefined,
): void {
  const { focus, sightMeters, orbit } = scenery;
  const side = view.ground.chunkMeters;
  const [half, scale] = [pen.canvas.width / 2, pen.canvas.width / (2 * sightMeters)];
  const square = (x: number, z: number, wide: number, deep = wide) =>
    [
      Math.round(half + (x - focus.x - wide / 2) * scale),
      Math.round(half + (z - focus.z - deep / 2) * scale),
      Math.ceil(wide * scale),
      Math.ceil(deep * scale),
    ] as const;
  pen.reset();
  for (const patch of view.ground.patches.values()) {
    const { X, Z } = view.ground.middleOf(patch.chunk);
    const plot = plotOn(patch.chunk);
    pen.drawImage(tileOf(patch), ...square(X, Z, side));
    pen.fillStyle = plot ? `${onScreen(plot.colour)}50` : "transparent";
    pen.fillRect(...square(X, Z, side));
  }
  const layers = { "#1d4a24a0": [], "#7a4a32": [], "#fffbe6": [], "#ff4f8b": [] } satisfies Record<string, Thing[]> as Record<
    string,
    Thing[]
  >;
  const [wild = [], built = [], walking = [], people = []] = Object.values(layers);
  const dotted = MAX_DOTS / view.things.size;
  for (const thing of view.things.values()) {
    if (isBody(thing.entity)) people.push(thing);
    else if (!thing.moves && !thing.entity.Natural) built.push(thing);
    else if (thing.quirk < dotted) (thing.moves ? walking : wild).push(thing);
  }
  for (const [colour, things] of Object.entries(layers)) {
    pen.fillStyle = colour;
    for (const { walk, rig } of things) {
      const meters = things === people ? 7 / scale : things === walking ? 1.5 / scale : Math.min(rig?.model.radius ?? 1, 8);
      pen.fillRect(...square(walk.x, walk.z, meters));
    }
  }
  drawPlan(pen, scenery.plan, square, scale);
  pen.translate(half, half);
  pen.rotate(-orbit.yaw);
  pen.scale(half / 80, half / 80);
  const arrow = new Path2D("M0 -8 L6 6 L0 3 L-6 6 Z");
  pen.fillStyle = "white";
  pen.strokeStyle = "#26302c";
  pen.fill(arrow);
  pen.stroke(arrow);
}
