// What has been said, and a line to say more.
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Audience, scopeFor } from "../play/talk";
import type { ChatLine } from "../protocol/messages";
import { withoutPrefix } from "../protocol/player-groups";
import { useGame, useKeys } from "./hooks";
import { Form, focusWorld, Log, textIn } from "./parts";

function Line({ line }: { line: ChatLine }) {
  return (
    <p class={line.Scope.toLowerCase()}>
      {/* A thing can be given any name, so it must never pass for the player who has that name. */}
      <b class={line.OwnerName ? "made" : ""}>
        {line.OwnerName && (
          <>
            <bdi>{line.OwnerName}</bdi>’s{" "}
          </>
        )}
        <bdi>{line.FromName}</bdi>
        {(line.Scope === "Direct" || line.Scope === "Group") && (
          <>
            {" "}
            to <bdi>{withoutPrefix(line.ToName)}</bdi>
          </>
        )}
      </b>
      {line.Realm && <small> in {line.Realm}</small>}
      {line.Scope === "Local" && <small> nearby</small>} <bdi>{line.Text}</bdi>
    </p>
  );
}

/** The keys that work a closed list. It would take any other as the first letter of a choice. */
const LIST_KEYS = /^(Arrow(Up|Down)|Tab|Shift|Alt|Home|End| )$/;

/** The choice of who hears. It keeps no key that was meant for the world, so that walking cannot change it. */
function Hearers() {
  const { realms, talk, playerGroups } = useGame();
  const addressee = talk.addressee.value;
  const groups = playerGroups.joined.value;
  const listed = groups.find(({ Id }) => Id === addressee?.Owner);
  const pointed = useRef(false);
  const press = (event: KeyboardEvent) => {
    pointed.current = false;
    if (LIST_KEYS.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    focusWorld();
    document.activeElement?.dispatchEvent(new KeyboardEvent(event.type, event));
  };
  return (
    <select
      aria-label="Who hears"
      value={talk.audience.value === "Group" && listed ? listed.Id : talk.audience.value}
      onKeyDown={press}
      onPointerDown={() => {
        pointed.current = true;
      }}
      onChange={(event) => {
        const group = playerGroups.withId(event.currentTarget.value);
        if (group) talk.addressGroup(group);
        else talk.audience.value = event.currentTarget.value as Audience;
        if (pointed.current) focusWorld();
      }}
    >
      <option value="Public">All</option>
      <option value="Local">Near</option>
      {realms.list.value?.realm && <option value="AllRealms">Realms</option>}
      {groups.map(({ Id, Name }) => (
        <option key={Id} value={Id}>
          To {Name}
        </option>
      ))}
      {addressee && !listed && <option value={scopeFor(addressee.Owner)}>To {addressee.Name}</option>}
    </select>
  );
}

/** Gives a field the focus when the player turns to an agent or a group. On a phone a panel hides it, and is closed first. */
function useFocusOnAddress(input: { current: HTMLElement | null }): void {
  const game = useGame();
  const [addressee, panel] = [game.talk.addressee.value, game.panel.value];
  const served = useRef(addressee);
  useLayoutEffect(() => {
    if (!input.current || !addressee || served.current === addressee) return;
    if (panel && getComputedStyle(input.current).visibility === "hidden") return game.open(undefined);
    served.current = addressee;
    queueMicrotask(() => input.current?.focus()); // after a closing panel has given its focus back
  }, [addressee, panel]);
}

export function Chat() {
  const { talk, session } = useGame();
  const input = useRef<HTMLInputElement>(null);
  useFocusOnAddress(input);
  useKeys((event) => {
    if (event.key !== "Enter" || !(event.target === document.body || event.target instanceof HTMLCanvasElement)) return;
    event.preventDefault();
    input.current?.focus();
  });
  const say = async (data: FormData) => {
    const [text, field] = [textIn(data, "text").trim(), input.current];
    if (field) field.value = "";
    focusWorld();
    // A refused line comes back, to be mended.
    if (text && !(await talk.say(text)) && field) field.value ||= text;
  };
  return (
    <section class="chat" aria-label="Chat">
      <Log label="What has been said">
        {talk.lines.value.map((line) => (
          <Line key={line.Id} line={line} />
        ))}
      </Log>
      {session.player.value && (
        <Form key={session.player.value.Owner} class="card" onSubmit={say}>
          <Hearers />
          <input
            ref={input}
            name="text"
            aria-label="Say"
            placeholder="Say something…"
            autocomplete="off"
            enterkeyhint="send"
            onKeyDown={(event) => event.key === "Escape" && focusWorld()}
          />
        </Form>
      )}
    </section>
  );
}
