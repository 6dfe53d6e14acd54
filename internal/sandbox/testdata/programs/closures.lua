--- counters are apart
local function new() local n = 0 return function() n = n + 1 return n end end local a, b = new(), new() print(a(), a(), b())
--- two share one
local function new() local n return function(v) n = v end, function() return n end end local set, get = new() set(1000.5) print(get())
--- numeric for
local f = {} for i = 1, 3 do f[i] = function() i = i + 10 return i end end print(f[1](), f[1](), f[3]())
--- generic for
local f = {} for k, v in ipairs{"a", "b"} do f[k] = function() return k .. v end end print(f[1](), f[2]())
--- while
local f, i = {}, 0 while i < 3 do i = i + 1 local j = i f[i] = function() return i, j end end print(f[1]()) print(f[3]())
--- repeat
local f, i = {}, 0 repeat i = i + 1 local j = i f[i] = function() return j end until j == 3 print(f[1](), f[2](), f[3]())
--- made in until
local f, i = {}, 0 repeat local j = i i = i + 1 until (function() f[i] = function() return j end return j > 1 end)() print(f[1](), f[3]())
--- break closes
local f for i = 1, 3 do local x = i * 2 f = function() return x end if i == 2 then break end end local a, b, c, d, e = 7, 7, 7, 7, 7 print(f())
--- break from a block closes
local f while true do do local x = 5 f = function() return x end break end end local y = 6 print(f(), y)
--- block closes
local f do local x = 1 f = function() return x end end local y = 2 print(f(), y)
--- branch closes
local f if not f then local x = 1 f = function() return x end else local z = 3 end local y = 2 print(f(), y)
--- local function sees itself
local function f(n) return n < 2 and 1 or n * f(n - 1) end print(f(10))
--- local value does not
f = "global" local f = function() return f end print(f())
--- mutual recursion
local odd local function even(n) return n == 0 or odd(n - 1) end function odd(n) return n ~= 0 and even(n - 1) end print(even(100), odd(7))
--- three levels
local a = 1 local function f() local b = 2 return function() return function() a, b = a + 1, b + 1 return a, b end end end local g = f()() g() print(a, g())
--- after a caught error
local n = 0 local function f() n = n + 1 end pcall(error, "x") f() xpcall(function() local x = nil + 1 end, type) f() print(n)
--- made before an error
local f pcall(function() local x = 1 f = function() x = x + 1 return x end error() end) local a, b, c = 7, 8, 9 print(f(), f(), a, b, c)
--- same register after an error
local f = {} for i = 1, 3 do pcall(function() local x = i f[i] = function() return x end error() end) end print(f[1](), f[2](), f[3]())
--- outer captured inside pcall
local x, f = 1 pcall(function() f = function() x = x + 1 end error() end) f() x = x * 10 f() print(x)
--- made in a handler
local f xpcall(error, function() local x = 4 f = function() return x end end) print(f())
--- tail call closes
local function id(...) return ... end local function f(x) return id(function() return x end) end local a, b = f(1), f(2) print(a(), b())
--- long tail recursion
local function f(n, sum) if n == 0 then return sum end return f(n - 1, sum + n) end print(f(3000, 0))
--- deep recursion
local function f(n) if n == 0 then return 0 end return 1 + f(n - 1) end print(f(900))
--- open while the stack grows
local x = 1 local function f(n) if n == 0 then x = x + 1 else f(n - 1) end end f(400) print(x)
--- each is distinct
local function new() return function() end end local f = new() print(f == f, f == new(), ({[f] = 1})[f])
--- fixed point
local function fix(f) return (function(x) return x(x) end)(function(x) return f(function(n) return x(x)(n) end) end) end
print(fix(function(go) return function(n) return n < 2 and n or go(n - 1) + go(n - 2) end end)(10))
--- iterator
local function range(n) local i = 0 return function() i = i + 1 if i <= n then return i, i * i end end end for a, b, c in range(3) do print(a, b, c) end
--- stateless iterator
for i, v in function(n, i) if i < n then return i + 1, false end end, 3, 0 do print(i, v) end
--- iterator that gives false
local n = 0 for v in function() n = n + 1 if n < 3 then return false end end do print(v) end
--- iterator that tail calls
for k, v in function(t, k) return next(t, k) end, {5, 6} do print(k, v) end
--- made in callbacks
local f = {} string.gsub("abc", ".", function(c) f[#f + 1] = function() return c end end) print(f[1](), f[3]())
--- many survive garbage
local f = {} for i = 1, 300 do local a, s = i + 0.5, ("x"):rep(200) f[i % 7] = function() a = a + 1 return a + #s end end for i = 0, 6 do print(f[i](), f[i]()) end
