package scripting_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

//nolint:lll // a raw string cannot be broken
func TestLookingAbout(t *testing.T) {
	y := newYard(t, `"sensor":{"RangeMeters":20},`+stocked)
	near, far := y.bob.Build(shipped.Crate, 1020, 1008), y.bob.Build(shipped.Crate, 1030, 1008)
	y.run(fmt.Sprintf(`local me = world.self() print(me.name, me.x, me.y, me.z, me.owner == ADA, world.inventory().cake, world.heightAt(5, 5), world.biomeAt(5, 5))
		for _, thing in ipairs(world.nearby{radius = 99}) do print(thing.name, thing.type, thing.distance) end
		print(#world.nearby{radius = 2}, #world.nearby{limit = 2}, #world.nearby{owner = BOB}, world.nearest{type = "container"}.id == %[1]q, world.nearest{type = "tree"})
		print(world.get(%[1]q).x, world.get(%[2]q))
		print(world.hasPermission(BOB, %[1]q, "control"), world.hasPermission(ADA, %[1]q, "Handle"), world.hasPermission(ADA, me, "fly"))
		print(world.nearby{raduis = 1}) print(world.heightAt(1e9, 0))`, near, far))
	y.prints("Machine 1008 1 1008 true 5 1 grassland", "ada character 2", "bob character 3", "Crate container 12",
		"1 2 2 true nil",
		"1020 nil There is no * within 20 m of this.", `true false nil "fly" is not a member of Permission*`, `nil "raduis" is not one of the fields*`, "nil that is outside the world*")
}

func TestNaturalObjectsAreSeenUntilFelled(t *testing.T) {
	y := newYard(t, "", "World.Terrain=Natural")
	bush := y.Wild(components.NaturalBush)
	y.machine = y.ada.Machine(bush.At.X+3, bush.At.Z, "")
	look := fmt.Sprintf(`local b = world.nearest{type = "bush", radius = 3.1} print(b and b.id == %[1]q, b and b.natural, b and b.type, b and b.ripe, (world.get(%[1]q)) ~= nil)`, bush.ID)
	y.run(look)
	y.ada.Must(&wire.RemoveNatural{Entity: bush.ID})
	y.run(look)
	y.prints("true bush tree true true", "nil nil nil nil false")
}

func TestWhatIsPlantedIsSeen(t *testing.T) {
	y := newYard(t, "")
	y.ada.Claim(208, 16)
	y.machine = y.ada.Machine(204, 16, "")
	y.ada.Must(&wire.Plant{At: testworld.At(208, 16), Species: components.SpeciesBirch})
	y.run(`local tree = world.nearest{type = "tree"} print(tree.natural, tree.ripe, world.get(tree.id).name)`)
	y.prints("tree false Birch")
}

func TestASensorTellsOfEachArrivalOnce(t *testing.T) {
	y := newYard(t, `"sensor":{"RangeMeters":2.5}`)
	y.run(`events.on("sensed", function(thing) print(thing.name) end)`)
	for _, z := range []float64{1010, 1009.5, 1020, 1010} {
		y.bob.Stand(1008, z)
		y.Seconds(1)
	}
	y.prints("ada", "bob", "bob")
}

func TestMovingArrivingAndBeingBlocked(t *testing.T) {
	y := newYard(t, mobile)
	hut := y.bob.Build(shipped.Hut, 1000, 1008)
	y.run(`events.on("arrived", function() local me = world.self() print("at", me.x, me.y) if me.y > 1 then world.moveTo(me.x, me.z, -50) else world.moveTo(990, 1008) end end)
		events.on("blocked", function(why, what) print(why, what) end)
		print(world.moveTo(1e9, 0)) world.moveTo(1011, 1008, 5)`)
	y.Seconds(6)
	y.prints("nil The place is outside the world*", "at 1011 5", "at 1011 1", "solid "+hut.String())
}

