// The account: its passphrase, and the devices that are signed in to it.
import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../../net/http";
import { useAttempt, useCounter, useGame, useLoaded } from "../hooks";
import { Button, Form, IconButton, Labelled, Panel, SureButton, textIn } from "../parts";

const TOKENS = "/api/accounts/me/tokens";

interface Devices {
  tokens: { id: string; createdAt: string; current?: boolean }[];
  hasPassphrase?: boolean;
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
  const { session, notices } = useGame();
  const as = session.credentials;
  const attempt = useAttempt();
  const [version, refresh] = useCounter();
  const devices = useLoaded(String(version), () => attempt(call<Devices>(TOKENS, { as })));
  const revoke = (id: string) => call(`${TOKENS}/${id}`, { method: "DELETE", as });
  const setPassphrase = async (data: FormData, form: HTMLFormElement) => {
    await call("/api/accounts/me/passphrase", { method: "PUT", as, body: { passphrase: textIn(data, "passphrase") } });
    form.reset();
    session.note("set_passphrase");
    notices.tell("Your passphrase is set.");
    refresh();
  };
  const current = devices?.tokens.find((token) => token.current);
  return (
    <Panel title={session.player.value?.LoginName ?? "You"}>
      <p>
        {devices?.hasPassphrase
          ? "You can sign in anywhere with your passphrase."
          : "Only this browser knows that you are you. Set a passphrase, to get back in from anywhere."}
      </p>
      <Form class="row" onSubmit={setPassphrase}>
        <input name="name" autocomplete="username" value={as?.loginName} hidden />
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
      {current && (
        <div class="chips">
          <SureButton onClick={() => attempt(session.signOut(() => revoke(current.id)))}>Sign out</SureButton>
        </div>
      )}
    </Panel>
  );
}
