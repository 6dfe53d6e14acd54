--- every conversion
for _, at in ipairs{0, 43200, 951782400, 1234567890, 4102444799, -86401} do
  for letter in ("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ%!."):gmatch(".") do
    print(letter, os.date("%" .. letter, at))
  end
end
--- weeks at the turn of each year
for year = 1995, 2024 do
  for day = -3, 8, 2 do print(os.date("%F %a %j %U %W %V %G %g %u %w", os.time{year = year, month = 1, day = day})) end
end
--- every hour
for hour = 0, 24 do print(os.date("%H %I %k %l %p %P %r %R", hour * 3600 + 61)) end
--- far years
for _, at in ipairs{-6e10, -62135596800, -62167219201, -7e10, -3.1e10, 3e11, 1e15, 6e16} do
  print(os.date("!%Y %C %y %G %g %F %D %c", at))
end
--- beyond the calendar
for _, at in ipairs{7e16, -7e16, 1e18, 1e300, 1/0, -1/0, 0/0} do print(os.date("%Y", at), os.date("*t", at)) end
--- odd formats
for _, format in ipairs{"", "!", "%", "a%", "%%%", "!!%Z", "!%Z %z", "*t ", "*T", "%-d %Ey", "plain", 12} do
  print(os.date(format, 1e9))
end
print(os.date(nil, 1e9), os.date("%S", 59.9), os.date("%S", -0.9), os.date("%S", "7"))
--- a date as a table
for _, format in ipairs{"*t", "!*t"} do
  local d, count = os.date(format, 1709210096), 0
  for _ in pairs(d) do count = count + 1 end
  print(count, d.year, d.month, d.day, d.hour, d.min, d.sec, d.wday, d.yday, d.isdst, os.time(d))
end
--- fields are carried over
for _, d in ipairs{
  {year = 2000, month = 1, day = 1}, {year = 2023, month = 14, day = -3, hour = 50, min = -70, sec = 4000},
  {year = "1999", month = "2", day = 30.9, hour = "x"}, {year = 1969, month = 12, day = 31, hour = 23, min = 59, sec = 59},
  {year = 1900, month = 0, day = 0}, {year = 1970, month = 1, day = 1, hour = 0, sec = 2e9},
  setmetatable({}, {__index = function(_, name) return name ~= "isdst" and #name end}),
} do print(os.time(d)) end
--- bad arguments
for _, f in ipairs{
  function() os.time{} end, function() os.time{day = 1} end, function() os.time{day = 1, month = 1, year = "x"} end,
  function() os.time(1) end, function() os.date{} end, function() os.date("%c", "x") end, function() os.difftime() end,
  function() os.difftime(1, {}) end,
} do print(pcall(f)) end
--- differences
print(os.difftime(10, 4), os.difftime(4, 10), os.difftime(5), os.difftime(5.9, 1.2), os.difftime("3", "1"))
--- now
print(os.time() % 1, os.time(nil) >= 0, os.clock() >= 0, #os.date(), os.time(os.date("*t")) - os.time() <= 0)