func TestAMachineCannotGetRoundAClaim(t *testing.T) {
	y := newYard(t, mobile)
	post := y.ada.Machine(1022, 1000, "")
	y.bob.Claim(1040, 1008)
	land := wire.AccessSubject{At: testworld.At(1040, 1008)}
	y.bob.Must(&wire.SetPublicAccess{AccessSubject: land})
	try := func(moves, reaches string) {
		t.Helper()
		for _, height := range []string{"nil", "9"} {
			y.run(`events.on("arrived", function() print("in") end) events.on("blocked", function(why) print(why) end) world.moveTo(1030, 1008, ` + height + `)`)
			y.Seconds(7)
			y.prints(moves)
			y.ada.Must(&wire.PlaceEntity{Entity: y.machine, At: testworld.At(1008, 1008)})
		}
		y.ada.Run(post, `print(world.setPart("box", {offset = {x = 5}})) world.resetPart("box")`)
		if got := y.Printed(post); !strings.HasPrefix(got, reaches) {
			t.Errorf("reaching over gave %q", got)
		}
	}
	try("closedland", "nil\tThat needs Build on chunk (32, 31)")
	y.bob.Must(&wire.GrantAccess{
		To: "ada", Permissions: components.PermitUse | components.PermitBuild, AccessSubject: land,
	})
	try("in", "true")
	y.bob.Must(&wire.RevokeAccess{To: "ada", AccessSubject: land})
	try("closedland", "nil\tThat needs Build")
}

//nolint:lll // a raw string cannot be broken
func TestPartsAndReadoutsAreHeldToTheDesignsBounds(t *testing.T) {
	y := newYard(t, "")
	y.run(`local function try(state) print(world.setPart("box", state)) end
		try{colour = "#f00", offset = {0, 2, 0}} try{motion = {kind = "swing", channel = "offsety", amount = 1, period = 2}, offset = false}
		try{offset = {x = 16}} try{offset = {y = 1e300}} try{colour = "red"} try{colour = {r = 2}} try{rotation = {x = 0/0}} try{hiden = true}
		try{motion = {amount = 3601}} try{motion = {period = 0.049}} print(world.setPart("nose", {hidden = true}))
		print(world.show{label = "a", source = "energy"})
		for i = 1, 4 do assert(world.show{label = "l" .. i, value = i, max = 9}) end print(world.show{label = "l5"})
		print(world.show{label = "l1", text = " two\nlines "}, world.hide("l2"), world.hide("l2"))`)
	y.prints("true", "true", "nil *16.5 m sideways*", "nil *far beyond*", `nil "red" is not a colour*`, "nil *",
		"nil rotation must be a finite number", `nil "hiden" is not one*`,
		"nil *MaxMotionDegrees (3600)*", "nil *MinMotionPeriodSeconds (0.05)*", "nil *no such part*",
		"nil *it reads energy_storage*", "nil *MaxReadouts (4).", "true true false")
	y.Restart()
	set := y.bob.Inspect(y.machine).Components
	if part := set.PartStates.Parts[0]; part.Colour.R != 1 || part.Offset.Y != 0 ||
		part.Motion.Kind != components.MotionSwing {
		t.Errorf("the part is %+v", part)
	}
	if shown := set.Readouts.Items; len(shown) != 3 || shown[0].Text != "two lines" ||
		shown[0].Kind != components.ReadoutText || shown[1].Kind != components.ReadoutBar {
		t.Errorf("it shows %+v", shown)
	}
}

func TestOnlySoManyPartsCarryState(t *testing.T) {
	y := newYard(t, "")
	many := `{"Name":"Many","Components":{"computer":{}},"Parts":[{}` + strings.Repeat(",{}", 128) + `]}`
	y.machine = y.ada.Build(y.ada.Must(&wire.CreateBlueprint{Design: []byte(many)}).Design.ID, 1000, 1000)
	y.run(`for i = 1, 129 do local ok, why = world.setPart("part_" .. i, {colour = "#fff"}) if not ok then print(i, why) end end`)
	y.Step(10)
	y.prints("129 *MaxPartStates (128)*")
}

