package portable

import "fmt"

// Fault is the name of a kind of refusal, for errors.Is. Each refusal's words start with one.
type Fault string

// The faults.
const (
	NewerVersion      Fault = "NewerVersion"
	NotACharacter     Fault = "NotACharacter"
	Truncated         Fault = "Truncated"
	OverLimit         Fault = "OverLimit"
	DecompressionBomb Fault = "DecompressionBomb"
	HashMismatch      Fault = "HashMismatch"
	ForeignID         Fault = "ForeignId"
	BrokenContainer   Fault = "BrokenContainer"
	Malformed         Fault = "Malformed"

	StaleRevision   Fault = "StaleRevision"
	RulesetMismatch Fault = "RulesetMismatch"
	NotFound        Fault = "NotFound"
	MissingContent  Fault = "MissingContent"
	RealmRefused    Fault = "RealmRefused"
	NeedsAttention  Fault = "NeedsAttention"
)

func (f Fault) Error() string { return string(f) }

// Because words a refusal of this kind.
func (f Fault) Because(format string, figures ...any) error {
	return &refusal{f, fmt.Sprintf(format, figures...)}
}

type refusal struct {
	fault    Fault
	sentence string
}

func (r *refusal) Error() string { return string(r.fault) + ": " + r.sentence }
func (r *refusal) Unwrap() error { return r.fault }
