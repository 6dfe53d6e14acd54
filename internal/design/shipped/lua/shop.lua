-- Trades what it has in stock. Set the deals in its inspector, and put items in or take the takings out as with any crate.
world.declareSetting{
  name = "deals", label = "Deals", kind = "deals",
  default = {
    { give = { bread = 1 }, take = { berries = 2 } },
    { give = { bread = 1 }, take = { plank = 2 } },
    { give = { lantern = 1 }, take = { wood = 5 } },
    { give = { rope = 1 }, take = { water = 3 } },
    { give = { berries = 3 }, take = { stone = 1 } },
  },
}

local ANSWERS, ANSWER_LENGTH = 6, 48 -- what a question may have, by default
local menus, customers = {}, 0

local function words(items)
  local list = {}
  for item, count in pairs(items) do list[#list + 1] = count .. " " .. item end
  return #list > 0 and table.concat(list, ", ") or "nothing"
end

local function inStock(items, held)
  for item, count in pairs(items) do
    if (held[item] or 0) < count then return false end
  end
  return true
end

-- Asks about the deals from one onwards. A menu has a deal for each answer, or for "More" the deal to go on from.
local function ask(who, first)
  local deals, held = {}, world.inventory()
  for _, deal in ipairs(world.setting("deals")) do
    if inStock(deal.give, held) then deals[#deals + 1] = deal end
  end
  local menu, answers, paged = {}, {}, #deals >= ANSWERS
  local last = math.min(#deals, paged and first + ANSWERS - 3 or #deals)
  for i = first, last do
    local answer = words(deals[i].give) .. " for " .. words(deals[i].take)
    menu[#menu + 1] = deals[i]
    answers[#answers + 1] = #answer > ANSWER_LENGTH and answer:sub(1, ANSWER_LENGTH - 3) .. "..." or answer
  end
  if paged then
    menu[#menu + 1] = last < #deals and last + 1 or 1
    answers[#answers + 1] = "More"
  end
  answers[#answers + 1] = "Nothing, thanks"
  -- Some never answer, so forget them all now and then.
  customers = customers + 1
  if customers % 100 == 0 then menus = {} end
  menus[who] = menu
  world.ask(who, #deals > 0 and "What would you like?" or "Sold out.", answers)
end

events.on("use", function(who) ask(who, 1) end)

events.on("answer", function(who, option)
  local choice = (menus[who] or {})[option]
  menus[who] = nil
  if type(choice) == "number" then
    ask(who, choice)
  elseif choice then
    local asked, why = world.offer(who, choice.give, choice.take)
    if not asked then world.tell(who, why) end
  end
end)

events.on("traded", function(who, give, take)
  print(world.nameOf(who) .. " got " .. words(give) .. " for " .. words(take))
end)
