--- codec writes
print(require("codec").encode{name = 'a "b"\n\1', list = {1, 2.5, true, {}}, nested = {z = -1e-9, a = false}})
--- codec reads
local codec = require "codec"
local v = codec.decode(' {"a": [1, -2.5e1, null, "\\u00e9\\ud83d\\ude00\\n"], "b": {"c": true}} ')
print(v.a[2], v.a[3] == codec.null, v.a[4], v.b.c, codec.encode(v), codec == require "codec")
--- codec refuses
local codec, loop = require "codec", {} loop[1] = loop
for _, text in ipairs{"", "[1,", '{"a" 1}', '"open', "[1] x", "tru"} do print(pcall(codec.decode, text)) end
print(pcall(codec.encode, loop)) print(pcall(codec.encode, {print}))
--- classes
local class = require "class"
local Shape = class("Shape") function Shape:init(name) self.name = name end function Shape:__tostring() return self.name .. " " .. self:area() end
function Shape.__lt(a, b) return a:area() < b:area() end
local Square = Shape:extend("Square"):include{double = function(self) return self.class(self.side * 2) end}
function Square:init(side) Square.super.init(self, "square") self.side = side end function Square:area() return self.side ^ 2 end
local s = Square(3) print(s, s:double(), s < s:double(), s:is(Shape), Shape("x"):is(Square), Square)
--- uncaught in a module
require("class")(5)
--- path round walls
local find = require("paths").find
local route, cost = find({"....#.....", ".##.#.###.", ".#..#...#.", ".#.####.#.", ".#........"}, {x = 1, y = 5}, {x = 6, y = 3})
for i, step in ipairs(route) do route[i] = step.x .. "," .. step.y end print(cost, table.concat(route, " "))
--- path that is shut
print(require("paths").find({".#.", ".#."}, {x = 1, y = 1}, {x = 3, y = 1}))
