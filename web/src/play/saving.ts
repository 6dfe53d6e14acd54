// Saving the studio's draft. The server refuses to displace a design that the player has not agreed to, and they are asked.
import type { Result } from "../protocol/actions";
import { type Design, type DisplacedDesign, isShipped, type SavedDesign } from "../protocol/designs";
import type { Bench, Draft, Origin } from "./bench";
import type { Dialog } from "./dialog";
import type { Notices } from "./notices";
import type { Session } from "./session";
import type { Upgrades } from "./upgrades";

const OUTCOMES: Record<SavedDesign["Outcome"], string> = {
  created: "is saved",
  replaced: "is saved",
  revised: "is saved. What was built before keeps its old looks until it is upgraded",
  forked: "is saved as a copy of your own",
  unchanged: "is saved already",
  deleted: "is deleted",
};

export interface SaveOptions {
  asCopy?: boolean;
  wear?: boolean;
}

function warningOf({ Id, Name, Version }: DisplacedDesign, design: Design, origin?: Origin): string {
  if (Version === origin?.Version && Name !== design.Name)
    return `“${design.Name}” would replace “${Name}”, which it was made from.`;
  if (design.Id && origin?.own && (Id === origin.Id || Name === origin.Name))
    return `“${Name}” has been saved with other changes since you opened it.`;
  return `You already have a design called “${Name}”.`;
}

export class Saving {
  private busy = false;

  constructor(
    private readonly bench: Bench,
    private readonly session: Session,
    private readonly dialog: Dialog,
    private readonly notices: Notices,
    private readonly upgrades: Upgrades,
  ) {}

  /** Resolves with the design's id if it is saved. It throws if typed JSON cannot be read. */
  async save({ asCopy, wear }: SaveOptions = {}): Promise<string | undefined> {
    if (this.busy) return undefined;
    this.busy = true;
    try {
      await this.bench.readJson();
      const { draft } = this.bench;
      const { design, origin } = draft;
      if (asCopy) return await this.send(draft, await this.copyOf(design), [], wear);
      // Under its old name, replacing what was opened is what Save means.
      return await this.send(draft, design, origin?.Name === design.Name ? [origin.Version] : [], wear);
    } finally {
      this.busy = false;
    }
  }

  /** Saves a design that was not made in the studio, and leaves the draft alone. It resolves as `save` does. */
  async saveApart(design: Design): Promise<string | undefined> {
    return (await this.store(design, []))?.Design?.Id;
  }

  async remove(BlueprintId: string): Promise<void> {
    const { draft } = this.bench;
    const deleted = (await this.session.act({ action: "delete_blueprint", BlueprintId }))?.Design;
    if (!deleted) return;
    this.tell(deleted);
    this.bench.settle(draft);
  }

  private async send(draft: Draft, design: Design | undefined, Replaces: string[], Wear?: boolean): Promise<string | undefined> {
    const { Design: saved, Version = "" } = (await this.store(design, Replaces, draft.origin, Wear)) ?? {};
    if (saved) this.bench.settle(draft, { Id: saved.Id, Name: saved.Name, Version, own: !isShipped(saved.Id) });
    return saved?.Id;
  }

  private async store(
    design: Design | undefined,
    Replaces: string[],
    origin?: Origin,
    Wear?: boolean,
  ): Promise<Result | undefined> {
    if (!design) return undefined;
    const action = { action: "create_blueprint", Design: design, Replaces, KeepName: true, Wear } as const;
    const result = await this.session.connection.ask(action);
    const { Displaced } = result;
    if (Displaced) {
      const text = Displaced.map((other) => warningOf(other, design, origin)).join(" ");
      const reply = await this.dialog.ask({ text, safe: "Keep both", danger: "Replace" });
      if (!reply) return undefined;
      if (reply.answer === "danger") return this.store(design, [...Replaces, ...Displaced.map((d) => d.Version)], origin, Wear);
      const taken = Displaced.some(({ Name }) => Name === design.Name.trim());
      return this.store(taken ? await this.copyOf(design) : { ...design, Id: undefined }, [], origin, Wear);
    }
    const saved = this.session.heed(action, result)?.Design;
    if (!saved) return undefined;
    this.tell(saved);
    const { Id, Name, Outcome } = saved;
    const renamed = Outcome === "revised" && origin?.own && design.Id === origin.Id && Name !== origin.Name;
    // Any save may find older copies, so one who let the offer go by gets it again by saving again.
    if (Outcome !== "created" && !isShipped(Id))
      void this.upgrades.offer({ Id, Name, formerId: renamed ? origin.Id : undefined });
    return result;
  }

  private async copyOf(design: Design): Promise<Design | undefined> {
    const reply = await this.dialog.ask({ text: "Save it as a separate design.", name: `${design.Name} copy`, safe: "Save" });
    return reply && { ...design, Id: undefined, Name: reply.name };
  }

  private tell({ Name, Outcome }: SavedDesign): void {
    this.notices.tell(`${Name} ${OUTCOMES[Outcome]}.`);
  }
}
