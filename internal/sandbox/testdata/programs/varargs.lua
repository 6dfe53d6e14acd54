--- count
local function n(...) return select("#", ...) end print(n(), n(nil), n(nil, nil), n(n()), n((function() end)()))
--- pass on
local function f(...) return ... end print(f(1, nil, 3, nil)) print(f()) print((f()))
--- after named ones
local function f(a, b, ...) print(a, b, ...) end f() f(1) f(1, 2, 3, 4)
--- in the middle
local function f(...) print(..., "end") print((...)) end f(1, 2) f()
--- into locals
local function f(...) local a, b, c = ... print(a, b, c) end f(1) f(1, 2, 3, 4)
--- into targets
local t = {} local function f(...) t.a, g, t[1] = ... end f(1, 2) print(t.a, g, t[1])
--- into a table
local function f(...) return #{...}, #{..., 1}, #{1, ...}, #{(...)}, #{..., x = 1} end print(f(7, 8, 9))
--- with a hole
local function f(...) return {n = select("#", ...), ...} end local t = f(1, nil, 3) print(t.n, #t, unpack(t, 1, t.n))
--- as operands
local function f(...) return ... + 1, -..., ... .. "x", ... == 4, not ..., ... and 2 end print(f(4, 5))
--- select from
print(select(2, "a", "b", "c")) print(select(4, "a", "b", "c")) print(select(9, 1)) print(select("2", 1, 2))
--- select from the end
print(select(-1, "a", "b", "c")) print(select(-3, "a", "b", "c"))
--- select out of range
print(pcall(function() select(0) end)) print(pcall(function() select(-2, 1) end)) print(pcall(function() select() end))
--- unpack ranges
local t = {1, 2, 3, [0] = 0, [-1] = -1} print(unpack(t, 2)) print(unpack(t, -1, 4)) print(unpack(t, 3, 2)) print(unpack({}, nil, 2))
--- many values
local t = {} for i = 1, 2000 do t[i] = i end print(select("#", unpack(t)), math.max(unpack(t)), #{unpack(t)})
--- the chunk has none
print(select("#", ...), ...)
--- tail calls grow them
local function f(n, ...) if n == 0 then return ... end return f(n - 1, n, ...) end print(f(20))
--- tail calls shrink them
local function sum(s, x, ...) if not x then return s end return sum(s + x, ...) end print(sum(0, 1, 2, 3, 4))
--- tail call with too few
local function g(a, b, c, ...) return a, b, c, ... end local function f(...) return g(...) end print(f(1)) print(f(1, 2, 3, 4))
--- map by recursion
local function map(f, ...) if select("#", ...) > 0 then return f((...)), map(f, select(2, ...)) end end print(map(type, 1, nil, "s", {}))
--- through pcall
print(pcall(function(...) return select("#", ...), ... end, nil, 2, nil))
--- in a method
local o = {} function o:m(...) return self == o, ... end print(o:m(1, nil)) print(o.m())
--- as a loop's iterator
local function f(...) for k, v in ... do print(k, v) end end f(ipairs{7, 8})
--- as a loop's bound
local function f(...) for i = 1, ... do print(i) end end f(2, 5)
--- named ones captured
local function f(a, ...) local n = select("#", ...) return function() a = a + n return a end end local g = f(1, 0, 0) print(g(), g())
--- survive other calls
local function f(...) local a = tostring(1) pcall(error) for i = 1, 2 do a = a .. i end return a, ... end print(f(1, 2, 3))
--- results are cut or filled
local function f() return 1, 2 end local function g() local a, b, c = 5, 6, 7 return a end local a, b, c = g() print(a, b, c, f(), f())
--- assert gives them back
print(assert(1, 2, nil, 4))
