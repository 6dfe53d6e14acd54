package bench

import (
	"fmt"
	"math"
	"strings"
)

// The costliest designs and scripts that the default limits allow.

func series(count int, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

// ribbons is some ribbons of 64 points that all cross the origin. The first carries the rest.
func ribbons(count int, draped bool) string {
	return series(count, func(i int) string {
		path := series(64, func(j int) string {
			sin, cos := math.Sincos(float64(i) + 2.4*float64(j))
			return fmt.Sprintf(`{"X":%.2f,"Y":%.2f,"Z":%.2f}`, 10*sin, 0.1+0.004*float64(j), 10*cos)
		})
		parent := map[bool]string{true: `"Parent":"p0",`}[i > 0]
		return fmt.Sprintf(`{"Id":"p%d",%s"Shape":"Ribbon","Draped":%v,"Scale":{"X":0.3,"Y":0.05,"Z":1},"Path":[%s]}`, i, parent, draped, path)
	})
}

// floor is 256 cubes that cover 30 m square, low enough to walk on.
func floor() string {
	return series(256, func(i int) string {
		return fmt.Sprintf(`{"Id":"p%d","Position":{"X":%v,"Y":0.1,"Z":%v},"Scale":{"X":2,"Y":0.2,"Z":2}}`, i, 1.875*float64(i%16)-14, 1.875*float64(i/16)-14)
	})
}

const block = `{"Id":"p0","Position":{"X":0,"Y":0.1,"Z":0},"Scale":{"X":30,"Y":0.2,"Z":30}}`

// designOf returns a design with some more components, and a script that it runs if there is one.
func designOf(name, parts, components, source string) string {
	if source == "" {
		return fmt.Sprintf(`{"Name":%q,"Parts":[%s],"Components":{%s}}`, name, parts, components)
	}
	return fmt.Sprintf(`{"Name":%q,"Parts":[%s],"Scripts":[{"Path":"/main.lua","Source":%q}],"Components":{
		"computer":{},"sensor":{"RangeMeters":64},"script":{"ScriptPath":"/main.lua","AutoStart":true}%s}}`,
		name, parts, source, map[bool]string{true: ","}[components != ""]+components)
}

// hoard starts each script: it holds its share of its owner's Lua memory and files.
const hoard = `held = {("x"):rep(40000), ("y"):rep(40000)} fs.write("/hoard", ("z"):rep(60000)) `

const (
	turning  = hoard + `schedule.every(0, function() world.setPart("p0", {rotation = {0, math.random(90), 0}}) end)`
	flapping = hoard + `schedule.every(0, function() for i = 1, 20 do world.setPart("p0", {hidden = i % 2 == 0}) end end)`
	pacing   = hoard + `local me = world.self()
		schedule.every(0, function() for i = 1, 20 do world.moveTo(me.x + math.random(-20, 20), me.z + math.random(-20, 20)) end end)`
	looking = hoard + `events.on("sensed", type) events.on("chat", type)
		schedule.every(0, function() world.nearby() world.nearest{type = "none"} world.sayNearby("hello") end)`

	restless = `function think(w) local actions = {}
		for i = 1, 8 do actions[i] = {kind = "spawn_blueprint", blueprint = "Ribbons", x = w.self.x, z = w.self.z} end
		for i = 1, 200000 do end
		return {actions = actions} end`
)
