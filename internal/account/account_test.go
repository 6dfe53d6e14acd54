package account

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
)

func TestAStoredAccountAcceptsOnlyItsOwnSecrets(t *testing.T) {
	first, kept := NewToken(time.Now())
	second, alsoKept := NewToken(time.Now())
	foreign, _ := NewToken(time.Now())
	made := Account{
		ID: components.PlayerID{1}, LoginName: "Ada", Body: components.EntityID{2}, Tokens: []Token{kept, alsoKept},
	}
	var stored Account
	row := codec.Append(nil, made)
	if err := codec.Decode(row, &stored); err != nil || !cmp.Equal(made, stored) {
		t.Fatalf("%s came back as %+v, %v", row, stored, err)
	}
	if bits, _ := hex.DecodeString(first); len(bits) != 32 || bytes.Contains(row, []byte(first)) ||
		bytes.Equal(bits, kept.Hash[:]) {
		t.Errorf("the secret %s is short, or is in %s", first, row)
	}
	for _, secret := range []string{first, second, foreign, "", first[:63], first + "0", hex.EncodeToString(kept.Hash[:]),
		string(kept.Hash[:])} {
		_, emptyAccepts := new(Account).Accepts(secret)
		id, got := stored.Accepts(secret)
		if got != (secret == first || secret == second) ||
			id != map[string]string{first: kept.ID, second: alsoKept.ID}[secret] || emptyAccepts {
			t.Errorf("%q is accepted: %t", secret, got)
		}
	}
}

func TestLoginNames(t *testing.T) {
	for name, want := range map[string]string{"Ada": "<nil>", "worlds": "<nil>", "world": "reserved", "WoRlD": "reserved",
		"ab": "3 to 24", "Zoë": "ASCII"} {
		if err := CheckLoginName(name); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v", name, err)
		}
	}
}

func TestABookFindsTheLatestCopyInAnyCase(t *testing.T) {
	var book Book
	id := components.PlayerID{1}
	if book.ByID(id) != nil || book.ByName("Kit") != nil {
		t.Fatal("an empty book finds someone")
	}
	var reader sync.WaitGroup // for the race detector
	reader.Go(func() { book.ByName("Kit"); book.ByID(id) })
	defer reader.Wait()
	latest := &Account{ID: id, LoginName: "Kit"}
	book.Put(&Account{ID: id, LoginName: "Old"})
	book.Put(&Account{ID: id, LoginName: "Kit"})
	book.Put(latest)
	for name, want := range map[string]*Account{"Kit": latest, "kIT": latest, "Old": nil, "\u212Ait": nil, "Kit ": nil} {
		if got := book.ByName(name); got != want || book.ByID(id) != latest {
			t.Errorf("%q finds %v", name, got)
		}
	}
}
