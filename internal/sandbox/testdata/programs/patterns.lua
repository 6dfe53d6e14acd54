--- plain find
print(("a.b"):find(".", 1, true)) print(("abc"):find("bc")) print(("abc"):find("x")) print(("aab"):find("ab", 1, true))
--- find from
for _, i in ipairs{-10, -1, 0, 2, 4, 10} do print(("aba"):find("a", i)) print(("aba"):find("", i)) print(("aba"):match("()", i)) end
--- find with captures
print(("k = v"):find("(%w) = (%w)"))
--- anchors
print(("ab"):match("^a"), ("ab"):match("^b"), ("ab"):match("b$"), ("a$b"):match("a$b"), ("a^"):match("a^"), ("ab"):match("^b", 2))
--- classes
local all = "" for i = 0, 255 do all = all .. string.char(i) end for c in ("acdlpsuwxzACDLPSUWXZ"):gmatch(".") do print(c, select(2, all:gsub("%" .. c, ""))) end
--- sets
print(("a-z]^"):gsub("[a-c]", "1")) print(("a-z]^"):gsub("[]^]", "1")) print(("a-z]^"):gsub("[^%a]", "1")) print(("a-z]^"):gsub("[z-]", "1")) print(("a]"):gsub("[^]]", "1"))
--- greedy and lazy
print(("<a><b>"):match("<(.*)>"), ("<a><b>"):match("<(.-)>"), ("aaa"):match("a-"), ("aaa"):match("a-$"), ("b"):match("a+"))
--- optional
print(("-12"):match("^[+-]?%d+$"), ("ab"):match("a?ab"), ("color"):match("colou?r"))
--- nested captures
print(("2031-04-05"):match("((%d+)-(%d+))-(%d+)"))
--- positions
print(("hello"):match("()ll()")) print(("ab"):gsub("()", "%1"))
--- back reference
print(([[say "it's" now]]):match("([\"'])(.-)%1")) print(("abab"):find("(ab)%1"))
--- balance
print(("f(a(b)c)d)"):match("%b()"), ("(("):match("%b()"), ("'a'b'"):match("%b''"))
--- frontier
print(("THE (quick) fox"):find("%f[%a]%a+")) print(("one two"):gsub("%f[%w]%w", string.upper)) print(("a"):find("%f[%z]"))
--- escapes
print(("1+1=2."):gsub("%p", "%%%0")) print(("a%b"):match("%%(.)"), ("a.b"):find("%."))
--- trim
for _, s in ipairs{"  a b ", "", "   "} do print("[" .. s:match("^%s*(.-)%s*$") .. "]") end
--- words
for w in ("one  two,three"):gmatch("%a+") do print(w) end
--- pairs
for k, v in ("a=1, b=2"):gmatch("(%w)=(%w)") do print(k, v) end
--- empty matches
for w in ("a,,b"):gmatch("[^,]*") do print("[" .. w .. "]") end
--- gmatch has no anchor
for w in ("^a^a"):gmatch("^a") do print(w) end
--- spent iterator
local f = ("a"):gmatch(".") print(f()) print(f()) print(f())
--- gsub templates
print(("ab cd"):gsub("(%w)(%w)", "%2%1%0")) print(("ab"):gsub("%w", "%1%1")) print(("a"):gsub("a", "%x")) print(("a"):gsub("a", 1.5))
--- gsub count
for n = -1, 4 do print(("aaa"):gsub("a", "b", n)) end
--- gsub empty
print(("abc"):gsub("", "-")) print(("abc"):gsub("b*", "-")) print((""):gsub("", "x")) print(("abc"):gsub(".*", "x"))
--- gsub anchored
print(("aaa"):gsub("^a", "b")) print(("baa"):gsub("^a", "b")) print(("aa"):gsub("$", "!"))
--- gsub table
print(("$a $b $c"):gsub("%$(%w)", {a = 1, b = false})) print(("ab"):gsub("()", {"x", "y"})) print(("a"):gsub(".", setmetatable({}, {__index = function(_, k) return k .. k end})))
--- gsub function
print(("1 2 3"):gsub("%d", function(d) if d ~= "2" then return d * 2 end end))
--- gsub within gsub
print(("ab cd"):gsub("%w+", function(w) return w:gsub(".", "%0.") end))
--- gsub refusals
print(pcall(string.gsub, "a", "a", "%2")) print(pcall(string.gsub, "a", "a", {a = {}})) print(pcall(string.gsub, "a", "a"))
--- malformed
for _, p in ipairs{"%", "[a", "[", "[^", "(a", "a)", "%1", "(a%1)", "%b", "%ba", "%f", "%fa", "%0", "[%"} do print(p, pcall(string.match, "a", p)) end
--- malformed but not reached
print(("b"):match("a["), ("b"):find("a)"))
--- captures at the limit
print(select("#", ("a"):rep(40):match(("(a)"):rep(32)))) print(pcall(string.match, ("a"):rep(40), ("(a)"):rep(33)))
--- zero bytes
print(("a\0b"):find("%z"), #("a\0b"):match(".*"), ("a\0b"):find("\0", 1, true))
--- high bytes
print(select(2, ("häßlich"):gsub("[^\128-\191]", "")), ("é"):find("%a"))
--- numbers as text
print(string.find(12345, 34), string.gsub(1.5, "%.", ","), string.match(100, "0+"))
--- long subject
local s = ("ab"):rep(1500) print(#s:match("^(.-)$"), #s:match("[ab]*"), select(2, s:gsub("b", "")))
--- thousands
local s, n = "1234567" repeat s, n = s:gsub("^(%d+)(%d%d%d)", "%1,%2") until n == 0 print(s)
