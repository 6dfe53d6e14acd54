package world

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/storage"
)

// rowKinds names each space. Those with no name are indexes, which follow from the others.
var rowKinds = map[space]string{
	worldMetaRow: "charter", clockRow: "clock", policyRow: "policy", accountRows: "account", designRows: "design",
	hiddenRows: "hiddenDesign",
	claimRows:  "claim", promptRows: "prompt", bodyRows: "entity", stillRows: "entity", walkerRows: "entity",
	overrideRows: "scar", groundRows: "ground",
	pathRows: "journey", fileRows: "file", processRows: "process", agentRows: "agent", memoryRows: "memory",
	history.Space: "event", orderRows: "order", remarkRows: "remark", tokenRows: "tokens",
	passageRows: "passage", collectionRows: "collections", stayRows: "stay",
	playerGroupRows: "group", muteRows: "mutes",
	processCount: "", diskCounts: "", alarmIndex: "", entityIndex: "", moveOrderIndex: "", regionCounts: "",
	ownerCounts: "", designCounts: "",
	weightCounts: "", copyIndex: "", plantCounts: "",
}

// idEnd is where the id ends in a key that starts with one.
const idEnd = 1 + len(components.EntityID{})

// dumped is a line of a dump.
type dumped struct {
	Kind string `json:"kind"`
	// Of and Key say whose it is and what it is called, for a row that does not say so itself.
	Of    components.EntityID `json:"of,omitzero"`
	Key   string              `json:"key,omitzero"`
	Value jsontext.Value      `json:"value"`
}

type dumpedFile struct {
	Kind   string
	Text   string `json:",omitzero"`
	Base64 []byte `json:",omitzero"` // in place of Text that is not UTF-8
}

// Dump writes every row but the indexes, as JSON Lines.
func Dump(ctx context.Context, store *storage.Store, out io.Writer) error {
	buffered := bufio.NewWriter(out)
	write := func(key, value []byte) error {
		line := dumped{Kind: rowKinds[space(key[0])], Value: value}
		if s := space(key[0]); len(key) >= idEnd && (s == fileRows || s == memoryRows || keyedRows[s]) {
			line.Of, line.Key = components.EntityID(key[1:idEnd]), strings.ToValidUTF8(string(key[idEnd:]), "\uFFFD")
		}
		if space(key[0]) == fileRows && len(value) > 0 {
			file := dumpedFile{Kind: map[disk.Kind]string{
				disk.Absent: "removed", disk.File: "file", disk.Folder: "folder",
			}[disk.Kind(value[0])]}
			if file.Base64 = value[1:]; utf8.Valid(file.Base64) {
				file.Text, file.Base64 = string(file.Base64), nil
			}
			line.Value = codec.Append(nil, file)
		}
		if !line.Value.IsValid() {
			return fmt.Errorf("row %x is not JSON", key)
		}
		_, err := buffered.Write(append(codec.Append(nil, line), '\n'))
		return cmp.Or(err, context.Cause(ctx))
	}
	var err error
	for _, s := range slices.Sorted(maps.Keys(rowKinds)) {
		if s == history.Space && err == nil {
			err = history.Each(store, write)
		} else if rowKinds[s] != "" && err == nil {
			err = store.Scan(s.key(), write)
		}
	}
	return cmp.Or(err, buffered.Flush())
}

// keyedRows is the other spaces whose key, after an id, says what their value does not.
var keyedRows = map[space]bool{remarkRows: true}
