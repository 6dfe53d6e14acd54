// The server turns a design's shorthand into parts. The studio says what is wanted at the origin, and puts that in its place.
import type { Design } from "../protocol/designs";

/** One entry of a design's parts, as the socket spells it. */
export type Entry = Record<string, unknown>;

export type Expansion = Pick<Design, "Parts" | "Materials">;

export type Expand = (entry: Entry) => Promise<Expansion>;
