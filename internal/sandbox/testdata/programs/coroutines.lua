--- values pass both ways
local co = coroutine.create(function(a, b)
  print("in", a, b)
  local c, d = coroutine.yield(a + b, a - b)
  print("again", c, d)
  print("last", coroutine.yield())
  return "end", nil, 3
end)
print(coroutine.resume(co, 5, 3)) print(coroutine.resume(co, "c")) print(coroutine.resume(co, 1, nil, 3, nil))
print(coroutine.resume(co))
--- every status
local outer
outer = coroutine.create(function()
  print(coroutine.status(outer), coroutine.running() == outer)
  local inner = coroutine.create(function()
    print(coroutine.status(outer), coroutine.resume(outer))
    print(coroutine.resume(coroutine.running()))
  end)
  print(coroutine.resume(inner)) print(coroutine.status(inner), coroutine.running() == outer)
  coroutine.yield()
end)
print(coroutine.status(outer), coroutine.running(), select("#", coroutine.running()))
coroutine.resume(outer) print(coroutine.status(outer)) coroutine.resume(outer) print(coroutine.status(outer))
--- a thread is a value
local a, b = coroutine.create(function() end), coroutine.create(function() end)
local t = {[a] = 1, [b] = 2}
print(type(a), tostring(a):match("^thread: 0x%x+$") ~= nil, tostring(a) == tostring(b), a == b, a == a, t[a], t[b])
print(getmetatable(a), rawequal(a, b), not a, type(coroutine.wrap(function() end)))
for _, f in ipairs{
  function() return a.x end, function() a.x = 1 end, function() return a() end, function() return #a end,
  function() return a + 1 end, function() return a .. "" end, function() return a < b end, function() return a < 1 end,
  function() return ("x"):rep(a) end, function() return table.concat{a} end, function() setmetatable(a, {}) end,
} do print(pcall(f)) end
--- bad arguments
for _, f in ipairs{
  function() coroutine.create() end, function() coroutine.create(type) end, function() coroutine.wrap(1) end,
  function() coroutine.wrap(setmetatable({}, {__call = print})) end, function() coroutine.resume() end,
  function() coroutine.resume(print) end, function() coroutine.status{} end, function() coroutine:status() end,
} do print(pcall(f)) end
--- errors of every type end only the coroutine
local t = {}
for _, body in ipairs{
  function() error("text") end, function() error("bare", 0) end, function() error() end, function() error(12) end,
  function() local x return x.y end, function() error("two", 2) end, function() error("three", 3) end,
} do
  local co = coroutine.create(body)
  print(coroutine.resume(co)) print(coroutine.status(co), coroutine.resume(co))
end
print(select(2, coroutine.resume(coroutine.create(function() error(t) end))) == t)
--- error levels after a yield
local function inner(level) coroutine.yield() error("e", level) end
for level = 0, 5 do
  local co = coroutine.create(function()
    inner(level)
  end)
  coroutine.resume(co) print(coroutine.resume(co))
end
--- wrap passes errors on with its caller's place
for _, thrown in ipairs{"text", 7, true} do
  local f = coroutine.wrap(function() error(thrown) end)
  print(pcall(function()
    f()
  end))
  print(pcall(f)) print(pcall(function() f() end))
