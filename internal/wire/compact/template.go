package compact

import (
	"bytes"
	"errors"
)

const (
	templateBits = 8
	// TemplateCount is how many templates a reader keeps.
	TemplateCount = 1<<templateBits - 1
	// noTemplate stands for the empty text.
	noTemplate       = TemplateCount
	maxTemplateBytes = 2048
)

// Template is a text that others like it are written as edits of. It never changes, and any watcher may be sent
// it, so it must hold nothing private.
type Template struct {
	Number int
	text   []byte
}

// Templates hands out a range of template numbers.
type Templates struct {
	first   int
	entries []entry
	byKey   map[uint64]int
	round   int // a template that has been used in it is not replaced
}

type entry struct {
	*Template
	key    uint64
	usedIn int
}

// NewTemplates returns a table of some numbers, from the first on.
func NewTemplates(first, count int) *Templates {
	return &Templates{first: first, entries: make([]entry, count), byKey: map[uint64]int{}, round: 1}
}

// find returns the template with a key, which it makes of a text if there is none. It returns nil if there is no room.
func (t *Templates) find(key uint64, text []byte) *Template {
	if len(text) > maxTemplateBytes {
		return nil
	}
	index, known := t.byKey[key]
	if !known {
		for i := range t.entries {
			if t.entries[i].usedIn < t.entries[index].usedIn {
				index = i
			}
		}
		oldest := &t.entries[index]
		if oldest.usedIn == t.round {
			return nil
		}
		if oldest.Template != nil {
			delete(t.byKey, oldest.key)
		}
		*oldest, t.byKey[key] = entry{Template: &Template{t.first + index, bytes.Clone(text)}, key: key}, index
	}
	t.entries[index].usedIn = t.round
	return t.entries[index].Template
}

var comma = []byte{','}

// edited writes a text as edits of the template with a key. The two are compared piece by piece between their commas.
func (w *Writer) edited(key uint64, text []byte) {
	number, old := noTemplate, []byte(nil)
	if template := w.Templates.find(key+uint64(bytes.Count(text, comma)), text); template != nil {
		number, old = template.Number, template.text
		w.need(template)
	}
	if !w.flag(number == w.template) {
		w.bits(uint64(number), templateBits)
		w.template = number
	}
	for kept := 0; !bytes.Equal(old, text); {
		same := 0
		for same < min(len(old), len(text)) && old[same] == text[same] {
			same++
		}
		old, text = old[same:], text[same:]
		dropped, added := bytes.IndexByte(old, ','), bytes.IndexByte(text, ',')
		if dropped < 0 || added < 0 {
			dropped, added = len(old), len(text)
		}
		tail := 0
		for tail < min(dropped, added) && old[dropped-tail-1] == text[added-tail-1] {
			tail++
		}
		w.flag(true)
		w.number(fieldKeep, uint64(kept+same))
		w.text(text[:added-tail])
		if !w.flag(dropped == added) {
			w.number(fieldLength, uint64(dropped-tail))
		}
		old, text, kept = old[dropped:], text[added:], tail
	}
	w.flag(false)
}

var errEdit = errors.New("an edit is past the end of its template")

func (r *reader) edited() (text []byte) {
	if !r.flag() {
		r.template = int(r.bits(templateBits))
	}
	old := r.templates[r.template]
	if old == nil && r.template != noTemplate {
		r.fail(errors.New("a template is used before it is given"))
	}
	for r.flag() {
		kept := r.number(fieldKeep)
		if kept > uint64(len(old)) {
			r.fail(errEdit)
			return nil
		}
		before := len(text) + int(kept)
		text = r.appendText(append(text, old[:kept]...))
		dropped := uint64(len(text) - before)
		if !r.flag() {
			dropped = r.number(fieldLength)
		}
		if kept+dropped > uint64(len(old)) {
			r.fail(errEdit)
			return nil
		}
		old = old[kept+dropped:]
	}
	return append(text, old...)
}
