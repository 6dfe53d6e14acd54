// What the server's review says of the design on the bench, kept up to date as it changes.
import { useEffect, useState } from "preact/hooks";
import { type Review, reviewDesign, sentenceOf } from "../../net/http";
import type { Design } from "../../protocol/designs";
import { useGame } from "../hooks";

const REST_MS = 400;
/** Reviews are rationed, by default to one in two seconds. */
const LEAST_BETWEEN_MS = 2100;

let askedAtMs = -Infinity;

export function Findings({ design, onChoose }: { design: Design; onChoose(partId: string): void }) {
  const { session } = useGame();
  const live = session.connection.live.value;
  const [said, setSaid] = useState<{ of: Design; findings?: Review["findings"]; refusal?: string }>();
  useEffect(() => {
    if (!live) return;
    const ask = async () => {
      askedAtMs = performance.now();
      const verdict = await reviewDesign(JSON.stringify(design), session.credentials).then(
        ({ findings }) => ({ findings }),
        (thrown) => ({ refusal: sentenceOf(thrown) }),
      );
      setSaid({ of: design, ...verdict });
    };
    const timer = setTimeout(ask, Math.max(REST_MS, askedAtMs + LEAST_BETWEEN_MS - performance.now()));
    return () => clearTimeout(timer);
  }, [design, session, live]);
  return (
    <div class="findings" role="log" aria-label="Review" aria-busy={said?.of !== design}>
      {!said && <p class="finding">Reviewing…</p>}
      {said?.refusal && <p class="finding Fault">{said.refusal}</p>}
      {said?.findings?.length === 0 && <p class="finding Sound">The review finds nothing to mend.</p>}
      {said?.findings?.map(({ severity, message, parts }) => (
        <button type="button" key={message} class={`finding ${severity}`} onClick={() => onChoose(parts?.[0] ?? "")}>
          <b>{severity}</b> {message}
        </button>
      ))}
    </div>
  );
}
