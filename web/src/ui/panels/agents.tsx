// The world's agents, and making one.
import { NEW_AGENT } from "../../play/agents";
import { type AgentList, isModel } from "../../protocol/agents";
import { AgentCard } from "../agents/card";
import { NewAgent } from "../agents/new-agent";
import { useAgentList } from "../agents/polling";
import { useGame } from "../hooks";
import { Button, counted, grouped, Panel } from "../parts";

const MAX_OTHERS_LISTED = 30;

function Listing({ list: { Agents: all = [], More: unlisted = 0, Model: budget } }: { list: AgentList }) {
  const { agents, session } = useGame();
  const own = all.filter(({ Master }) => Master === session.player.value?.Owner);
  const others = all.filter((agent) => !own.includes(agent));
  return (
    <>
      {own.length === 0 && <p>An agent is a robot that talks, walks and builds for you, even while you are away.</p>}
      {own.length === 0 || agents.draft(NEW_AGENT) ? (
        <NewAgent own={own} hasModel={Boolean(budget)} />
      ) : (
        <Button onClick={() => agents.edit(NEW_AGENT, {})}>New agent</Button>
      )}
      {budget && (budget.TokensToday > 0 || own.some(isModel)) && (
        <p class="faint">
          Your characters have used {grouped(budget.TokensToday)} of today’s {counted(budget.TokensPerDay, "token")}. The count
          starts again at midnight, UTC.
        </p>
      )}
      <ul class="stack" aria-label="Your agents">
        {own.map((agent) => (
          <AgentCard key={agent.Id} agent={agent} own />
        ))}
      </ul>
      {others.length > 0 && <h3>Others have {counted(others.length + unlisted, "agent")}</h3>}
      <ul class="stack">
        {others.slice(0, MAX_OTHERS_LISTED).map((agent) => (
          <AgentCard key={agent.Id} agent={agent} own={false} />
        ))}
      </ul>
    </>
  );
}

export function Agents() {
  const list = useAgentList();
  return <Panel title="Agents">{list ? <Listing list={list} /> : <p class="faint">Looking…</p>}</Panel>;
}
