-- Builds a town, a block at a time. A block is a crossroads with a house on each corner, and the town spreads only
-- along dry streets, so they all join. Each thought builds what it sees to be missing, so none is harmed by a restart.
--   centre  the middle of the first block
--   blocks  {east, south} from there, in the order of building;  step says which is in hand
local BLOCK, MAX_BLOCKS, MAX_TRIES = 32, 25, 8
local LOT, HALF_HOUSE, DRY, STEEPEST = 9, 5, 0.3, 2
local WAYS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
local CORNERS = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }

-- The lowest and highest ground in a rectangle, or nothing if part of it is out of sight.
local function relief(ground, x, z, halfX, halfZ)
  local low, high = math.huge, -math.huge
  for row = math.floor((z - halfZ - ground.z) / ground.step), math.ceil((z + halfZ - ground.z) / ground.step) do
    for column = math.floor((x - halfX - ground.x) / ground.step), math.ceil((x + halfX - ground.x) / ground.step) do
      local height = (ground.heights[row + 1] or {})[column + 1]
      if not height then return end
      low, high = math.min(low, height), math.max(high, height)
    end
  end
  return low, high
end

-- Whether a street can run some metres from a place.
local function passable(world, x, z, way, meters)
  local half = meters / 2
  local low, high = relief(world.ground, x + way[1] * half, z + way[2] * half, way[1] == 0 and 3 or half, way[2] == 0 and 3 or half)
  return low and low > DRY and high - low < meters / 3
end

local function level(world, x, z)
  local low, high = relief(world.ground, x, z, HALF_HOUSE, HALF_HOUSE)
  return low and low > DRY and high - low < STEEPEST
end

-- The places in a block that are yet to be claimed, or nothing if any of it is somebody else's.
local function unclaimed(world, x, z)
  local size, held, free = world.chunkSize, {}, {}
  for _, claim in ipairs(world.claims) do
    for _, chunk in ipairs(claim.chunks) do held[chunk.x .. " " .. chunk.z] = claim end
  end
  for i = math.floor((x - BLOCK / 2) / size), math.ceil((x + BLOCK / 2) / size) - 1 do
    for j = math.floor((z - BLOCK / 2) / size), math.ceil((z + BLOCK / 2) / size) - 1 do
      local claim = held[i .. " " .. j]
      if claim and not claim.mine then return end
      if not claim then free[#free + 1] = { kind = "claim_land", x = (i + 0.5) * size, z = (j + 0.5) * size } end
    end
  end
  return free
end

local function missing(world, x, z)
  local actions = {}
  local function need(blueprint, atX, atZ, yaw)
    for _, thing in ipairs(world.nearby) do
      if thing.owner == world.self.owner and math.abs(thing.x - atX) + math.abs(thing.z - atZ) < 0.1 and thing.type ~= "character" then return end
    end
    actions[#actions + 1] = { kind = "spawn_blueprint", blueprint = blueprint, x = atX, z = atZ, yaw = yaw }
  end
  for _, way in ipairs(WAYS) do
    if passable(world, x, z, way, BLOCK / 2) then need("Road", x + way[1] * BLOCK / 4, z + way[2] * BLOCK / 4, way[1] * 90) end
  end
  for _, corner in ipairs(CORNERS) do
    local atX, atZ = x + corner[1] * LOT, z + corner[2] * LOT
    if passable(world, x, z, { corner[1], 0 }, BLOCK / 2) and level(world, atX, atZ) then need("House", atX, atZ, corner[2] > 0 and 180 or 0) end
  end
  return actions
end

local function go(x, z) return { { kind = "move_entity", x = x, z = z, route = true } } end

-- Settles on free, level land in sight, or else walks on, turning whenever it is stopped.
local function prospect(world)
  local me = world.self
  local x, z = (math.floor(me.x / BLOCK) + 0.5) * BLOCK, (math.floor(me.z / BLOCK) + 0.5) * BLOCK
  for _, way in ipairs({ { 0, 0 }, unpack(WAYS) }) do
    local atX, atZ = x + way[1] * BLOCK, z + way[2] * BLOCK
    if level(world, atX, atZ) and #(unclaimed(world, atX, atZ) or {}) > 0 then
      return { memory = { centre = { x = atX, z = atZ }, blocks = { { 0, 0 } }, step = 1, tries = 0 }, thinkAgainIn = 0, note = "Found a site" }
    end
  end
  local heading = (world.memory.heading or math.random() * 2 * math.pi) + (world.trigger == "blocked" and 2 or 0)
  return { actions = go(me.x + 48 * math.cos(heading), me.z + 48 * math.sin(heading)), memory = { heading = heading }, note = "Looking for a site" }
end

local function spread(world, blocks, from, x, z)
  for _, way in ipairs(WAYS) do
    local i, j, new = from[1] + way[1], from[2] + way[2], true
    for _, block in ipairs(blocks) do new = new and not (block[1] == i and block[2] == j) end
    local nextX, nextZ = x + way[1] * BLOCK, z + way[2] * BLOCK
    if new and #blocks < MAX_BLOCKS and unclaimed(world, nextX, nextZ)
      and passable(world, x, z, way, BLOCK / 2) and passable(world, nextX, nextZ, { -way[1], -way[2] }, BLOCK / 2) then
      blocks[#blocks + 1] = { i, j }
    end
  end
end

function think(world)
  local memory, me = world.memory, world.self
  if not memory.centre then return prospect(world) end
  local blocks, step, tries = memory.blocks or { { 0, 0 } }, memory.step or 1, (memory.tries or 0) + 1
  local block = blocks[step]
  if not block and #blocks == 1 then
    return { memory = { centre = false, heading = false }, actions = go(me.x + math.random(-96, 96), me.z + math.random(-96, 96)), note = "That site came to nothing" }
  elseif not block then
    return { note = "The town is finished" }
  end

  local x, z = memory.centre.x + block[1] * BLOCK, memory.centre.z + block[2] * BLOCK
  local function work(actions, note) return { actions = actions, memory = { tries = tries }, note = note .. " block " .. step } end
  local function moveOn(actions) return { actions = actions, memory = { blocks = blocks, step = step + 1, tries = 0 }, thinkAgainIn = 0 } end
  if tries > MAX_TRIES + 32 / world.maxActions then return moveOn() end
  if math.abs(me.x - x) + math.abs(me.z - z) > 4 then
    local part = math.min(1, 200 / math.sqrt((x - me.x) ^ 2 + (z - me.z) ^ 2))
    return work(go(me.x + (x - me.x) * part, me.z + (z - me.z) * part), "Walking to")
  end
  local claims = unclaimed(world, x, z)
  if not claims then return moveOn() end
  if #claims > 0 then return work(claims, "Claiming") end
  local works = missing(world, x, z)
  if #works > 0 and tries <= MAX_TRIES then return work(works, "Building") end
  spread(world, blocks, block, x, z)
  return moveOn({ { kind = "spawn_blueprint", blueprint = "Townsfolk", x = x + 2, z = z + 2 } })
end
