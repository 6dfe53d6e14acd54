package sandbox

import "testing"

func TestWorkThatVariesIsChargedByItsSize(t *testing.T) {
	const deep = `local function nothing() end
		local function f(n, body) local a, b, c, d, e, g, h, i
			local function keep() return a, b, c, d, e, g, h, i end
			if n > 0 then f(n - 1) return end
			for _ = 1, 100 do `
	host := newHost(t)
	cost := func(source string) (instructions int) {
		s := started(host, untimed(), compiled(t, source))
		defer s.Close()
		for s.Busy() {
			outcome := s.Step()
			if instructions += outcome.Instructions; outcome.Status == Failed {
				t.Fatal(outcome.Message)
			}
		}
		return instructions
	}
	for _, c := range []struct {
		depth, body string
		least, most int
	}{
		{"0", `nothing()`, 1, 10},
		{"200", `nothing()`, 200, 220},
		{"200", `local z = function() return a, b, c end`, 400, 700},
		{"0", `tonumber("12.5") tonumber("0.0") tonumber("1st")`, 1, 50},
		{"0", `tonumber("2.4703282292062327e-324")`, 1000, 1300},
		{"0", `json.decode("2.4703282292062327e-324")`, 1000, 1400},
	} {
		end := " end end f(" + c.depth + ")"
		if each := (cost(deep+c.body+end) - cost(deep+end)) / 100; each < c.least || each > c.most {
			t.Errorf("%s at depth %s costs %d, want %d to %d", c.body, c.depth, each, c.least, c.most)
		}
	}
}

func TestCommonStatementsHaveTheirPrices(t *testing.T) {
	host := newHost(t)
	cost := func(statement string) int {
		s := started(host, untimed(), compiled(t, `local n, p = 1, {x = 1, m = function() end} local f = p.m `+statement))
		defer s.Close()
		return s.Step().Instructions
	}
	for statement, want := range map[string]int{
		`n = n % 7`: 1, `if n < 0 then end`: 1, `p.x = p.x + 1`: 3, `g = n`: 1, `f(n)`: 4, `p:m()`: 3,
		`for _ = 1, 10 do end`: 15, `for _ in ipairs(p) do end`: 7,
	} {
		if got := cost(statement) - cost(""); got != want {
			t.Errorf("%s costs %d, want %d", statement, got, want)
		}
	}
}
