package codec

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/throng/throng/components"
)

func holding(component string) string { return `{"Components":{"transform":{},` + component + `}}` }

var refusals = map[string]string{
	holding(`"two wings":{}`):                            `"two wings" is not a component (transform, movement,`,
	holding(`"Health":{}`):                               `"Health" is not a component`,
	holding(`"health":{"Luck":1}`):                       `"/Components/health/Luck" is not a known field`,
	holding(`"movement":{"Target":{"W":1}}`):             `"/Components/movement/Target/W" is not a known field`,
	holding(`"movement":{"Blocked":{"Reason":"Fog"}}`):   `"/Components/movement/Blocked/Reason": "Fog" is not a member of BlockReason (None,`,
	holding(`"ownership":{"Public":"Use, Fly"}`):         `"/Components/ownership/Public": "Fly" is not a member of Permission`,
	holding(`"ownership":{"Public":3}`):                  `"/Components/ownership/Public" must be a string`,
	holding(`"ownership":{"Sealed":"yes"}`):              `"/Components/ownership/Sealed" must be true or false`,
	holding(`"ownership":{"Grants":{}}`):                 `"/Components/ownership/Grants" must be a list`,
	holding(`"movement":{"Target":[1,2,3]}`):             `"/Components/movement/Target" must be an object`,
	holding(`"movement":{"Since":1.5}`):                  `"/Components/movement/Since" must be a whole number`,
	holding(`"movement":{"Since":99999999999999999999}`): `"/Components/movement/Since" is too large`,
	holding(`"movement":{"Goal":{"X":1e999}}`):           `"/Components/movement/Goal/X" is too large`,
	holding(`"health":{"Max":"NaN"}`):                    `"/Components/health/Max" must be a finite number`,
	holding(`"movement":{"Goal":{"X":NaN}}`):             `this is not JSON at byte 54`,
	holding(`"transform":{}`):                            `"/Components/transform" is given twice`,
	`{"Persistence":"critical"}`:                         `"/Persistence": "critical" is not a member of PersistenceClass`,
	`{"Id":"7"}`:                                         `"/Id": "7" is not a GUID`,
	`{"Owner":"me"}`:                                     `"/Owner": "me" is not an owner`,
	`{"Name":"` + "\xff" + `"}`:                          `this is not JSON at byte 9`,
	`{"` + strings.Repeat("x", 5000) + `":1}`:            `"/` + strings.Repeat("x", 63) + `…" is not a known field`,
	`{"Components":{"transform":null}}`:                  `entity 00000000-0000-0000-0000-000000000000 has no transform`,
	`{"Natural":`:                                        `the JSON ends too soon`,
	``:                                                   `the JSON ends too soon`,
	`{} {}`:                                              `this is not JSON at byte 3`,
	`[]`:                                                 `the value must be an object`,
}

func TestRefusalsNameTheFault(t *testing.T) {
	for text, want := range refusals {
		if _, err := DecodeEntity([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.100s\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzDecodeEntity(f *testing.F) {
	f.Add(Append(nil, walker()))
	f.Add([]byte(holding(`"movement":{"Target":null},"part_state":{"Parts":[{"Motion":{"Kind":"Swing"}}]},"inventory":{"Stacks":[{}]}`)))
	for text := range refusals {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		e, err := DecodeEntity(data)
		if err != nil {
			if len(err.Error()) > 2000 {
				t.Fatalf("a refusal of %d bytes", len(err.Error()))
			}
			return
		}
		again, err := DecodeEntity(AppendEntity(nil, &e, components.AllKinds))
		if diff := cmp.Diff(e, again, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}
