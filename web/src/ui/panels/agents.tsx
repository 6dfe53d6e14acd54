// The world's agents, and making one.
import { useEffect, useState } from "preact/hooks";
import { sentenceOf } from "../../net/http";
import type { Agent } from "../../protocol/actions";
import type { ServerMessages } from "../../protocol/messages";
import { TextField } from "../fields";
import { useGame } from "../hooks";
import { Button, Choice, counted, Form, Panel, SureButton } from "../parts";

const POLL_MS = 2000;
const MAX_OTHERS_LISTED = 30;
const BRAINS = { dummy: "Wanderer", city: "Town builder", lua: "Written in Lua" };

function AgentCard({ agent, own, onChange }: { agent: Agent; own: boolean; onChange(): void }) {
  const game = useGame();
  const remove = async () => (await game.session.act({ action: "remove_agent", Agent: agent.Id })) && onChange();
  return (
    <li class="inset">
      <div class="row">
        <strong>
          <bdi>{agent.Name}</bdi>
        </strong>
        <span class={`state ${agent.State}`}>{agent.State}</span>
      </div>
      <small>
        {BRAINS[agent.Brain as keyof typeof BRAINS] ?? agent.Brain}
        {!own && (
          <>
            {" "}
            · <bdi>{agent.MasterName}</bdi>’s
          </>
        )}
      </small>
      {agent.Note && <p dir="auto">{agent.Note}</p>}
      {agent.Refusal && <p class="problem">It was refused: {sentenceOf(agent.Refusal)}</p>}
      {own && (
        <details>
          <summary>Its id, for others to grant to</summary>
          <small class="agent-id">{agent.Owner}</small>
        </details>
      )}
      <div class="chips">
        <Button onClick={() => game.inspect(agent.Body)}>Inspect</Button>
        {own && <Button onClick={() => game.open({ name: "machine", entityId: agent.Body })}>Program</Button>}
        {own && <SureButton onClick={remove}>Remove</SureButton>}
      </div>
    </li>
  );
}

export function Agents() {
  const { session } = useGame();
  const [{ Agents: agents = [], More: unlisted = 0 }, setList] = useState<ServerMessages["agent_list"]>({});
  const [name, setName] = useState<string>();
  const [brain, setBrain] = useState<keyof typeof BRAINS>("dummy");
  const ask = () => session.connection.send({ type: "agent_list_request" });
  useEffect(() => {
    const stop = session.connection.on("agent_list", setList);
    const timer = setInterval(ask, POLL_MS);
    ask();
    return () => {
      stop();
      clearInterval(timer);
    };
  }, [session]);
  const create = async () => {
    if (!(await session.act({ action: "create_agent", Name: name ?? "", Brain: brain }))) return;
    setName("");
    ask();
  };
  const own = agents.filter(({ Master }) => Master === session.player.value?.Owner);
  const others = agents.filter((agent) => !own.includes(agent));
  return (
    <Panel title="Agents">
      <p>An agent is a robot with a brain in Lua. It walks, claims and builds for you, even while you are away.</p>
      <Form class="inset" aria-label="New agent" onSubmit={create}>
        <div class="row">
          <TextField label="Name" value={name} onChange={setName} />
          <Choice label="Brain" value={brain} options={BRAINS} onChange={setBrain} />
        </div>
        <button type="submit" class="primary">
          Make an agent
        </button>
      </Form>
      <ul class="stack" aria-label="Your agents">
        {own.map((agent) => (
          <AgentCard key={agent.Id} agent={agent} own onChange={ask} />
        ))}
      </ul>
      {others.length > 0 && <h3>Others have {counted(others.length + unlisted, "agent")}</h3>}
      <ul class="stack">
        {others.slice(0, MAX_OTHERS_LISTED).map((agent) => (
          <AgentCard key={agent.Id} agent={agent} own={false} onChange={ask} />
        ))}
      </ul>
    </Panel>
  );
}
