package components

import (
	"strconv"
	"strings"
	"testing"
)

const guid = "0a1b2c3d-0000-4000-8000-0000000000ff"

var guidBytes = EntityID{0x0a, 0x1b, 0x2c, 0x3d, 6: 0x40, 8: 0x80, 15: 0xff}

func TestGUIDs(t *testing.T) {
	for text, ok := range map[string]bool{
		guid: true, strings.ToUpper(guid): true, "": false, guid[1:]: false, guid + "0": false, "g" + guid[1:]: false,
		"{" + guid + "}": false, "urn:uuid:" + guid: false, strings.ReplaceAll(guid, "-", ""): false,
		strings.ReplaceAll(guid, "-", "0"): false,
	} {
		var id EntityID
		err := id.UnmarshalText([]byte(text))
		if ok != (err == nil) || ok == id.IsZero() || ok && (id != guidBytes || id.String() != guid) ||
			!ok && !strings.Contains(err.Error(), strconv.Quote(text)) {
			t.Errorf("%q reads as %v, %v", text, id, err)
		}
	}
	if low := (EntityID{0x0a, 15: 0xff}); low.Compare(guidBytes) >= 0 || guidBytes.Compare(low) <= 0 {
		t.Error("ids are not in the order of their bytes")
	}
}

func TestOwners(t *testing.T) {
	for text, want := range map[string]OwnerID{
		"world": {}, "player:" + guid: PlayerOwner(PlayerID(guidBytes)), "agent:" + guid: {OwnerAgent, guidBytes},
		"group:" + guid: {OwnerGroup, guidBytes},
	} {
		got := OwnerID{OwnerAgent, [16]byte{1}}
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want || got.String() != text ||
			got.IsWorld() != (text == "world") {
			t.Errorf("%q reads as %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "World", "world:", "world:" + guid, "player", "player:", "player:ada",
		"robot:" + guid, guid} {
		if err := new(OwnerID).UnmarshalText([]byte(text)); err == nil ||
			!strings.HasPrefix(err.Error(), strconv.Quote(text)+" is not an owner") {
			t.Errorf("%q gives %v", text, err)
		}
	}
	if text, err := (OwnerID{Kind: OwnerGroup + 1}).MarshalText(); err == nil {
		t.Errorf("an owner of no kind travels as %q", text)
	}
}
