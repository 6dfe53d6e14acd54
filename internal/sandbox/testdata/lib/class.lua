-- Classes with single inheritance, mixins and inherited operators.
local Object = {name = "Object"}

function Object.init() end

function Object:is(wanted)
  local class = self.class
  while class and class ~= wanted do class = class.super end
  return class ~= nil
end

function Object:include(...)
  for i = 1, select("#", ...) do
    for name, method in pairs((select(i, ...))) do self[name] = method end
  end
  return self
end

local function construct(class, ...)
  local instance = setmetatable({}, class)
  instance:init(...)
  return instance
end

function Object:extend(name)
  if type(name) ~= "string" then error("a class needs a name, not a " .. type(name)) end
  local class = {name = name, super = self}
  for key, value in pairs(self) do
    if key:find("^__") then class[key] = value end
  end
  class.__index, class.class = class, class
  return setmetatable(class, {__index = self, __call = construct, __tostring = function() return "class " .. name end})
end

return function(name) return Object:extend(name) end
