// What the server's review says of the design on the bench, kept up to date as it changes.
import { useEffect, useState } from "preact/hooks";
import { Refusal, type Review, reviewDesign, sentenceOf } from "../../net/http";
import type { Design } from "../../protocol/designs";
import { useGame } from "../hooks";

const REST_MS = 400;
/** Reviews are rationed, by default to one in two seconds. */
const LEAST_BETWEEN_MS = 2100;

const RETRY_MS = 4000;

/** Only these statuses speak of the design. Any other failure is the server's or the network's. */
const isOfDesign = (thrown: unknown) => thrown instanceof Refusal && [400, 413].includes(thrown.status);

let askedAtMs = -Infinity;

export function Findings({ design, onChoose }: { design: Design; onChoose(partId: string): void }) {
  const { session } = useGame();
  const live = session.connection.live.value;
  const [said, setSaid] = useState<{ of: Design; refusal?: string; delayed?: boolean } & Partial<Review>>();
  useEffect(() => {
    if (!live) return;
    let wanted = true;
    const ask = async () => {
      askedAtMs = performance.now();
      const verdict = await reviewDesign(JSON.stringify(design), session.credentials).then(
        ({ findings, floors }) => ({ findings, floors }),
        (thrown) => (isOfDesign(thrown) ? { refusal: sentenceOf(thrown) } : { delayed: true }),
      );
      if (!wanted) return;
      setSaid({ of: design, ...verdict });
      if ("delayed" in verdict) timer = setTimeout(ask, RETRY_MS);
    };
    let timer = setTimeout(ask, Math.max(REST_MS, askedAtMs + LEAST_BETWEEN_MS - performance.now()));
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [design, session, live]);
  const cutOff = said?.floors?.find(({ reach }) => reach === "none" || reach === "part");
  return (
    <div class="findings" role="log" aria-label="Review" aria-busy={said?.of !== design}>
      {!said && <p class="finding">Reviewing…</p>}
      {said?.delayed && <p class="finding">The review is delayed, and will follow by itself. You can go on working.</p>}
      {said?.refusal && <p class="finding Fault">{said.refusal}</p>}
      {said?.findings?.length === 0 && <p class="finding Sound">The review finds nothing to mend.</p>}
      {said?.findings?.map(({ severity, message, parts }) => (
        <button type="button" key={message} class={`finding ${severity}`} onClick={() => onChoose(parts?.[0] ?? "")}>
          <b>{severity}</b> {message}
        </button>
      ))}
      {cutOff && (
        <button type="button" class="finding Note" onClick={() => onChoose(cutOff.part)}>
          <b>Note</b> {cutOff.reach === "part" ? "Some of the" : "The"} floor at {cutOff.y} m cannot be walked to from outside. If
          it should be, give it a doorway, or stairs and a stairwell.
        </button>
      )}
    </div>
  );
}
