// Founding, joining and running groups of players, and muting.
import { useState } from "preact/hooks";
import type { Member, PlayerGroup, Role } from "../../protocol/player-groups";
import { PlayerField, TextField } from "../fields";
import { useGame } from "../hooks";
import { Button, counted, Form, Panel, SureButton } from "../parts";

const RANKS: Record<Role, number> = { Member: 1, Admin: 2, Owner: 3 };

/** One field and its button. The field is emptied once what it holds has been taken. */
function NameForm(props: { label: string; verb: string; Field: typeof PlayerField; send(name: string): Promise<unknown> }) {
  const { label, verb, Field, send } = props;
  const [name = "", setName] = useState<string>();
  return (
    <Form class="row" aria-label={verb} onSubmit={async () => name.trim() && (await send(name.trim())) && setName("")}>
      <Field label={label} value={name} onChange={setName} />
      <button type="submit" disabled={!name.trim()}>
        {verb}
      </button>
    </Form>
  );
}

function Invitation({ group }: { group: PlayerGroup }) {
  const { session, playerGroups } = useGame();
  return (
    <li class="inset">
      <p>
        {playerGroups.invitedBy(group)} invites you to join <strong>{group.Name}</strong>, which has{" "}
        {counted(group.Members.length, "member")}.
      </p>
      <div class="chips">
        <Button kind="primary" onClick={() => session.act({ action: "join_group", Group: group.Id })}>
          Accept
        </Button>
        <Button onClick={() => session.act({ action: "leave_group", Group: group.Id })}>Decline</Button>
      </div>
    </li>
  );
}

function MemberRow({ group, member: { Name, Role, Banned }, own }: { group: PlayerGroup; member: Member; own: Role }) {
  const { session, playerGroups } = useGame();
  const who = { Group: group.Id, Player: Name };
  const make = (role: Role) => session.act({ action: "set_group_role", ...who, Role: role });
  const notes = [
    Role.toLowerCase(),
    Name === playerGroups.me && "you",
    Banned && "banned",
    group.Heir === Name && "asked to own it",
  ];
  const title = (
    <>
      {Name} <small class="faint">{notes.filter(Boolean).join(", ")}</small>
    </>
  );
  if (RANKS[own] <= RANKS[Role]) return <li>{title}</li>;
  return (
    <li>
      <details>
        <summary>{title}</summary>
        <div class="chips">
          {own === "Owner" && Role === "Member" && <Button onClick={() => make("Admin")}>Make admin</Button>}
          {own === "Owner" && Role === "Admin" && <Button onClick={() => make("Member")}>Make member</Button>}
          {own === "Owner" && group.Heir !== Name && <SureButton onClick={() => make("Owner")}>Make owner</SureButton>}
          {own === "Owner" && group.Heir === Name && <Button onClick={() => make(Role)}>Stay owner</Button>}
          <SureButton onClick={() => session.act({ action: "remove_from_group", ...who })}>Remove</SureButton>
        </div>
      </details>
    </li>
  );
}

function GroupCard({ group }: { group: PlayerGroup }) {
  const game = useGame();
  const { session, playerGroups, talk, dialog, notices } = game;
  const { Id: Group, Name, Members, Invited = [], Land = [] } = group;
  const own = playerGroups.roleIn(Group) ?? "Member";
  const outranked = Members.some(({ Role, Banned }) => RANKS[Role] > RANKS[own] && !Banned);
  const openLand = () => {
    playerGroups.claimFor.value = Group;
    game.open({ name: "land" });
  };
  const leave = async () => {
    const text = `Leave ${Name}? What you built on its land stays the group’s, and you will need an invitation to come back.`;
    if ((await dialog.ask({ text, danger: "Leave" })) && (await session.act({ action: "leave_group", Group })))
      notices.tell(`You have left ${Name}.`);
  };
  const disband = async () => {
    const text = `Disband ${Name}? Its land and things become yours alone. To leave it to the others, make one of them its owner.`;
    if ((await dialog.ask({ text, danger: "Disband" })) && (await session.act({ action: "disband_group", Group })))
      notices.tell(`${Name} is disbanded. What it had is yours.`);
  };
  return (
    <li class="inset" aria-label={Name}>
      <strong>{Name}</strong>
      {own !== "Owner" && (group.Heir === playerGroups.me || !outranked) && (
        <div class="caution">
          <p>You can become its owner. Its land and things would then count towards your limits.</p>
          <Button onClick={() => session.act({ action: "take_over_group", Group })}>Become owner</Button>
        </div>
      )}
      <ul class="members" aria-label="Members">
        {Members.map((member) => (
          <MemberRow key={member.Name} group={group} member={member} own={own} />
        ))}
        {Invited.map(({ Name: Player }) => (
          <li key={Player} class="chips">
            {Player} <small class="faint">invited</small>
            {own !== "Member" && (
              <Button onClick={() => session.act({ action: "remove_from_group", Group, Player })}>Withdraw</Button>
            )}
          </li>
        ))}
      </ul>
      {own !== "Member" && (
        <NameForm
          label="Player to invite"
          verb="Invite"
          Field={PlayerField}
          send={(Player) => session.act({ action: "invite_to_group", Group, Player })}
        />
      )}
      {own === "Member" && Land.length === 0 && <p class="faint">It has no land yet. Its admins can claim some.</p>}
      <div class="chips">
        <Button onClick={() => talk.addressGroup(group)}>Chat</Button>
        {(own !== "Member" || Land.length > 0) && (
          <Button onClick={openLand}>{Land.length > 0 ? "Its land" : "Claim land"}</Button>
        )}
        <Button kind="danger" onClick={own === "Owner" ? disband : leave}>
          {own === "Owner" ? "Disband" : "Leave"}
        </Button>
      </div>
    </li>
  );
}

export function MuteButton({ name }: { name: string }) {
  const { playerGroups } = useGame();
  const muted = playerGroups.hasMuted(name);
  return <Button onClick={() => playerGroups.setMuted(name, !muted)}>{muted ? "Unmute" : "Mute"}</Button>;
}

export function Groups() {
  const { session, playerGroups } = useGame();
  const invitations = playerGroups.all.value.filter((group) => playerGroups.invitedBy(group));
  return (
    <Panel title="Groups">
      <p>A group holds land and things together, and has its own chat. Every member can build on its land.</p>
      <ul class="stack" aria-label="Invitations">
        {invitations.map((group) => (
          <Invitation key={group.Id} group={group} />
        ))}
      </ul>
      <ul class="stack" aria-label="Your groups">
        {playerGroups.joined.value.map((group) => (
          <GroupCard key={group.Id} group={group} />
        ))}
      </ul>
      <NameForm
        label="Name of a new group"
        verb="Create group"
        Field={TextField}
        send={(name) => session.act({ action: "create_group", Name: name.replace(/\s+/g, "-") })}
      />
      <h3>Muted players</h3>
      <p class="faint">You get no chat, offers or invitations from them, their agents or their things.</p>
      <ul class="stack" aria-label="Muted players">
        {playerGroups.muted.value.map((name) => (
          <li key={name} class="row">
            <strong>{name}</strong>
            <MuteButton name={name} />
          </li>
        ))}
      </ul>
      <NameForm label="Player to mute" verb="Mute" Field={PlayerField} send={(name) => playerGroups.setMuted(name, true)} />
    </Panel>
  );
}
