package scripting_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestSettingsAreCheckedHeardAndKept(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	machine := ada.Machine(200, 200, "")
	ada.Run(machine, `
		print(world.declareSetting{name = "speed", kind = "number", min = 1, max = 9, default = 2},
			world.declareSetting{name = "mood", kind = "choice", choices = {"Calm", "Wild"}},
			world.declareSetting{name = "open", label = "Open for trade", kind = "flag"},
			world.declareSetting{name = "sign", kind = "text", default = "Hi"},
			json.encode(world.declareSetting{name = "gift", kind = "items", default = {}}),
			json.encode(world.declareSetting{name = "deals", kind = "deals", default = {}}))
		events.on("settingChanged", function(name) print(name, json.encode(world.setting(name))) end)`)
	r.Step(10)
	r.Prints(machine, "2 Calm false Hi {} []")
	set := func(name, value string) *wire.SetSetting {
		return &wire.SetSetting{Entity: machine, Name: name, Value: []byte(value)}
	}
	for _, c := range [][3]string{
		{"speed", "9", "9"}, {"mood", `"wild"`, `"Wild"`}, {"open", "true", "true"}, {"sign", `" a\r\nb "`, `"a b"`},
		{"gift", `{"Wood":2}`, `{"wood":2}`}, {"deals", `[{"Give":{"a":1}}]`, `[{"give":{"a":1},"take":{}}]`},
		{"sign", "null", `"Hi"`},
	} {
		ada.Must(set(c[0], c[1]))
		r.Step(2)
		r.Prints(machine, c[0]+" "+c[2])
	}
	for _, c := range [][3]string{
		{"speed", "10", "at most 9"}, {"speed", `"2"`, "must be a number"}, {"mood", `"sad"`, "Calm, Wild"},
		{"open", "1", "Open for trade: it must be true or false"}, {"gift", `{"wood":0.5}`, "whole number"},
		{"deals", `[{}]`, "Deal 1"}, {"deals", `[{"gvie":{"a":1}}]`, "a list such as"},
	} {
		ada.Refused(set(c[0], c[1]), wire.Invalid, c[2])
	}
	ada.Refused(set("deals", "["+strings.Repeat(`{"give":{"a":1}},`, action.MaxDeals)+"{}]"), wire.OverLimit, "MaxDeals")
	ada.Refused(set("other", "1"), wire.NotFound, "has a setting")
	ada.Refused(&wire.SetSetting{Entity: machine, Name: "speed", Value: []byte("3"), IfVersion: new("")}, wire.Conflict,
		"changed")
	bob.Refused(set("speed", "3"), wire.Forbidden, "needs Program")
	if shown := bob.Must(&wire.InspectEntity{Entity: machine}).Settings; shown != nil {
		t.Errorf("bob is shown %v", shown)
	}
	ada.Must(&wire.ProgramEntity{Entity: machine, Path: "/settings/mood.json", Source: `"Sad`})
	ada.Must(&wire.ProgramEntity{Entity: machine, Path: "/settings/speed.json", Source: "\ufeff7\r\n"})
	r.Restart()
	r.Step(20)
	r.Prints(machine, `7 Calm true Hi {"wood":2} [{"give":{"a":1},"take":{}}]`)
	if shown := ada.Must(&wire.InspectEntity{Entity: machine}).Settings; len(shown) != 6 || string(shown[0].Value) != "7" {
		t.Errorf("ada is shown %v", shown)
	}
}

func TestADeclarationThatMakesNoSenseIsRefused(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	machine := ada.Machine(200, 200, "")
	ada.Run(machine, `local function try(s) print(select(2, world.declareSetting(s))) end
		try{name = "../a", kind = "text"} try{name = "a", kind = "colour"} try{name = "a", kind = "choice"}
		try{name = "a", kind = "text", label = "<b>"} try{name = "a", kind = "number", min = 1} print(world.setting("a"))
		for i = 1, 16 do assert(world.declareSetting{name = "s" .. i, kind = "text"}) end
		try{name = "more", kind = "text"}`)
	ada.Seconds(2)
	ada.Prints(machine, "a setting's name is *", "*its kind is not*", "*one of the choices*", "*may not hold < or >",
		"*at least 1",
		"nil this has declared no setting*", "*MaxSettings (16)*")
}

func TestAShopOffersWhatItsKeeperSetsPageByPage(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Stand(200, 204)
	bob.Stand(201, 204)
	shop := ada.Build(shipped.Shop, 200, 200)
	ada.Must(&wire.TransferItems{From: ada.Build(shipped.Crate, 203, 204), To: shop, Items: wire.Items{"plank": 3}})
	r.Step(5)
	deals := []string{`{"give":{"gold":1},"take":{"wood":1}}`}
	for i := range action.MaxDeals - 2 {
		deals = append(deals, fmt.Sprintf(`{"give":{"rope":%d},"take":{"%s":1000}}`, i+1, strings.Repeat("w", 32)))
	}
	deals = append(deals, `{"give":{"plank":3}}`)
	ada.Must(&wire.SetSetting{Entity: shop, Name: "deals", Value: []byte("[" + strings.Join(deals, ",") + "]")})
	bob.Must(&wire.UseEntity{Entity: shop})
	for range 15 {
		r.Step(10)
		bob.Answer("More")
	}
	r.Step(10)
	bob.Answer("3 plank for nothing")
	r.Step(5)
	bob.Answer("Yes")
	if held := r.Holds(bob.Body); held != "3 plank" {
		t.Errorf("bob holds %s", held)
	}
}
