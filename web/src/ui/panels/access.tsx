// Who may do what with a thing or a claim.
import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { AccessSubject, Action } from "../../protocol/actions";
import type { Components } from "../../protocol/entities";
import { OwnerField, PermissionsField } from "../fields";
import { useGame } from "../hooks";
import { Check, Form, IconButton } from "../parts";

interface Props {
  subject: AccessSubject;
  access: NonNullable<Components["ownership"]>;
  /** Called when it is opened, and after each change. */
  refresh(): void;
}

export function Access({ subject, access, refresh }: Props) {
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
    if (!(await change({ action: "grant_access", ...subject, To: grantee.trim(), Permissions: granted }))) return;
    notices.tell(`${grantee} may now: ${granted}.`);
    setGrantee("");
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
      <ul class="list" aria-label="Grants">
        {access.Grants?.map(({ To, Permissions }) => (
          <li key={To}>
            <span>
              <bdi>{talk.nameOf(To)}</bdi> <small>{Permissions}</small>
            </span>
            <IconButton icon={X} label="Revoke" onClick={() => change({ action: "revoke_access", ...subject, To })} />
          </li>
        ))}
      </ul>
      <Form class="inset" aria-label="Grant" onSubmit={grant}>
        <OwnerField label="One player, by name" value={grantee} onChange={setGrantee} />
        <PermissionsField label="May also" value={granted} onChange={setGranted} />
        <button type="submit">Grant</button>
      </Form>
    </details>
  );
}
