--- numerals
print(3, 3., .5, 3.e2, 1E+2, 5e-1, 0xff, 0XA, 007, 00.5, 0e0, 1e308 * 10, 9007199254740993, 123456789012345)
--- escapes
print(("\a\b\f\n\r\t\v\\\"\'\0\10\0651\q\
"):byte(1, -1))
--- long strings
print([[
first]], [==[a]]b]=]c]==], #[[

]], [[\n]])
--- comments
print(1) --[[ print(2)
print(3) ]] print(4) --[==[ ]] ]==] print(5) --[ print(6)
---[[
print(7)
--]]
--- calls without brackets
local function f(v) return function(w) return type(v) .. type(w) end end
print(f"a"{}, f{}[[b]], #f'a''b', ("x"):rep"2")
--- precedence
print(2 ^ 3 ^ 2, -2 ^ 2, 2 ^ -1, not 1 == 2, 1 .. 2 + 3, "a" .. "b" == "ab", -3 % 5, #"ab" * 2, 1 < 2 == true, nil and 1 or 2, - - 2)
--- brackets cut a list
local function f(...) return ((...)), (select(2, ...)) end
print(((f(1, 2))), #{(f(1, 2))}, #{f(1, 2), nil}, f(3, 4, 5))
--- separators
local t = {1; 2, x = 3; [4] = 4;} ; print(t[1], t[2], t.x, t[4]); do return end
--- dotted definitions
a = {b = {c = {}}} function a.b.c.f(x) return x end function a.b.c:m(x) return self == a.b.c, x end print(a.b.c.f(1), a.b.c:m(2))
--- long chain of branches
local function f(n) if n == 1 then return "a" elseif n == 2 then return "b" elseif n == 3 then else return "d" end return "c" end
print(f(1), f(2), f(3), f(4))
--- loop variables are copies
for i = 1, 3 do local j = i i = i * 10 print(i, j) end for i = 1, 0 do print("never") end for i = 1, 2, 0.5 do print(i) end for i = "1", "2" do print(i) end
--- iterators with many results
local function many(_, i) if i < 2 then return i + 1, "a", "b", "c", "d" end end
for a, b, c, d, e, f in many, nil, 0 do local x, y = a, f print(a, b, c, d, e, f, x, y) end
--- a local that a loop's end leaves alone
for i = 1, 2 do end local a, b, c print(a, b, c) for _ in pairs{} do end local d, e = 1 print(d, e)
--- a metamethod while a list is open
local t = setmetatable({}, {__index = function(_, k) return k end, __add = function() return "sum" end})
local function f(...) local a, b = 1, 2 print(t.x, t + 1, ...) for i = 1, 2 do end local c = t.y print(a, b, c, t.z) end f(7, 8)
--- lines of a long statement
local function line(f) print((select(2, pcall(f)):match(":(%d+):"))) end
line(function() local t = {
  a = 1,
  b = nothing.x,
} end)
line(function() return 1 +
  2 +
  nothing end)
line(function() print(1,
  nothing()) end)
line(function() return ("x")
  :upper()
  :nothing() end)
line(function() if false then
  elseif nothing < 1 then end end)
line(function() for i = 1,
  nothing do end end)
line(function() for _ in
  nothing do
  end end)
--- a handler that fails once
local tries = 0
print(xpcall(function() error("first") end, function(e) tries = tries + 1 if tries == 1 then error("second") end return e .. "!" end))
--- a handler that always fails
print(xpcall(error, function() error("again") end))
--- a table under churn
local t, model, seed = {}, {}, 1
for round = 1, 6000 do
  seed = seed * 16807 % 2147483647
  local key, value = round % 3 == 0 and #t + 1 or seed % 150 - 10, seed % 7 < (round % 2000 < 1000 and 5 or 1) and round or nil
  if t[key] ~= model["k" .. key] or #t > 0 and t[#t] == nil or t[#t + 1] ~= nil then print("wrong", round) end
  t[key], model["k" .. key] = value, value
end
local left = 0
for key, value in pairs(t) do left = left + (model["k" .. key] == value and 0 or 1) model["k" .. key], t[key] = nil end
print(left, next(model), next(t))
--- uncaught with no place of its own
local t = {1, "a"}
table.sort(t)
--- uncaught at level 0

error("bare", 0)
--- uncaught again
local _, why = pcall(function() error("inner") end)
error(why, 0)
