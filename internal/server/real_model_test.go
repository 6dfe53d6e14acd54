package server_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/wire"
)

var (
	llama = flag.String("llama", "", "llama.cpp's server, for make test-model")
	gguf  = flag.String("gguf", "", "the model for it to serve")
)

// startLlama returns the address of a server that has loaded its model.
func startLlama(t *testing.T, key string) *url.URL {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())
	_, port, _ := net.SplitHostPort(free.Addr().String())
	var log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), *llama, "-m", *gguf, "--port", port, "-c", "4096", "-np", "1", "--poll", "0",
		"--api-key", key)
	cmd.Stdout, cmd.Stderr = &log, &log
	check(t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait(); close(ended) }()
	t.Cleanup(func() { t.Log("llama.cpp's server:", <-ended) })
	for address := (&url.URL{Scheme: "http", Host: free.Addr().String()}); ; {
		select {
		case err := <-ended:
			t.Fatalf("llama.cpp's server ended with %v:\n%s", err, &log)
		case <-time.After(200 * time.Millisecond):
		}
		if response, err := http.Get(address.String() + "/health"); err == nil {
			if check(t, response.Body.Close()); response.StatusCode == http.StatusOK {
				return address
			}
		}
	}
}

// tap passes requests on to a model, logs its answers, and counts the prompts' bytes and tokens.
type tap struct{ promptBytes, promptTokens, answerTokens, longestAnswer atomic.Int64 }

func (p *tap) serve(t *testing.T, to *url.URL) string {
	proxy := httputil.NewSingleHostReverseProxy(to)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(asked))
		recorded := httptest.NewRecorder()
		proxy.ServeHTTP(recorded, r)
		type message struct{ Content string }
		var request struct{ Messages []message }
		var reply struct {
			Choices []struct{ Message message }
			Usage   struct{ PromptTokens, CompletionTokens int64 }
		}
		if anyCase := json.MatchCaseInsensitiveNames(true); json.Unmarshal(asked, &request, anyCase) == nil &&
			json.Unmarshal(recorded.Body.Bytes(), &reply, anyCase) == nil && len(reply.Choices) > 0 {
			t.Logf("%.300q", reply.Choices[0].Message.Content)
			p.promptBytes.Add(int64(len(request.Messages[0].Content) + len(request.Messages[1].Content)))
			p.promptTokens.Add(reply.Usage.PromptTokens)
			p.answerTokens.Add(reply.Usage.CompletionTokens)
			p.longestAnswer.Store(max(p.longestAnswer.Load(), reply.Usage.CompletionTokens))
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(recorded.Code)
		_, _ = recorded.Body.WriteTo(w)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// A model this small proves that the requests suit a real server and that its answers can be read, and nothing of wit.
func TestAPlayerTalksToARealModel(t *testing.T) {
	if *llama == "" {
		t.Skip("make test-model runs this")
	}
	const thoughts, key = 50, "a-key-for-this-test"
	t.Setenv(config.ModelsKeyVariable, key)
	var tapped tap
	s := serveIn(t, t.TempDir(), "Models.Url="+tapped.serve(t, startLlama(t, key))+"/v1", "Models.Name=small",
		"Models.TimeoutSeconds=300",
		"Chat.PlayerPerMinute=600", "Chat.AgentPerMinute=600", "Transport.IdleSeconds=3600",
		"Limits.MaxAgentActionsPerThought=2") // it would fill any list to the end
	ada := s.join("ada")
	check(t, ada.SetDeadline(time.Time{}))
	keeper := ada.must(&wire.CreateAgent{
		Name: "Innkeeper", Brain: "model",
		Instructions: "You keep the Copper Kettle, an inn. A room is two berries. Answer each guest in one short sentence.",
	}).Agent
	lines := []string{"Hello! Who are you?", "Have you a room?", "What does it cost?", "What is for supper?",
		"Good night."}
	answers := 0
	for asked := 0; s.Loop.Stats().Model.Valid+s.Loop.Stats().Model.Failed < thoughts; time.Sleep(100 * time.Millisecond) {
		if model := s.Loop.Stats().Model; model.UnderWay+model.Queued == 0 {
			check(t, ada.Send(&wire.ActionRequest{Action: &wire.Say{Scope: components.ChatLocal,
				Text: lines[asked%len(lines)]}}))
			asked++
			for answered := false; !answered; {
				message, err := ada.Receive()
				check(t, err)
				if line, is := message.(*wire.Chat); is && line.From == keeper.Owner {
					answers++
				}
				_, answered = message.(*wire.Result)
			}
			time.Sleep(time.Second)
		}
	}
	model := s.Loop.Stats().Model
	made := model.Valid + model.Failed
	fmt.Printf("%d of %d thoughts were valid, and the player heard %d lines. A thought took %d tokens of prompt, at %.1f "+
		"bytes each, and %d of answer.\n", model.Valid, made, answers, tapped.promptTokens.Load()/made,
		float64(tapped.promptBytes.Load())/float64(tapped.promptTokens.Load()), tapped.answerTokens.Load()/made)
	if answers == 0 || model.Valid < made/2 {
		t.Error("the player had no answer, or most thoughts failed")
	}
	if most := s.Loop.World.Config.Models.MaxAnswerTokens; tapped.longestAnswer.Load() > most {
		t.Errorf("an answer took %d tokens, which is over %d", tapped.longestAnswer.Load(), most)
	}
}
