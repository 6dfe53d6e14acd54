package world

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/storage"
)

// maxProblemsListed bounds a verdict.
const maxProblemsListed = 100

// Verdict is what Check found.
type Verdict struct {
	Rows     int      `json:"rows"`
	Entities int      `json:"entities"`
	Problems []string `json:"problems"`
	Unlisted int      `json:"unlisted"` // further problems
}

func (v Verdict) String() string {
	lines := append(slices.Clone(v.Problems),
		fmt.Sprintf("%d rows, %d entities: %d problems", v.Rows, v.Entities, len(v.Problems)+v.Unlisted))
	return strings.Join(lines, "\n")
}

// checker works out from the rows what every index should hold.
type checker struct {
	Verdict
	World // only enough of one to place things and name their owning player

	things   map[components.EntityID]checked
	designs  map[components.BlueprintID]bool
	claimed  map[components.Chunk]bool
	orders   map[components.OrderID]*crowd.Order // each member that is found is taken off its count
	expected map[string]string                   // the counts, and the move orders
	counts   map[string]int
	wanted   []reference
	visit    func(*components.Entity)
	weighed  bool // the format is at least weighedSince
}

type checked struct {
	owningPlayer     components.PlayerID
	group            components.PlayerID // its owner's tallyKey
	region           Region
	filed, computing bool // by region; it has a computer
	charged          bool // it is in weightCounts
}

type reference struct {
	from string
	to   components.EntityID
}

// Check reads every row of a world that nothing is changing, and holds each against the others and the indexes.
// It shows each stored entity to visit, which may be nil. An error is one of reading.
func Check(ctx context.Context, store *storage.Store, visit func(*components.Entity)) (Verdict, error) {
	c := &checker{
		things: map[components.EntityID]checked{}, designs: map[components.BlueprintID]bool{},
		claimed: map[components.Chunk]bool{}, orders: map[components.OrderID]*crowd.Order{},
		expected: map[string]string{}, counts: map[string]int{}, visit: visit,
		weighed: store.Format().Version >= weighedSince,
	}
	c.Config, c.Accounts, c.Agents.byID = config.Default(), new(account.Book), map[components.AgentID]*Agent{}
	if _, made, err := adopt(store, &c.Config); err != nil || !made {
		return c.Verdict, cmp.Or(err, errors.New("the store holds no world: it has no charter"))
	}
	c.Grid, c.PlayerGroups = grid.New(c.ChunkSize()), newPlayerGroups()
	// Whatever others refer to is read before them.
	first := []space{
		accountRows, agentRows, playerGroupRows, designRows, orderRows, bodyRows, stillRows, walkerRows, overrideRows,
		fileRows,
	}
	for _, s := range first {
		if err := store.Scan(s.key(), func(key, value []byte) error { return c.row(ctx, key, value) }); err != nil {
			return c.Verdict, err
		}
	}
	for key, count := range c.counts {
		c.expected[key] = strconv.Itoa(count)
	}
	err := store.Scan(nil, func(key, value []byte) error {
		if c.Rows++; len(key) > 0 && slices.Contains(first, space(key[0])) {
			return nil
		}
		return c.row(ctx, key, value)
	})
	for _, key := range slices.Sorted(maps.Keys(c.expected)) {
		c.problem("the index row %x is missing", key)
	}
	for id, thing := range c.things {
		if thing.filed {
			c.problem("entity %v is missing from the index of entities", id)
		}
	}
	for _, id := range slices.SortedFunc(maps.Keys(c.orders), components.OrderID.Compare) {
		if off := c.orders[id].Members; off != 0 {
			c.problem("the count of order %v's walkers is off by %d", id, off)
		}
	}
	for _, r := range c.wanted {
		if _, exists := c.things[r.to]; !exists {
			c.problem("%s refers to entity %v, which is not there", r.from, r.to)
		}
	}
	err = cmp.Or(err, history.Check(store, c.problem))
	return c.Verdict, err
}

func (c *checker) problem(format string, figures ...any) {
	if len(c.Problems) == maxProblemsListed {
		c.Unlisted++
	} else {
		c.Problems = append(c.Problems, fmt.Sprintf(format, figures...))
	}
}

func (c *checker) row(ctx context.Context, key, value []byte) error {
	if len(key) == 0 {
		c.problem("a row has no key")
	} else if err := c.judge(key, value); err != nil {
		c.problem("row %x (%s): %v", key, cmp.Or(rowKinds[space(key[0])], "index"), err)
	}
	return context.Cause(ctx)
}

// decoded checks a row that is keyed by an id that it holds.
func decoded[T any](key, value []byte, check func(*T) (id [16]byte, err error)) error {
	row := new(T)
	if err := codec.Decode(value, row); err != nil {
		return err
	}
	id, err := check(row)
	if !bytes.HasSuffix(key, id[:]) {
		return errors.New("it is filed under another id")
	}
	return err
}

