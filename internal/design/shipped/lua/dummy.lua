-- Strolls about the place where it was made.
function think(world)
  local me = world.self
  local centre = world.memory.centre or { x = me.x, z = me.z }
  if world.trigger == "arrived" or world.trigger == "blocked" then
    return { thinkAgainIn = math.random(2, 8), note = "Resting" }
  end
  return {
    actions = { { kind = "move_entity", x = centre.x + math.random(-16, 16), z = centre.z + math.random(-16, 16) } },
    memory = { centre = centre },
    note = "Strolling",
  }
end
