// The account: its passphrase, and the devices that are signed in to it.
import { X } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../../net/http";
import { DEVICES, type Devices } from "../../play/session";
import { useAttempt, useBeat, useCounter, useGame, useLoaded } from "../hooks";
import { Button, Form, IconButton, Labelled, Panel, SureButton, textIn } from "../parts";

/** Other devices come and go with no message to this one. */
const POLL_MS = 2000;

/** The accounts that this browser is also signed in to. */
export function OtherAccounts() {
  const { session } = useGame();
  useBeat(POLL_MS);
  const others = session.others();
  if (others.length === 0) return null;
  return (
    <div class="chips">
      {others.map((other) => (
        <Button key={other.loginName} onClick={() => session.switchTo(other)}>
          Play as {other.loginName}
        </Button>
      ))}
    </div>
  );
}

export function SignOut() {
  const { session } = useGame();
  const attempt = useAttempt();
  return (
    <div class="chips">
      <SureButton onClick={() => attempt(session.signOut())}>Sign out</SureButton>
    </div>
  );
}

function DeviceCode() {
  const { session } = useGame();
  const attempt = useAttempt();
  const [made, setMade] = useState<{ code: string; expiresInSeconds: number }>();
  const make = async () =>
    setMade(await attempt(call<typeof made>("/api/devices/code", { method: "POST", as: session.credentials })));
  if (!made)
    return (
      <div class="chips">
        <Button onClick={make}>Add a device</Button>
      </div>
    );
  return (
    <p class="inset">
      <output class="device-code" aria-label="Device code">
        {made.code.replace(/^\d{4}/, "$& ")}
      </output>
      On the other device, open this address and choose “Use a code”. It works once, within{" "}
      {Math.ceil(made.expiresInSeconds / 60)} min.
    </p>
  );
}

export function Account() {
  const { session, notices, realms } = useGame();
  const as = session.credentials;
  const attempt = useAttempt();
  const [version, refresh] = useCounter();
  const beats = useBeat(POLL_MS);
  const known = useRef<Devices | undefined>(undefined);
  // A poll that fails keeps the last list: the page says elsewhere that it is not connected.
  const devices = useLoaded(`${version} ${beats}`, () => call<Devices>(DEVICES, { as }).catch(() => known.current));
  known.current = devices;
  const revoke = (id: string) => call(`${DEVICES}/${id}`, { method: "DELETE", as });
  const setPassphrase = async (data: FormData, form: HTMLFormElement) => {
    const body = { passphrase: textIn(data, "passphrase"), oldPassphrase: textIn(data, "old") };
    await call("/api/accounts/me/passphrase", { method: "PUT", as, body });
    form.reset();
    session.progress.note("set_passphrase");
    notices.tell("Your passphrase is set.");
    refresh();
  };
  const reach = realms.list.value?.realm ? ", here and in every realm that you have visited" : "";
  return (
    <Panel title={session.player.value?.LoginName ?? "You"}>
      <p>
        {devices?.hasPassphrase
          ? `Your passphrase signs you in on any device${reach}.`
          : "Only the devices below know that you are you, and a browser can forget. Set a passphrase, of 10 characters or more."}
      </p>
      <Form class="row" onSubmit={setPassphrase}>
        <input name="name" autocomplete="username" value={as?.loginName} hidden />
        {devices?.hasPassphrase && (
          <Labelled label="Current passphrase">
            <input name="old" type="password" autocomplete="current-password" required />
          </Labelled>
        )}
        <Labelled label="New passphrase">
          <input name="passphrase" type="password" autocomplete="new-password" required />
        </Labelled>
        <button type="submit" class="primary">
          Set
        </button>
      </Form>
      <h3>Devices</h3>
      <ul class="list" aria-label="Devices">
        {devices?.tokens.map(({ id, createdAt, current }) => (
          <li key={id}>
            <span>
              {current ? "This one" : "Another"} <small>since {new Date(createdAt).toLocaleString()}</small>
            </span>
            {!current && (
              <IconButton icon={X} label="Sign that device out" onClick={() => attempt(revoke(id).then(() => refresh()))} />
            )}
          </li>
        ))}
      </ul>
      <DeviceCode />
      <OtherAccounts />
      <SignOut />
    </Panel>
  );
}
