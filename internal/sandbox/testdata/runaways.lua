Each section is named for the limit that must end it. S is 60,000 bytes, and many is a list of 7,000 numbers.
--- MaxLuaInstructionsPerExecution: loop under pcall
while true do pcall(function() while true do end end) end
--- MaxLuaInstructionsPerExecution: tail recursion
local function f() return f() end f()
--- MaxLuaCallDepth: recursion
local function f() return 1+f() end f()
--- MaxLuaStringBytes: doubling
local s="x" while true do s=s..s end
--- MaxLuaStringBytes: rep
return ("x"):rep(1e10)
--- MaxLuaStringBytes: gsub
return S:gsub(".",S)
--- MaxLuaStringBytes: concat
local t={} for i=1,2000 do t[i]=S end table.concat(t,S)
--- MaxLuaMemoryBytes: chain of tables
local t while true do local n={} n.p=t t=n end
--- MaxLuaInstructionsPerExecution: backtracking
return ("a"):rep(40):match(("a*"):rep(20).."b")
--- MaxLuaInstructionsPerExecution: long comparisons
while S<=S do end
--- MaxLuaMemoryBytes: hoarding timer
local t={} host.hold(function() t[#t+1]=("x"):rep(1000) end)
--- MaxLuaInstructionsPerExecution: loop in a handler
while true do xpcall(error, function() while true do end end) end
--- MaxLuaInstructionsPerExecution: loop in the words of an error
error(setmetatable({}, {__tostring = function() while true do end end}))
--- MaxLuaInstructionsPerExecution: errors after many tail calls
local function f(n) if n == 0 then while true do pcall(error, "e", 1e9) end end return f(n - 1) end f(5000)
--- MaxLuaInstructionsPerExecution: errors from deep in Go
local t = setmetatable({}, {__index = function(t, n) return n == 0 and error() or t[n - 1] end})
while true do pcall(function() return t[190] end) end
--- MaxLuaAllocationBytes: long errors
while true do pcall(error, S) end
--- MaxLuaHostDepth: pcall recursion
local function f() pcall(f) end f()
--- MaxLuaHostDepth: handler recursion
local function f() xpcall(error, f) xpcall(error, f) end f()
--- MaxLuaHostDepth: index recursion
return setmetatable({}, {__index = function(t, k) return t[k] end}).x
--- MaxLuaHostDepth: builtins that call each other
local t = setmetatable({}, {__tostring = tostring}) print(t)
--- MaxLuaHostDepth: call recursion
local t = setmetatable({}, {__call = pcall}) t()
--- MaxLuaHostDepth: sort recursion
local function f() table.sort({1, 2}, f) end f()
--- MaxLuaMemoryBytes: gsub recursion
local function f() (S .. "y"):gsub("y", f) end f()
--- MaxLuaInstructionsPerExecution: index chains with a long key
local t = {} for i = 1, 98 do t = setmetatable({[S] = nil, [i] = 1}, {__index = t}) end while true do local _ = t[S] end
--- MaxLuaInstructionsPerExecution: long keys that nearly match
local t = {} for i = 1, 8 do t[S .. i] = i end local k = S .. 9 while true do local _ = t[k] end
--- MaxLuaInstructionsPerExecution: long equality
local a, b = S .. S .. S, S .. S .. S while a == b do end
--- MaxLuaInstructionsPerExecution: long rawequal
local a, b = S .. S .. S, S .. S .. S while rawequal(a, b) do end
--- MaxLuaStackValues: growing arguments
local function f(...) return f(1, 2, 3, 4, 5, 6, 7, 8, 9, ...) end f(unpack(many))
--- MaxLuaStackValues: arguments that overflow in a tail call
local function g(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, ...) end
local function f(...) return g(...) end
local function deep(...) f(unpack(many, 1, 500)) deep(...) end deep(unpack(many, 1, 100))
--- MaxLuaStackValues: growing results
local function f(n) if n > 0 then return 1, 2, 3, 4, 5, 6, 7, 8, 9, f(n - 1) end return unpack(many) end
local function g(...) return ..., g(f(500)) end g()
--- MaxLuaInstructionsPerExecution: passing many arguments
local function f(...) return f(...) end f(unpack(many))
--- MaxLuaInstructionsPerExecution: returning many results
local function f(n) if n > 0 then return 1, f(n - 1) end return unpack(many) end while true do f(900) end
--- MaxLuaInstructionsPerExecution: select
local function f(...) while true do select(-1, ...) end end f(unpack(many))
--- MaxLuaResults: unpack
unpack({}, 1, 1e9)
--- MaxLuaResults: byte
S:byte(1, -1)
--- MaxLuaInstructionsPerExecution: unpack of missing keys
local t = {} for i = 1, 100 do t[-i] = 1 end while true do unpack(t, 1, 7000) end
--- MaxLuaInstructionsPerExecution: one key that comes and goes
local t = {} for i = 1, 5000 do t[-i] = 1 end
while true do for _ = 1, 500 do t[2] = 1 t[1] = 1 t[2] = nil t[1] = nil end unpack(t, 3, 7000) end
--- MaxLuaInstructionsPerExecution: next over holes
for i = 1, #many - 1 do many[i] = nil end while true do next(many) end
--- MaxLuaInstructionsPerExecution: next over cleared keys
local t = {} for i = 1, 4000 do t[-i] = 1 end for i = 1, 3999 do t[-i] = nil end while true do next(t) table.maxn(t) end
--- MaxLuaMemoryBytes: far positions
local t = {} for i = 1, 1e9 do t[i * 6e7] = i end
--- MaxLuaMemoryBytes: long list
local t = {} while true do t[#t + 1] = 0 end
--- MaxLuaInstructionsPerExecution: insert far below
table.insert({}, -2e9, 1)
--- MaxLuaInstructionsPerExecution: insert at the front
while true do table.insert(many, 1, 0) table.remove(many, 1) end
--- MaxLuaInstructionsPerExecution: sort
while true do table.sort(many) end
--- MaxLuaInstructionsPerExecution: sort of long strings
for i = 1, #many do many[i] = S end table.sort(many)
--- MaxLuaInstructionsPerExecution: concat of nothing
for i = 1, #many do many[i] = "" end while true do table.concat(many) end
--- MaxLuaMemoryBytes: chain of closures
local f while true do local g = f f = function() return g end end
--- MaxLuaInstructionsPerExecution: closures among many open variables
local function f(n) local a, b, c, d, e, g, h, i
  local function keep() return a, b, c, d, e, g, h, i end
  if n > 0 then f(n - 1) end
  while true do local z = function() return a, b, c, d, e, g, h, i end end
end f(800)
--- MaxLuaMemoryBytes: numbers that each keep a block of others
local all = {}
local function new() local a, b, c, d, e, f, g, h return function(x) a, b, c, d, e, f, g, h = b, c, d, e, f, g, h, x + 0.5 end end
host.hold(function()
  local f = new() all[#all + 1] = f
  for i = 1, 8 do for _ = 200, 230 do end f(i) end
end)
--- MaxLuaMemoryBytes: pieces of long strings
local t = {} host.hold(function() t[#t + 1] = (S .. #t):sub(1, 2000):match(".*") end)
--- MaxLuaMemoryBytes: iterators
local t = {} while true do t[#t + 1] = (S .. #t):gmatch(".") end
--- MaxLuaMemoryBytes: holds
while true do host.hold(print) end
--- MaxLuaMemoryBytes: hidden in the metatable of strings
local m = getmetatable("") for i = 1, 1e9 do m[i] = S .. i end
--- MaxLuaMemoryBytes: hidden in arguments
local function f(...) return f(S .. select("#", ...), ...) end f()
--- MaxLuaAllocationBytes: garbage
while true do local _ = S .. "y" end
--- MaxLuaAllocationBytes: garbage beside a full heap
local t = {} for i = 1, 5000 do t[i] = {} end while true do local _ = S .. "y" end
--- MaxLuaInstructionsPerExecution: plain find
local needle = S:sub(30000) .. "y" while true do S:find(needle, 1, true) end
--- MaxLuaInstructionsPerExecution: long set
S:find("[" .. S:gsub("x", "y") .. "]")
--- MaxLuaInstructionsPerExecution: balance
S:find("%bxy")
--- MaxLuaInstructionsPerExecution: back references
S:find("(x*)%1%1y")
--- MaxLuaPatternDepth: deep pattern
S:find(("x?"):rep(30000))
--- MaxLuaInstructionsPerExecution: empty template
S:gsub("", ("%0"):rep(30000))
--- MaxLuaStringBytes: format
("%99s"):rep(7000):format(unpack(many))
--- MaxLuaInstructionsPerExecution: format of many digits
while true do ("%.99f"):format(1e308) end
--- MaxLuaInstructionsPerExecution: long numbers
local s = ("1"):rep(60000) while true do local _ = s + 1 end
--- MaxLuaInstructionsPerExecution: numbers that are hard to read
while true do tonumber("2.4703282292062327e-324") end
--- MaxLuaInstructionsPerExecution: remainders
while true do math.fmod(1e308, 3e-308) end
--- MaxLuaInstructionsPerExecution: print
while true do print(unpack(many)) end
--- MaxValueNodes: json of a shared table
local t = {} for _ = 1, 30 do t = {t, t} end assert(json.encode(t))
--- MaxValueDepth: json of a deep table
local t = {} for _ = 1, 3000 do t = {t} end assert(json.encode(t))
--- MaxValueDepth: deep json
assert(json.decode(("["):rep(200000)))
--- MaxValueBytes: json of a shared string
for i = 1, #many do many[i] = S end assert(json.encode(many))
--- MaxLuaStringBytes: json of escapes
json.encode(("\1"):rep(100000))
--- MaxLuaInstructionsPerExecution: json of spaces
local s = (" "):rep(200000) while true do json.decode(s) end
--- MaxLuaMemoryBytes: json of many tables
local s, t = "[" .. ("{},"):rep(16000) .. "1]", {} while true do t[#t + 1] = json.decode(s) end
--- MaxLuaInstructionsPerExecution: large values for the host
local t = {} for _ = 1, 30 do t = {a = t, b = t} end while true do host.echo(t) end
--- MaxLuaInstructionsPerExecution: module that never comes
require("late")
--- MaxLuaInstructionsPerExecution: returns among many open variables
local function nothing() end
local function f(n) local a, b, c, d, e, g, h, i
  local function keep() return a, b, c, d, e, g, h, i end
  if n > 0 then f(n - 1) end
  while true do nothing() end
end f(800)
--- MaxLuaInstructionsPerExecution: json of numbers that are hard to read
while true do json.decode("2.4703282292062327e-324") end
--- MaxLuaInstructionsPerExecution: loop under resume
while true do coroutine.resume(coroutine.create(function() while true do end end)) end
--- MaxLuaInstructionsPerExecution: yield loop
for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end
--- MaxLuaInstructionsPerExecution: yields from deep calls
local function f(n) if n > 0 then return 1 + f(n - 1) end while true do coroutine.yield() end end
local step = coroutine.wrap(f) while true do step(900) end
--- MaxLuaInstructionsPerExecution: yields of many values
local step = coroutine.wrap(function(...) while true do coroutine.yield(...) end end)
step(unpack(many)) while true do step() end
--- MaxLuaInstructionsPerExecution: coroutines that fail
while true do coroutine.resume(coroutine.create(function() error() end)) end
--- MaxLuaInstructionsPerExecution: resuming the dead
local co = coroutine.create(function() end) while true do coroutine.resume(co) end
--- MaxLuaAllocationBytes: coroutines that are dropped
local function f(...) coroutine.yield() end while true do coroutine.wrap(f)(S:byte(1, 50)) end
--- MaxLuaMemoryBytes: coroutines that are kept
local t, f = {}, function() end while true do t[#t + 1] = coroutine.create(f) end
--- MaxLuaMemoryBytes: chain of suspended coroutines
local function f(before) coroutine.yield() return before end
local last while true do local co = coroutine.create(f) coroutine.resume(co, last) last = co end
--- MaxLuaMemoryBytes: big stacks in many coroutines
local t = {} while true do t[#t + 1] = coroutine.wrap(function(...) coroutine.yield() end) t[#t](unpack(many)) end
--- MaxLuaMemoryBytes: deep calls in many coroutines
local function f(n) if n > 0 then return 1 + f(n - 1) end coroutine.yield() end
local t = {} while true do t[#t + 1] = coroutine.wrap(f) t[#t](900) end
--- MaxLuaMemoryBytes: strings that only a suspended coroutine's closure had
local function f(i) local s = S .. i local _ = function() return s end _ = nil coroutine.yield() end
local t = {} while true do t[#t + 1] = coroutine.wrap(f) t[#t](#t) end
--- MaxLuaMemoryBytes: a coroutine that hoards over many callbacks
host.hold(coroutine.wrap(function() local t = {} while true do t[#t + 1] = ("x"):rep(1000) coroutine.yield() end end))
--- MaxLuaHostDepth: resume recursion
local function f() coroutine.resume(coroutine.create(f)) end f()
--- MaxLuaHostDepth: wrap recursion
local function f() return coroutine.wrap(f)() end f()
--- MaxLuaHostDepth: chain of resumes
local last = function() end
for _ = 1, 500 do
  local before = last
  last = coroutine.wrap(function() coroutine.yield() before() end) last()
end
last()
--- MaxLuaCallDepth: recursion in a coroutine
local function f() return 1 + f() end coroutine.resume(coroutine.create(f))
--- MaxLuaCallDepth: a deep coroutine resumed from deep calls
local function f(n, last) if n > 0 then return 1 + f(n - 1, last) end last() end
local step = coroutine.wrap(f) step(600, coroutine.yield) f(600, step)
--- MaxLuaStackValues: big coroutines that resume each other
local function f(...) coroutine.wrap(f)(...) end f(unpack(many))
--- MaxLuaStringBytes: long date
os.date(("%c"):rep(100000))
--- MaxLuaInstructionsPerExecution: dates
local format = ("%n"):rep(1000) while true do os.date(format) end
