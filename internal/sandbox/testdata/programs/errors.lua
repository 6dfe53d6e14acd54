--- uncaught message
print(1)
error("stop")
--- uncaught index
local t = {}

print(t.a.b)
--- uncaught in a function
local function f(x)
  return x + 1
end
f()
--- uncaught number
error(42)
--- uncaught object
error(setmetatable({}, {__tostring = function() return "mine" end}))
--- uncaught assert
assert(1 == 2, "sums")
--- levels
local function f(level) error("e", level) end
local function g(level) f(level) end
for level = 0, 3 do print(pcall(g, level)) end
--- level of a tail call
local function f() error("e", 2) end
local function g() return f() end
print(pcall(function() g() end))
--- error in tail position
print(pcall(function()
  return error("e")
end))
--- level from a metamethod
local t = setmetatable({}, {__add = function() error("e", 2) end, __call = function() error("c", 2) end})
print(pcall(function() return t + 1 end))
print(pcall(function() t() end))
--- values
local t = {} print(select(2, pcall(error, t)) == t, pcall(error)) print(pcall(error, false)) print(pcall(error, "plain"))
--- names in calls
local u, t = nil, {}
for _, f in ipairs{function() g() end, function() local l l() end, function() u() end, function() t.f() end, function() t:m() end, function() t[1]() end} do print(pcall(f)) end
--- names in reads
local u, t = nil, {}
for _, f in ipairs{function() return g.x end, function() local l = 1 return l.x end, function() return u.x end, function() return t.f.x end, function() u:m() end} do print(pcall(f)) end
--- names in writes
local u, t = true, {} for _, f in ipairs{function() g.x = 1 end, function() u.x = 1 end, function() t.f.x, t.y = 1, 2 end, function() ("s").x = 1 end} do print(pcall(f)) end
--- names in arithmetic
local s, t = "x", {} for _, f in ipairs{function() return 1 + g end, function() return s * 2 end, function() return "1" % t end, function() return -t.f end, function() return {} ^ 2 end} do print(pcall(f)) end
--- names in concat
local t = {} for _, f in ipairs{function() return "a" .. g end, function() return t .. "a" .. "b" end, function() local l return "a" .. l .. "b" end, function() return t.x .. t.y end} do print(pcall(f)) end
--- length
print(pcall(function() return #g end)) print(pcall(function() local n = 1 return #n end))
--- result of a call
local function f() end print(pcall(function() f()() end)) print(pcall(function() return f().x end))
--- comparisons
for _, f in ipairs{function() return 1 < "2" end, function() return nil > 1 end, function() return {} <= {} end, function() return true >= false end, function() return print < print end} do print(pcall(f)) end
--- bad keys
local t = {} print(pcall(function() t[nil] = 1 end)) print(pcall(function() t[0 / 0] = 1 end)) print(pcall(function() return {[g] = 1} end)) print(t[nil], t[0 / 0])
--- bad loops
print(pcall(function() for i = nil, 1 do end end)) print(pcall(function() for i = 1, {} do end end)) print(pcall(function() for i = 1, 2, "x" do end end))
--- bad iterators
print(pcall(function() for k in 5 do end end)) print(pcall(function() for k in pairs(nil) do end end)) print(pcall(function() for k in ipairs() do end end))
--- bad arguments
for _, f in ipairs{function() string.rep() end, function() ("x"):rep({}) end, function() math.floor("x") end, function() table.concat(1) end, function() tostring() end} do print(pcall(f)) end
--- bad self
local t = {rep = string.rep} print(pcall(function() t:rep(1) end))
--- renamed builtin
local r = string.rep print(pcall(function() r() end)) print(pcall(r))
--- assert
print(pcall(assert, false)) print(pcall(assert, nil, "why")) print(pcall(function() assert() end)) print(pcall(function() assert(false, {}) end))
--- pcall of what is no function
print(pcall(nil)) print(pcall("s", 1)) print(pcall(function() pcall() end))
--- nested
print(pcall(pcall, pcall, error, "deep")) print(pcall(function() local _, e = pcall(error, "a") error(e .. "b") end))
--- handler
print(xpcall(function() error("e") end, function(e) return "<" .. e .. ">", 2 end)) print(xpcall(function(...) return 1, ... end, print, 5))
--- handler runs first
local state = "whole" xpcall(function() local t = nil; t.x = 1 end, function(e) print(state, e) end) print("after")
--- handler with no result
print(xpcall(error, function() end))
--- handler is not asked inside pcall
print(xpcall(function() return pcall(error, "in") end, function() print("asked") end))
--- handler that fails
print((xpcall(error, error))) print(xpcall(error, nil))
--- through sort and gsub
print(pcall(table.sort, {1, 2}, function() error("s") end)) print(pcall(string.gsub, "a", ".", function() error("g") end))
--- many in a row
local n = 0 for i = 1, 300 do if not pcall(function() return ({}).x.y end) then n = n + 1 end end print(n)
--- line in a constructor
print(pcall(function() return {
  a = 1,
  b = g.x,
  c = 3,
} end))
--- line of a long call
print(pcall(function()
  g(1,
    2,
    3)
end))
--- line in a condition
print(pcall(function()
  if false then
  elseif 1 and
    g.x then
  end
end))
--- line after long text
local s = [[
one
two]] --[[
]] print(pcall(function() error("here") end))
--- line in a chain of methods
print(pcall(function()
  return ("a")
    :upper()
    :missing()
    :lower()
end))
--- line of a method's argument
local o = {} function o:m() return self end function o:bad() error("e", 2) end
print(pcall(function()
  o:m(o
    :m())
    :bad()
end))
--- line of an until
print(pcall(function()
  repeat
    local x
  until x.y
end))
--- line of a long sum
print(pcall(function()
  return 1 +
    2 +
    g
end))
--- bad next
print(pcall(next, {a = 1}, "b"))
