// An agent's decisions, and the causes of its thoughts, in a player's words.
import type { Decision } from "../../protocol/agents";

/** For each kind of action: its verb, the verb's past, and what follows. `$` is what it was about. */
const WORDS = new Map<string, [verb: string, past: string, rest: string]>([
  ["say", ["say", "Said", "“$”"]],
  ["use_entity", ["use", "Used", "$"]],
  ["answer_prompt", ["answer", "Answered", "“$”"]],
  ["transfer_items", ["move", "Moved", "items"]],
  ["move_entity", ["walk", "Walked", "to $"]],
  ["stop_entity", ["stop", "Stopped", "walking"]],
  ["return_home", ["go", "Went", "home"]],
  ["remove_natural", ["gather", "Gathered", "from $"]],
  ["plant", ["plant", "Planted", "a sapling"]],
  ["offer_items", ["make", "Made", "an offer to $"]],
  ["spawn_blueprint", ["build", "Built", "$"]],
  ["place_entity", ["move", "Moved", "something"]],
  ["rename_entity", ["rename", "Renamed", "something"]],
  ["claim_land", ["claim", "Claimed", "land"]],
  ["move_group", ["send", "Sent", "its walkers somewhere"]],
  ["set_routine", ["give", "Gave", "its walkers a routine"]],
  ["stop_group", ["stop", "Stopped", "its walkers"]],
  ["discard_items", ["drop", "Dropped", "items"]],
  ["exchange_items", ["exchange", "Exchanged", "items"]],
  ["release_land", ["give", "Gave", "up land"]],
  ["grant_access", ["give", "Gave", "somebody access"]],
  ["revoke_access", ["take", "Took", "somebody’s access away"]],
  ["set_public_access", ["change", "Changed", "what everybody may do"]],
  ["demolish_entity", ["demolish", "Demolished", "$"]],
  ["return_entity", ["put", "Put", "something off its land"]],
  ["create_blueprint", ["make", "Made", "a design"]],
  ["delete_blueprint", ["delete", "Deleted", "a design"]],
  ["program_entity", ["write", "Wrote", "a file"]],
  ["delete_file", ["delete", "Deleted", "a file"]],
  ["start_script", ["start", "Started", "a script"]],
  ["stop_script", ["stop", "Stopped", "a script"]],
  ["set_followers", ["put", "Put", "things under a machine"]],
]);

export function wordDecision({ Kind, About, Done, Error: refusal }: Decision): string {
  // A plugin's kinds are not known here, and a model can make one up.
  const [verb, past, rest] = WORDS.get(Kind) ?? ["do", "Did", Kind ? `“${Kind.replaceAll("_", " ")}”` : "something"];
  const opening = Done ? past : `${refusal ? "Tried" : "Decided"} to ${verb}`;
  return `${opening} ${rest.replace("$", () => About || "something")}`;
}

export const TRIGGERS: Record<string, string> = {
  Created: "Just made",
  Timer: "Time passed",
  Arrived: "Arrived",
  Blocked: "Its way was blocked",
  ActionsFinished: "Finished its plan",
  Spoken: "Heard something",
  Used: "Greeted",
  Reprogrammed: "Changed by you",
  Restarted: "The world restarted",
  Asked: "Asked a question",
  Approached: "Somebody came near",
};
