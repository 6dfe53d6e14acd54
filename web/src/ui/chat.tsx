// What has been said, and a line to say more.
import { useRef, useState } from "preact/hooks";
import type { Audience } from "../play/talk";
import type { ChatLine } from "../protocol/messages";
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
        {line.Scope === "Direct" && (
          <>
            {" "}
            to <bdi>{line.ToName}</bdi>
          </>
        )}
      </b>
      {line.Realm && <small> in {line.Realm}</small>}
      {line.Scope === "Local" && <small> nearby</small>} <bdi>{line.Text}</bdi>
    </p>
  );
}

export function Chat() {
  const { talk, session, realms } = useGame();
  const [scope, setScope] = useState<Audience>("Public");
  const input = useRef<HTMLInputElement>(null);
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
    if (text && !(await talk.say(scope, text)) && field) field.value ||= text;
  };
  return (
    <section class="chat" aria-label="Chat">
      <Log label="What has been said">
        {talk.lines.value.map((line) => (
          <Line key={line.Id} line={line} />
        ))}
      </Log>
      {session.player.value && (
        <Form class="card" onSubmit={say}>
          <select aria-label="Who hears" value={scope} onChange={(event) => setScope(event.currentTarget.value as Audience)}>
            <option value="Public">All</option>
            <option value="Local">Near</option>
            {realms.list.value?.realm && <option value="AllRealms">Realms</option>}
          </select>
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