end
local f f = coroutine.wrap(function() f() end) print(pcall(f))
--- uncaught through wrap
local f = coroutine.wrap(function()
  coroutine.yield(1)
  error("late")
end)
print(f())
f()
--- uncaught yield outside a coroutine
print(pcall(coroutine.yield, 1))
coroutine.yield()
--- a yield cannot cross the library
local yield = coroutine.yield
local meta = setmetatable({}, {__index = function() yield() end, __add = yield, __lt = function() yield() end})
for _, body in ipairs{
  function() return pcall(yield) end, function() return pcall(function() yield() end) end,
  function() return xpcall(function() yield() end, function(e) return "handled " .. e end) end,
  function() return meta.x end, function() return meta + 1 end, function() return meta < meta end,
  function() table.sort({1, 2, 3}, function() yield() end) end, function() ("a"):gsub(".", yield) end,
  function() for _ in function() yield() end do end end, function() for _ in yield do end end,
} do print(coroutine.resume(coroutine.create(body))) end
--- a yield works again after a caught error
local f = coroutine.wrap(function()
  for i = 1, 3 do coroutine.yield(pcall(error, i)) pcall(function() for _ in error do end end) end
end)
print(f()) print(f()) print(f()) print(f())
--- a yield through __call
local t = setmetatable({}, {__call = function(_, x) return coroutine.yield(x) end})
local u = setmetatable({}, {__call = coroutine.yield})
local f = coroutine.wrap(function() print(t(1)) print(u(2)) return u(3) end)
print(f()) print(select(2, f("a"))) print(select(2, f("b"))) print(f("c", "d"))
--- resumed inside the library
local count = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
local t = setmetatable({}, {__index = count})
print(t.a, t.b, ("abc"):gsub(".", count), pcall(count))
local list = {3, 1, 2} table.sort(list, function(a, b) return count() and a < b end) print(unpack(list))
--- a handler outside does not see errors inside
print(xpcall(function()
  print(coroutine.resume(coroutine.create(function() error("inside") end)))
  coroutine.wrap(function() error("wrapped") end)()
end, function(e) return "handled " .. e end))
print(xpcall(error, function() return coroutine.wrap(function() coroutine.yield("from the handler") end)() end))
--- a yield as a tail call
local function pass(...) return coroutine.yield(...) end
local f = coroutine.wrap(function(...) local a, b, c = pass(...) print(a, b, c, pass()) return pass("last") end)
print(f(1, 2)) print(f("a")) print(f("x", "y")) print(f(7, 8, 9)) print(pcall(f))
local g = coroutine.wrap(function() return coroutine.wrap(function() return coroutine.yield(1) end)() end) print(g())
--- a yield in the middle of an expression
local y = coroutine.yield
local f = coroutine.wrap(function(n)
  local t = {n, y(), x = y(), "s" .. y() .. n, (y()), y()}
  print(#t, t.x, unpack(t))
  print(n + y() * y(), math.max(y(), 2, y()), y() and y() or y())
  return "done"
end)
for i = 1, 20 do if f(i, i + 0.5) == "done" then print(i) break end end
--- varargs last over a yield
local f = coroutine.wrap(function(a, ...)
  local function count(...) coroutine.yield(select("#", ...)) return ... end
  coroutine.yield(count(...))
  return a, ...
end)
print(f(1, nil, 3, nil)) print(f()) print(f())
--- many values
local list = {} for i = 1, 3000 do list[i] = i end
local f = coroutine.wrap(function(...) return select("#", coroutine.yield(...)), select("#", ...) end)
print(select(-1, f(unpack(list)))) print(f(unpack(list, 1, 2000)))
--- locals are shared with closures while it is suspended
local get, set
local f = coroutine.wrap(function()
  local x = 1
  get, set = function() return x end, function(v) x = v end
  coroutine.yield() print(x) x = x + 1 print(get()) set(20) print(x)
  local same = function() return x end
  coroutine.yield(same) print(x, same())
  x = "closed"
end)
f() print(get()) set(10) local same = f() print(get(), same()) set(30) print(same()) f() print(get(), same())
--- closures outlive a coroutine that fails or is dropped
local getters = {}
for i = 1, 2 do
  local co = coroutine.create(function()
    local n = i * 10
    getters[i] = function() n = n + 1 return n end
    coroutine.yield() n = n + 100 error()
  end)
  for _ = 1, i do coroutine.resume(co) end
end
print(getters[1](), getters[1](), getters[2](), getters[2]())
--- it changes its resumer's locals
local n = 0
local f = coroutine.wrap(function() while true do n = n + 1 coroutine.yield() end end)
for _ = 1, 3 do f() n = n * 2 end print(n)
--- each turn of a loop has its own local
local made = {}
local f = coroutine.wrap(function()
  for i = 1, 3 do local x = i made[i] = function() x = x + 10 return x end coroutine.yield() print(x) end
end)
f() made[1]() f() f() made[3]() made[2]() f() print(made[1](), made[2](), made[3]())
--- resumed at different depths
local f = coroutine.wrap(function()
  local sum = 0
  local function add(n) sum = sum + n end
  while true do add(coroutine.yield(sum)) end
end)
local function at(depth) if depth == 0 then return (f(1)) end local a, b, c = 1, 2, 3 return at(depth - 1) + a + b - c end
print(at(0), at(300), at(2), at(600), at(0))
--- it yields at every depth
local function down(n)
  local own = n
  local function get() return own end
  coroutine.yield(n)
  return n < 150 and down(n + 1) + get() or 0
end
local sum = 0 for n in coroutine.wrap(function() print(down(1)) end) do sum = sum + n end print(sum)
--- permutations
local function permute(list, n)
  if n <= 1 then return coroutine.yield(list) end
  for i = 1, n do list[n], list[i] = list[i], list[n] permute(list, n - 1) list[n], list[i] = list[i], list[n] end
end
for list in coroutine.wrap(function() permute({"a", "b", "c", "d"}, 4) end) do print(table.concat(list)) end
--- a sieve of filters
local source = coroutine.wrap(function() for n = 2, 300 do coroutine.yield(n) end end)
local primes = {}
for prime in function() return source() end do
  local before = source
  primes[#primes + 1] = prime
  source = coroutine.wrap(function() for n in before do if n % prime ~= 0 then coroutine.yield(n) end end end)
end
print(table.concat(primes, " "))
--- a scheduler of a thousand tasks
local queue, total = {}, 0
for i = 1, 1000 do
  queue[i] = coroutine.create(function() for _ = 1, i % 4 do total = total + i coroutine.yield() end end)
end
while #queue > 0 do
  local alive = {}
  for _, task in ipairs(queue) do
    assert(coroutine.resume(task))
    if coroutine.status(task) ~= "dead" then alive[#alive + 1] = task end
  end
  queue = alive print(#queue, total)
end
--- dropped generators are garbage
local sum = 0
for i = 1, 8000 do sum = sum + coroutine.wrap(function() coroutine.yield(i) end)() end print(sum)
--- a pcall that can be yielded across
local function finish(co, ok, ...)
  if not ok or coroutine.status(co) == "dead" then return ok, ... end
  return finish(co, coroutine.resume(co, coroutine.yield(...)))
end
local function try(f, ...) local co = coroutine.create(f) return finish(co, coroutine.resume(co, ...)) end
local f = coroutine.wrap(function() return try(function(x) error(coroutine.yield(x) .. coroutine.yield(2), 0) end, 1) end)
print(f()) print(f("a")) print(f("b"))
--- a library that takes hold of os and coroutine as it loads
local tasks = require("tasks")
local log = {}
tasks.spawn(function() for i = 1, 2 do log[#log + 1] = "a" .. i tasks.pause() end end)
tasks.spawn(function() log[#log + 1] = "b" tasks.pause() error("broken", 0) end)
print(tasks.run()) print(table.concat(log, " "), tasks.stamp(86400), tasks.age() >= 0)
--- a script's own globals of these names
coroutine = {yield = "mine"} function os() return "mine too" end
print(coroutine.yield, os())
