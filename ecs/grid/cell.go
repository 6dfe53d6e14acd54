package grid

// cell is what one occupied chunk holds. Positions in it are measured from the
// chunk's low corner, so float32 is as precise far from the origin as near it.
type cell struct {
	chunk  Chunk
	rank   uint32 // its place in cells.occupied
	still  rows
	moving rows
}

func (c *cell) empty() bool { return len(c.still.entities)+len(c.moving.entities) == 0 }

// maxWarmCells is how many emptied cells keep their arrays for the next chunk
// to be entered. The rest give them back, so an evicted region frees its memory.
const maxWarmCells = 256

// cells holds the occupied chunks. A cell keeps its number while it is
// occupied, and each number is in exactly one of occupied, warm and cold.
type cells struct {
	all      []cell
	byChunk  map[Chunk]uint32
	occupied []uint32 // unlike the map, its order is the same on every replay
	warm     []uint32
	cold     []uint32
}

func (s *cells) find(chunk Chunk) *cell {
	if number, ok := s.byChunk[chunk]; ok {
		return &s.all[number]
	}
	return nil
}

// open returns the number of chunk's cell, giving it one if it has none.
func (s *cells) open(chunk Chunk) uint32 {
	number, ok := s.byChunk[chunk]
	if ok {
		return number
	}
	switch warm, cold := len(s.warm)-1, len(s.cold)-1; {
	case warm >= 0:
		number, s.warm = s.warm[warm], s.warm[:warm]
	case cold >= 0:
		number, s.cold = s.cold[cold], s.cold[:cold]
	default:
		number, s.all = uint32(len(s.all)), append(s.all, cell{})
	}
	s.all[number].chunk, s.all[number].rank = chunk, uint32(len(s.occupied))
	s.occupied = append(s.occupied, number)
	s.byChunk[chunk] = number
	return number
}

// close frees a cell that has become empty.
func (s *cells) close(number uint32) {
	c := &s.all[number]
	delete(s.byChunk, c.chunk)
	last := len(s.occupied) - 1
	moved := s.occupied[last]
	s.occupied[c.rank], s.all[moved].rank = moved, c.rank
	s.occupied = s.occupied[:last]
	if len(s.warm) < maxWarmCells {
		s.warm = append(s.warm, number)
		return
	}
	*c = cell{}
	s.cold = append(s.cold, number)
}
