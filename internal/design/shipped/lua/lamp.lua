-- Using it switches it. Only files outlast a restart, so one says that it is off.
events.on("use", function()
  if fs.remove("/off") then
    world.resetPart("light")
  else
    fs.write("/off", "")
    world.setPart("light", { colour = "#0a0a0c" })
  end
end)
