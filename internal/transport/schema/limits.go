package schema

import (
	"reflect"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/agent"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/earthwork"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/route"
	"github.com/throng/throng/internal/scripting"
	"github.com/throng/throng/internal/transport/accounts"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/mcp"
	"github.com/throng/throng/internal/transport/web"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/systems/energy"
	"github.com/throng/throng/systems/gravity"
)

type setting struct {
	Name  string         `json:"name"`
	Value jsontext.Value `json:"value"`
	About string         `json:"about"`
}

// publicSettings is an allowlist, so that a new setting that holds a secret or a path is not served by default: the
// numbers and switches of these sections, and all of World.
func publicSettings(settings *config.Config) (public []setting) {
	for _, s := range settings.Settings() {
		value := reflect.ValueOf(settings).Elem().FieldByName(s.Section).FieldByName(s.Key)
		isFigure := value.CanInt() || value.Kind() == reflect.Bool
		if s.Section == "World" || isFigure &&
			slices.Contains([]string{"Limits", "Chat", "AccountApi", "Transport", "Mcp"}, s.Section) {
			public = append(public, setting{s.Section + "." + s.Key, codec.Append(nil, value.Interface()), s.Help})
		}
	}
	return public
}

// fixedLimits is the figures that no setting changes, by the names that refusals give them.
func fixedLimits() []design.Bound {
	limit := func(name string, value int, about string) design.Bound {
		return design.Bound{Name: name, Value: float64(value), About: about}
	}
	rate := func(r ratelimit.Rate, about string) design.Bound { return limit(r.Name, r.Count, about) }
	return []design.Bound{
		limit("MaxRequestIdLength", wire.MaxRequestIDLength, "characters in a RequestId"),
		limit("MaxNesting", wire.MaxNesting, "the depth of a message's JSON"),
		limit("MaxNameLength", components.MaxNameLength, "characters in the name of a thing or a design"),
		limit("MaxHeightMeters", action.MaxHeightMeters, "how far above or below sea level a place may be"),
		limit("ReachMeters", action.ReachMeters, "how near a body must be to a thing's bounds to use it or move its items"),
		limit("MaxStackCount", components.MaxStackCount, "one item in one inventory"),
		limit("MaxItemKinds", goods.MaxKinds, "kinds of item in one field of a request"),
		limit("MaxGrants", components.MaxGrants, "grantees of one thing or claim"),
		limit("MaxGroupGrants", action.MaxGroupGrants, "groups of players among those"),
		limit("MaxMembersPerGroup", action.MaxMembersPerGroup, "players in a group, with those who are invited"),
		limit("MaxGroupsPerPlayer", action.MaxGroupsPerPlayer, "groups that one player is in"),
		limit("MaxInvitationsPerPlayer", action.MaxInvitationsPerPlayer, "invitations that await one player's answer"),
		rate(action.Memberships, "groups that one player founds, joins or takes over"),
		limit("MaxMutedPerPlayer", action.MaxMutedPerPlayer, "players whom one player has muted"),
		limit("OpenRadiusChunks", action.OpenRadiusChunks, "how far from the origin a claim cannot lose public Use"),
		limit("MaxOpenOffers", action.MaxOpenOffers, "one player's offers that await an answer"),
		limit("MaxRouteMeters", route.MaxMeters, "how far away the Target of a Route may be"),
		limit("MaxRoutesPlanning", action.MaxRoutesPlanning, "one player's walkers that wait for a route"),
		limit("MaxShapeMeters", earthwork.MaxMeters, "how far ground may be from its natural height"),
		limit("MaxDoorsPerRoute", world.MaxDoorsPerRoute, "times that one routed walk uses a door"),
		limit("MaxEffects", world.MaxEffects, "effects listed in the Reaction to a use or an answer"),
		limit("MaxNoticed", agent.MaxNoticed, "people near an agent whose coming can wake it"),
		limit("MaxGroupMeters", crowd.MaxMeters, "how far each place of an order may be from its things and other places"),
		limit("MaxWithinMeters", action.MaxWithinMeters, "the radius of a circle that picks a group"),
		limit("MaxSpreadMeters", crowd.MaxSpreadMeters, "the radius that a group spreads over at one place"),
		limit("MaxStops", crowd.MaxStops, "places in one routine"),
		limit("MaxRoutineWaitSeconds", crowd.MaxWaitSeconds, "the wait at one of them"),
		limit("MaxSurveyPoints", action.MaxSurveyPoints, "points in one survey"),
		limit("MaxSurveyMeters", action.MaxSurveyMeters, "the length of one survey"),
		limit("SafeFallMeters", gravity.SafeFallMeters, "the furthest that a body falls unhurt"),
		limit("MinRunSeconds", energy.MinRunSeconds,
			"how long a full battery must be able to run a circuit that makes less than it draws"),
		limit("MaxQuestionsPerDealing", action.MaxQuestionsPerDealing, "questions from a machine for one use or answer"),
		limit("MaxGiftSlotsPerDealing", action.MaxGiftSlotsPerDealing,
			"empty slots that a machine fills unasked for one use or answer"),
		limit("MaxClearanceMeters", action.MaxClearanceMeters, "how far ahead world.clearance looks"),
		limit("MaxReturnChunks", action.MaxReturnChunks, "how far away return_entity looks for free land"),
		limit("StepOffMeters", world.StepOffMeters, "how far below a vehicle its riders will step off it"),
		limit("MaxHandlersPerScript", scripting.MaxHandlersPerScript, "event handlers of one process"),
		limit("MaxEventNameLength", scripting.MaxEventNameLength, "bytes in an event's name"),
		limit("MaxQueuedEvents", scripting.MaxQueuedEvents,
			"events from scripts, chat and a sensor that wait for one process"),
		limit("MaxQueuedEventBytes", scripting.MaxQueuedEventBytes, "the data in them"),
		limit("MaxFetchSeconds", scripting.MaxFetchSeconds, "how long a script waits for its followers to come into memory"),
		limit("CrowdThings", world.CrowdThings, "moving things that a sensor follows"),
		limit("WriteBytesPerTick", scripting.WriteBytesPerTick,
			"what one player's scripts may add to what is stored and sent"),
		limit("WriteBurstBytes", scripting.WriteBurstBytes, "how far ahead of that they may get before they wait"),
		limit("MaxOutputLines", world.MaxOutputLines, "lines that a machine keeps"),
		limit("MaxOutputLineBytes", world.MaxOutputLineBytes, "what is kept of one line"),
		limit("MaxOutputBytesPerPlayer", world.MaxOutputBytesPerPlayer, "the lines kept on all of one player's machines"),
		limit("MaxActionsRead", agent.MaxActionsRead, "entries that are looked at in a brain's list of actions"),
		limit("MaxFailedThoughts", agent.MaxFailedThoughts, "thoughts in a row that fail before an agent is Failed"),
		limit("MaxLinesPerThought", agent.MaxLinesPerThought, "printed lines that are kept of one thought"),
		limit("MaxNoteLength", agent.MaxNoteLength, "characters that are kept of a thought's note"),
		limit("MaxThoughtsKept", agent.MaxThoughtsKept, "thoughts of an agent's that its player is shown"),
		limit("MaxInstructionsBytes", action.MaxInstructionsBytes, "bytes in the description of a model's character"),
		limit("MaxSituationBytes", agent.MaxSituationBytes, "bytes in the part of a model's prompt that changes"),
		limit("MaxUnreadLines", world.MaxUnreadLines, "people's lines that wait for a thought of a model's"),
		limit("MaxRememberedLines", world.MaxRememberedLines, "lines that such an agent remembers"),
		limit("MaxFollowUps", agent.MaxFollowUps, "thoughts of a model's that follow one with no pause"),
		limit("MaxAgentTurns", agent.MaxAgentTurns, "thoughts of a model's in a row that other agents' talk causes"),
		limit("MaxUndoLooks", action.MaxUndoLooks, "of a player's latest events among which undo finds a deed"),
		limit("HistoryBytesPerAction", action.HistoryBytesPerAction,
			"bytes of history, kept of a deed on another's thing, that cost one more action"),
		limit("MaxCopiesListed", action.MaxCopiesListed, "things in one answer to list_copies"),
		limit("MaxSettings", action.MaxSettings, "settings that one process declares"),
		limit("MaxSettingsBytes", action.MaxSettingsBytes, "bytes in those declarations together, and in one value"),
		limit("MaxDeals", action.MaxDeals, "deals in one setting"),
		limit("MaxAgentsListed", action.MaxAgentsListed, "other players' agents in one list"),
		limit("PrepareMillisecondsPerAction", int(loop.TimePerAction.Milliseconds()),
			"the validating, compiling or carrying out that costs its caller one more action"),
		rate(action.Homecomings, "uses of return_home by one player"),
		limit("MinPassphraseLength", account.MinPassphraseLength, "characters in a passphrase, at least"),
		limit("MaxPassphraseLength", account.MaxPassphraseLength, "characters in a passphrase, at most"),
		limit("MaxTokens", account.MaxTokens, "devices signed in to one account; beyond it the oldest is signed out"),
		limit("MaxTokensPerDevice", account.MaxTokensPerDevice,
			"tokens that one realm keeps of a device: its first and its latest"),
		limit("MaxApiBodyBytes", accounts.MaxBodyBytes, "one request under /api"),
		rate(auth.Hashings, "passphrases set or tried by one address"),
		rate(auth.WrongCodes, "wrong device codes, for the whole world together"),
		limit("MaxDeviceCodes", auth.MaxDeviceCodes, "device codes that are live at once"),
		limit("MaxJourneys", cluster.MaxJourneys,
			"characters that are setting out from a linked realm at once, and that are arriving"),
		limit("TicketSeconds", cluster.TicketSeconds, "how long a ticket to a linked realm lasts"),
		limit("MaxTicketsPerPlayer", cluster.MaxTicketsPerPlayer,
			"one player's tickets that are live; beyond it the oldest ends"),
		limit("MaxEventsPerPage", web.MaxEventsPerPage, "events in one answer from /events"),
		rate(web.EventPages, "pages of /events for one address"),
		limit("MinMapSideMeters", web.MinMapSideMeters, "the side of a map, at least"),
		limit("MaxMapSideMeters", web.MaxMapSideMeters, "the side of a map, at most"),
		rate(web.Maps, "maps drawn for one address"),
		limit("MaxSessions", mcp.MaxSessions, "sessions from world_join; beyond it the longest unused ends"),
		limit("MaxSessionsPerPlayer", mcp.MaxSessionsPerPlayer, "the same, for one player"),
		limit("MaxInboxLines", mcp.MaxInboxLines, "unread lines that are kept for world_listen"),
		limit("MaxInboxes", mcp.MaxInboxes, "players for whom they are kept; beyond it the longest unused goes"),
		limit("MaxWaitSeconds", mcp.MaxWaitSeconds,
			"how long an MCP call waits, if that is within half of Transport.IdleSeconds"),
		limit("MaxWaits", mcp.MaxWaits, "MCP calls that wait at once"),
		limit("MaxWaitsPerPlayer", mcp.MaxWaitsPerPlayer, "the same, for one player"),
		limit("MaxPictureThings", world.MaxPictureThings, "things in one world_picture; beyond it the nearest are drawn"),
		limit("MaxEyeMeters", mcp.MaxEyeMeters, "from the eye of a world_picture to the place that it looks at"),
		rate(mcp.HistorySearches, "uses of world_history by one address"),
	}
}
