package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/gobwas/ws"

	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/wire"
)

func (s *running) post(url, body string, headers ...string) answer {
	s.t.Helper()
	return s.call(http.MethodPost, url, body, headers...)
}

func decode[T any](t *testing.T, a answer) (value T) {
	t.Helper()
	if a.status >= 300 {
		t.Fatalf("got %d %s", a.status, a.body)
	}
	check(t, json.Unmarshal([]byte(a.body), &value, json.MatchCaseInsensitiveNames(true)))
	return value
}

type credentials struct{ LoginName, Token string }

func (c credentials) headers() []string {
	return []string{"X-World-Player", c.LoginName, "X-World-Token", c.Token}
}

const tokens = "/api/accounts/me/tokens"

func TestRegisteringAndSigningInOverHTTP(t *testing.T) {
	s := serve(t, "AccountApi.RegistrationBurst=5", "AccountApi.RegistrationsPerMinute=1")
	created := s.post("/api/accounts", `{"loginName":"Ada"}`)
	created.expect(t, http.StatusCreated, `"playerId":"`, `"loginName":"Ada"`)
	ada := decode[credentials](t, created)
	s.post("/api/accounts", `{"loginName":"ADA"}`).expect(t, http.StatusConflict, "is taken")
	s.post("/api/accounts", `{"login":"bob"}`).expect(t, http.StatusBadRequest, "not a known field")
	s.post("/api/accounts", strings.Repeat(" ", 8193)).expect(t, http.StatusRequestEntityTooLarge,
		"MaxApiBodyBytes (8192)")
	s.join("bob")
	refused := s.post("/api/accounts", `{"loginName":"cyd"}`)
	if refused.expect(t, http.StatusTooManyRequests,
		"AccountApi.RegistrationsPerMinute"); refused.header.Get("Retry-After") == "" {
		t.Error("there is no Retry-After")
	}
	if again := decode[credentials](t,
		s.post("/api/sessions", `{"loginName":"ada","token":"`+ada.Token+`"}`)); again != (credentials{LoginName: "Ada"}) {
		t.Errorf("checking a token gave %+v", again)
	}
	s.post("/api/sessions", `{"loginName":"ada"}`).expect(t, http.StatusUnauthorized)
	s.get(tokens).expect(t, http.StatusUnauthorized, "X-World-Token")
}

func TestAPassphraseSignsInADeviceThatCanBeSignedOut(t *testing.T) {
	s := serve(t)
	first := decode[credentials](t, s.post("/api/accounts", `{"loginName":"ada"}`))
	type token struct {
		ID      string
		Current bool
	}
	list := func(who credentials) []token {
		return decode[struct{ Tokens []token }](t, s.get(tokens, who.headers()...)).Tokens
	}
	firstID := list(first)[0].ID
	s.call(http.MethodDelete, tokens+"/"+firstID, "", first.headers()...).expect(t, http.StatusConflict, "only way in")
	s.post("/api/sessions", `{"loginName":"ada","passphrase":"none is set yet"}`).expect(t, http.StatusUnauthorized)
	for text, status := range map[string]int{strings.Repeat("é", 9): 400, strings.Repeat("é", 257): 400,
		"crème brûlée": 204} {
		s.call(http.MethodPut, "/api/accounts/me/passphrase", `{"passphrase":"`+text+`"}`,
			first.headers()...).expect(t, status)
	}
	s.stop()
	stored, _ := filepath.Glob(filepath.Join(s.dir, "store*", "*"))
	for _, name := range stored {
		if text, _ := os.ReadFile(name); strings.Contains(string(text), first.Token[:16]) ||
			strings.Contains(string(text), "brûlée") {
			t.Errorf("%s holds a secret", name)
		}
	}
	s = serveIn(t, s.dir)
	s.post("/api/sessions", `{"loginName":"ada","passphrase":"creme brulee"}`).expect(t, http.StatusUnauthorized)
	second := decode[credentials](t,
		s.post("/api/sessions", `{"loginName":"ADA","passphrase":"cre\u0300me bru\u0302le\u0301e"}`))
	if got := list(second); len(got) != 2 || got[0].Current || !got[1].Current {
		t.Errorf("the tokens are %+v", got)
	}

	lost, kept := s.dial(nil), s.dial(nil)
	for conn, who := range map[*peer]credentials{lost: first, kept: second} {
		_, err := conn.Hello(who.LoginName, who.Token)
		check(t, err)
	}
	s.call(http.MethodDelete, tokens+"/nothing", "", second.headers()...).expect(t, http.StatusNotFound)
	s.call(http.MethodDelete, tokens, "", second.headers()...).expect(t, http.StatusNoContent)
	lost.expectError("signed out")
	lost.expectClose(ws.StatusPolicyViolation)
	kept.must(&wire.StopEntity{})
	s.get(tokens, first.headers()...).expect(t, http.StatusUnauthorized)
}

