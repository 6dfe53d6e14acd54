--- shared variables while the stack grows
local n = 0
local function bump() n = n + 1 end
local function deep(d) local a = d local function get() return a end
  if d > 0 then deep(d - 1) end
  bump() a = a + 1 return get()
end
print(deep(300), n)
--- metamethods that make the stack grow
local function deep(d) if d == 0 then return 0 end return 1 + deep(d - 1) end
local d = 0
local function more() d = d + 80 return deep(d) end
local m = {__index = more, __add = more, __unm = more, __concat = more, __lt = more, __eq = more, __call = more}
local a, b, kept = setmetatable({}, m), setmetatable({}, m), "kept"
local x = a.x local y = a + 1 local z = -a local w = "s" .. a .. "t" .. "u"
print(x, y, z, w, a < b, a == b, a(), kept)
for v in more do print(v, kept) break end
--- what an earlier call left is not seen
local function fill() local a, b, c, d, e = 1, 2, 3, 4, 5 return a end
local function look(a, b, ...) local c, d local e, f = ... return a, b, c, d, e, f end
local function none() end
fill() print(look()) fill() print(look(1)) fill() print((none())) fill() local p, q = none() print(p, q)
--- a loop's variables beyond those of pairs
for k, v, more in pairs{7} do print(k, v, more) end
for i in ipairs{7, 8, nil, 9} do print(i) end
local step = ipairs{}
for i, v in step, {7, 8, 9}, "1" do print(i, v) end
for i, v in step, {7, 8, 9}, 1.5 do print(i, v) end
--- a callable table in a tail call and as an iterator
local t = setmetatable({}, {__call = function(self, n) if n > 0 then return self(n - 1) end return "end" end})
print(t(5000))
for i in setmetatable({}, {__call = function(_, _, i) if i < 2 then return i + 1 end end}), nil, 0 do print(i) end
--- a builtin as a metamethod has no name
local t = setmetatable({}, {__index = string.rep}) print(pcall(function() return t.x end))
--- both zeros are one key
local t, zero = {}, 0 for i = 1, 20 do t[-i] = i end t[-zero] = "z" print(t[zero], ({[zero] = 1})[-zero])
--- long strings as keys
local a, b, t = ("x"):rep(127), ("x"):rep(128), {}
for i = 1, 20 do t[i .. ""] = i end t[a], t[b] = 1, 2
print(t[b:sub(2)], t[a .. "x"], t[a .. "y"], a .. "x" == b, a .. "y" == b)
