// The groups that the player is in or is invited to, and whom they have muted. The server sends every change.
import { computed, signal } from "@preact/signals";
import type { PlayerGroup, Role } from "../protocol/player-groups";
import type { Notices } from "./notices";
import type { Session } from "./session";

export class PlayerGroups {
  readonly all = signal<readonly PlayerGroup[]>([]);
  readonly muted = signal<readonly string[]>([]);
  readonly joined = computed(() => this.all.value.filter((group) => this.roleIn(group.Id)));
  /** Those of which the player is an admin or the owner. */
  readonly managed = computed(() => this.joined.value.filter((group) => this.manages(group.Id)));
  /** The id of the group that the Land panel claims for. */
  readonly claimFor = signal("");
  /** The invitations and offers that have been pointed out, so that a new connection does not repeat them. */
  private readonly shown = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly notices: Notices,
    private readonly openPanel: () => void,
  ) {
    const { connection } = session;
    connection.on("world_bootstrap", () => {
      this.all.value = this.muted.value = []; // they are sent again
    });
    session.onParting(() => {
      this.all.value = this.muted.value = [];
      this.claimFor.value = "";
      this.shown.clear();
    });
    connection.on("mute_update", ({ Muted = [] }) => {
      this.muted.value = Muted;
    });
    connection.on("group_update", ({ Group, Gone = "" }) => {
      const id = Group?.Id ?? Gone;
      const others = this.all.peek().filter(({ Id }) => Id !== id);
      this.all.value = Group ? [...others, Group].sort((a, b) => a.Name.localeCompare(b.Name)) : others;
      this.pointOut(id, Group && this.questionIn(Group));
    });
  }

  get me(): string | undefined {
    return this.session.player.value?.LoginName;
  }

  withId(id?: string): PlayerGroup | undefined {
    return this.all.value.find(({ Id }) => Id === id);
  }

  /** The player's role in an owner, if that is a group of theirs. */
  roleIn(owner?: string): Role | undefined {
    return this.withId(owner)?.Members.find(({ Name }) => Name === this.me)?.Role;
  }

  manages(owner?: string): boolean {
    return (this.roleIn(owner) ?? "Member") !== "Member";
  }

  invitedBy({ Invited }: PlayerGroup): string | undefined {
    return Invited?.find(({ Name }) => Name === this.me)?.By;
  }

  hasMuted(name: string): boolean {
    return this.muted.value.some((muted) => muted.toLowerCase() === name.toLowerCase());
  }

  async setMuted(Player: string, muted: boolean): Promise<boolean> {
    const done = await this.session.act({ action: "mute_player", Player, Unmute: !muted });
    if (done) this.notices.tell(muted ? `${Player} is muted. You can undo that under Groups.` : `You can hear ${Player} again.`);
    return Boolean(done);
  }

  private questionIn(group: PlayerGroup): string | undefined {
    const host = this.invitedBy(group);
    if (host) return `${host} invites you to join ${group.Name}.`;
    return group.Heir && group.Heir === this.me ? `You are asked to become the owner of ${group.Name}.` : undefined;
  }

  private pointOut(id: string, question?: string): void {
    if (!question) {
      this.shown.delete(id);
      this.notices.withdraw(id);
    } else if (!this.shown.has(id)) {
      this.shown.add(id);
      this.notices.tell(question, { label: "Answer", topic: id, run: this.openPanel });
    }
  }
}
