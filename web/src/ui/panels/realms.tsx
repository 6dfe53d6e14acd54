// The linked realms, and going to one.
import { useEffect, useState } from "preact/hooks";
import { useGame } from "../hooks";
import { Button, counted, Panel } from "../parts";
import { OtherAccounts, SignOut } from "./account";

const POLL_MS = 2000;

/** Says which realm this is, or which has the player's character. A lone world shows neither. */
export function RealmCard() {
  const game = useGame();
  const [here, elsewhere] = [game.realms.list.value?.realm, game.session.elsewhere.value];
  return (
    <>
      {here && (
        <div class="card realm">
          <Button onClick={() => game.open({ name: "realms" })}>Realm: {here}</Button>
        </div>
      )}
      {elsewhere && (
        <section class="card welcome" aria-label="Your character">
          <p>{elsewhere}</p>
          <Button kind="primary" onClick={() => game.realms.follow()}>
            Follow
          </Button>
          <OtherAccounts />
          <SignOut />
        </section>
      )}
    </>
  );
}

export function RealmPicker() {
  const { realms, session } = useGame();
  const [going, setGoing] = useState<string>();
  useEffect(() => {
    const timer = setInterval(() => realms.refresh(), POLL_MS);
    void realms.refresh();
    return () => clearInterval(timer);
  }, [realms]);
  const go = async (name: string) => {
    setGoing(name);
    await realms.travel(name);
    setGoing(undefined);
  };
  const list = realms.list.value;
  return (
    <Panel title="Realms">
      <p>Your body, items, agents and designs go with you. Land and buildings stay here, and stay yours.</p>
      {!list?.linked && <p role="status">The other realms cannot be reached just now.</p>}
      <ul class="stack" aria-label="Realms">
        {list?.realms.map(({ name, title, players, up }) => (
          <li key={name} class="inset">
            <strong>
              <bdi>{title}</bdi>
            </strong>
            <small>
              {name} · {name === list.realm ? "you are here" : up ? counted(players, "player") : "not answering"}
            </small>
            {name !== list.realm && session.player.value && (
              <div class="chips">
                <Button disabled={going !== undefined} onClick={() => go(name)}>
                  {going === name ? "Travelling…" : `Travel to ${name}`}
                </Button>
              </div>
            )}
          </li>
        ))}
      </ul>
      {session.player.value && <OtherAccounts />}
    </Panel>
  );
}
