package wire

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/throng/throng/internal/ratelimit"
)

// Code is a stable word for a kind of refusal. Programs act on it; people read the sentence.
type Code string

// The codes.
const (
	Malformed   Code = "malformed"
	Invalid     Code = "invalid"
	Anonymous   Code = "anonymous"
	Denied      Code = "sign_in_failed"
	Forbidden   Code = "forbidden"
	NotFound    Code = "not_found"
	Conflict    Code = "conflict"
	OutOfBounds Code = "out_of_bounds"
	OutOfReach  Code = "out_of_reach"
	OverLimit   Code = "limit"
	RateLimited Code = "rate_limited"
	Unavailable Code = "unavailable"
	Internal    Code = "internal"
	Elsewhere   Code = "elsewhere"
)

// Meaning explains a code.
type Meaning struct {
	Code  Code   `json:"code"`
	About string `json:"about"`
}

// Codes lists every code.
func Codes() []Meaning {
	return []Meaning{
		{Malformed, "the message could not be read"},
		{Invalid, "a field is missing or makes no sense"},
		{Anonymous, "it needs a caller who is signed in"},
		{Denied, "a token, passphrase or code is wrong"},
		{Forbidden, "the caller lacks a permission"},
		{NotFound, "what it names is not there"},
		{Conflict, "the world as it now is does not allow it"},
		{OutOfBounds, "a place is outside the world"},
		{OutOfReach, "a body is too far away"},
		{OverLimit, "it is over the limit that the sentence names"},
		{RateLimited, "it is too soon; RetryAfterSeconds says how long to wait"},
		{Unavailable, "the server cannot take it now"},
		{Internal, "the server met a fault of its own, and changed nothing"},
		{Elsewhere, "the character is in the linked realm that Realm names"},
	}
}

// Exclusion says why a player is shut out, where the code [Denied] alone would not tell a client whether its token is
// still worth keeping.
type Exclusion string

// The exclusions. Only the first means that the token will never work again.
const (
	SignedOut Exclusion = "signed_out"
	Kicked    Exclusion = "kicked"
	Banned    Exclusion = "banned"
)

// Refuse words a refusal for that reason.
func (why Exclusion) Refuse(sentence string) *Refusal {
	return &Refusal{Code: Denied, Sentence: sentence, Exclusion: why}
}

// Refusal is why a request changed nothing.
type Refusal struct {
	Code       Code
	Sentence   string
	RetryAfter time.Duration
	Exclusion  Exclusion
	Details
}

func (r *Refusal) Error() string { return r.Sentence }

// Refuse words a refusal.
func Refuse(code Code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Sentence: fmt.Sprintf(format, args...)}
}

// AsRefusal returns an error as a refusal, with the given code if it has none of its own.
func AsRefusal(err error, code Code) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	if exceeded, ok := errors.AsType[*ratelimit.Exceeded](err); ok {
		return &Refusal{Code: RateLimited, Sentence: err.Error(), RetryAfter: exceeded.Wait}
	}
	text := strings.TrimSuffix(err.Error(), ".")
	first, size := utf8.DecodeRuneInString(text)
	return Refuse(code, "%c%s.", unicode.ToUpper(first), text[size:])
}
