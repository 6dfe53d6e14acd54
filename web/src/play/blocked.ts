// Why a walker was stopped, as a player is told it.
import type { BlockReason } from "../protocol/entities";

const SENTENCES: Record<BlockReason, string> = {
  Solid: "Something is in the way.",
  Slope: "That is too steep to climb.",
  Water: "The water is too deep.",
  ClosedLand: "That land is closed to you.",
  WorldEdge: "This is the edge of the world.",
};

export const whyBlocked = (reason: BlockReason): string => SENTENCES[reason] ?? SENTENCES.Solid;
