// Changing a machine's settings. What is typed is kept here, so that it outlasts the inspector that shows it.
import { signal } from "@preact/signals";
import type { ItemCounts, Setting, SettingValue } from "../protocol/making";
import type { Dialog } from "./dialog";
import type { Session } from "./session";

/** Items as they are typed: a name may be empty or repeated, and a count missing. */
export type ItemRow = [item: string, count?: number];

export interface DealRows {
  give: ItemRow[];
  take: ItemRow[];
}

/** A setting's value as its fields hold it. */
export type Typed =
  | { kind: "text" | "choice"; value?: string }
  | { kind: "number"; value?: number }
  | { kind: "flag"; value: boolean }
  | { kind: "items"; value: ItemRow[] }
  | { kind: "deals"; value: DealRows[] };

/** `version` is that of the value that the typing started from. */
interface Edit {
  typed: Typed;
  version: string;
}

export const itemName = (typed: string): string => typed.trim().toLowerCase();

export const namedRows = (rows: ItemRow[]): ItemRow[] => rows.filter(([item]) => itemName(item));

const rowsOf = (items?: ItemCounts): ItemRow[] => Object.entries(items ?? {});

function typedOf(setting: Setting): Typed {
  switch (setting.Kind) {
    case "items":
      return { kind: "items", value: rowsOf(setting.Value) };
    case "deals":
      return { kind: "deals", value: setting.Value.map(({ give, take }) => ({ give: rowsOf(give), take: rowsOf(take) })) };
    case "number":
      return { kind: "number", value: setting.Value };
    case "flag":
      return { kind: "flag", value: setting.Value };
    default:
      return { kind: setting.Kind, value: setting.Value };
  }
}

function countsOf(rows: ItemRow[]): ItemCounts {
  const counts = new Map<string, number>();
  for (const [item, count = 0] of namedRows(rows)) {
    if (!Number.isInteger(count) || count < 1) throw new Error(`Say how many ${item.trim()}: a whole number, 1 or more.`);
    counts.set(itemName(item), count + (counts.get(itemName(item)) ?? 0));
  }
  return Object.fromEntries(counts);
}

/** It throws if something is left out. A deal that names nothing is dropped. */
function valueIn(typed: Typed): SettingValue {
  switch (typed.kind) {
    case "items":
      return countsOf(typed.value);
    case "deals":
      return typed.value
        .filter(({ give, take }) => namedRows([...give, ...take]).length > 0)
        .map(({ give, take }) => ({ give: countsOf(give), take: countsOf(take) }));
    case "number":
      if (typed.value === undefined) throw new Error("Type a number first.");
      return typed.value;
    default:
      return typed.value ?? "";
  }
}

const keyOf = (entityId: string, { Name, Kind }: Setting) => `${entityId} ${Kind} ${Name}`;

export class SettingEdits {
  private readonly edits = signal<Record<string, Edit | undefined>>({});

  constructor(
    private readonly session: Session,
    private readonly dialog: Dialog,
  ) {
    session.onParting(() => {
      this.edits.value = {};
    });
  }

  has(entityId: string, setting: Setting): boolean {
    return this.of(entityId, setting) !== undefined;
  }

  shown(entityId: string, setting: Setting): Typed {
    return this.of(entityId, setting)?.typed ?? typedOf(setting);
  }

  /** With nothing, it drops what was typed. */
  type(entityId: string, setting: Setting, typed?: Typed): void {
    this.keep(entityId, setting, typed && { typed, version: this.versionOf(entityId, setting) });
  }

  /** Resolves with all the machine's settings if this one is saved. It throws if what is typed is not complete. */
  save(entityId: string, setting: Setting): Promise<Setting[] | undefined> {
    return this.send(entityId, setting, valueIn(this.shown(entityId, setting)), this.versionOf(entityId, setting));
  }

  reset(entityId: string, setting: Setting): Promise<Setting[] | undefined> {
    return this.send(entityId, setting, undefined, this.versionOf(entityId, setting));
  }

  private async send(Entity: string, setting: Setting, Value?: SettingValue, IfVersion?: string): Promise<Setting[] | undefined> {
    const sent = this.of(Entity, setting);
    const action = { action: "set_setting", Entity, Name: setting.Name, Value, IfVersion } as const;
    const result = await this.session.connection.ask(action);
    if (result.Stale) {
      const text = `“${setting.Label}” has been changed from elsewhere since you began.`;
      const reply = await this.dialog.ask({ text, safe: "Drop my change", danger: "Replace" });
      if (reply?.answer === "safe") this.type(Entity, setting);
      return reply?.answer === "danger" ? this.send(Entity, setting, Value) : undefined;
    }
    const all = this.session.heed(action, result)?.Settings;
    if (!all) return undefined;
    // What was typed while the answer was on its way goes on from the value that is now saved.
    const edit = this.of(Entity, setting);
    const version = all.find(({ Name }) => Name === setting.Name)?.Version ?? "";
    this.keep(Entity, setting, edit && edit !== sent ? { ...edit, version } : undefined);
    return all;
  }

  private of(entityId: string, setting: Setting): Edit | undefined {
    return this.edits.value[keyOf(entityId, setting)];
  }

  private versionOf(entityId: string, setting: Setting): string {
    return this.of(entityId, setting)?.version ?? setting.Version ?? "";
  }

  private keep(entityId: string, setting: Setting, edit?: Edit): void {
    this.edits.value = { ...this.edits.peek(), [keyOf(entityId, setting)]: edit };
  }
}
