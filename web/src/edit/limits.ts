// The server's bounds on parts, so that an edit which would pass one is refused before it is made.
import type { Part } from "../protocol/designs";
import { boundsOf, type Loose, loosen, Refused } from "./loose";

const MAX_PARTS = 256;
const MAX_ID_LENGTH = 32;
const MAX_HEIGHT_METERS = 1024;
const MAX_BELOW_METERS = 64;
const SLACK_METERS = 0.0004;

/** The first of `stem_1`, `stem_2` and so on that is not taken. */
export function freeName(stem: string, taken: string[]): string {
  let number = 1;
  while (taken.includes(`${stem}_${number}`)) number++;
  return `${stem}_${number}`;
}

/** Returns a function that gives a new id each time, numbered after the one that it is given. */
export function namer(all: Loose[]): (like: string) => string {
  const taken = all.map(({ part }) => part.Id);
  return (like) => {
    const id = freeName(like.replace(/_\d+$/, "").slice(0, MAX_ID_LENGTH - "_9999".length), taken);
    taken.push(id);
    return id;
  };
}

export function checkCount(count: number): void {
  if (count > MAX_PARTS)
    throw new Refused(
      `That would make ${count} parts, and a design holds ${MAX_PARTS}. Remove some, or save the rest as another design and include it.`,
    );
}

function strays(parts: Part[], reachMeters: number): Loose[] {
  return loosen(parts).filter((loose) => {
    const { min, max } = boundsOf([loose]).expandByScalar(-SLACK_METERS);
    return Math.max(-min.x, -min.z, max.x, max.z) > reachMeters || max.y > MAX_HEIGHT_METERS || -min.y > MAX_BELOW_METERS;
  });
}

/** A draft that is already past a bound may still be edited, so long as it gets no further parts past it. */
export function checkEdit(before: Part[], after: Part[], reachMeters: number): void {
  if (after.length > before.length) checkCount(after.length);
  if (strays(after, reachMeters).length > strays(before, reachMeters).length)
    throw new Refused(
      `That is too far out. Keep within ${reachMeters} m of the middle, ${MAX_HEIGHT_METERS} m up and ${MAX_BELOW_METERS} m down.`,
    );
}
