// What a watcher is offered: a name to join by, or a way back into an account.
import { useState } from "preact/hooks";
import { useGame } from "./hooks";
import { Form, Labelled, Tabs, textIn } from "./parts";

const WAYS = ["New here", "Sign in", "Use a code"] as const;

export function Welcome() {
  const { session } = useGame();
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
      <p>You are watching. Take a name to walk, talk and build.</p>
      <Tabs tabs={WAYS} chosen={way} onChoose={setWay} />
      <Form key={way} class="row" onSubmit={enter}>
        {way === "Use a code" ? (
          <Labelled label="Code from your other device">
            <input name="code" inputMode="numeric" autocomplete="one-time-code" required />
          </Labelled>
        ) : (
          <Labelled label="Name">
            <input name="name" autocomplete="username" autocapitalize="off" spellcheck={false} required />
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
    </section>
  );
}
