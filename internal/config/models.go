package config

import (
	"net/url"
	"strings"
)

// ModelsKeyVariable names the environment variable that holds the key of the model's API. The key is no setting, so
// nothing that prints or stores settings can hold it.
const ModelsKeyVariable = "THRONG_MODELS_API_KEY"

// Models is the language model that agents may think with.
type Models struct {
	Url                   string `default:"" shape:"api" secret:"" help:"The base of an OpenAI-compatible API. Its key comes from the environment variable THRONG_MODELS_API_KEY."`
	Name                  string `default:"" shape:"line" help:"The model, as that API names it."`
	TokensPerPlayerPerDay int64  `default:"250000" range:"0..1000000000000" help:"The tokens that all of one player's agents may have from midnight to midnight, UTC."`
	TokensPerDay          int64  `default:"2000000" range:"0..1000000000000" help:"The same, for the whole world."`
	MaxAnswerTokens       int64  `default:"400" range:"16..32768" help:"The tokens of one answer, with any that the model reasons in."`
	LegacyMaxTokens       bool   `default:"false" help:"Sends that limit as max_tokens, in place of max_completion_tokens. Ollama needs this."`
	ReasoningEffort       string `default:"" shape:"line" help:"Is sent as reasoning_effort, such as none or low. Empty sends nothing."`
	MaxConcurrent         int    `default:"4" range:"1..4096" help:"The thoughts that the model is asked for at once."`
	TimeoutSeconds        int    `default:"60" range:"1..3600" help:"How long it has for one."`
	IdleSeconds           int    `default:"20" range:"1..86400" help:"Seconds before a thought that no person caused, at least, while somebody is near the agent."`
	AloneSeconds          int    `default:"1800" range:"1..604800" help:"The same, while nobody is."`
	ItemsPaidPerDay       int    `default:"20" range:"0..1000000000" help:"The items that an agent which may not give things away may pay in trades in a day."`
}

func isAPIBase(text string) bool {
	u, err := url.Parse(text)
	return err == nil && isOrigin(u.Scheme+"://"+u.Host, "http", "https") && u.User == nil &&
		!strings.ContainsAny(text, "?# ") && !strings.HasSuffix(strings.TrimRight(u.Path, "/"), "/chat/completions")
}
