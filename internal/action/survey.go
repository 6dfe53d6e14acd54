package action

import (
	"fmt"
	"math"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// The bounds on a route that is surveyed.
const (
	MaxSurveyPoints = 64
	MaxSurveyMeters = 1024
)

const (
	// surveyStepMeters is how far a survey skips past whatever stopped it, and the length of a stretch of it.
	surveyStepMeters = 2
	// surveyMetersPerAction is how much surveying costs one more action.
	surveyMetersPerAction = 32
)

func prepareSurvey(w *world.World, r *wire.SurveyRoute) (Action, error) {
	if len(r.Points) < 2 {
		return nil, wire.Refuse(wire.Invalid, `Points needs at least two places, such as [{"X": 0, "Z": 0}, {"X": 40, "Z": 10}].`)
	}
	if len(r.Points) > MaxSurveyPoints {
		return nil, wire.Refuse(wire.OverLimit, "%d Points are over MaxSurveyPoints (%d).", len(r.Points), MaxSurveyPoints)
	}
	points, meters := make([]components.Vec3, len(r.Points)), 0.0
	for i := range r.Points {
		var err error
		if points[i], err = Locate(w, fmt.Sprintf("Point %d", i+1), &r.Points[i]); err != nil {
			return nil, err
		}
		meters += along(points[max(i-1, 0)], points[i])
	}
	if meters > MaxSurveyMeters {
		return nil, wire.Refuse(wire.OverLimit, "A route of %.0f m is over MaxSurveyMeters (%d).", math.Ceil(meters),
			MaxSurveyMeters)
	}
	return func(c *Call) (change Change, err error) {
		for i := range points[1:] {
			err = graver(err, c.Need(geom.Between(points[i], points[i+1]), c.LoadLimiter))
		}
		if err != nil {
			return nil, err
		}
		s := surveyor{Call: c, began: c.Work(), at: points[0], findings: []wire.Finding{}}
		for _, to := range points[1:] {
			s.walk(to)
		}
		c.Surcharge = int(meters / surveyMetersPerAction)
		return func(result *wire.Result) { result.Findings = s.findings }, nil
	}, nil
}

// along is the distance on the ground plane.
func along(a, b components.Vec3) float64 { return math.Hypot(a.X-b.X, a.Z-b.Z) }

// surveyor walks a route as the caller would, and is lifted past whatever stops it.
type surveyor struct {
	*Call
	began    time.Duration
	at       components.Vec3
	claim    *world.Claim
	wading   bool
	findings []wire.Finding
}

var hindrances = map[components.BlockReason]struct{ code, message string }{
	components.BlockSolid:      {"obstacle", "Something solid is in the way"},
	components.BlockSlope:      {"slope", "The ground is too steep to walk on"},
	components.BlockWater:      {"water", "The water is too deep to wade"},
	components.BlockClosedLand: {"closed_land", "The land is closed to you"},
}

func (s *surveyor) walk(to components.Vec3) {
	for left := along(s.at, to); left > 0 && !s.unfinished(); left = along(s.at, to) {
		if s.Work()-s.began > world.TickWork {
			s.giveUp(s.at)
			return
		}
		next := s.at.Add(to.Sub(s.at).Times(min(1, surveyStepMeters/left))).Rounded()
		leg := s.Ground.Sweep(geom.Walk{From: s.at, ToX: next.X, ToZ: next.Z, MaxMeters: left, Who: s.actor.OwnerID})
		if found, stopped := hindrances[leg.Blocked.Reason]; stopped {
			s.note(components.RouteBlocker, found.code, leg.End, leg.Blocked.Entity, found.message)
		}
		s.at, s.at.Y = next, leg.End.Y
		s.look(leg.Blocked.Reason == components.BlockNone)
	}
}

// look notes what would not stop a walker.
func (s *surveyor) look(walked bool) {
	claim, wading := s.Claims.At(s.Grid.ChunkAt(s.at.X, s.at.Z)), s.at.Y < 0
	if claim != nil && claim != s.claim && walked && !claim.Owner.IsWorld() && !s.actor.Holds(s.Party(claim.Owner)) {
		s.note(components.RouteNote, "foreign_land", s.at, components.EntityID{}, "The land is "+s.whose(claim.Owner))
	}
	if wading && !s.wading && walked {
		s.note(components.RouteWarning, "water", s.at, components.EntityID{}, "The way goes into water")
	}
	s.claim, s.wading = claim, wading
}

// note adds a finding, unless it only goes on from the last. The last that there is room for says so.
func (s *surveyor) note(severity components.RouteSeverity, code string, at components.Vec3, e components.EntityID,
	message string) {
	n := len(s.findings)
	if n > 0 {
		if last := s.findings[n-1]; last.Code == code && last.Severity == severity && last.Entity == e &&
			along(last.At, at) < 4*surveyStepMeters {
			return
		}
	}
	if n == maxFindings-1 {
		s.giveUp(at)
	} else if !s.unfinished() {
		s.findings = append(s.findings,
			wire.Finding{Severity: severity, Code: code, At: at, Entity: e, Message: message + "."})
	}
}

const unfinished = "unfinished"

func (s *surveyor) giveUp(at components.Vec3) {
	s.findings = append(s.findings, wire.Finding{
		Severity: components.RouteBlocker, Code: unfinished, At: at,
		Message: "There is more from here on: survey the rest by itself.",
	})
}

func (s *surveyor) unfinished() bool {
	return len(s.findings) > 0 && s.findings[len(s.findings)-1].Code == unfinished
}
