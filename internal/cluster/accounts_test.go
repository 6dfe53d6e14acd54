package cluster_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/internal/testworld/linked"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/wire"
)

const (
	tokensRoute = "/api/accounts/me/tokens"
	passphrase  = `"passphrase":"a long way round"`
)

// device is a name and a token in one realm.
type device struct {
	realm       *linked.Realm
	name, token string
}

type answer struct {
	Token  string `json:"token"`
	Tokens []struct {
		ID      string `json:"id"`
		Current bool   `json:"current"`
	} `json:"tokens"`
}

func (d device) call(t *testing.T, method, route, body string, status int) (got answer) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, d.realm.Server().URL+route, strings.NewReader(body))
	check(t, err)
	request.Close = true
	request.Header.Set("X-World-Player", d.name)
	request.Header.Set("X-World-Token", d.token)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if check(t, err); response.StatusCode != status {
		t.Fatalf("%s %s gave %d, not %d: %s", method, route, response.StatusCode, status, text)
	}
	if len(text) > 0 {
		check(t, json.Unmarshal(text, &got))
	}
	return got
}

// route returns the one that signs the device out.
func (d device) route(t *testing.T) string {
	t.Helper()
	for _, listed := range d.call(t, "GET", tokensRoute, "", 200).Tokens {
		if listed.Current {
			return tokensRoute + "/" + listed.ID
		}
	}
	t.Fatal("the device is not in its own list")
	return ""
}

func (d device) isSignedOut(t *testing.T) {
	t.Helper()
	_, err := linked.Enter(d.realm.Server().URL, d.name, d.token, "")
	refused(t, err, wire.Denied, "")
	d.call(t, "GET", tokensRoute, "", 401)
}

func signIn(t *testing.T, r *linked.Realm, name string) string {
	t.Helper()
	return device{realm: r}.call(t, "POST", "/api/sessions", `{"loginName":"`+name+`",`+passphrase+`}`, 200).Token
}

func TestOneAccountInEveryRealm(t *testing.T) {
	t.Parallel()
	all(t, map[string]func(*testing.T){"devices": oneListOfDevices, "reset": oneReset, "cut off": changesWhileCutOff})
}

func oneListOfDevices(t *testing.T) {
	north, south := pair(t)
	native := device{realm: south}
	own := `{"loginName":"ada","token":"` + strings.Repeat("1f", 32) + `"}`
	native.call(t, "POST", "/api/accounts", own, 201)
	native.call(t, "POST", "/api/accounts", own, 201)
	native.call(t, "POST", "/api/accounts", strings.Replace(own, "1f", "2f", 1), 409)
	native.call(t, "POST", "/api/accounts", `{"loginName":"bob","token":"1f"}`, 400)

	ada, s := linked.Born(t, north, "ada")
	s = travel(t, s, "south")
	home, abroad := device{north, "ada", ada.Token}, device{south, "ada-2", s.Token}
	s = travel(t, travel(t, s, "north"), "south")
	for _, d := range []device{home, abroad} {
		if listed := d.call(t, "GET", tokensRoute, "", 200).Tokens; len(listed) != 1 {
			t.Errorf("after three journeys %s lists %+v", d.realm.Name, listed)
		}
		d.call(t, "DELETE", d.route(t), "", 409)
	}

	home.call(t, "PUT", "/api/accounts/me/passphrase", "{"+passphrase+"}", 204)
	phone := device{south, "ada-2", signIn(t, south, "ada")}
	_, err := linked.Enter(north.Server().URL, "ada", ada.Token, "")
	way := refused(t, err, wire.Elsewhere, "South")
	home.call(t, "DELETE", home.route(t), "", 204)
	if ended, err := linked.Next[*wire.Error](s); err != nil || ended.Exclusion != wire.SignedOut {
		t.Errorf("the connection in the south ended with %+v, %v", ended, err)
	}
	abroad.isSignedOut(t)
	_, err = linked.Enter(way.URL, "", "", way.Ticket)
	refused(t, err, wire.Denied, "signed out")
	phone.route(t)
}

func oneReset(t *testing.T) {
	north, south := pair(t)
	ada, s := linked.Born(t, north, "ada")
	thief := device{south, "ada", travel(t, s, "south").Token}
	thief.call(t, "PUT", "/api/accounts/me/passphrase", "{"+passphrase+"}", 204)
	south.Stop()
	report, err := north.Server().Admin.Send(t.Context(), admin.Order{Command: "reset-token", Player: "ada"})
	check(t, err)
	linked.Link(t, north, south)
	linked.Until(t, "the south has caught up unasked", func() bool {
		return len(south.World().Accounts.ByName("ada").Tokens) == 0
	})
	thief.isSignedOut(t)
	thief.call(t, "POST", "/api/sessions", `{"loginName":"ada",`+passphrase+`}`, 401)
	ada.Token = report.Token
	whole(t, found(t, ada), ada)
}

func changesWhileCutOff(t *testing.T) {
	north, south := pair(t, "Cluster.GoneSeconds=600")
	ada, s := linked.Born(t, north, "ada")
	home := device{north, "ada", ada.Token}
	home.call(t, "PUT", "/api/accounts/me/passphrase", "{"+passphrase+"}", 204)
	s = travel(t, s, "south")
	south.Wire(linked.Cut)
	s.Must(t, &wire.Say{Text: "anybody?", AllRealms: true})
	for line := new(wire.Chat); !strings.Contains(line.Text, "say this again later: anybody?"); {
		var err error
		line, err = linked.Next[*wire.Chat](s)
		check(t, err)
	}
	phone := device{south, "ada", signIn(t, south, "ada")}
	phone.call(t, "DELETE", tokensRoute, "", 204)
	south.Wire(linked.Sound)
	linked.Until(t, "the north has heard", func() bool { return len(north.World().Accounts.ByName("ada").Tokens) == 0 })
	home.isSignedOut(t)
	phone.route(t)
}
