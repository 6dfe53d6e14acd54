package codec

import "github.com/throng/throng/components"

// Decoder reads entities one after another, and allocates nothing for those of a crowd. The zero value is ready to use.
type Decoder struct {
	entity components.Entity
	row    crowdRow
}

// Entity is [DecodeEntity], but that the next call overwrites the entity. If reused is true it overwrites the
// components too, which are then a transform, a visual and perhaps a movement.
func (d *Decoder) Entity(data []byte) (e *components.Entity, reused bool, err error) {
	if d.row.decode(data, &d.entity) {
		return &d.entity, true, nil
	}
	d.entity, err = decodeInGeneral(data)
	return &d.entity, false, err
}
