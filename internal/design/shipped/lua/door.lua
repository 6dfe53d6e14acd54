-- Opens for whoever may use it, and shuts again by itself.
-- To keep it for friends, seal it, take away public Use, and grant them Use.
local OPEN_SECONDS = 10
local closing

local function shut()
  schedule.cancel(closing)
  closing = nil
  world.resetPart("leaf")
end

local function open()
  -- Where the leaf would swing over a neighbour's land, it vanishes instead.
  if not world.setPart("leaf", { offset = { -0.6, 0, -0.65 }, rotation = { 0, 90, 0 } }) then
    world.setPart("leaf", { hidden = true })
  end
  closing = schedule.after(OPEN_SECONDS, shut)
end

events.on("use", function()
  if closing then shut() else open() end
end)

shut()
