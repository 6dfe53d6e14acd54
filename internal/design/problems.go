package design

import (
	"errors"
	"fmt"
	"strings"
)

// Problems is all that is wrong with a design, a sentence each.
type Problems []string

func (p Problems) Error() string {
	if len(p) == 1 {
		return "The design was refused: " + p[0] + "."
	}
	return fmt.Sprintf("The design has %d problems: %s.", len(p), strings.Join(p, "; "))
}

// TooLarge is the problem of a design in the MCP spelling that was not read, for its size.
func TooLarge(maxBodyBytes int) Problems {
	return Problems{fmt.Sprintf("it is larger than Mcp.MaxBodyBytes (%d)", maxBodyBytes)}
}

// add records a problem with some piece of a design, or with the whole if where is empty.
func (p *Problems) add(where, format string, figures ...any) {
	switch {
	case len(*p) > maxProblems.count():
	case len(*p) == maxProblems.count():
		*p = append(*p, fmt.Sprintf("there are more problems than %v, and the rest are left out", maxProblems))
	case where == "":
		*p = append(*p, fmt.Sprintf(format, figures...))
	default:
		*p = append(*p, where+": "+fmt.Sprintf(format, figures...))
	}
}

// The kinds of refusal that a catalogue gives, for errors.Is. Its only other error is [Problems].
var (
	ErrNotFound  = errors.New("no such design")
	ErrForbidden = errors.New("not the caller's design")
	ErrLimit     = errors.New("too many designs")
	ErrInUse     = errors.New("design in use")
)

// refusal is a sentence for the caller, of one of those kinds.
type refusal struct {
	kind     error
	sentence string
}

func refuse(kind error, format string, figures ...any) error {
	return &refusal{kind, fmt.Sprintf(format, figures...)}
}

func (r *refusal) Error() string { return r.sentence }
func (r *refusal) Unwrap() error { return r.kind }
