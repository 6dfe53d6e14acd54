// The server sends no news of agents, so what shows them asks again and again.
import { useEffect, useState } from "preact/hooks";
import type { AgentList, Mind } from "../../protocol/agents";
import { useGame } from "../hooks";

const POLL_MS = 2000;

/** Calls the first render's function at once, every so often, and after a reconnection. */
function usePoll(ask: () => unknown): void {
  const live = useGame().session.connection.live.value;
  useEffect(() => {
    if (!live) return;
    const timer = setInterval(ask, POLL_MS);
    ask();
    return () => clearInterval(timer);
  }, [live]);
}

export function useAgentList(): AgentList | undefined {
  const { agents } = useGame();
  usePoll(() => agents.refresh());
  return agents.list.value;
}

/** Returns the last that was known of an agent's mind, and a function that asks again. */
export function useMind(agentId: string): [Mind | undefined, () => Promise<void>] {
  const { connection } = useGame().session;
  const [mind, setMind] = useState<Mind>();
  const refresh = async () => {
    const { Success, Mind = {} } = await connection.ask({ action: "inspect_agent", Agent: agentId });
    if (Success) setMind(Mind);
  };
  usePoll(refresh);
  return [mind, refresh];
}
