-- A JSON codec.
local codec = {null = setmetatable({}, {__tostring = function() return "null" end})}

local escapes = {['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t"}
local escaped = setmetatable({}, {__index = function(_, c) return ("\\u%04x"):format(c:byte()) end})
for letter, c in pairs(escapes) do escaped[c] = "\\" .. letter end

local function write(value, within)
  local kind = type(value)
  if kind == "string" then return '"' .. value:gsub('[%c"\\]', escaped) .. '"' end
  if kind == "number" or kind == "boolean" or value == codec.null then return tostring(value) end
  if kind ~= "table" then error("cannot encode a " .. kind) end
  assert(not within[value], "a table contains itself")
  within[value] = true
  local parts, brackets = {}, "[%s]"
  if #value > 0 or next(value) == nil then
    for i, item in ipairs(value) do parts[i] = write(item, within) end
  else
    brackets = "{%s}"
    for key, item in pairs(value) do table.insert(parts, write(tostring(key)) .. ":" .. write(item, within)) end
    table.sort(parts)
  end
  within[value] = nil
  return brackets:format(table.concat(parts, ","))
end

function codec.encode(value) return write(value, {}) end

local Reader = {}
Reader.__index = Reader

function Reader:fail(wanted) error(string.format("%s expected at byte %d", wanted, self.at)) end

function Reader:take(pattern)
  local _, last, text = self.text:find("^(" .. pattern .. ")", self.at)
  if last then self.at = last + 1 end
  return text
end

local function utf8(code)
  if code < 0x80 then return string.char(code) end
  local tail, room = "", 0x40
  repeat
    tail, code, room = string.char(0x80 + code % 0x40) .. tail, math.floor(code / 0x40), room / 2
  until code < room
  return string.char(0x100 - 2 * room + code) .. tail
end

function Reader:unit() return tonumber((self:take("\\u%x%x%x%x") or self:fail("an escape")):sub(3), 16) end

function Reader:string()
  local parts = {}
  while true do
    parts[#parts + 1] = self:take('[^"\\]*')
    if self:take('"') then return table.concat(parts) end
    local simple = self:take('\\["\\/bfnrt]')
    if simple then
      parts[#parts + 1] = escapes[simple:sub(2)]
    else
      local code = self:unit()
      if code >= 0xD800 and code < 0xDC00 then code = 0x10000 + (code - 0xD800) * 0x400 + self:unit() - 0xDC00 end
      parts[#parts + 1] = utf8(code)
    end
  end
end

function Reader:items(closing, readKey)
  local result = {}
  if self:take("%s*" .. closing) then return result end
  repeat
    local key = readKey(self, result)
    result[key] = self:value()
  until not self:take("%s*,")
  return self:take("%s*" .. closing) and result or self:fail(closing)
end

local function position(_, list) return #list + 1 end

local function name(reader)
  local key = reader:take('%s*"') and reader:string() or reader:fail("a name")
  return reader:take("%s*:") and key or reader:fail("a colon")
end

local words = {["true"] = true, ["false"] = false, null = codec.null}

function Reader:value()
  self:take("%s*")
  if self:take('"') then return self:string()
  elseif self:take("%[") then return self:items("]", position)
  elseif self:take("{") then return self:items("}", name) end
  local word = self:take("[%w.+-]+")
  if words[word] ~= nil then return words[word] end
  return tonumber(word) or self:fail("a value")
end

function codec.decode(text)
  local reader = setmetatable({text = text, at = 1}, Reader)
  local value = reader:value()
  if text:find("%S", reader.at) then reader:fail("the end") end
  return value
end

return codec
