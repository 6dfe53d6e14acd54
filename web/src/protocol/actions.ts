// What a client asks of the world, and the answers.
import type { Agent, Character, Mind } from "./agents";
import type { Design, DesignSummary, DisplacedDesign, SavedDesign } from "./designs";
import type { Chunk, Entity, Grant, Place } from "./entities";
import type { GroundAction, Levelling, Shaped } from "./ground";
import type { Copy, MakingAction, Setting, Undone } from "./making";
import type { PlayerGroupAction } from "./player-groups";

export type ChatScope = "Public" | "Local" | "Direct" | "Group";

/** A thing, or the claim that covers a place. */
export type AccessSubject = { Entity: string } | { At: Place };

export interface RoutinePlace extends Place {
  WaitSeconds?: number;
}

/** Places that walkers go round for ever. */
export interface Routine {
  Places: RoutinePlace[];
  Random?: boolean;
}

/** What many walkers can be told at once. */
export type GroupOrder =
  { action: "move_group"; Target: Place } | ({ action: "set_routine" } & Routine) | { action: "stop_group" };

/** What a walker follows. Unless it is a routine, it has one place. */
export interface Order extends Routine {
  Id: string;
  Routine?: boolean;
  /** How many still follow it. */
  Members?: number;
  Arrived?: number;
  Blocked?: number;
}

export type Action =
  | { action: "move_entity"; Target: Place; Route?: boolean }
  | { action: "stop_entity" }
  | (GroupOrder & { Entities: string[] })
  | { action: "return_home"; At?: Place; Near?: boolean }
  | { action: "inspect_entity" | "use_entity"; Entity: string }
  | { action: "spawn_blueprint"; BlueprintId: string; At: Place; Yaw: number; DryRun?: boolean }
  | { action: "place_entity"; Entity: string; At: Place; Yaw: number; DryRun?: boolean }
  | { action: "discard_items"; Items: Record<string, number> }
  | { action: "answer_prompt"; PromptId: string; Option: number; Values?: Values }
  | { action: "claim_land"; Chunks: Chunk[]; DryRun?: boolean; Group?: string }
  | { action: "release_land" | "inspect_land"; At: Place }
  | ({ action: "grant_access" | "revoke_access"; To: string; Permissions?: string } & AccessSubject)
  | ({ action: "set_public_access"; Permissions: string; Sealed?: boolean } & AccessSubject)
  | { action: "create_blueprint"; Design: Design; Replaces?: string[]; KeepName?: boolean; Wear?: boolean }
  | { action: "get_blueprint" | "delete_blueprint" | "set_body"; BlueprintId: string }
  | { action: "list_blueprints"; Search?: string; After?: string }
  | { action: "say"; Scope: ChatScope; Text: string; To?: string; AllRealms?: boolean }
  | { action: "travel"; Realm: string }
  | { action: "program_entity"; Entity: string; Path: string; Source: string; IfVersion?: string }
  | { action: "read_machine" | "delete_file"; Entity: string; Path?: string }
  | { action: "start_script"; Entity: string; Path: string; Replace: boolean }
  | { action: "stop_script"; Entity: string; ProcessId?: number }
  | ({ action: "create_agent"; Name: string; Brain?: string; Script?: string } & Character)
  | ({ action: "instruct_agent"; Agent: string; Forget?: boolean } & Character)
  | { action: "inspect_agent" | "remove_agent"; Agent: string }
  | MakingAction
  | GroundAction
  | PlayerGroupAction
  | ({ action: OfferedAction } & Values);

/** The name of an action that the server offered, which the client need not know. */
export type OfferedAction = `offered:${string}`;

export type Value = string | number | boolean | Place | Record<string, number>;
export type Values = Record<string, Value | undefined>;

export interface Field {
  Name: string;
  Label?: string;
  Kind: "Text" | "Number" | "Position" | "Entity" | "Owner" | "Design" | "Item" | "Permissions";
}

export interface Affordance {
  Verb: string;
  Action: string;
  Audience: "Play" | "Authoring" | "Everything";
  Subject?: string;
  Fields?: Field[];
}

/** The action that carries out an affordance on a thing. */
export function actionOf(offer: Affordance, entityId: string, values: Values = {}): Action {
  return { ...values, ...(offer.Subject && { [offer.Subject]: entityId }), action: offer.Action as OfferedAction };
}

export interface Claim {
  Id: string;
  Owner: string;
  OwnerName?: string;
  Chunks: Chunk[];
  Public?: string;
  Grants?: Grant[];
}

export interface OutputLine {
  ProcessId?: number;
  Level?: string;
  Text?: string;
}

export interface Machine {
  Files?: { Path: string; Bytes?: number }[];
  Processes?: { Id: number; Path: string; State: string; Error?: string }[];
  Output?: OutputLine[];
  Limits: { DiskBytes: number };
}

/** The way to a character that is in another realm. */
export interface Onward {
  Url?: string;
  Ticket?: string;
}

/** What really holds on a thing or a claim, with all that the land under a thing adds. */
export interface HeldAccess {
  Everybody: string;
  /** All that each may do who may do more than everybody. */
  Others?: Grant[];
  /** What anybody has only by the claim under a thing. */
  FromLand?: string;
  /** All that the one who was granted something, or lost it, may now do. */
  Named?: string;
}

export interface Result extends Onward {
  Success?: boolean;
  /** When it was carried out. */
  Ticks?: number;
  Error?: string;
  Code?: string;
  RetryAfterSeconds?: number;
  Problems?: string[];
  Entity?: Entity;
  Permissions?: string;
  Affordances?: Affordance[];
  Names?: Record<string, string>;
  Findings?: { Severity: "Note" | "Warning" | "Blocker"; Code: string; Message: string }[];
  /** What would be lost if a refused action were sent again with `DiscardItems`. */
  Overflow?: Record<string, number>;
  /** Likewise with `DiscardFiles`. */
  LostFiles?: string[];
  Undone?: Undone;
  /** What cannot be undone now, and `Skip` would pass over. */
  Deed?: Undone;
  Copies?: Copy[];
  Shaped?: Shaped;
  Levelling?: Levelling;
  Settings?: Setting[];
  Grant?: Grant;
  Access?: HeldAccess;
  PromptId?: string;
  OrderId?: string;
  /** How many walkers took an order. */
  Sent?: number;
  Order?: Order;
  Claim?: Claim;
  Design?: SavedDesign;
  Blueprint?: Design;
  Designs?: DesignSummary[];
  Next?: string;
  Machine?: Machine;
  Source?: string;
  Version?: string;
  Displaced?: DisplacedDesign[];
  Stale?: boolean;
  Agent?: Agent;
  Mind?: Mind;
}
