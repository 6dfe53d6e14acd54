-- Rises from where it was put down. Riders step off onto a floor beside it, and stay aboard where there is none.
local FLOORS = {
  { name = "Ground floor", meters = 0 },
  { name = "Second floor", meters = 3.5 },
  { name = "Third floor", meters = 7 },
}

-- Its foot is kept in a file, and is found anew if the lift has been moved.
local function foot()
  local me, kept = world.self(), json.decode(fs.read("/foot.json") or "null")
  if not kept or kept.x ~= me.x or kept.z ~= me.z then
    kept = { x = me.x, y = me.y, z = me.z }
    fs.write("/foot.json", json.encode(kept))
  end
  return kept
end

events.on("use", function(who)
  local answers = {}
  for i, floor in ipairs(FLOORS) do answers[i] = floor.name end
  answers[#answers + 1] = "Not now"
  world.ask(who, "Which floor?", answers)
end)

events.on("answer", function(who, option)
  if FLOORS[option] then
    local at = foot()
    world.moveTo(at.x, at.z, at.y + FLOORS[option].meters)
    world.carry(who)
  end
end)
