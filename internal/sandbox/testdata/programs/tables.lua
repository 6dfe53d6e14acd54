--- sort numbers
local t = {5, 3, -1, 9, 3, 0.5} table.sort(t) print(unpack(t))
--- sort strings
local t = {"b", "A", "", "ab", "a", "10", "9"} table.sort(t) print(unpack(t))
--- sort downwards
local t = {1, 4, 2, 8, 5, 7} table.sort(t, function(a, b) return a > b end) print(unpack(t))
--- sort small
for n = 0, 4 do local t = {unpack({4, 2, 3, 1}, 1, n)} table.sort(t) print(unpack(t)) end
--- sort ties
local t = {} for i = 1, 40 do t[i] = {i % 3, i} end table.sort(t, function(a, b) return a[1] < b[1] end) for i = 1, 40 do t[i] = t[i][2] end print(unpack(t))
--- sort comparisons
table.sort({3, 7, 1, 6, 2, 5, 4}, function(a, b) print(a, b) return a < b end)
--- sort many
local t, x = {}, 1 for i = 1, 400 do x = x * 75 % 65537 t[i] = x end table.sort(t) print(table.concat(t, " "))
--- sort by metamethod
local m, t = {__lt = function(a, b) return a.n < b.n end}, {} for i = 1, 6 do t[i] = setmetatable({n = i * 5 % 7}, m) end table.sort(t) for _, v in ipairs(t) do print(v.n) end
--- sort mixed
print(pcall(table.sort, {1, "a", 2})) print(pcall(table.sort, {{}, {}})) print(pcall(table.sort, {}, 1))
--- sort with no order
print(pcall(table.sort, {1, 2, 3, 4, 5}, function() return true end)) print(pcall(table.sort, {1, 1, 1, 1}, function(a, b) return a <= b end))
--- sort within sort
local t = {{3, 9}, {5, 1}, {4, 2}} table.sort(t, function(a, b) table.sort(a) table.sort(b) return a[1] < b[1] end) print(t[1][1], t[2][1], t[3][1])
--- sort keys
local keys = {} for k in pairs{z = 1, a = 2, m = 3} do keys[#keys + 1] = k end table.sort(keys) print(unpack(keys))
--- insert
local t = {} table.insert(t, "a") table.insert(t, 1, "b") table.insert(t, 2, "c") table.insert(t, 4, "d") print(unpack(t))
--- insert past the end
local t = {1} table.insert(t, 5, "x") print(t[2], t[5])
--- insert before the start
local t = {1, 2} table.insert(t, 0, "x") print(t[0], t[1], t[2], t[3])
--- insert refusals
print(pcall(table.insert, {})) print(pcall(table.insert, {}, 1, 2, 3)) print(pcall(table.insert, nil, 1)) print(pcall(table.insert, {}, "x", 1))
--- insert nil
local t = {1} table.insert(t, nil) table.insert(t, false) print(#t, t[2])
--- remove
local t = {1, 2, 3, 4} print(table.remove(t), table.remove(t, 1), #t, unpack(t))
--- remove nothing
print(table.remove({})) print(table.remove({1}, 2)) print(table.remove({1}, 0))
--- concat
print(table.concat({}), table.concat({1, "b", 2.5}, ", "), table.concat({1, 2, 3}, 0, 2), table.concat({1, 2, 3}, "", 3, 2))
--- concat refusals
print(pcall(table.concat, {1, {}})) print(pcall(table.concat, {1}, "", 1, 2)) print(pcall(table.concat, {true}))
--- maxn and getn
print(table.maxn{}, table.maxn{1, [7.5] = 1, x = 1}, table.getn{1, 2})
--- foreach
table.foreachi({"a", "b"}, print) print(table.foreach({5, 6}, function(_, v) if v == 6 then return "found" end end))
--- constructors
local t = {1, x = 2; 3, [10] = 4, 5,} print(#t, t[2], t[3], t.x, t[10])
--- constructor with a call
local function f() return 1, 2, 3 end print(#{f()}, #{f(), f()}, #{(f())}, #{f(), nil}, #{1, x = f()})
--- constructor with a key twice
local t = {[1] = "a", "b", x = 1, x = 2, "c", [2] = "d"} print(t[1], t[2], t.x)
--- constructor of many
local function f() return "y", "z" end
local t = {1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,k=1,1,2,3,f()} print(table.concat(t), t.k)
--- kinds of key
local k = {} local t = {[1] = "n", ["1"] = "s", [true] = "b", [k] = "t", [print] = "f", [1.5] = "h", [2 ^ 53] = "l"} print(t[1.0], t["1"], t[true], t[k], t[print], t[1.5], t[2 ^ 53], t[{}])
--- filled backwards
local t = {} for i = 50, 1, -1 do t[i] = i end print(#t, table.concat(t))
--- stack
local t = {} for i = 1, 100 do t[#t + 1] = i end for _ = 1, 97 do t[#t] = nil end print(#t, unpack(t))
--- queue
local q, head, tail, sum = {}, 1, 0, 0 for i = 1, 500 do tail = tail + 1 q[tail] = i if i > 5 then sum, q[head], head = sum + q[head], nil, head + 1 end end
local n = 0 for _ in pairs(q) do n = n + 1 end print(sum, n)
--- ipairs stops at a hole
for i, v in ipairs{1, false, nil, 4} do print(i, v) end
--- ipairs sees what is added
local t = {1} for i in ipairs(t) do if i < 4 then t[i + 1] = i end end print(#t)
--- clear while visiting
local t, n = {1, 2, 3, [9] = 1}, 0 for i = 1, 20 do t["k" .. i] = i end for k in pairs(t) do t[k], n = nil, n + 1 end print(n, next(t))
--- change while visiting
local t, sum = {1, 2, a = 3, b = 4}, 0 for k, v in pairs(t) do t[k] = v * 2 end for _, v in next, t do sum = sum + v end print(sum)
--- next
print(next({})) print(next({7})) print(next({7}, 1)) print(pcall(next))
--- raw access
local t = {} print(rawset(t, "a", 1) == t, rawget(t, "a"), rawequal("a", "a"), pcall(rawset, t, nil, 1))
--- sieve
local no, found = {}, {} for i = 2, 200 do if not no[i] then found[#found + 1] = i for j = i * i, 200, i do no[j] = true end end end print(unpack(found))
