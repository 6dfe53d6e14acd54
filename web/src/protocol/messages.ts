// The messages of the socket.
import type { Action, ChatScope, Claim, Field, Onward, OutputLine, Result } from "./actions";
import type { AgentList } from "./agents";
import type { Chunk, Entity, EntityChange, Motion, Place } from "./entities";
import type { PlayerGroup } from "./player-groups";

export const PROTOCOL_VERSION = 1;

export type ClientMessage =
  | {
      type: "hello";
      ProtocolVersion: number;
      Encoding: "binary";
      TerrainUpdates: true;
      LoginName?: string;
      Token?: string;
      Ticket?: string;
    }
  | { type: "action_request"; RequestId: string; Action: Action }
  | { type: "set_view"; Center: Place | null }
  | { type: "agent_list_request" }
  | { type: "ping" };

export interface WorldFacts {
  Name: string;
  ChunkSizeMeters: number;
  ViewRadiusChunks: number;
  RadiusMeters: number;
  Speed?: number;
}

export interface Player {
  LoginName: string;
  Owner: string;
  Body: string;
  /** Sent once, in exchange for a ticket. */
  Token?: string;
}

export interface ChatLine {
  Id: string;
  Scope: ChatScope;
  From: string;
  FromName: string;
  ToName?: string;
  /** The thing whose script spoke, if one did. */
  Entity?: string;
  /** Who answers for a thing or an agent. */
  OwnerName?: string;
  /** Where it was said, if that is another realm. */
  Realm?: string;
  Text: string;
  Ticks?: number;
}

export interface Prompt {
  PromptId: string;
  From: string;
  Question: string;
  Answers: string[];
  Fields?: Field[];
  /** What the asker gives and takes on a yes. Only the server's own offers have these. */
  Give?: Record<string, number>;
  Take?: Record<string, number>;
  /** What is in a thing that is being handed over. */
  Holds?: Record<string, number>;
  /** The player or agent whose offer it is. A script's question has none. */
  OfferedBy?: string;
  ExpiresAt: number;
}

/** Each message that a server sends, by its type. */
export interface ServerMessages {
  world_bootstrap: { Ticks?: number; World: WorldFacts; Player?: Player | null };
  chunk_snapshot: {
    Chunk: Chunk;
    Ticks?: number;
    Terrain: { Heights: number[]; Biomes: number[] };
    Claim?: Claim | null;
    Entities?: Entity[];
  };
  chunk_unload: { Chunk: Chunk };
  terrain_update: { Chunk: Chunk; Heights: number[] };
  world_update: { Ticks?: number; Entities?: ((Entity & { Chunk: Chunk }) | EntityChange)[]; Removed?: string[] };
  /** Only a binary frame holds these. */
  moves: { Moves: Motion[] };
  action_result: Result & { RequestId: string };
  claim_update: { Claim?: Claim; Released?: string };
  design_update: { Id: string };
  chat: ChatLine;
  prompt: Prompt;
  prompt_closed: { PromptId: string; Option?: number };
  script_output: OutputLine & { Entity: string };
  agent_list: AgentList;
  group_update: { Group?: PlayerGroup; Gone?: string };
  mute_update: { Muted?: string[] };
  simulation_state: { Speed?: number; Ticks?: number };
  error: Onward & { Message: string; Code?: string; RequestId?: string; Exclusion?: "signed_out" | "kicked" | "banned" };
}

export type ServerMessage = { [Type in keyof ServerMessages]: { type: Type } & ServerMessages[Type] }[keyof ServerMessages];
