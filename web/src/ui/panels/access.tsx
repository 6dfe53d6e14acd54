// Who may do what with a thing or a claim.
import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { AccessSubject, Action, HeldAccess } from "../../protocol/actions";
import { type Components, permissionsIn } from "../../protocol/entities";
import { OwnerField, PermissionsField } from "../fields";
import { useGame } from "../hooks";
import { Check, Form, IconButton } from "../parts";

interface Props {
  subject: AccessSubject;
  access: NonNullable<Components["ownership"]>;
  /** Of a thing. */
  holds?: HeldAccess | undefined;
  /** Called when it is opened, and after each change. */
  refresh(): void;
}

const inWords = (permissions?: string): string => permissionsIn(permissions).join(", ") || "nothing";

/** Says what the boxes do not: that the land under a thing lets people do more. */
function FromLand({ holds }: { holds: HeldAccess }) {
  const { talk } = useGame();
  return (
    <div class="caution" role="status">
      <p>The land under it gives more than is set here. Seal it to stop that. As things stand:</p>
      <p>Everyone may: {inWords(holds.Everybody)}.</p>
      {holds.Others?.map(({ To, Permissions }) => (
        <p key={To}>
          <bdi>{talk.nameOf(To)}</bdi> may: {inWords(Permissions)}.
        </p>
      ))}
    </div>
  );
}

export function Access({ subject, access, holds, refresh }: Props) {
  const { session, talk, notices } = useGame();
  const [grantee = "", setGrantee] = useState<string>();
  const [granted, setGranted] = useState<string | undefined>("Use");
  /** What has been asked for and not yet answered, so that a second tick builds on the first. */
  const [asked, setAsked] = useState<Props["access"]>();
  const shown = asked ?? access;
  const change = async (action: Action) => {
    const result = await session.act(action);
    if (result) refresh();
    return result;
  };
  const setPublic = async (next: Props["access"]) => {
    setAsked(next);
    const done = await change({
      action: "set_public_access",
      ...subject,
      Permissions: next.Public ?? "None",
      Sealed: next.Sealed,
    });
    // After a success the view has yet to catch up, and the box would flick back meanwhile.
    setTimeout(() => setAsked((latest) => (latest === next ? undefined : latest)), done ? 500 : 0);
  };
  const grant = async () => {
    const result = await change({ action: "grant_access", ...subject, To: grantee.trim(), Permissions: granted });
    if (!result?.Grant) return;
    notices.tell(`${talk.nameOf(result.Grant.To)} may now: ${inWords(result.Access?.Named)}.`);
    setGrantee("");
  };
  const revoke = async (To: string, Permissions?: string) => {
    const result = await change({ action: "revoke_access", ...subject, To, Permissions });
    if (result) notices.tell(`${talk.nameOf(To)} may now: ${inWords(result.Access?.Named)}.`);
  };
  return (
    <details onToggle={(event) => event.currentTarget.open && refresh()}>
      <summary>Access</summary>
      <PermissionsField label="Everyone may" value={shown.Public} onChange={(Public) => setPublic({ ...shown, Public })} />
      {"Entity" in subject && (
        <Check
          label="Sealed: the land under it grants nothing"
          checked={shown.Sealed}
          onChange={(Sealed) => setPublic({ ...shown, Sealed })}
        />
      )}
      {holds?.FromLand && <FromLand holds={holds} />}
      <ul class="grants" aria-label="Grants">
        {access.Grants?.map(({ To, Permissions }) => (
          <li key={To}>
            <bdi>{talk.nameOf(To)}</bdi>
            <IconButton icon={X} label="Revoke" onClick={() => revoke(To)} />
            <div class="chips">
              {permissionsIn(Permissions).map((name) => (
                <button
                  type="button"
                  key={name}
                  title={`Take back ${name}`}
                  aria-label={`Take back ${name}`}
                  onClick={() => revoke(To, name)}
                >
                  {name} <X />
                </button>
              ))}
            </div>
          </li>
        ))}
      </ul>
      <Form class="inset" aria-label="Grant" onSubmit={grant}>
        <OwnerField label="A player, a group or your agent" value={grantee} onChange={setGrantee} />
        <PermissionsField label="May also" value={granted} onChange={setGranted} />
        <button type="submit">Grant</button>
      </Form>
    </details>
  );
}
