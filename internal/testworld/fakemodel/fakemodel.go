// Package fakemodel is an OpenAI-compatible API on loopback, whose answers a test decides.
package fakemodel

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Request is a chat completion that was asked for.
type Request struct {
	Header       http.Header
	Fields       map[string]jsontext.Value
	System, User string
}

// Answer is what the API does about one.
type Answer struct {
	Content string
	Finish  string // empty is stop
	Tokens  int    // zero leaves the usage out
	Delay   time.Duration
	Until   <-chan struct{} // if it is set, the answer waits for it
	// With a Status, Body is sent in place of a completion.
	Status int
	Body   string
	Header map[string]string
}

// API is a running fake.
type API struct {
	*httptest.Server

	mu             sync.Mutex
	answer         func(Request) Answer
	asked          []Request
	open, mostOpen int
}

// New starts an API that decides nothing, for 1,000 tokens a time.
func New(t interface{ Cleanup(func()) }) *API {
	api := new(API)
	api.Always(Answer{Content: `{"actions":[]}`, Tokens: 1000})
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", api.complete)
	api.Server = httptest.NewServer(mux)
	t.Cleanup(func() {
		api.CloseClientConnections()
		api.Close()
	})
	return api
}

// Settings is what points a world at the API.
func (api *API) Settings(more ...string) []string {
	return append([]string{"Models.Url=" + api.URL + "/v1", "Models.Name=fake"}, more...)
}

// Answers has a function answer from now on. It is called for one request at a time.
func (api *API) Answers(answer func(Request) Answer) {
	api.mu.Lock()
	defer api.mu.Unlock()
	api.answer = answer
}

// Always gives one answer from now on.
func (api *API) Always(answer Answer) { api.Answers(func(Request) Answer { return answer }) }

// Asked returns every request so far.
func (api *API) Asked() []Request {
	api.mu.Lock()
	defer api.mu.Unlock()
	return slices.Clone(api.asked)
}

// Open returns how many requests are unanswered, and the most that ever were.
func (api *API) Open() (now, most int) {
	api.mu.Lock()
	defer api.mu.Unlock()
	return api.open, api.mostOpen
}

func (api *API) complete(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	asked := Request{Header: r.Header}
	var messages []struct {
		Content string `json:"content"`
	}
	if err = cmp.Or(err, json.Unmarshal(body, &asked.Fields),
		json.Unmarshal(asked.Fields["messages"], &messages)); err != nil ||
		len(messages) != 2 {
		http.Error(w, "that is not a system message and a user's", http.StatusBadRequest)
		return
	}
	asked.System, asked.User = messages[0].Content, messages[1].Content
	answer := api.take(asked)
	defer func() {
		api.mu.Lock()
		defer api.mu.Unlock()
		api.open--
	}()
	if answer.Until != nil {
		select {
		case <-answer.Until:
		case <-r.Context().Done():
		}
	}
	select {
	case <-time.After(answer.Delay):
		answer.write(w)
	case <-r.Context().Done():
	}
}

func (api *API) take(asked Request) Answer {
	api.mu.Lock()
	defer api.mu.Unlock()
	api.open++
	api.asked, api.mostOpen = append(api.asked, asked), max(api.mostOpen, api.open)
	return api.answer(asked)
}

func (a *Answer) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	for name, value := range a.Header {
		w.Header().Set(name, value)
	}
	if a.Status != 0 {
		w.WriteHeader(a.Status)
		_, _ = io.WriteString(w, a.Body) // the caller may have gone
		return
	}
	completion := map[string]any{"object": "chat.completion", "choices": []any{map[string]any{
		"finish_reason": cmp.Or(a.Finish, "stop"), "message": map[string]string{"role": "assistant", "content": a.Content},
	}}}
	if a.Tokens != 0 {
		completion["usage"] = map[string]int{"prompt_tokens": a.Tokens - 1, "completion_tokens": 1, "total_tokens": a.Tokens}
	}
	_ = json.MarshalWrite(w, completion) // the caller may have gone
}
