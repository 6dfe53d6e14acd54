-- A brain is one function. It is called when something happens, with a table of what the agent knows:
--   trigger      why: "created", "timer", "arrived", "blocked", "actionsfinished", "spoken", "used", "reprogrammed", "restarted"
--   self         {id, owner, body, name, x, y, z, inventory};  master is its player
--   memory       what earlier thoughts returned as memory. Nothing else lasts from one to the next
--   lastResults  {kind, success, error, entity, design} for each action of the last plan
--   heard        {scope, who, text};  nearby, claims, designs and ground say what is about it
-- It returns what to do. Saving this file makes the agent think again.
function think(world)
  local actions, greeted = {}, world.memory.greeted or 0

  if world.trigger == "used" or world.trigger == "spoken" then
    greeted = greeted + 1
    actions[1] = { kind = "say", nearby = true, text = "Hello! You are visitor number " .. greeted .. "." }
  end

  -- Other kinds: move_entity, spawn_blueprint, create_blueprint, demolish_entity, remove_natural, use_entity,
  -- claim_land, release_land, grant_access, revoke_access, set_public_access, transfer_items, program_entity
  -- and start_script. Add thinkAgainIn = seconds to be woken with no other cause.
  return { actions = actions, memory = { greeted = greeted }, note = "Waiting for visitors" }
end
