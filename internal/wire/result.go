package wire

import (
	"math"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
)

// Result is the answer to an action. It shares no memory with the world, so a door may keep it.
type Result struct {
	RequestID         string `json:"RequestId"`
	Success           bool
	Error             string  `json:",omitzero"`
	Code              Code    `json:",omitzero"`
	RetryAfterSeconds float64 `json:",omitzero"`
	Ticks             components.Ticks

	Entity      jsontext.Value         `json:",omitzero"`
	Permissions *components.Permission `json:",omitzero"`
	Designs     []DesignSummary        `json:",omitzero"`
	Next        components.BlueprintID `json:",omitzero"`
}

// Refused returns the result of an action that was refused.
func Refused(refusal *Refusal) Result {
	return Result{Error: refusal.Sentence, Code: refusal.Code, RetryAfterSeconds: refusal.retrySeconds()}
}

// Refusal returns why the action was refused, or nil.
func (r *Result) Refusal() *Refusal {
	if r.Success {
		return nil
	}
	return &Refusal{Code: r.Code, Sentence: r.Error, RetryAfter: time.Duration(r.RetryAfterSeconds * float64(time.Second))}
}

func (r *Refusal) retrySeconds() float64 { return math.Ceil(r.RetryAfter.Seconds()*1000) / 1000 }

// DesignSummary is a line of the catalogue.
type DesignSummary struct {
	ID         components.BlueprintID `json:"Id"`
	Name       string
	EntityType string
	Author     components.OwnerID
}
