// Agents, and what only an agent's player may know of its mind.

/** Where the body of an agent that thinks in Lua keeps its brain. */
export const BRAIN_PATH = "/home/agent/brain.lua";
/** The brain of an agent that thinks with a language model. */
export const MODEL_BRAIN = "model";
/** The size of a character's description, in UTF-8. */
export const MAX_INSTRUCTIONS_BYTES = 4000;

/** What a player can allow a model, in the server's order and in the player's words. */
export const ABILITIES = {
  Walk: "Walk about",
  Gather: "Gather",
  Trade: "Trade",
  Build: "Build and claim land",
  Command: "Command its walkers",
  Give: "Give items away",
  Share: "Share access and give up land",
  Demolish: "Demolish, dig and plant",
  Program: "Write designs and scripts",
  Plugins: "Use this world’s extra actions",
} as const;

export type Ability = keyof typeof ABILITIES;

export const DEFAULT_ABILITIES: readonly Ability[] = ["Walk", "Gather", "Trade", "Build"];

export interface Agent {
  Id: string;
  Name: string;
  /** The id under which it owns things, and its player's. */
  Owner: string;
  Master: string;
  MasterName: string;
  Body: string;
  Brain: string;
  State: string;
  LastTrigger?: string;
  /** This and the rest are only for its player. */
  Note?: string;
  Refusal?: string;
  /** What keeps a model from thinking for it. */
  Trouble?: string;
  /** The milliseconds are of Lua, since the server started. */
  Spent?: { TokensToday?: number; Tokens?: number; Milliseconds?: number };
}

export const isModel = ({ Brain }: Agent): boolean => Brain === MODEL_BRAIN;

export interface AgentList {
  Agents?: Agent[];
  /** How many of the others' are left out. */
  More?: number;
  /** What all the player's agents have had, and may have. A world with no model has none. */
  Model?: { TokensToday: number; TokensPerDay: number };
}

/** What a model is told to be, and the set of abilities that holds it, such as "Walk, Trade". */
export interface Character {
  Instructions?: string;
  Allowed?: string;
}

/** Each list is oldest first. */
export interface Mind extends Character {
  /** The latest since the server started. */
  Thoughts?: Thought[];
  /** The latest that a model remembers, which outlasts a restart. */
  Conversation?: Remark[];
  /** What waits for a model's next thought. */
  Unread?: Remark[];
}

export interface Thought {
  UnixSeconds: number;
  Trigger: string;
  Heard?: Remark[];
  Decided?: Decision[];
  Note?: string;
  Failure?: string;
  Tokens?: number;
}

/** An action of a plan. With neither `Done` nor `Error` it is yet to be carried out, or was dropped. */
export interface Decision {
  Kind: string;
  About?: string;
  Done?: boolean;
  Error?: string;
}

export interface Remark {
  UnixSeconds: number;
  Role: "player" | "visitor" | "agent" | "self";
  /** Of who said it. For the agent's own, of whom it answered. */
  Name?: string;
  Text?: string;
  /** In place of a text. */
  Deed?: "greeted" | "offered";
  Private?: boolean;
}
