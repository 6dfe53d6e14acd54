// Package model asks an OpenAI-compatible API for one chat completion, and says what that cost and when to try again.
// It never tries again by itself, since each try must first be paid for. It knows nothing of a world.
package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"

	"github.com/throng/throng/internal/config"
)

const (
	// MaxResponseBytes is how much of a response is read.
	MaxResponseBytes = 1 << 20
	// maxRetryAfter is the longest wait that an API is believed about.
	maxRetryAfter = time.Hour
	// unpaidRetry is how often to see whether an account that has run out of credit has been topped up.
	unpaidRetry = 5 * time.Minute
	// maxBilledTokens keeps sums in range, whatever an API claims.
	maxBilledTokens = 1e9
	// shortestSecret is the length under which a key is a placeholder, such as "ollama", and may well be part of a word.
	shortestSecret = 8
)

// Client is safe for concurrent use.
type Client struct {
	settings    config.Models
	key         string
	http        *http.Client
	completions openai.ChatCompletionService
}

// New returns a client. It takes nothing from the SDK's own environment variables, so that a key which was meant for
// one API is never sent to another.
func New(settings config.Models, key string) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = settings.MaxConcurrent, settings.MaxConcurrent
	c := &Client{settings: settings, key: strings.TrimSpace(key), http: &http.Client{Transport: transport}}
	authorisation := option.WithAPIKey(c.key)
	if c.key == "" {
		authorisation = option.WithHeaderDel("Authorization")
	}
	c.completions = openai.NewChatCompletionService(
		option.WithBaseURL(settings.Url), authorisation, option.WithHTTPClient(c.http),
		option.WithMaxRetries(0), option.WithMiddleware(boundResponse),
	)
	return c
}

func boundResponse(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, MaxResponseBytes)
	}
	return response, err
}

// Close ends the connections that are idle.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Request is what a model is told, and the JSON Schema of its answer.
type Request struct{ System, User, Schema string }

// Reply is what came of a request.
type Reply struct {
	Content string
	CutOff  bool // at MaxAnswerTokens
	// Billed is set if the API may have charged for it. Tokens is how many it says, or zero.
	Billed bool
	Tokens int64
	Fault  *Fault
}

// Fault is why there is no answer.
type Fault struct {
	Sentence string // for a player
	Detail   string // for the operator's log
	// General is set if other requests would fare no better.
	General    bool
	RetryAfter time.Duration
}

// Complete asks for a completion, and waits for it for at most TimeoutSeconds.
func (c *Client) Complete(ctx context.Context, r Request) Reply {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(c.settings.TimeoutSeconds)*time.Second)
	defer cancel()
	var sent atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})
	var response *http.Response
	completion, err := c.completions.New(ctx, c.parameters(r), option.WithResponseInto(&response))
	switch {
	case response != nil && response.StatusCode >= http.StatusMultipleChoices:
		return Reply{Fault: c.refused(response, err)}
	case err != nil || completion == nil:
		sentence := "The model could not be reached."
		if ctx.Err() != nil {
			sentence = "The model took too long."
		} else if response != nil {
			sentence = "The model's service gave an answer that could not be read."
		}
		return Reply{Billed: sent.Load(), Fault: &Fault{Sentence: sentence, Detail: c.hide(fmt.Sprint(err)), General: true}}
	}
	bounded := func(tokens int64) int64 { return min(max(tokens, 0), maxBilledTokens) }
	usage := &completion.Usage
	reply := Reply{
		Billed: true, Tokens: max(bounded(usage.TotalTokens), bounded(usage.PromptTokens)+bounded(usage.CompletionTokens)),
	}
	if len(completion.Choices) > 0 {
		choice := &completion.Choices[0]
		reply.Content, reply.CutOff = c.hide(choice.Message.Content), choice.FinishReason == "length"
	}
	return reply
}

// parameters keeps to what OpenAI, Anthropic, Ollama, llama.cpp and vLLM all take. The schema is not strict, since
// OpenAI's strict schemas have no optional field and no object with keys of the model's choosing.
func (c *Client) parameters(r Request) openai.ChatCompletionNewParams {
	p := openai.ChatCompletionNewParams{
		Model:           c.settings.Name,
		Messages:        []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(r.System), openai.UserMessage(r.User)},
		ReasoningEffort: shared.ReasoningEffort(c.settings.ReasoningEffort),
	}
	p.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
		JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "thought", Schema: json.RawMessage(r.Schema)},
	}
	if most := openai.Int(c.settings.MaxAnswerTokens); c.settings.LegacyMaxTokens {
		p.MaxTokens = most
	} else {
		p.MaxCompletionTokens = most
	}
	return p
}

func (c *Client) refused(response *http.Response, err error) *Fault {
	fault := &Fault{Detail: strconv.Itoa(response.StatusCode), General: true, RetryAfter: retryAfter(response.Header)}
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// Its message may quote a part of the key.
		fault.Sentence = "The model's service does not let this world in. Tell the operator."
		fault.Detail += ": check " + config.ModelsKeyVariable
		return fault
	case status == http.StatusTooManyRequests:
		fault.Sentence = "The model is busy."
	case status >= http.StatusInternalServerError || status == http.StatusRequestTimeout || status == http.StatusConflict:
		fault.Sentence = "The model's service has a fault."
	default:
		fault.Sentence, fault.General = "The model's service refused the request. Tell the operator.", false
	}
	if refusal, explained := errors.AsType[*openai.Error](err); explained {
		fault.Detail += fmt.Sprintf(": %.400s", c.hide(cmp.Or(refusal.Message, refusal.RawJSON())))
		if refusal.Type == "insufficient_quota" { // OpenAI's 429 for this does not pass with time
			fault.Sentence = "The model's service wants to be paid. Tell the operator."
			fault.RetryAfter = max(fault.RetryAfter, unpaidRetry)
		}
	}
	return fault
}

// hide takes the key out of what the API has sent back.
func (c *Client) hide(text string) string {
	if len(c.key) < shortestSecret {
		return text
	}
	return strings.ReplaceAll(text, c.key, "(the key)")
}

func retryAfter(header http.Header) (wait time.Duration) {
	if millis, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		wait = millis
	} else if seconds, err := time.ParseDuration(header.Get("Retry-After") + "s"); err == nil {
		wait = seconds
	} else if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		wait = time.Until(at)
	}
	return min(max(wait, 0), maxRetryAfter)
}
