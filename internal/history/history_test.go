package history_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/testworld"
)

func summaries(t *testing.T, r *testworld.Harness, q history.Query) (all []string) {
	t.Helper()
	for q.Limit = 7; ; {
		page, next, err := r.World.History(q)
		if err != nil || len(page) > q.Limit {
			t.Fatalf("a page of %d, and %v", len(page), err)
		}
		for _, event := range page {
			all = append(all, event.Summary)
		}
		if q.After = next; next.IsZero() {
			return all
		}
	}
}

func actor(i int) components.OwnerID {
	return components.PlayerOwner(components.PlayerID{byte(i%3 + 1)})
}

func kind(i int) components.WorldEventKind {
	// An actor's events of these two are in different indexes.
	return []components.WorldEventKind{components.EventEntityBuilt, components.EventItemsHandled}[i%2]
}

func TestQueriesEqualAPlainFilter(t *testing.T) {
	r := testworld.New(t)
	start := r.WallTime()
	for i := range 100 {
		r.Sleep(time.Hour)
		r.World.Record(history.Event{Kind: kind(i), Actor: actor(i), Summary: fmt.Sprint(i)})
	}
	r.Restart()
	for filters := 1; filters < 8; filters++ {
		q := history.Query{
			Actor: components.Optional[components.OwnerID]{Value: actor(1), Set: filters&1 != 0},
			Kind:  components.Optional[components.WorldEventKind]{Value: kind(1), Set: filters&2 != 0},
		}
		if filters&4 != 0 {
			q.Since = start.Add(41 * time.Hour)
		}
		var want []string
		for i := range 100 {
			if (!q.Actor.Set || i%3 == 1) && (!q.Kind.Set || i%2 == 1) && (q.Since.IsZero() || i >= 40) {
				want = append(want, fmt.Sprint(i))
			}
		}
		if q.Backwards = filters < 4; q.Backwards {
			newestFirst := summaries(t, r, q)
			if slices.Reverse(newestFirst); !slices.Equal(newestFirst, want) {
				t.Errorf("%+v gave the reverse of %v, want that of %v", q, newestFirst, want)
			}
			q.Backwards = false
		}
		if got := summaries(t, r, q); !slices.Equal(got, want) {
			t.Errorf("filters %03b gave %v, want %v", filters, got, want)
		}
		if q.Backwards = true; q.Since.IsZero() {
			q.Only = func(e *history.Event) bool { return len(e.Summary) == 2 }
			want = slices.DeleteFunc(want, func(summary string) bool { return len(summary) != 2 })
			if slices.Reverse(want); !slices.Equal(summaries(t, r, q), want) {
				t.Errorf("backwards, filters %03b gave %v, want %v", filters, summaries(t, r, q), want)
			}
		}
	}
}

func storedBytes(t *testing.T, r *testworld.Harness) (bytes int) {
	t.Helper()
	if err := r.Store.Scan([]byte{history.Space}, func(key, value []byte) error {
		bytes += len(key) + len(value)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return bytes
}

func TestTheOldestGoWhenThereAreTooManyBytes(t *testing.T) {
	r := testworld.New(t, "World.HistoryMaxBytes=20000")
	for i := range 5000 {
		r.World.Record(history.Event{Kind: kind(i), Actor: actor(i), Summary: fmt.Sprint(i)})
	}
	r.Step(24)
	r.Restart()
	r.Seconds(2)
	const extentRow = 100
	if kept, bytes := summaries(t, r, history.Query{}), storedBytes(t, r); bytes > 20000+extentRow || bytes < 19500 ||
		kept[len(kept)-1] != "4999" {
		t.Errorf("%d bytes are kept, from %s to %s", bytes, kept[0], kept[len(kept)-1])
	}
}

func TestEventsGoWhenTheyAreTooOld(t *testing.T) {
	r := testworld.New(t, "World.HistoryDays=2")
	r.Sleep(24 * time.Hour)
	r.World.Record(history.Event{Summary: "later"})
	for _, want := range [][]string{{"The world was made.", "later"}, {"later"}, nil} {
		if r.Seconds(2); !slices.Equal(summaries(t, r, history.Query{}), want) {
			t.Errorf("the history is %q, want %q", summaries(t, r, history.Query{}), want)
		}
		r.Sleep(24 * time.Hour)
	}
}
