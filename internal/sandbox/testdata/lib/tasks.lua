-- A round-robin scheduler, which binds the standard library as it loads in each of the usual ways.
local coroutine, string = require("coroutine"), require "string"
local create, resume, status = coroutine.create, coroutine.resume, coroutine.status
local clock, date = os.clock, require("os").date
local loadedAt, queue = clock(), {}
math.randomseed(os.time())

local tasks = {pause = _G.coroutine.yield}

function tasks.spawn(body) queue[#queue + 1] = create(body) end
function tasks.age() return clock() - loadedAt end
function tasks.stamp(at) return string.upper(date("!%d %b %Y", at)) end

function tasks.run()
  local errors = {}
  while queue[1] do
    local task = table.remove(queue, 1)
    local ok, why = resume(task)
    if not ok then errors[#errors + 1] = why elseif status(task) ~= "dead" then queue[#queue + 1] = task end
  end
  return unpack(errors)
end

return tasks
