--- index table
local t = setmetatable({a = false}, {__index = {a = 1, b = 2}}) print(t.a, t.b, t.c, rawget(t, "b"))
--- index function
local t = setmetatable({}, {__index = function(_, k) return k, 2 end}) print(t[1], t.x, t[true], t[nil])
--- index chain
local t = {x = 1} for _ = 1, 50 do t = setmetatable({}, {__index = t}) end print(t.x, t.y)
--- index loop
local t = {} setmetatable(t, {__index = t, __newindex = t}) print(pcall(function() return t.x end)) print(pcall(function() t.x = 1 end))
--- index of a string
local t = setmetatable({}, {__index = "s"}) print(t.len == string.len, pcall(function() return setmetatable({}, {__index = 5}).x end))
--- index gets the holder
local b = setmetatable({n = "b"}, {__index = function(t) return rawget(t, "n") end}) print(setmetatable({n = "a"}, {__index = b}).x)
--- newindex function
local t = setmetatable({}, {__newindex = function(t, k, v) rawset(t, k, v * 2) end}) t.a = 1 print(t.a) t.a = 5 print(t.a) t.a = nil t.a = 4 print(t.a)
--- newindex table
local s = {} local t = setmetatable({}, {__newindex = s}) t[1] = 1 print(t[1], s[1])
--- newindex with a nil key
local t = setmetatable({}, {__newindex = print}) print(pcall(function() t[nil] = 1 end))
--- memo
local fib = setmetatable({1, 1}, {__index = function(t, n) t[n] = t[n - 1] + t[n - 2] return t[n] end}) print(fib[60])
--- call
local t = setmetatable({}, {__call = function(self, ...) return type(self), ... end}) print(t(1, nil)) print(pcall(t, 2)) print((function() return t(3) end)())
--- call as an iterator
for i in setmetatable({}, {__call = function(_, _, i) if i < 2 then return i + 1 end end}), nil, 0 do print(i) end
--- call must be a function
local t = setmetatable({}, {__call = setmetatable({}, {__call = print})}) print(pcall(function() t() end))
--- call recursion
local f = setmetatable({}, {__call = function(f, n) return n == 0 and 0 or 1 + f(n - 1) end}) print(f(150))
--- arithmetic
local m = {} for _, e in ipairs{"add", "sub", "mul", "div", "mod", "pow"} do m["__" .. e] = function(a, b) return e .. type(a) .. type(b) end end
local t = setmetatable({}, m) print(t + 1, 1 - t, t * t, "2" / t, t % "x", nil ^ t)
--- left operand wins
local function new(n) return setmetatable({}, {__add = function() return n end}) end print(new(1) + new(2), {} + new(3))
--- minus
print(-setmetatable({}, {__unm = function(a, b) return rawequal(a, b) end}), -"2")
--- concat
local t = setmetatable({}, {__concat = function(a, b) return "<" .. (type(a) == "table" and "T" or a) .. (type(b) == "table" and "T" or b) .. ">" end})
print(t .. 1, 1 .. t, "a" .. "b" .. t .. "c" .. "d", t .. t .. t, (t .. "a") .. "b")
--- concat keeps numbers
print(1 .. setmetatable({}, {__concat = function(a) return type(a) end}))
--- len is ignored
print(#setmetatable({1}, {__len = function() return 9 end}))
--- eq
local m = {__eq = function(a, b) return a[1] == b[1] and 1 end} local a, b = setmetatable({1}, m), setmetatable({1}, m) print(a == b, a ~= b, a == {1}, a == 1, rawequal(a, b))
--- eq needs one handler
local function f() return true end local function new(g) return setmetatable({}, {__eq = g}) end print(new(f) == new(f), new(f) == new(function() return true end))
--- eq is not asked of the same table
local t = setmetatable({}, {__eq = error}) print(t == t)
--- lt and le
local m = {__lt = function(a, b) print("lt", a[1], b[1]) return 0 end, __le = function(a, b) print("le", a[1], b[1]) end}
local a, b = setmetatable({1}, m), setmetatable({2}, m) print(a < b, a > b, a <= b, a >= b)
--- le falls back on lt
local m = {__lt = function(a, b) return a[1] < b[1] end} local a, b = setmetatable({1}, m), setmetatable({2}, m) print(a <= b, a >= b, a <= a)
--- lt of mixed types
local t = setmetatable({}, {__lt = print}) print(pcall(function() return t < 1 end)) print(pcall(function() return t < {} end))
--- tostring
local t = setmetatable({}, {__tostring = function() return "thing" end}) print(t, tostring(t), tostring(setmetatable({}, {__tostring = function() return 5 end})))
--- protected
local t = setmetatable({}, {__metatable = false}) print(getmetatable(t), pcall(setmetatable, t, {}))
--- set and clear
local m = {} local t = setmetatable({}, m) print(getmetatable(t) == m, getmetatable(setmetatable(t, nil)), getmetatable(1), getmetatable(print))
--- bad setmetatable
print(pcall(function() setmetatable({}, 1) end)) print(pcall(function() setmetatable(1, {}) end)) print(pcall(function() setmetatable({}) end))
--- handlers added later
local m = {} local t = setmetatable({}, m) print(t.x) m.__index = {x = 1} print(t.x) m.__index = nil print(t.x)
--- handlers are not inherited
local t = setmetatable({}, setmetatable({}, {__index = {__index = {x = 1}}})) print(t.x)
--- strings can be extended
function string.shout(s) return s:upper() .. "!" end print(("a"):shout(), getmetatable("").__index == string, ("a").x)
--- string operators
local m = getmetatable("") m.__mod = string.format m.__call = string.rep m.__add = function() return "added" end print("<%d>" % 5, ("ab")(2), "a" + 1, "1" + 1)
--- strict globals
setmetatable(_G, {__index = function(_, k) error("no " .. k, 2) end, __newindex = function(_, k) error("new " .. k, 2) end})
print(pcall(function() return x end))
print(pcall(function() y = 1 end))
--- the library is raw
local t = setmetatable({}, {__index = function() return 1 end, __newindex = error}) table.insert(t, 5) for i, v in ipairs(t) do print(i, v) end print(unpack(t, 1, 2))
--- inheritance
local A = {} A.__index = A function A:name() return "a" .. self:kind() end function A:kind() return 1 end
local B = setmetatable({}, A) B.__index = B function B:kind() return A.kind(self) + 1 end print(setmetatable({}, B):name())
--- builtins as handlers
local t = setmetatable({5}, {__index = rawequal, __call = rawget, __unm = type, __concat = rawequal}) print(t.x, t(1), -t, t .. t)
