// What a watcher is offered: a name to join by, or a way back into an account.
import { useState } from "preact/hooks";
import { useGame } from "./hooks";
import { OtherAccounts } from "./panels/account";
import { Button, Form, Labelled, Tabs, textIn } from "./parts";

const WAYS = ["New here", "Sign in", "Use a code"] as const;

const NAME_RULE = "3 to 24 characters: letters A to Z, digits, _ and -. No spaces.";

export function Welcome() {
  const { session, realms } = useGame();
  const excluded = session.excluded.value;
  const [way, setWay] = useState<(typeof WAYS)[number]>("New here");
  const enter = (data: FormData) => {
    const name = textIn(data, "name").trim();
    if (way === "New here") return session.register(name);
    return way === "Sign in"
      ? session.signIn(name, textIn(data, "passphrase"))
      : session.claimCode(textIn(data, "code").replace(/\D/g, ""));
  };
  return (
    <section class="card welcome" aria-label="Join">
      {excluded ? (
        <p class="problem" role="alert">
          <bdi>{excluded}</bdi>
        </p>
      ) : (
        <p>You are watching. Take a name to walk, talk and build.</p>
      )}
      {session.credentials && excluded && <Button onClick={() => session.comeBack()}>Come back</Button>}
      <OtherAccounts />
      <Tabs tabs={WAYS} chosen={way} onChoose={setWay} />
      <Form key={way} class="row" onSubmit={enter}>
        {way === "Use a code" ? (
          <Labelled label="Code from your other device">
            <input name="code" inputMode="numeric" autocomplete="one-time-code" required />
          </Labelled>
        ) : (
          <Labelled label="Name">
            <input
              name="name"
              aria-describedby="name-rule"
              autocomplete="username"
              autocapitalize="off"
              spellcheck={false}
              required
            />
          </Labelled>
        )}
        {way === "Sign in" && (
          <Labelled label="Passphrase">
            <input name="passphrase" type="password" autocomplete="current-password" required />
          </Labelled>
        )}
        <button type="submit" class="primary">
          {way === "New here" ? "Join" : "Enter"}
        </button>
      </Form>
      {way === "New here" && <small id="name-rule">{NAME_RULE}</small>}
      {way === "Sign in" && realms.list.value?.realm && (
        <small>Never been to this realm? Sign in at your own, and travel here.</small>
      )}
    </section>
  );
}