func TestADeviceCodeWorksOnceAndTheWorldMayGuessOnlySoOften(t *testing.T) {
	s := serve(t, "AccountApi.FailedSignInBurst=1000")
	ada := decode[credentials](t, s.post("/api/accounts", `{"loginName":"ada"}`))
	mint := func(who credentials) string {
		got := s.post("/api/devices/code", "", who.headers()...)
		got.expect(t, http.StatusOK, `"expiresInSeconds":300`)
		return decode[struct{ Code string }](t, got).Code
	}
	claim := func(code string) answer { return s.post("/api/devices/claim", `{"code":"`+code+`"}`) }
	replaced, code := mint(ada), mint(ada)
	claim(replaced).expect(t, http.StatusUnauthorized)
	phone := decode[credentials](t, claim(code[:4]+" "+code[4:]))
	claim(code).expect(t, http.StatusUnauthorized, "wrong, used or expired")

	orphan := mint(phone)
	s.call(http.MethodDelete, tokens, "", ada.headers()...).expect(t, http.StatusNoContent)
	claim(orphan).expect(t, http.StatusUnauthorized)

	code = mint(ada)
	wrong := 3
	for ; wrong < 200 && claim("x").status == http.StatusUnauthorized; wrong++ {
	}
	if claim(code).expect(t, http.StatusTooManyRequests, "WrongDeviceCodesPerMinute"); wrong < 60 {
		t.Errorf("the world was shut after %d guesses", wrong)
	}
	s.get(tokens, ada.headers()...).expect(t, http.StatusOK)
}

func TestEventsArePagedAndKeepNoSecret(t *testing.T) {
	s := serve(t)
	s.join("ada").must(&wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: &wire.Place{X: 100, Z: -3}})
	var kinds []string
	for after := ""; ; {
		page := decode[struct {
			Events []struct{ Kind string }
			Next   string
		}](t, s.get("/events?limit=2&after="+after))
		kinds = append(kinds, fmt.Sprint(page.Events))
		if after = page.Next; after == "" {
			break
		}
	}
	if got := strings.Join(kinds, ""); got != "[{WorldCreated} {PlayerJoined}][{EntityBuilt}]" {
		t.Errorf("the pages are %s", got)
	}
	all := s.get("/events")
	if all.expect(t, http.StatusOK, `"position":{"x":100,"y":1,"z":-3},"summary":"ada built \"Crate\"."}`, `"at":"T+0d`); strings.Contains(strings.ToLower(all.body), "undo") {
		t.Error("an undo is served")
	}
	s.get("/events?limit=501").expect(t, http.StatusBadRequest, "MaxEventsPerPage (500)")
	s.get("/events?after=7").expect(t, http.StatusBadRequest, "an event's id")
}

func TestADesignGetsOneVerdictAtEveryDoor(t *testing.T) {
	s := serve(t)
	ada := s.join("ada")
	signedIn := credentials{"ada", ada.Token}.headers()
	bySocket := ada.try(&wire.CreateBlueprint{Design: []byte(`{"Name":"Far","Parts":[{"Id":"a","Position":{"X":40,"Y":0,"Z":0}},{"Id":"a"}]}`)})
	const far = `{"name":"Far","parts":[{"id":"a","position":[40,0,0]},{"id":"a"}]}`
	s.post("/designs/preview", far).expect(t, http.StatusUnauthorized)
	var byHTTP struct {
		Refused string `json:"refused"`
	}
	check(t, json.Unmarshal([]byte(s.post("/designs/preview", far, signedIn...).body), &byHTTP))
	if len(bySocket.Problems) != 2 || byHTTP.Refused != bySocket.Error {
		t.Errorf("the socket says %q, and HTTP says %q", bySocket.Error, byHTTP.Refused)
	}
	saved := ada.must(&wire.CreateBlueprint{Design: []byte(`{"Name":"<script>","Parts":[{}]}`)}).Design
	s.get("/designs/"+saved.ID.String()).expect(t, http.StatusOK, "&lt;script&gt;", "ada")
}
