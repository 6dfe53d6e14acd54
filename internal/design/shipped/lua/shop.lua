-- Trades what it has in stock. Change the deals, and put items in or take the takings out as with any crate.
local DEALS = {
  { give = { bread = 1 }, take = { berries = 2 } },
  { give = { bread = 1 }, take = { plank = 2 } },
  { give = { lantern = 1 }, take = { wood = 5 } },
  { give = { rope = 1 }, take = { water = 3 } },
  { give = { berries = 3 }, take = { stone = 1 } },
}

local menus, customers = {}, 0

local function words(items)
  local list = {}
  for item, count in pairs(items) do list[#list + 1] = count .. " " .. item end
  return table.concat(list, ", ")
end

local function inStock(items)
  local held = world.inventory()
  for item, count in pairs(items) do
    if (held[item] or 0) < count then return false end
  end
  return true
end

events.on("use", function(who)
  local menu, answers = {}, {}
  for _, deal in ipairs(DEALS) do
    if inStock(deal.give) then
      menu[#menu + 1] = deal
      answers[#answers + 1] = words(deal.give) .. " for " .. words(deal.take)
    end
  end
  answers[#answers + 1] = "Nothing, thanks"
  -- Some never answer, so forget them all now and then.
  customers = customers + 1
  if customers % 500 == 0 then menus = {} end
  menus[who] = menu
  world.ask(who, #menu > 0 and "What would you like?" or "Sold out.", answers)
end)

events.on("answer", function(who, option)
  local deal = (menus[who] or {})[option]
  menus[who] = nil
  if deal then
    local asked, why = world.offer(who, deal.give, deal.take)
    if not asked then world.tell(who, why) end
  end
end)

events.on("traded", function(who, give, take)
  print(world.nameOf(who) .. " got " .. words(give) .. " for " .. words(take))
end)
