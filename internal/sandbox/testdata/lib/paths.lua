-- A* over rows of text, in which # is a wall.
local class = require "class"
local abs, floor = math.abs, math.floor

local Heap = class("Heap")

function Heap:push(node)
  local i = #self + 1
  self[i] = node
  while i > 1 and self[i].rank < self[floor(i / 2)].rank do
    local parent = floor(i / 2)
    self[i], self[parent], i = self[parent], self[i], parent
  end
end

function Heap:pop()
  local top, last = self[1], table.remove(self)
  if top == last then return top end
  local i = 1
  while true do
    local child = 2 * i
    if child < #self and self[child + 1].rank < self[child].rank then child = child + 1 end
    if child > #self or last.rank <= self[child].rank then break end
    self[i], i = self[child], child
  end
  self[i] = last
  return top
end

local M = {}
local directions = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

function M.find(rows, from, to)
  local open, best = Heap(), {}
  local function visit(x, y, cost, previous)
    local key = x .. ":" .. y
    if x > 0 and rows[y] and rows[y]:sub(x, x) == "." and cost < (best[key] or math.huge) then
      best[key] = cost
      open:push{x = x, y = y, cost = cost, previous = previous, rank = cost + abs(x - to.x) + abs(y - to.y)}
    end
  end
  visit(from.x, from.y, 0)
  for node in Heap.pop, open do
    if node.x == to.x and node.y == to.y then
      local route, cost = {}, node.cost
      repeat
        table.insert(route, 1, {x = node.x, y = node.y})
        node = node.previous
      until not node
      return route, cost
    end
    for _, d in ipairs(directions) do visit(node.x + d[1], node.y + d[2], node.cost + 1, node) end
  end
  return nil, "there is no way"
end

return M
