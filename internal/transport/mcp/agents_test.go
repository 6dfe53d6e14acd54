package mcp_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/testworld/fakemodel"
)

func TestAModelMakesAndInstructsACharacter(t *testing.T) {
	api := fakemodel.New(t)
	api.Answers(func(r fakemodel.Request) fakemodel.Answer {
		if strings.Contains(r.System, "smith") && strings.Contains(r.User, "Who are you?") {
			return fakemodel.Answer{Content: `{"actions":[{"kind":"say","text":"The smith.","nearby":true}]}`, Tokens: 700}
		}
		return fakemodel.Answer{Content: `{}`, Tokens: 700}
	})
	s := serve(t, api.Settings()...)
	ada, bob := s.join("ada"), s.join("bob")
	ada.must("world_overview", `{}`).has("brains.3", "model")
	ada.call("world_create_agent", `{"name": "A", "brain": "model"}`).refused("describe the character")
	ada.call("world_create_agent", `{"name": "A", "instructions": "Hum.", "allowed": "fly"}`).refused("Walk, Gather")
	agent := ada.must("world_create_agent", `{"name": "Tam", "brain": "model", "instructions": "Keep the inn."}`).at("agent")
	ada.must("world_instruct_agent", `{"agent": %q, "instructions": "Be a smith.\r\nBe gruff.", "allowed": "walk, give"}`, agent)
	bob.must("world_say", `{"text": "Who are you?", "to": "agent:%s"}`, agent)
	bob.until("The smith.", "world_listen", `{"waitSeconds": 2}`)
	ada.must("world_list_agents", `{"agent": %q}`, agent).says("Who are you?").says("The smith.").says("tokens today").
		has("allowed", "Walk, Give", "instructions", "Be a smith.\nBe gruff.")
	ada.must("world_list_agents", `{}`).has("tokensPerDay", "250000")
	bob.call("world_list_agents", `{"agent": %q}`, agent).refused("Only its player")
}
