// Package chat holds the rules for what is said and asked: how a line is cleaned, how long it may be and how often
// one may speak. It does not know who hears.
package chat

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/ratelimit"
)

// Line cleans a line, and then measures it.
func Line(text string, limits *config.Chat) (string, error) {
	line := components.CleanLine(text)
	switch length := utf8.RuneCountInString(line); {
	case length == 0:
		return "", errors.New("there is nothing to say: Text has no visible character")
	case length > limits.MaxLength:
		return "", fmt.Errorf("That is %d characters; %d is the most one message may be. The limit is Chat.MaxLength.",
			length, limits.MaxLength)
	}
	return line, nil
}

// Question cleans a question as a line is cleaned, and refuses one that is too long or could pass for markup.
func Question(text string, limits *config.Limits) (string, error) {
	return plain("a question", text, "MaxPromptQuestionLength", limits.MaxPromptQuestionLength)
}

// Answer is Question for an answer that is offered, or the label of a field.
func Answer(text string, limits *config.Limits) (string, error) {
	return plain("an answer or a label", text, "MaxPromptAnswerLength", limits.MaxPromptAnswerLength)
}

func plain(noun, text, limitName string, limit int) (string, error) {
	line := components.CleanLine(text)
	switch length := utf8.RuneCountInString(line); {
	case length > limit:
		return "", fmt.Errorf("%s of %d characters is over %s (%d)", noun, length, limitName, limit)
	case length == 0 || strings.ContainsAny(line, "<>"):
		return "", fmt.Errorf("%s needs some text, and may not hold < or >", noun)
	}
	return line, nil
}

// PlayerRate is how often a player may speak, and how often one may put a question to somebody unasked.
func PlayerRate(limits *config.Chat) ratelimit.Rate {
	return ratelimit.Rate{
		Name: "Chat.PlayerPerMinute", Count: limits.PlayerPerMinute, Per: time.Minute, Burst: limits.PlayerBurst,
	}
}

// MachinesRate is how often all of one player's machines may speak together.
func MachinesRate(limits *config.Chat) ratelimit.Rate {
	return ratelimit.Rate{
		Name: "Chat.AgentPerMinute times Chat.MachineVoicesPerPlayer", Per: time.Minute,
		Count: limits.AgentPerMinute * limits.MachineVoicesPerPlayer,
		Burst: limits.AgentBurst * limits.MachineVoicesPerPlayer,
	}
}

// AgentRate is how often an agent or a machine may speak.
func AgentRate(limits *config.Chat) ratelimit.Rate {
	return ratelimit.Rate{
		Name: "Chat.AgentPerMinute", Count: limits.AgentPerMinute, Per: time.Minute, Burst: limits.AgentBurst,
	}
}
