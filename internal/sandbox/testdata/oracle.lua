-- Runs programs under the real Lua 5.1, each with globals of its own. A request is three texts: "run" or "compile",
-- a path and a source. The answer is one. Each text follows a line with its length.
local function read()
  local length = tonumber(io.read("*l") or os.exit(0))
  return length > 0 and io.read(length) or ""
end

local function copy(from)
  local to = {}
  for key, value in pairs(from) do to[key] = value end
  return to
end

local strings, concat, gmatch = getmetatable(""), table.concat, string.gmatch

-- The sandbox gives a place to an uncaught error that has none: the innermost line of the script's.
local function locate(why)
  why = tostring(why)
  if string.find(why, "^[^%s:]+:%d+: ") then return why end
  for level = 2, math.huge do
    local info = debug.getinfo(level, "Sl")
    if not info then return why end
    if info.currentline > 0 then return info.short_src .. ":" .. info.currentline .. ": " .. why end
  end
end

local function run(chunk)
  local lines, env = {}, {string = copy(string), table = copy(table), math = copy(math)}
  for name in gmatch([[assert error pcall xpcall select unpack getmetatable setmetatable tonumber tostring next pairs
    ipairs type rawequal rawget rawset _VERSION]], "%S+") do env[name] = _G[name] end
  env._G, env.coroutine = env, copy(coroutine)
  env.os = {time = os.time, clock = os.clock, date = os.date, difftime = os.difftime}
  function env.print(...)
    local words = {...}
    for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
    lines[#lines + 1] = concat(words, "\t") .. "\n"
  end
  local loaded = {coroutine = env.coroutine, math = env.math, os = env.os, string = env.string, table = env.table}
  function env.require(name)
    if not loaded[name] then
      local file = assert(io.open("testdata/lib/" .. name .. ".lua"))
      loaded[name] = setfenv(assert(loadstring(file:read("*a"), "=/" .. name .. ".lua")), env)(name)
      file:close()
    end
    return loaded[name]
  end
  debug.setmetatable("", {__index = env.string})
  local ok, why = xpcall(setfenv(chunk, env), locate)
  debug.setmetatable("", strings)
  return concat(lines) .. (ok and "" or "error: " .. tostring(why) .. "\n")
end

while true do
  local verb, path = read(), read()
  local chunk, why = loadstring(read(), "=" .. path)
  local answer = not chunk and "refused: " .. why or verb == "run" and run(chunk) or ""
  io.write(#answer, "\n", answer)
  io.flush()
end
