// The script that a new file starts as.

export const STARTER_PATH = "/main.lua";

export const STARTER_SOURCE = `-- This runs when the script starts. A handler keeps it alive.
print("Ready")

events.on("use", function(who)
  world.tell(who, "Hello, " .. world.nameOf(who) .. "!")
end)
`;
