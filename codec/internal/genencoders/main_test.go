package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheEncodersHaveEveryField(t *testing.T) {
	if written, err := os.ReadFile("../../components_gen.go"); err != nil || !bytes.Equal(written, generate()) {
		t.Errorf("run make generate (%v)", err)
	}
}
