// Undoing, upgrading and scripts' settings, as the socket spells them.

/** A build, move, upgrade or demolition that undo has met. */
export interface Undone {
  Kind: string;
  Entity: string;
  Summary: string;
  Skipped?: boolean;
}

/** A thing, and the revision that it is built from. */
export interface Copy {
  Id: string;
  BlueprintId: string;
}

export type ItemCounts = Record<string, number>;

/** The machine gives `give` to whoever pays `take`. */
export interface Deal {
  give: ItemCounts;
  take: ItemCounts;
}

interface SettingValues {
  text: string;
  number: number;
  flag: boolean;
  choice: string;
  items: ItemCounts;
  deals: Deal[];
}

export type SettingValue = SettingValues[keyof SettingValues];

/** Something about a script that can be changed with no Lua. It has no `Version` while its default holds. */
export type Setting = { Name: string; Label: string; Choices?: string[]; Min?: number; Max?: number; Version?: string } & {
  [Kind in keyof SettingValues]: { Kind: Kind; Value: SettingValues[Kind] };
}[keyof SettingValues];

export type MakingAction =
  | { action: "undo"; Skip?: boolean; DiscardItems?: boolean }
  | { action: "demolish_entity"; Entity: string; DiscardItems?: boolean }
  | { action: "upgrade_entity"; Entity: string; BlueprintId?: string; DiscardItems?: boolean; DiscardFiles?: boolean }
  | { action: "list_copies"; BlueprintId: string; Except?: string }
  | { action: "set_setting"; Entity: string; Name: string; Value?: SettingValue; IfVersion?: string };

/** The most that one list of copies holds. */
export const MAX_COPIES_LISTED = 1000;