func TestAScriptReachesItsCompositeAndNothingElse(t *testing.T) {
	y := newYard(t, "")
	button, crate := y.ada.Design("Button", 1, `"Components":{`+usable+`}`), y.ada.Build(shipped.Crate, 1010, 1012)
	y.machine = y.ada.Build(y.ada.Design("Works", 1, fmt.Sprintf(`"Components":{"computer":{}},"Includes":[
		{"BlueprintId":%q,"Offset":{"X":30,"Y":0,"Z":0},"Tag":"button"},{"BlueprintId":%q,"Offset":{"X":32,"Y":0,"Z":0},"Tag":"store"}]`, button, shipped.Crate)), 978, 1012)
	y.run(fmt.Sprintf(`print(world.self("button").id) events.on("use", function(who, what)
		print(what == world.self("button").id, world.give(who, "plank", 2, "store"), world.ask(who, "Well?", {"Yes"}) ~= nil)
		print(world.give(who, "plank", 2, %q)) print(world.moveTo(0, 0, nil, %q)) end)`, crate, y.ada.Body))
	var pressed components.EntityID
	_ = pressed.UnmarshalText([]byte(y.Printed(y.machine)))
	y.bob.Must(&wire.UseEntity{Entity: pressed})
	y.prints("true true true", "nil * is not a piece of this*", "nil * is not a piece of this*")
	if got := y.Holds(y.bob.Body); got != "2 plank" {
		t.Errorf("bob holds %q", got)
	}
}

func TestEachMachineHasAVoiceAndItsOwnerAWiderOne(t *testing.T) {
	y := newYard(t, "", "Chat.MachineVoicesPerPlayer=2")
	const speak = `print(world.say("a")) print(world.say("b")) print(world.say("c"))`
	y.run(speak)
	y.prints("true", "true", "nil That is over Chat.AgentPerMinute (6,*")
	y.run(`print(world.say("a new process has no new voice"))`)
	y.prints("nil That is over Chat.AgentPerMinute (6,*")
	second, third, bobs := y.ada.Machine(1010, 1000, ""), y.ada.Machine(1020, 1000, ""), y.bob.Machine(1000, 1000, "")
	y.ada.Run(second, `print(world.say("a"), world.say("b"))`)
	y.Prints(second, "true true")
	y.ada.Run(third, `print(world.say("a"))`)
	y.Prints(third, "nil That is over Chat.AgentPerMinute times Chat.MachineVoicesPerPlayer (12,*")
	y.bob.Run(bobs, `print(world.say("a"))`)
	y.Prints(bobs, "true")
}

func TestScriptsHearPeople(t *testing.T) {
	y := newYard(t, "")
	other, watcher := y.ada.Machine(1100, 1008, ""), y.bob.Watch(false)
	const hear = `events.on("chat", function(scope, who, text) print(scope, world.nameOf(who), text) end) `
	y.ada.Run(other, hear)
	y.run(hear + `print(world.sayNearby("one"), world.tell(BOB, "two"), world.say("three"))`)
	y.prints("true true nil That is over Chat.AgentPerMinute*")
	if lines := testworld.News[*wire.Chat](watcher); len(lines) != 2 || lines[0].Entity != y.machine ||
		lines[0].OwnerName != "ada" || lines[1].Text != "two" {
		t.Errorf("bob heard %+v", lines)
	}
	y.bob.Must(&wire.Say{Scope: components.ChatLocal, Text: "near"})
	y.ada.Watch(false)
	y.bob.Must(&wire.Say{Scope: components.ChatDirect, Text: "secret", To: "ada"})
	y.bob.Must(&wire.Say{Text: "all"})
	y.prints("local bob near", "public bob all")
	y.ada.Run(other, `print(world.say("four"))`)
	y.Prints(other, "public bob all", "true")
}
