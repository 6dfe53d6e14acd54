package mcp

import (
	"slices"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

// mostBatchDetails is how many findings and pieces the answer to a batch spells out.
const mostBatchDetails = 256

// buildMany queues every placement before it waits for any, so that they share a tick and a sync.
func buildMany(c *call, in *buildArguments) answer {
	var pending []func() (wire.Result, error)
	rehearsal := new(action.Rehearsal)
	for i, p := range in.Placements {
		if asked := in.spawn(p.siting, p.place()); in.DryRun {
			pending = append(pending, c.rehearse(rehearsal, asked, i+1))
		} else {
			pending = append(pending, c.begin(asked))
		}
	}
	b, good := batch{answer: answer{lines: []string{""}}, room: mostBatchDetails}, 0
	results := make([]object, len(pending))
	for i, wait := range pending {
		if result, err := wait(); err != nil {
			results[i] = whyNot(wire.AsRefusal(err, wire.Internal))
			b.add("%d. refused: %v", i+1, err)
		} else {
			results[i], good = b.tellPlaced(c, i+1, &result), good+1
		}
	}
	b.data = object{"results": results, "succeeded": good, "refused": len(pending) - good, "dryRun": in.DryRun}
	if b.lines[0] = say("%d of %d were built.", good, len(pending)); in.DryRun {
		b.lines[0] = say("%d of %d can be built. Nothing was built.", good, len(pending))
	}
	b.failed = good == 0
	b.leftOut(max(0, -b.room), "world_inspect with the field group gives a thing's pieces.")
	return b.answer
}

// batch is the answer to many placements.
type batch struct {
	answer
	room int // for details; below zero, how many were left out
}

func (b *batch) take(details int) int {
	b.room -= details
	return min(details, max(0, b.room+details))
}

// tellPlaced words one placement that succeeded, and returns its data.
func (b *batch) tellPlaced(c *call, number int, result *wire.Result) object {
	data, line := object{}, "can be built"
	var pieces []piece
	if result.Entity != nil {
		thing := entityIn(result)
		data["entityId"], line, pieces = thing.ID, thing.ID.String(), c.piecesOf(&thing)
	}
	var codes, overlaps []string
	for _, f := range result.Findings {
		if codes = append(codes, f.Code); f.Code == "overlap" && b.take(1) > 0 {
			overlaps = append(overlaps, withID(f.Message, f.Entity))
		}
	}
	if slices.Sort(codes); codes != nil {
		codes = slices.Compact(codes)
		data["findings"], line = codes, line+": "+listed(codes)
	}
	b.add("%d. %s", number, line)
	for _, overlap := range overlaps {
		b.add("- %s", overlap)
		data["overlaps"], b.foreign = overlaps, true
	}
	if pieces = pieces[:b.take(len(pieces))]; len(pieces) > 0 {
		data["pieces"] = pieces
		b.sayPieces(pieces)
	}
	return data
}
