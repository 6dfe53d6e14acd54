// Entities and their components, as the socket spells them. A field that is zero, false or empty may be left out.

export interface Vec3 {
  X: number;
  Y: number;
  Z: number;
}

/** A position whose height may be left to the ground. */
export interface Place {
  X: number;
  Y?: number;
  Z: number;
}

export interface Chunk {
  X: number;
  Z: number;
}

/** Linear, and not premultiplied. */
export interface Colour {
  R: number;
  G: number;
  B: number;
  A: number;
}

export type BlockReason = "Solid" | "Slope" | "Water" | "ClosedLand" | "WorldEdge";

export interface Movement {
  SpeedMetersPerSecond?: number;
  Target?: Vec3 | null;
  Since?: number;
  Blocked?: { Reason: BlockReason; Entity?: string } | null;
  WanderRadiusMeters?: number;
  Goal?: Vec3 | null;
  Routed?: boolean;
  Flying?: boolean;
  Home?: Vec3 | null;
  /** The group's order, or the routine, that it follows. */
  Order?: string;
  /** Which of a routine's places it is going to or waiting at, from 0. */
  Stop?: number;
}

/** A walker's new course, as a binary frame gives it. */
export interface Motion extends Omit<Movement, "SpeedMetersPerSecond" | "WanderRadiusMeters"> {
  Id: string;
  Position: Vec3;
  Yaw?: number;
}

/** A drop from rest. */
export interface Fall {
  FromY?: number;
  ToY?: number;
  Since?: number;
}

export interface PartMotion {
  Channel: `${"Offset" | "Rotation"}${keyof Vec3}`;
  Kind: "Spin" | "Swing";
  Amount?: number;
  PeriodSeconds?: number;
  Since?: number;
}

export interface PartState {
  PartId: string;
  Hidden?: boolean;
  Colour?: Colour;
  Offset?: Vec3;
  Rotation?: Vec3;
  Motion?: PartMotion;
}

export interface Readout {
  Label?: string;
  Kind: "Bar" | "Number" | "Text";
  Source: "Given" | "Health" | "Energy" | "Growth" | "Water";
  Text?: string;
  Value?: number;
  Max?: number;
  RatePerSecond?: number;
  Since?: number;
  Colour?: Colour;
}

export interface Stack {
  Slot?: number;
  Item: string;
  Count: number;
}

export interface Grant {
  To: string;
  Permissions: string;
}

export interface Components {
  transform?: { Position: Vec3; Yaw?: number };
  movement?: Movement;
  visual?: { Key?: string; Scale?: number };
  physics?: { MassKilograms?: number; Gravity?: number; VerticalSpeed?: number; Grounded?: boolean; Fall?: Fall | null };
  health?: { Current?: number; Max?: number; RegenPerSecond?: number; Since?: number };
  growth?: { PlantedAt?: number; SecondsToMature?: number };
  water?: { Litres?: number; CapacityLitres?: number; LitresPerSecond?: number; Since?: number };
  energy_producer?: { Watts?: number };
  energy_consumer?: { Watts?: number; Powered?: boolean };
  energy_storage?: { Joules?: number; CapacityJoules?: number; NetWatts?: number; Since?: number };
  interactable?: { Verb?: string; Hint?: string };
  group?: { Root: string; Tag?: string };
  part_state?: { Parts?: PartState[] };
  readouts?: { Items?: Readout[] };
  inventory?: { Slots?: number; Stacks?: Stack[] };
  ownership?: { Public?: string; Sealed?: boolean; Grants?: Grant[] };
  computer?: { DiskBytes?: number; MemoryBytes?: number };
  script?: { ScriptPath?: string; AutoStart?: boolean };
  sensor?: { RangeMeters?: number };
}

export interface Entity {
  Id: string;
  Type: string;
  Name?: string;
  Owner?: string;
  BlueprintId?: string;
  Persistence?: "Aggregatable" | "Persistent" | "Critical";
  Natural?: { Kind: "Tree" | "Rock" | "Bush" | "Spring"; Variant?: number };
  Components: Components;
}

/** What has changed in an entity that the view holds. A null component has been removed. */
export interface EntityChange {
  Id: string;
  Type?: undefined;
  Chunk?: Chunk;
  Components?: { [Name in keyof Components]: Components[Name] | null };
}

/** A walker's components after a motion. */
export function moved(has: Components, motion: Motion): Components {
  const { Position, Yaw, Since, Target, Goal, Routed, Flying, Blocked, Order, Stop, Home = has.movement?.Home } = motion;
  const { SpeedMetersPerSecond, WanderRadiusMeters } = has.movement ?? {};
  const movement = { SpeedMetersPerSecond, WanderRadiusMeters, Order, Stop, Since, Target, Goal, Routed, Flying, Blocked, Home };
  return { ...has, transform: { Position, Yaw }, movement };
}

export const TICKS_PER_SECOND = 20;
/** How near a body must be to a thing's bounds to use it. */
export const REACH_METERS = 8;

export const GRANTABLE = ["Inspect", "Use", "Build", "Modify", "Destroy", "Program", "Handle"] as const;

/** Splits a set of permissions or abilities, such as "Inspect, Use", into its names. */
export function permissionsIn(set = "None"): string[] {
  return set === "All" ? [...GRANTABLE, "Transfer", "Control"] : set.split(", ").filter((name) => name !== "None");
}

export const permissionSet = (names: readonly string[]): string => names.join(", ") || "None";

export const isBody = (entity: Entity): boolean => entity.Persistence === "Critical";

export const isPlayer = (entity: Entity): boolean => isBody(entity) && Boolean(entity.Owner?.startsWith("player:"));

export const isAgent = (entity: Entity): boolean => isBody(entity) && !isPlayer(entity);

export const nameOf = (entity: Entity): string => entity.Name || entity.Natural?.Kind || entity.Type;
