// What each brain is called.
import { MODEL_BRAIN } from "../../protocol/agents";

export const BRAINS: Record<string, string> = {
  [MODEL_BRAIN]: "A character you describe",
  dummy: "Wanderer",
  city: "Town builder",
  lua: "Written in Lua",
};
