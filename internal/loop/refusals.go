package loop

import (
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/throng/throng/internal/wire"
)

// maxKindsOfRefusal bounds the metrics' labels, whatever a sentence holds.
const maxKindsOfRefusal = 200

// RefusalKind is a refusal's code, and the limit that it names if it is for one.
type RefusalKind struct {
	Code  wire.Code
	Limit string
}

// Refusals counts refusals by kind. The zero value is empty, and is safe for concurrent use.
type Refusals struct {
	mu     sync.Mutex
	counts map[RefusalKind]int64
}

// limitNamed finds the last `Name (12` that is outside any quotation of a user's text.
var limitNamed = regexp.MustCompile(`((?:[A-Z][A-Za-z]{1,40}\.)?[A-Z][A-Za-z]{1,40}) \(\d[^"]*$`)

// Count notes one.
func (r *Refusals) Count(code wire.Code, sentence string) {
	kind := RefusalKind{Code: code}
	if code == wire.OverLimit || code == wire.RateLimited || code == wire.Unavailable {
		if found := limitNamed.FindStringSubmatch(sentence); found != nil {
			kind.Limit = strings.Clone(found[1])
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.counts == nil {
		r.counts = map[RefusalKind]int64{}
	}
	if r.counts[kind] == 0 && len(r.counts) >= maxKindsOfRefusal {
		kind.Limit = ""
	}
	r.counts[kind]++
}

// Counts returns a copy.
func (r *Refusals) Counts() map[RefusalKind]int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.counts)
}
