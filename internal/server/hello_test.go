package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gobwas/ws"

	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/wire"
)

func TestATokenIsSentOnceAndSignsInAfterARestart(t *testing.T) {
	s := serve(t)
	ada := s.join("Ada")
	if len(ada.Token) != 64 || s.join("").Player != nil {
		t.Fatalf("registering gave %+v", ada.Player)
	}
	ada.Close()
	s.stop()
	again, err := serveIn(t, s.dir).dial(nil).Hello("aDA", ada.Token)
	check(t, err)
	want := *ada.Player
	if want.Token = ""; *again.Player != want {
		t.Errorf("signing in gave %+v, want %+v", again.Player, want)
	}
}

func TestARefusedHelloIsAnErrorAndThenAClose(t *testing.T) {
	s := serve(t)
	s.join("ada")
	for text, want := range map[string]string{
		`{"type":"ping"}`:                      "first message must be hello",
		`{"type":"hello"`:                      "Malformed message",
		`{"type":"hello","ProtocolVersion":2}`: "ProtocolVersion 1, not 2",
		`{"type":"hello","ProtocolVersion":1,"LoginName":"ADA"}`:             "is taken",
		`{"type":"hello","ProtocolVersion":1,"LoginName":"ada","Token":"x"}`: "do not match",
		`{"type":"hello","ProtocolVersion":1,"LoginName":"bob","Token":"x"}`: "do not match",
		`{"type":"hello","ProtocolVersion":1,"Token":"x"}`:                   "do not match",
		`{"type":"hello","ProtocolVersion":1,"LoginName":"World"}`:           "reserved",
		`{"type":"hello","ProtocolVersion":1,"LoginName":"a b"}`:             "3 to 24 of ASCII",
	} {
		p := s.dial(nil)
		p.say(text)
		p.expectError(want)
		p.expectClose(ws.StatusPolicyViolation)
		p.Close()
	}
}

func TestHelloSpendsTheAddressesBuckets(t *testing.T) {
	s := serve(t, "AccountApi.RegistrationBurst=2", "AccountApi.RegistrationsPerMinute=1",
		"AccountApi.FailedSignInBurst=1", "AccountApi.FailedSignInsPerMinute=1")
	ada := s.join("ada")
	for _, step := range []struct{ name, token, want string }{
		{"?", "", "not a login name"}, {"bob", "", "AccountApi.RegistrationsPerMinute"},
		{"ada", ada.Token, ""}, {"ada", ada.Token, ""},
		{"ada", "", "is taken"}, {"ada", "guess", "AccountApi.FailedSignInsPerMinute"}, {"ada", ada.Token, ""},
	} {
		if _, err := s.dial(nil).Hello(step.name, step.token); (err == nil) != (step.want == "") ||
			err != nil && !strings.Contains(err.Error(), step.want) {
			t.Errorf("%+v gave %v", step, err)
		}
	}
}

func TestClosedRegistration(t *testing.T) {
	if _, err := serve(t, "AccountApi.OpenRegistration=false").dial(nil).Hello("ada", ""); err == nil ||
		!strings.Contains(err.Error(), "OpenRegistration") {
		t.Errorf("registering gave %v", err)
	}
}

func TestConnectionsAreCapped(t *testing.T) {
	for _, limit := range []string{"Transport.MaxConnections", "Transport.MaxConnectionsPerAddress"} {
		t.Run(limit, func(t *testing.T) {
			s := serve(t, limit+"=2")
			s.join("")
			s.dial(nil)
			if _, err := client.Dial(t.Context(), s.URL, nil); err == nil || !strings.Contains(err.Error(), limit+" (2)") {
				t.Errorf("a third connection gave %v", err)
			}
		})
	}
}

func TestOnlyThisMachineChangesTheSpeed(t *testing.T) {
	s := serve(t)
	for _, header := range []http.Header{
		{"Origin": {"http://elsewhere.example"}}, {"X-Forwarded-For": {"127.0.0.1"}}, {"Forwarded": {"for=127.0.0.1"}},
		{"X-Real-Ip": {"127.0.0.1"}},
	} {
		p := s.dial(header)
		p.say(`{"type":"hello","ProtocolVersion":1}`)
		p.say(`{"type":"simulation_control","Speed":10}`)
		p.expectError("Only a connection from the machine")
	}
	bystander, local := s.join(""), s.dial(http.Header{"Origin": {s.URL}})
	local.say(`{"type":"hello","ProtocolVersion":1}`)
	local.say(`{"type":"simulation_control","Speed":65546}`)
	local.expectError("not a SimulationSpeed")
	local.say(`{"type":"simulation_control","Speed":10}`)
	if state := next[*wire.SimulationState](bystander); state.Speed != 10 {
		t.Errorf("a bystander heard %+v", state)
	}
	public := serveIn(t, t.TempDir(), "Transport.PublicHosts=world.example").join("")
	public.say(`{"type":"simulation_control","Speed":10}`)
	public.expectError("Only a connection from the machine")
}