func (c *checker) judge(key, value []byte) error {
	switch s := space(key[0]); s {
	case accountRows:
		return decoded(key, value, func(a *account.Account) (_ [16]byte, err error) {
			if c.Accounts.ByName(a.LoginName) != nil {
				err = errors.New("its login name is another's too")
			}
			c.Accounts.Put(a)
			c.wanted = append(c.wanted, reference{"the account " + a.LoginName, a.Body})
			return a.ID, err
		})
	case agentRows:
		return decoded(key, value, func(a *Agent) ([16]byte, error) {
			if c.Agents.byID[a.ID] = a; !a.Removed {
				c.wanted = append(c.wanted, reference{"agent " + a.ID.String(), a.Body})
			}
			return a.ID, c.known(components.PlayerOwner(a.Master))
		})
	case playerGroupRows:
		return decoded(key, value, c.playerGroup)
	case muteRows:
		return decoded(key, value, func(row *muteRow) ([16]byte, error) {
			return row.Player, c.known(components.PlayerOwner(row.Player))
		})
	case designRows, hiddenRows:
		return decoded(key, value, func(d *design.Design) ([16]byte, error) {
			c.designs[d.ID] = true
			return d.ID, c.known(d.Author)
		})
	case bodyRows, stillRows, walkerRows:
		return decoded(key, value, func(doc *components.Entity) ([16]byte, error) {
			return doc.ID, c.entity(key, doc, len(value))
		})
	case overrideRows:
		c.counts[string(regionCounts.key(key[1:min(len(key), 1+regionBytes)]))]++
		return decoded(key, value, func(override *wild.NaturalOverride) ([16]byte, error) {
			return override.ID, c.planting(key, override)
		})
	case groundRows:
		var s ShapedChunk
		if err := codec.Decode(value, &s); err != nil {
			return err
		}
		return unless(bytes.Equal(key, s.key()) && s.LiftsMm != nil, "it is misfiled, or shapes nothing")
	case claimRows:
		return decoded(key, value, func(held *Claim) ([16]byte, error) { return held.ID, c.claim(held) })
	case promptRows:
		return decoded(key, value, func(p *Prompt) ([16]byte, error) {
			return p.PromptID, c.known(components.PlayerOwner(p.To))
		})
	case stayRows:
		return decoded(key, value, func(s *Stay) ([16]byte, error) {
			return s.Player, cmp.Or(c.known(components.PlayerOwner(s.Player)),
				unless(s.State == Leaving || len(s.Packed) == 0, "it holds items, and is on no journey"))
		})
	case pathRows:
		return decoded(key, value, func(j *walkPath) ([16]byte, error) {
			c.wanted = append(c.wanted, reference{"a journey", j.Entity})
			return j.Entity, nil
		})
	case orderRows:
		return decoded(key, value, func(o *crowd.Order) ([16]byte, error) {
			c.orders[o.ID] = o
			return o.ID, unless(len(o.Stops) > 0, "it leads nowhere")
		})
	case processRows:
		var p Process
		if err := codec.Decode(value, &p); err != nil {
			return err
		}
		return unless(c.things[p.Machine].computing && c.things[p.Machine].owningPlayer == p.OwningPlayer &&
			bytes.Equal(key, p.key()), "its machine is not there, or is another's")
	case fileRows:
		return c.machineFile(key, value)
	case memoryRows:
		return unless(len(key) >= idEnd && c.Agents.byID[components.AgentID(key[1:idEnd])] != nil &&
			jsontext.Value(value).IsValid(), "its agent is not there, or it is not JSON")
	case remarkRows:
		return cmp.Or(codec.Decode(value, new(Remark)),
			unless(len(key) >= idEnd && c.Agents.byID[components.AgentID(key[1:idEnd])] != nil, "its agent is not there"))
	case tokenRows:
		return decoded(key, value, func(row *tokenRow) ([16]byte, error) {
			return row.Cause, c.known(components.PlayerOwner(row.Player))
		})
	case entityIndex:
		if len(key) != idEnd {
			return errors.New("its key is not an id")
		}
		thing, exists := c.things[components.EntityID(key[1:])]
		if !exists || !thing.filed || !bytes.Equal(value, appendRegion(thing.region, nil)) {
			return errors.New("no such entity is in that region")
		}
		thing.filed = false
		c.things[components.EntityID(key[1:])] = thing
		return nil
	case moveOrderIndex, copyIndex, regionCounts, ownerCounts, designCounts, diskCounts, weightCounts, plantCounts:
		want := c.expected[string(key)]
		if delete(c.expected, string(key)); want != string(value) {
			return fmt.Errorf("it holds %q, and the rows make that %q", value, want)
		}
		return nil
	case history.Space:
		return nil
	default:
		_, isKnown := rowKinds[s]
		return unless(isKnown && jsontext.Value(value).IsValid(), "it is of no known kind, or is not JSON")
	}
}

