// A chunk's heights and biomes in a binary frame.
import { POINTS } from "../world/patch";
import { Field, malformed, type Reader } from "./reader";

const COUNT = POINTS * POINTS;

/** The base is in millimetres, and the heights in metres. */
export function readHeights(reader: Reader, base: number): number[] {
  const heights = Array<number>(COUNT).fill(base);
  const back = (from: number, points: number) => heights[from - points] ?? base;
  if (!reader.flag()) {
    for (let i = 0; i < COUNT; i++) {
      const guess = i < POINTS ? back(i, 1) : back(i, POINTS) + (i % POINTS === 0 ? 0 : back(i, 1) - back(i, POINTS + 1));
      heights[i] = guess + reader.signed(Field.ground);
    }
  }
  return heights.map((millimeters) => millimeters / 1000);
}

export function readBiomes(reader: Reader): number[] {
  const biomes = Array<number>(COUNT);
  for (let at = 0; at < COUNT; ) {
    const biome = reader.number(Field.length);
    const end = at + reader.number(Field.keep) + 1;
    if (end > COUNT) malformed("there are too many biomes");
    biomes.fill(biome, at, end);
    at = end;
  }
  return biomes;
}
