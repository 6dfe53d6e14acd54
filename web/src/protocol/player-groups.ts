// Groups of players, and muting.
import type { Chunk, Place } from "./entities";

export type Role = "Member" | "Admin" | "Owner";

export interface Member {
  Name: string;
  Role: Role;
  Banned?: boolean;
}

export interface PlayerGroup {
  /** What it owns and is granted to under. */
  Id: string;
  Name: string;
  Members: Member[];
  Invited?: { Name: string; By: string }[];
  /** The member to whom its owner has offered it. */
  Heir?: string;
  /** The first chunk of each of its claims. */
  Land?: Chunk[];
}

/** It stands before a group's name wherever a player's could stand, and before its id. */
export const GROUP_PREFIX = "group:";

export const withoutPrefix = (name = ""): string => name.slice(name.startsWith(GROUP_PREFIX) ? GROUP_PREFIX.length : 0);

export type PlayerGroupAction =
  | { action: "create_group"; Name: string }
  | { action: "join_group" | "leave_group" | "take_over_group" | "disband_group"; Group: string }
  | { action: "invite_to_group" | "remove_from_group"; Group: string; Player: string }
  | { action: "set_group_role"; Group: string; Player: string; Role: Role }
  | { action: "transfer_land"; At: Place; To: string }
  | { action: "mute_player"; Player: string; Unmute?: boolean };
