// What an agent has heard, and what it made of it.
import type { Mind, Remark, Thought } from "../../protocol/agents";
import { plainly } from "../../protocol/plainly";
import { counted, Log } from "../parts";
import { TRIGGERS, wordDecision } from "./decisions";

const DEEDS = { greeted: "greeted it", offered: "made it an offer" };

function timeOf(unixSeconds: number): string {
  const time = new Date(1000 * unixSeconds);
  const today = time.toDateString() === new Date().toDateString();
  return time.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}

function Said({ remark: { Role, Name, Text, Deed, Private } }: { remark: Remark }) {
  return (
    <p>
      <b>{Role === "self" ? "It" : Role === "player" ? "You" : <bdi>{Name}</bdi>}</b>
      {Role === "self" && Name && (
        <small>
          {" "}
          to <bdi>{Name}</bdi>
        </small>
      )}
      {Role === "visitor" && <small> a visitor</small>}
      {Private && <small> (privately)</small>}
      {Deed ? ` ${DEEDS[Deed]}` : ": "}
      <bdi>{Text}</bdi>
    </p>
  );
}

const lines = (remarks: Remark[] = []) => remarks.map((remark, i) => <Said key={i} remark={remark} />);

function OneThought({ thought: { UnixSeconds, Trigger, Tokens, Heard, Decided = [], Note, Failure } }: { thought: Thought }) {
  return (
    <li>
      <small>{[timeOf(UnixSeconds), TRIGGERS[Trigger], Tokens && counted(Tokens, "token")].filter(Boolean).join(" · ")}</small>
      {lines(Heard)}
      {Decided.map((decision, i) => (
        <div key={i} class="decision">
          <p>{wordDecision(decision)}</p>
          {decision.Error && <p class="problem">{plainly(decision.Error)}</p>}
        </div>
      ))}
      {Decided.length === 0 && !Failure && <p class="decision">Did nothing</p>}
      {Note && (
        <p class="faint">
          Its note: <bdi>{Note}</bdi>
        </p>
      )}
      {Failure && <p class="problem">{plainly(Failure)}</p>}
    </li>
  );
}

export function Thoughts({ mind }: { mind: Mind }) {
  const { Thoughts: thoughts = [], Unread = [], Conversation = [] } = mind;
  return (
    <div class="stack mind">
      {Unread.length > 0 && (
        <>
          <h3>Waiting for its next thought</h3>
          <Log label="Waiting for its next thought">{lines(Unread)}</Log>
        </>
      )}
      <h3>Latest thoughts, newest first</h3>
      {thoughts.length === 0 ? (
        <p class="faint">None to show yet. Talk to it, and they appear here.</p>
      ) : (
        <ul aria-label="Latest thoughts">
          {thoughts.map((thought, i) => <OneThought key={i} thought={thought} />).toReversed()}
        </ul>
      )}
      {Conversation.length > 0 && (
        <>
          <h3>The conversation it remembers</h3>
          <Log label="The conversation it remembers">{lines(Conversation)}</Log>
        </>
      )}
    </div>
  );
}
