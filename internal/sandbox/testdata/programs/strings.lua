--- format integers
print(("%d %5d %-5d| %05d %+d % d %.3d %i"):format(1, 2, 3, -4, 5, 6, 7, 8))
--- format cuts fractions
print(("%d %d %d %d"):format(3.9, -3.9, "12", 2 ^ 53))
--- format bases
print(("%x %X %#x %o %#o %08x %u %x"):format(255, 255, 255, 8, 8, 48879, 7, -1))
--- format zero
print(("[%.0d] [%#x] [%#o] [%5.0d] [%+d]"):format(0, 0, 0, 0, 0))
--- format fixed
print(("%f %.2f %8.3f %-8.1f| %08.2f %+.0f %#.0f"):format(1, 2.675, math.pi, 1.25, -1.5, 2.5, 3))
--- format exponent
print(("%e %.2E %.0e %#.0e %12.3e"):format(1234.5, 0.00012, 15, 1, -1e100))
--- format general
print(("%g %g %g %g %.3g %G %.0g %#g %#.3g"):format(1e5, 1e6, 1e-4, 1e-5, 1234, 1e-10, 25, 1.5, 100))
--- format all digits
print(("%.17g %.20f %.0f %99.30f"):format(0.1, 0.1, 1e22, 1 / 3))
--- format infinity
print(("%f %5.1f %e %G %05f %+g"):format(1 / 0, -1 / 0, 1 / 0, 1 / 0, 1 / 0, 1 / 0))
--- format strings
print(("[%s] [%5s] [%-5s] [%.2s] [%5.1s] [%s] [%05s]"):format("a", "b", "c", "def", "gh", 1.5, "z"))
--- format counts bytes
print(("[%4s] [%-4s]"):format("é", "é"))
--- format chars
print(("%c%c%3c%-3c|"):format(72, 105, 65, 66))
--- format quoted
print(("%q %q"):format('a"b\\c\nd\re\0f\tg', 12))
--- format percent
print(("100%% %s%%"):format("a"), (""):format(), ("x"):format(1, 2))
--- format refusals
for _, f in ipairs{"%y", "%100d", "%.100f", "%------d", "%d %d", "%ld", "%*d"} do print(pcall(string.format, f, 1)) end
--- format wrong types
print(pcall(string.format, "%d", "x")) print(pcall(string.format, "%s", {})) print(pcall(string.format, "%s", nil)) print(pcall(string.format, "%f", true))
--- sub
for i = -4, 4 do local row = "" for j = -4, 4 do row = row .. ("abc"):sub(i, j) .. "," end print(row, ("abc"):sub(i)) end
--- sub with odd numbers
print(("abcdef"):sub(2.9, 4.1), ("abc"):sub("2"), ("abc"):sub(1, 1e9), ("abc"):sub(-1e9, 1e12))
--- byte
print(("abc"):byte()) print(("abc"):byte(-1)) print(("abc"):byte(1, -1)) print(("abc"):byte(0)) print(("abc"):byte(4)) print((""):byte()) print(("abc"):byte(-9, 2))
--- char
print(string.char(), string.char(97, "98"), pcall(string.char, 256))
--- rep
print(("ab"):rep(3), ("ab"):rep(0), ("ab"):rep(-1), (""):rep(1e6), ("a"):rep(2.7), ("a"):rep(2, ","))
--- case
print(("aZ1é@[`{"):upper(), ("aZ1É@[`{"):lower())
--- reverse and len
print(("abc"):reverse(), (""):reverse(), ("a\0b"):len(), #"é", string.len(100))
--- order
print("a" < "b", "a" < "B", "" < "a", "ab" < "abc", "10" < "9", "a\0a" < "a\0b", "é" > "z", "a" <= "a")
--- joining numbers
print(1 .. 2, 1.5 .. "", 1e15 .. "", 2 ^ 53 .. "", -1e-7 .. "")
--- sums of strings
print("10" + 5, "3" * "4", "0x10" + 0, " 5 " - 1, "1e1" / 2, "010" + 0, "7" % "4", "2" ^ "3", 10 == "10")
--- numbers as printed
print(1e14, 1e15, 123456789012345, 0.1, 1 / 3, 1e100, 1e-5, 0.0001, 100 * 1.1, 1 / 0, -1 / 0, 5e-324, 99999999999999.9)
--- negative zero
local z = tonumber("0") print(-z, 1 / -z, -z == z, ({[z] = 1})[-z])
--- literals
print(0xff, 0XA, 1e3, 1E+2, 2e-1, .5, 5., 010, 007.5, 0xffffffffff, 1e400)
--- tonumber
for _, s in ipairs{"1e3", " 1 ", "", " ", "1 2", "1e", "0x", "0x1F", "-0x1", ".5", "5.", ".", "+1", "--1", "1_0", "0b1", "0o7", "1f", "\t2\n", "0x.8", "1e999"} do print(s, tonumber(s)) end
--- tonumber in a base
print(tonumber("ff", 16), tonumber("Z", 36), tonumber("8", 8), tonumber(" 11 ", 2), tonumber(11, 2), tonumber("1.5", 16), tonumber("", 2), pcall(tonumber, "1", 37))
--- tonumber of others
print(tonumber(nil), tonumber({}), tonumber(true), tonumber(5), pcall(tonumber))
--- types
print(type(nil), type(1), type(""), type({}), type(print), type(true), tostring(nil), tostring(false), tostring({}):match("^table: 0x%x+$") ~= nil)
--- modulo
for _, a in ipairs{5, -5, 5.5} do print(a % 3, a % -3, a % 0.75, math.fmod(a, 3), math.fmod(a, -3)) end
--- rounding
for _, n in ipairs{1.5, -1.5, 2, 1e20} do print(math.floor(n), math.ceil(n), math.abs(n), math.modf(n)) end
--- powers
print(2 ^ 10, 2 ^ 0.5, (-2) ^ 3, 10 ^ -2, 0 ^ 0, math.pow(3, 4), math.sqrt(2), math.exp(1), math.log(10), math.log10(1000), math.ldexp(1, 4), math.frexp(10))
--- angles
print(math.sin(1), math.cos(1), math.tan(1), math.asin(0.5), math.acos(0.5), math.atan(2), math.atan2(-1, -1), math.deg(math.pi), math.rad(90), math.sinh(1), math.cosh(1), math.tanh(1))
--- min and max
print(math.min(3, 1, 2), math.max(3, "7", 2), math.max(-math.huge, -1), pcall(math.max))
--- random stays in range
local seen = {} for _ = 1, 200 do seen[math.random(3)], seen[math.random(5, 6)], seen[math.floor(math.random())] = 1, 1, 1 end
for i = -1, 7 do print(seen[i]) end print(pcall(math.random, 0)) print(pcall(math.random, 2, 1))
--- nan
local nan = 0 / 0 print(nan == nan, nan ~= nan, nan < 1, nan >= 1, not (nan <= 1))
