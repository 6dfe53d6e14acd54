package scripting

import (
	"errors"
	"fmt"
	"time"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxFetchSeconds is how long a call waits for a machine's followers to come into memory.
const MaxFetchSeconds = 30

const (
	// workPerInstruction is the world's work that a script is charged one instruction for.
	workPerInstruction = 30 * time.Nanosecond
	// What an order's own row adds to a commit, and each place in it.
	orderBytes, stopBytes = 384, 96
)

func (p *process) followers(call *sandbox.Call) (sandbox.Value, error) {
	began := p.world.Work()
	found, err := p.api.Followers()
	if err = p.settle(call, began, err); err != nil {
		return nil, err
	}
	ids := make(sandbox.List, len(found))
	for i, e := range found {
		ids[i] = sandbox.Text(p.world.Identities.Get(e).ID)
	}
	call.Delay(glimpseCost * len(ids))
	return ids, nil
}

// commanding makes the function for an action on a group. It takes one table of the action's fields.
func commanding(kind wire.GroupAction, names ...string) function {
	d, names := action.Declared(nil, kind.ActionName()), append(names, "entities", "within")
	return func(p *process, call *sandbox.Call) (_ sandbox.Value, err error) {
		optionsOf(call.Arg(1), &err, names...)
		if err != nil {
			return nil, err
		}
		request, bytes, err := d.ReadTable(call.Arg(1))
		if call.Delay(changeCost + bytes/idBytesPerInstruction); err != nil {
			return nil, err
		}
		named := request.(wire.GroupAction).Group()
		named.Followers = named.Entities == nil && named.Within == nil

		began := p.world.Work()
		p.changing = true
		result, members, err := p.api.Command(request)
		p.changing = false
		if err = p.settle(call, began, err); err != nil {
			return nil, err
		}
		for _, e := range members {
			p.touch(e)
		}
		if result.OrderID.IsZero() {
			return sandbox.Number(result.Sent), nil
		}
		p.owe(orderBytes + stopBytes*call.Arg(1).Field("places").Len())
		call.Also(sandbox.Number(result.Sent))
		return sandbox.Text(result.OrderID), nil
	}
}

// idBytesPerInstruction is how much of a request is read in the time of an instruction.
const idBytesPerInstruction = 3

// settle charges for the world's work since a call began, and has a call that must wait for ground made again.
func (p *process) settle(call *sandbox.Call, began time.Duration, err error) error {
	call.Delay(int((p.world.Work() - began) / workPerInstruction))
	if !errors.Is(err, world.ErrWait) {
		p.fetchingSince = 0
		call.Charge(changeCost)
		return err
	}
	if p.fetchingSince == 0 {
		p.fetchingSince = p.world.Pass()
	}
	if p.world.Pass()-p.fetchingSince >= MaxFetchSeconds*world.PassesPerSecond {
		p.fetchingSince = 0
		return fmt.Errorf("its followers did not all come into memory within MaxFetchSeconds (%d)", MaxFetchSeconds)
	}
	return sandbox.ErrNotReady
}
