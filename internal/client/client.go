// Package client is the other end of the socket, for the load generator, the benchmarks and the tests.
package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/gobwas/httphead"
	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsflate"

	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/compact"
	"github.com/throng/throng/internal/wire/frames"
)

// maxMessageBytes is far over any message of a server's.
const maxMessageBytes = 1 << 30

// Conn is a connection to a server. One goroutine reads it, and any may send.
type Conn struct {
	net.Conn
	*frames.Reader
	// Encoding is what its hello asks for.
	Encoding string

	decoder  *compact.Decoder
	decoded  []wire.Message // and yet to be returned
	sending  sync.Mutex
	received atomic.Int64
}

// Closed is the error of a connection that the server has closed.
type Closed struct{ Status ws.StatusCode }

func (c Closed) Error() string { return fmt.Sprintf("the server closed the connection (%d)", c.Status) }

// SocketURL returns the socket's address, given that or the server's.
func SocketURL(server string) (string, error) {
	address, err := url.Parse(server)
	schemes := map[string]string{"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
	if err != nil || schemes[address.Scheme] == "" || address.Host == "" {
		return "", fmt.Errorf("%q is not a server's address, such as http://127.0.0.1:7777", server)
	}
	return schemes[address.Scheme] + "://" + address.Host + "/ws", nil
}

// Dial connects to a server, offering compression. If the server refuses, the error is its sentence.
func Dial(ctx context.Context, server string, header http.Header) (*Conn, error) {
	address, err := SocketURL(server)
	if err != nil {
		return nil, err
	}
	var answer struct {
		Refused string `json:"refused"`
	}
	conn, early, agreed, err := ws.Dialer{
		Header: ws.HandshakeHeaderHTTP(header), Extensions: []httphead.Option{wsflate.DefaultParameters.Option()},
		OnStatusError: func(_ int, _ []byte, raw io.Reader) {
			if response, err := http.ReadResponse(bufio.NewReader(raw), nil); err == nil {
				defer response.Body.Close()
				_ = json.UnmarshalRead(io.LimitReader(response.Body, 4096), &answer) // without one, the status is the error
			}
		},
	}.Dial(ctx, address)
	if answer.Refused != "" {
		return nil, &wire.Refusal{Code: wire.Unavailable, Sentence: answer.Refused}
	} else if err != nil {
		return nil, err
	}
	if early == nil {
		early = bufio.NewReaderSize(conn, 16<<10)
	}
	side := ws.StateClientSide
	if len(agreed.Extensions) > 0 {
		side |= ws.StateExtended
	}
	c := &Conn{Conn: conn}
	c.Reader = frames.NewReader(early, side, maxMessageBytes, listener{c})
	return c, nil
}

// Hello introduces the client. A refusal is a *wire.Refusal.
func (c *Conn) Hello(loginName, token string) (*wire.Bootstrap, error) {
	return c.greet(wire.Hello{LoginName: loginName, Token: token})
}

// Redeem is Hello for a traveller with a ticket.
func (c *Conn) Redeem(ticket string) (*wire.Bootstrap, error) {
	return c.greet(wire.Hello{Ticket: ticket})
}

func (c *Conn) greet(hello wire.Hello) (*wire.Bootstrap, error) {
	hello.ProtocolVersion, hello.Encoding = wire.ProtocolVersion, c.Encoding
	if err := c.Send(&hello); err != nil {
		return nil, err
	}
	switch message, err := c.Receive(); m := message.(type) {
	case *wire.Bootstrap:
		return m, nil
	case *wire.Error:
		return nil, &wire.Refusal{Code: m.Code, Sentence: m.Message, Details: wire.Details{Onward: m.Onward}}
	case nil:
		return nil, err
	default:
		return nil, fmt.Errorf("hello was answered by %s", m.MessageType())
	}
}

// Send writes a message.
func (c *Conn) Send(message wire.Message) error {
	return c.SendFrame(ws.NewTextFrame(wire.Encode(message)))
}

// SendAll writes some messages at once.
func (c *Conn) SendAll(messages []wire.Message) error {
	frames := make([]ws.Frame, len(messages))
	for i, message := range messages {
		frames[i] = ws.NewTextFrame(wire.Encode(message))
	}
	return c.SendFrame(frames...)
}

// SendFrame masks and writes any frames.
func (c *Conn) SendFrame(frames ...ws.Frame) error {
	var whole bytes.Buffer
	for _, frame := range frames {
		_ = ws.WriteFrame(&whole, ws.MaskFrame(frame)) // a bytes.Buffer takes everything
	}
	c.sending.Lock()
	defer c.sending.Unlock()
	_, err := c.Write(whole.Bytes())
	return err
}

// Receive reads and decodes the next message. A binary one comes as the messages that it stands for.
func (c *Conn) Receive() (wire.Message, error) {
	if len(c.decoded) == 0 {
		message, err := c.Next()
		if err != nil {
			return nil, err
		}
		if c.decoded, err = c.Decode(message); err != nil {
			return nil, err
		}
	}
	first := c.decoded[0]
	c.decoded = c.decoded[1:]
	return first, nil
}

// Decode returns one message or more.
func (c *Conn) Decode(message frames.Message) ([]wire.Message, error) {
	text, err := c.Text(message)
	switch {
	case err != nil:
		return nil, err
	case message.Binary && c.decoder == nil:
		return nil, errors.New("a binary message came before the bootstrap")
	case message.Binary:
		return c.decoder.Decode(text)
	}
	decoded, err := wire.DecodeServer(text)
	if bootstrap, ok := decoded.(*wire.Bootstrap); ok && err == nil {
		c.decoder = compact.NewDecoder(compact.Grid{
			ChunkSizeMeters: bootstrap.World.ChunkSizeMeters, ViewRadiusChunks: bootstrap.World.ViewRadiusChunks,
		})
	}
	return []wire.Message{decoded}, err
}

// Received returns the bytes of payload that have arrived, as they travelled. It is safe on any goroutine.
func (c *Conn) Received() int64 { return c.received.Load() }

type listener struct{ *Conn }

func (l listener) Frame(size int) error {
	l.received.Add(int64(size))
	return nil
}

func (l listener) Control(op ws.OpCode, payload []byte) error {
	switch op {
	case ws.OpPing:
		return l.SendFrame(ws.NewPongFrame(payload))
	case ws.OpClose:
		status, _ := ws.ParseCloseFrameData(payload)
		return Closed{status}
	}
	return nil
}
