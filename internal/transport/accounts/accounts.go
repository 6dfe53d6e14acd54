// Package accounts is the HTTP transport to registering, signing in and one's devices: the routes under /api.
package accounts

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
)

// MaxBodyBytes holds the longest passphrase, however it is escaped.
const MaxBodyBytes = 8 << 10

type transport struct{ *auth.Authenticator }

// Mount adds the transport's routes.
func Mount(mux *http.ServeMux, g *auth.Authenticator) {
	d := transport{g}
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"POST /api/accounts":                  d.register,
		"POST /api/sessions":                  d.signIn,
		"GET /api/accounts/me":                d.signedIn(d.describe),
		"PUT /api/accounts/me/passphrase":     d.signedIn(d.setPassphrase),
		"GET /api/accounts/me/tokens":         d.signedIn(listTokens),
		"DELETE /api/accounts/me/tokens":      d.signedIn(d.revoke),
		"DELETE /api/accounts/me/tokens/{id}": d.signedIn(d.revoke),
		"POST /api/devices/code":              d.signedIn(d.newCode),
		"POST /api/devices/claim":             d.claimCode,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			r.Body = http.MaxBytesReader(w, r.Body, MaxBodyBytes)
			if err := handle(w, r); errors.Is(err, errTooLarge) {
				reply.Refuse(w, http.StatusRequestEntityTooLarge, err.Error())
			} else if err != nil {
				reply.Error(w, err)
			}
		})
	}
}

var errTooLarge = wire.Refuse(wire.OverLimit, "The request is over MaxApiBodyBytes (%d).", MaxBodyBytes)

func read[T any](r *http.Request, into *T) error {
	text, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errTooLarge
	}
	if err == nil {
		err = codec.Decode(text, into)
	}
	if err != nil {
		return wire.Refuse(wire.Malformed, "Malformed request: %v.", err)
	}
	return nil
}

func (d transport) signedIn(handle func(http.ResponseWriter, *http.Request,
	auth.Session) error) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		s, err := d.Authenticate(r)
		if err != nil {
			return err
		}
		return handle(w, r, s)
	}
}

// admit answers with who a caller is, and with a token if one has just been made.
func admit(w http.ResponseWriter, status int) func(auth.Session, string, error) error {
	return func(s auth.Session, secret string, err error) error {
		if err == nil {
			reply.JSON(w, status, struct {
				PlayerID  components.PlayerID `json:"playerId"`
				LoginName string              `json:"loginName"`
				Token     string              `json:"token,omitzero"`
			}{s.Player, s.Account.LoginName, secret})
		}
		return err
	}
}

func noContent(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (d transport) register(w http.ResponseWriter, r *http.Request) error {
	var asked struct {
		LoginName string `json:"loginName"`
		Token     string `json:"token"`
	}
	if err := read(r, &asked); err != nil {
		return cmp.Or(d.CountRegistration(d.Visitor(r)), err)
	}
	return admit(w, http.StatusCreated)(d.Register(r.Context(), d.Visitor(r), asked.LoginName, asked.Token))
}

func (d transport) describe(w http.ResponseWriter, r *http.Request, s auth.Session) error {
	held, away, err := d.Standing(r.Context(), s)
	if err == nil {
		reply.JSON(w, http.StatusOK, struct {
			action.Holdings
			HasPassphrase bool `json:"hasPassphrase"`
			Away          bool `json:"away"`
		}{held, s.Account.Passphrase != nil, away})
	}
	return err
}

func (d transport) signIn(w http.ResponseWriter, r *http.Request) error {
	var asked struct {
		LoginName  string `json:"loginName"`
		Token      string `json:"token"`
		Passphrase string `json:"passphrase"`
	}
	switch err := read(r, &asked); {
	case err != nil:
		return err
	case asked.Passphrase != "" && asked.Token != "":
		return wire.Refuse(wire.Invalid, "Give a token or a passphrase, not both.")
	case asked.Passphrase != "":
		return admit(w, http.StatusOK)(d.SignInByPassphrase(r.Context(), d.Visitor(r), asked.LoginName, asked.Passphrase))
	}
	s, err := d.SignIn(d.Visitor(r), asked.LoginName, asked.Token)
	return admit(w, http.StatusOK)(s, "", err)
}

func (d transport) setPassphrase(w http.ResponseWriter, r *http.Request, s auth.Session) error {
	var asked struct {
		Passphrase string  `json:"passphrase"`
		Old        *string `json:"oldPassphrase"`
	}
	if err := read(r, &asked); err != nil {
		return err
	}
	return noContent(w, d.SetPassphrase(r.Context(), s, asked.Passphrase, asked.Old))
}

func listTokens(w http.ResponseWriter, _ *http.Request, s auth.Session) error {
	type token struct {
		ID        string    `json:"id"`
		CreatedAt time.Time `json:"createdAt"`
		Current   bool      `json:"current"`
	}
	answer := struct {
		Tokens        []token `json:"tokens"`
		HasPassphrase bool    `json:"hasPassphrase"`
	}{HasPassphrase: s.Account.Passphrase != nil}
	for _, t := range s.Account.Keyring().Devices {
		answer.Tokens = append(answer.Tokens, token{t.ID, t.CreatedAt, t.ID == s.Device})
	}
	reply.JSON(w, http.StatusOK, answer)
	return nil
}

func (d transport) revoke(w http.ResponseWriter, r *http.Request, s auth.Session) error {
	return noContent(w, d.Revoke(r.Context(), s, r.PathValue("id")))
}

func (d transport) newCode(w http.ResponseWriter, _ *http.Request, s auth.Session) error {
	digits, lifetime, err := d.NewCode(s)
	if err == nil {
		reply.JSON(w, http.StatusOK, struct {
			Code             string `json:"code"`
			ExpiresInSeconds int    `json:"expiresInSeconds"`
		}{digits, int(lifetime.Seconds())})
	}
	return err
}

func (d transport) claimCode(w http.ResponseWriter, r *http.Request) error {
	var asked struct {
		Code string `json:"code"`
	}
	if err := read(r, &asked); err != nil {
		return err
	}
	return admit(w, http.StatusOK)(d.ClaimCode(r.Context(), d.Visitor(r), asked.Code))
}
