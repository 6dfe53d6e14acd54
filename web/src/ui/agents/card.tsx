// One agent in the list.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Agent, isModel } from "../../protocol/agents";
import { plainly } from "../../protocol/plainly";
import { useGame } from "../hooks";
import { Button, counted, grouped, SureButton } from "../parts";
import { BRAINS } from "./brains";
import { CharacterEditor } from "./character";
import { ModelNotice } from "./notice";
import { useMind } from "./polling";
import { Thoughts } from "./thoughts";

type Part = "Thoughts" | "Character";

function spentBy(agent: Agent): string {
  const { TokensToday = 0, Milliseconds = 0 } = agent.Spent ?? {};
  return isModel(agent) ? `${counted(TokensToday, "token")} today` : `${grouped(Milliseconds)} ms of thinking`;
}

/** The mind is polled only while this is open. `onShow` is called once there is something to scroll to. */
function Opened({ agent, part, onShow }: { agent: Agent; part: Part; onShow(): void }) {
  const [mind, refresh] = useMind(agent.Id);
  useLayoutEffect(() => {
    if (mind) onShow();
  }, [Boolean(mind)]);
  if (!mind) return <p class="faint">Looking…</p>;
  return part === "Thoughts" ? <Thoughts mind={mind} /> : <CharacterEditor agent={agent} saved={mind} refresh={refresh} />;
}

export function AgentCard({ agent, own }: { agent: Agent; own: boolean }) {
  const game = useGame();
  const { agents, session, talk } = game;
  const [part, setPart] = useState<Part | undefined>(agents.draft(agent.Id) && "Character");
  const buttons = useRef<HTMLDivElement>(null);
  const opener = (name: Part) => (
    <Button pressed={part === name} onClick={() => setPart(part === name ? undefined : name)}>
      {name}
    </Button>
  );
  const remove = async () => {
    if (!(await session.act({ action: "remove_agent", Agent: agent.Id }))) return;
    agents.discard(agent.Id);
    agents.refresh();
  };
  const model = isModel(agent);
  return (
    <li class="inset agent">
      <div class="row">
        <strong>
          <bdi>{agent.Name}</bdi>
        </strong>
        <span class={`state ${agent.State}`}>{agent.State}</span>
      </div>
      <small>
        {model ? "A character" : (BRAINS[agent.Brain] ?? agent.Brain)} · {own ? spentBy(agent) : <bdi>{agent.MasterName}’s</bdi>}
      </small>
      <ModelNotice agent={agent} />
      {agent.Note && <p dir="auto">{agent.Note}</p>}
      {agent.Trouble && <p class="problem">{plainly(agent.Trouble)}</p>}
      {agent.Refusal && <p class="problem">It was refused: {plainly(agent.Refusal)}</p>}
      <div class="chips" ref={buttons}>
        <Button onClick={() => talk.address(agent)}>Talk</Button>
        {own && opener("Thoughts")}
        {own && model && opener("Character")}
        {own && !model && <Button onClick={() => game.open({ name: "machine", entityId: agent.Body })}>Program</Button>}
        <Button onClick={() => game.inspect(agent.Body)}>Inspect</Button>
        {own && <SureButton onClick={remove}>Remove</SureButton>}
      </div>
      {part && <Opened agent={agent} part={part} onShow={() => buttons.current?.scrollIntoView({ block: "start" })} key={part} />}
      {own && (
        <details>
          <summary>Its id, for others to grant to</summary>
          <small class="agent-id">{agent.Owner}</small>
        </details>
      )}
    </li>
  );
}
