package account

import (
	"strings"
	"testing"
	"time"
)

func TestMergingKeepsWhoeverWasShutOutOut(t *testing.T) {
	old, newer := &Passphrase{Salt: [16]byte{1}}, &Passphrase{Salt: [16]byte{2}}
	ring := func(ids string, passphrase *Passphrase, revocations, resets int) Keyring {
		k := Keyring{Passphrase: passphrase, Revocations: revocations, Resets: resets}
		for id := range strings.FieldsSeq(ids) {
			k.add(Device{ID: id})
		}
		return k
	}
	base, bare := ring("a b", old, 0, 0), ring("a b", nil, 0, 0)
	for name, c := range map[string]struct{ base, own, shared, want Keyring }{
		"both add":            {base, ring("a b c", old, 0, 0), ring("a b d", old, 0, 0), ring("a b c d", old, 0, 0)},
		"both remove":         {base, ring("a", old, 0, 0), ring("b", old, 1, 0), ring("", old, 2, 0)},
		"a new passphrase":    {base, ring("a b", newer, 0, 0), base, ring("a b", newer, 1, 0)},
		"a thief was cut off": {base, ring("a b c", newer, 0, 0), ring("a", old, 1, 0), ring("a", old, 1, 0)},
		"the last way in":     {bare, ring("a", nil, 0, 0), ring("b", nil, 1, 0), ring("b", nil, 1, 0)},
		"a reset here":        {base, ring("r", nil, 0, 1), ring("b t", newer, 1, 0), ring("r", nil, 2, 1)},
		"never shared":        {Keyring{}, ring("c", old, 0, 0), bare, ring("a b c", old, 0, 0)},
		"an old backup":       {Keyring{}, base, ring("a", newer, 1, 0), ring("a", newer, 1, 0)},
	} {
		if got := Merge(c.base, c.own, c.shared); !got.Same(c.want) || got.Revocations != c.want.Revocations {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestADeviceKeepsItsFirstTokenAndItsLatest(t *testing.T) {
	var a Account
	var secrets []string
	for range MaxTokensPerDevice + 1 {
		secret, token := NewToken(time.Now())
		token.ID, secrets = "phone", append(secrets, secret)
		a.AddToken(token)
	}
	for i, secret := range secrets {
		if _, ok := a.Accepts(secret); ok != (i != 1) {
			t.Errorf("token %d: accepted is %v", i, ok)
		}
	}
	if devices := a.Keyring().Devices; len(devices) != 1 {
		t.Errorf("the devices are %+v", devices)
	}
}
