// The parts of the Land panel that are about groups of players.
import type { Claim } from "../../protocol/actions";
import type { Chunk, Place } from "../../protocol/entities";
import type { PlayerGroup } from "../../protocol/player-groups";
import { chunkKey } from "../../world/claims";
import { useCounter, useGame, useLoaded } from "../hooks";
import { Button, Choice, counted, SureButton } from "../parts";
import { Access } from "./access";

/** The group that land is being claimed for, if any is. */
export function useClaimant(): PlayerGroup | undefined {
  const { managed, claimFor } = useGame().playerGroups;
  return managed.value.find(({ Id }) => Id === claimFor.value);
}

export function ClaimFor() {
  const { managed, claimFor } = useGame().playerGroups;
  const claimant = useClaimant();
  if (managed.value.length === 0) return null;
  const options = Object.fromEntries([["", "Yourself"], ...managed.value.map(({ Id, Name }) => [Id, Name])]);
  const choose = (id: string) => {
    claimFor.value = id;
  };
  return <Choice label="Claim for" value={claimant?.Id ?? ""} options={options} onChange={choose} />;
}

export function GiveToGroup({ At }: { At: Place }) {
  const { session, playerGroups, notices } = useGame();
  const give = async ({ Id, Name }: PlayerGroup) => {
    if (await session.act({ action: "transfer_land", At, To: Id }))
      notices.tell(`The land is ${Name}’s. What stood on it is still its owners’, until they hand it over.`);
  };
  return (
    <>
      {playerGroups.managed.value.map((group) => (
        <SureButton key={group.Id} onClick={() => give(group)}>
          Give to {group.Name}
        </SureButton>
      ))}
    </>
  );
}

function GroupClaim({ group, first }: { group: PlayerGroup; first: Chunk }) {
  const { session, survey, view, playerGroups } = useGame();
  const At = view.ground.middleOf(first);
  const inspect = async () => (await session.act({ action: "inspect_land", At }))?.Claim;
  // Land that is out of sight, and grants, come only on asking.
  const [version, refresh] = useCounter();
  const inspected = useLoaded(String(version), async () => (version > 0 ? inspect() : undefined));
  const known: Claim | undefined = inspected ?? view.claims.on(first);
  const visit = async () => {
    const claim = known ?? (await inspect());
    if (claim) await survey.visit(claim);
  };
  const manages = playerGroups.manages(group.Id);
  return (
    <li class="inset">
      <strong>
        {known ? counted(known.Chunks.length, "plot") : "Land"} at {At.X}, {At.Z}
      </strong>
      <div class="chips">
        <Button onClick={visit}>Go there</Button>
        {manages && (
          <>
            <SureButton onClick={() => session.act({ action: "transfer_land", At, To: playerGroups.me ?? "" })}>
              Make it yours
            </SureButton>
            <SureButton onClick={() => session.act({ action: "release_land", At })}>Give up</SureButton>
          </>
        )}
      </div>
      {manages && <Access subject={{ At }} access={{ Public: known?.Public, Grants: inspected?.Grants }} refresh={refresh} />}
    </li>
  );
}

export function GroupLand() {
  const landed = useGame().playerGroups.joined.value.filter(({ Land }) => Land?.length);
  return (
    <>
      {landed.map((group) => (
        <section key={group.Id} class="stack">
          <h3>{group.Name}’s land</h3>
          <p class="faint">What a member builds here is the group’s.</p>
          <ul class="stack" aria-label={`${group.Name}’s land`}>
            {group.Land?.map((first) => (
              <GroupClaim key={chunkKey(first)} group={group} first={first} />
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
