--- swap
local a, b = 1, 2 a, b = b, a print(a, b)
--- rotate three
local a, b, c = 1, 2, 3 a, b, c = b, c, a print(a, b, c)
--- swap globals
a, b = 1, 2 a, b = b, a print(a, b)
--- swap upvalues
local a, b = 1, 2 local function f() a, b = b, a end f() print(a, b)
--- swap fields
local t = {1, 2, x = 3} t[1], t[2], t.x = t.x, t[1], t[2] print(t[1], t[2], t.x)
--- key before its local changes
local t, i = {}, 1 i, t[i] = i + 1, 20 t[i], i = 30, 5 print(i, t[1], t[2], t[5])
--- table before its local changes
local a = {} local b = a a.x, a = 1, 2 print(a, b.x)
--- too few values
local a, b, c = 1 print(a, b, c) a, b, c = 2, 3 print(a, b, c)
--- extra values are worked out
local a = 1, print("one") a = 2, print("two") print(a)
--- call fills the rest
local function f() return 1, 2, 3 end local a, b, c, d, e = 0, f() print(a, b, c, d, e)
--- call in the middle gives one
local function f() return 1, 2 end local a, b, c = f(), 9 print(a, b, c)
--- brackets give one
local function f() return 1, 2 end local a, b = (f()) print(a, b, ((f())))
--- the same target twice
local a, t = 0, {} a, a = 1, 2 t.x, t.x = 1, 2 print(a, t.x)
--- shadow reads the outer
local x = 1 do local x = x + 1 local x, y = x * 5, x print(x, y) end print(x)
--- fresh nil each time round
for i = 1, 3 do local x print(x) x = i end
--- fibonacci
local a, b = 0, 1 for _ = 1, 70 do a, b = b, a + b end print(a, b)
--- and or into an operand
local a, b = 1, false a = b or a print(a) a = a and b print(a) b = not b and a or 7 print(b)
--- constructor reads its target
local t = 5 t = {t, t, k = t} print(t[1], t[2], t.k)
--- call reads its target
local s = "a" s = s:rep(2) .. s print(s) local f = type f = f(f) print(f)
--- comparison into an operand
local a, b = 1, 2 a = a < b b = b == a print(a, b)
--- order of stores
local t = setmetatable({}, {__newindex = function(_, k, v) print(k, v) end}) t.a, t.b, t.c = 1, 2, 3
--- order of working out
local function n(x) print(x) return x end local t = {} t[n(1)], t[n(2)] = n(3), n(4)
--- reverse a linked list
local l = {1, {2, {3}}} local p while l do l[2], p, l = p, l, l[2] end print(p[1], p[2][1], p[2][2][1])
--- nested function names
a = {b = {c = {}}} function a.b.c.f(x) return x end function a.b.c:m(x) return self == a.b.c, x end print(a.b.c.f(1), a.b.c:m(2))
--- function statement on a local
local f function f() return 1 end print(f(), _G.f)
--- globals are a table
_G.x = 1 y = 2 print(x, _G.y, _G._G == _G, _VERSION) x = nil print(rawget(_G, "x"))
--- parameters can be assigned
local function f(a, b) a, b = b or 5, a return a, b end print(f(1)) print(f(1, 2, 3))
--- loop variable is a copy
for i = 1, 3 do local j = i i = i * 10 print(i, j) end
--- bounds are read once
local n = 3 for i = 1, n do n = 1 print(i) end
--- steps
for i = 10, 1, -4 do print(i) end for i = 0, 1, 0.25 do print(i) end for i = 1, 0 do print("never") end
--- bounds that are strings
for i = "1", "3", "2" do print(i, type(i)) end
--- until sees the body
local n = 0 repeat local done = n >= 2 n = n + 1 until done print(n)
--- break leaves one loop
for i = 1, 3 do for j = 1, 3 do if j > i then break end print(i, j) end end
--- elseif
for i = 1, 4 do if i == 1 then print "a" elseif i == 2 then print "b" elseif i == 3 then else print "d" end end
--- truth tables
local v = {false, 0, "s"} for i = 0, 3 do for j = 0, 3 do local a, b = v[i], v[j] print(a and b, a or b, not a == not b, not (a and b) or b) end end
--- precedence
print(2 ^ 3 ^ 2, -2 ^ 2, 2 ^ -1, 1 + 2 * 3 % 4, 1 .. 2 + 3, not 1 == 2, 1 < 2 == true, -#"ab", 2 - 3 - 4, 8 / 2 / 2)
--- comments and long strings
print(1) --[[ print(2) ]] print(3) --[==[ ]] ]==] print([[
a]], [=[]]]=], "\65\066\t\\\"\
b") --[ print(4)
--- calls without brackets
local function f(x) return type(x) end print(f"s", f{}, f[[s]], ("x"):rep"2")
