-- Runs between where it was put down and a stop straight ahead of there.
local LINE_METERS = 48

-- The line is kept in a file, and is laid anew if the tram is found off it.
local function stops()
  local me, line = world.self(), json.decode(fs.read("/line.json") or "null")
  local function from(stop) return math.sqrt((stop.x - me.x) ^ 2 + (stop.z - me.z) ^ 2) end
  if not line or from(line[1]) + from(line[2]) > LINE_METERS + 0.1 then
    local yaw = math.rad(me.yaw)
    line = { { x = me.x, z = me.z }, { x = me.x + LINE_METERS * math.sin(yaw), z = me.z + LINE_METERS * math.cos(yaw) } }
    fs.write("/line.json", json.encode(line))
  end
  return line
end

events.on("use", function(who)
  world.ask(who, "Take the tram?", { "Ride", "Not now" })
end)

events.on("answer", function(who, option)
  if option ~= 1 then return end
  if not world.self().moving then
    -- It turns back after each run, even one that something cut short.
    local line, me = stops(), world.self()
    local function at(stop) return math.abs(stop.x - me.x) + math.abs(stop.z - me.z) < 0.1 end
    local back = at(line[2]) or not at(line[1]) and fs.exists("/outward")
    if back then fs.remove("/outward") else fs.write("/outward", "") end
    local stop = line[back and 1 or 2]
    -- Only its middle is stopped by what is in the way, so it works out where its front would meet that.
    local meters, clear = math.sqrt((stop.x - me.x) ^ 2 + (stop.z - me.z) ^ 2), world.clearance(stop.x, stop.z)
    if clear < 0.1 then return world.tell(who, "The line is blocked.") end
    local share = math.min(clear / meters, 1)
    world.moveTo(me.x + share * (stop.x - me.x), me.z + share * (stop.z - me.z))
  end
  world.carry(who)
end)