func unless(fine bool, fault string) error {
	if fine {
		return nil
	}
	return errors.New(fault)
}

func (c *checker) known(owner components.OwnerID) error {
	if !owner.IsWorld() && c.Accounts.ByID(c.OwningPlayer(owner)) == nil {
		return fmt.Errorf("there is no %v", owner)
	}
	return nil
}

func (c *checker) entity(key []byte, doc *components.Entity, rowBytes int) error {
	set := &doc.Components
	if _, twice := c.things[doc.ID]; twice || set.Transform == nil {
		return errors.New("it is stored twice, or has no transform")
	}
	_, charged := c.Payer(doc.Identity)
	thing := checked{
		owningPlayer: c.OwningPlayer(doc.Owner), group: tallyKey(doc.Owner), region: c.regionAt(set.Transform.Position),
		filed: space(key[0]) != bodyRows, computing: set.Computer != nil, charged: charged && c.weighed,
	}
	c.things[doc.ID] = thing
	if c.Entities++; c.visit != nil {
		c.visit(doc)
	}
	c.counts[string(designCounts.key(doc.BlueprintID[:]))]++
	if doc.Persistence != components.PersistenceCritical {
		if c.counts[string(ownerCounts.key(appendOwner(doc.Owner, nil)))]++; paidForByPlayer(doc.Owner) {
			c.counts[string(ownerCounts.key(appendOwner(components.PlayerOwner(thing.owningPlayer), nil)))]++
		}
	}
	if thing.charged {
		c.charge(weightCounts, thing, weight(set, rowBytes))
	}
	if key := c.copyKey(doc.Identity, set.Group); key != nil && c.weighed {
		c.expected[string(key)] = copyValue
	}
	if set.Group != nil {
		for _, other := range append([]components.EntityID{set.Group.Root}, set.Group.Pieces...) {
			c.wanted = append(c.wanted, reference{"a piece of a composite", other})
		}
	}
	misfiled, movement := false, cmp.Or(set.Movement, &components.Movement{})
	order := c.orders[movement.Order]
	if order != nil && thing.filed {
		order.Members--
	}
	if region := appendRegion(thing.region, nil); thing.filed {
		if c.counts[string(regionCounts.key(region))]++; movement.Goal.Set && (order == nil || !order.Routine) {
			c.expected[string(moveOrderIndex.key(doc.ID[:]))] = string(region)
		}
		misfiled = !bytes.HasPrefix(key[1:], region) || (space(key[0]) == walkerRows) != (set.Movement != nil)
	}
	return cmp.Or(
		unless(!misfiled, "it is filed under a region or a kind that is not its own"),
		unless(movement.Order.IsZero() || !thing.filed || order != nil && movement.Stop < len(order.Stops),
			"its order is not there"),
		unless(c.designs[doc.BlueprintID], "its design is not there"),
		c.known(doc.Owner), unless(set.Inventory == nil ||
			goods.Sound(set.Inventory), "its inventory has an impossible stack"))
}

func (c *checker) planting(key []byte, override *wild.NaturalOverride) error {
	if override.Planter.IsZero() {
		return nil
	}
	c.counts[string(plantCounts.key(override.Planter[:]))]++
	x, z, planted := terrain.PlantedAt(override.ID)
	region := appendRegion(c.regionAt(components.Vec3{X: x, Z: z}), nil)
	return cmp.Or(c.known(components.PlayerOwner(override.Planter)),
		unless(planted && bytes.HasPrefix(key[1:], region), "it is not planted in the region that it is filed under"),
		unless(!override.Gone && override.Growth != nil, "it is planted, and does not grow"))
}

func (c *checker) claim(held *Claim) error {
	for _, chunk := range held.Chunks {
		if c.claimed[chunk] {
			return fmt.Errorf("chunk (%d, %d) is in two claims", chunk.X, chunk.Z)
		}
		c.claimed[chunk] = true
	}
	return cmp.Or(unless(len(held.Chunks) > 0, "it has no land"), c.known(held.Owner))
}

func (c *checker) machineFile(key, value []byte) error {
	if len(key) <= idEnd || len(value) == 0 || !c.things[components.EntityID(key[1:idEnd])].computing {
		return errors.New("its machine is not there, or it is empty")
	}
	thing := c.things[components.EntityID(key[1:idEnd])]
	if disk.Kind(value[0]) != disk.Absent {
		c.charge(diskCounts, thing, len(key[idEnd:])+len(value[1:]))
	}
	if thing.charged {
		c.charge(weightCounts, thing, FileWeight)
	}
	_, err := disk.Parse(string(key[idEnd:]))
	return err
}
