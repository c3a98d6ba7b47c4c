package formation

import (
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// sleepers are the units that a step passes over, because it would leave them as they are. Sleep is no part of
// the state, and waking a unit is always safe. Whatever changes the ground or a standing group wakes them all.
type sleepers struct {
	asleep []bool // by unit
	count  int
	// hushed says that nothing moved in the last step. Nobody avoided anyone then, so its sleepers may overlap.
	hushed bool

	// These are used within one step.
	calm    []bool // by unit: it and all around it stand still and apart
	stirred []bool // by block of the crowd: something moves in it
}

func (z *sleepers) wakeAll() {
	clear(z.asleep)
	z.count = 0
}

func (z *sleepers) wake(i int32) {
	if z.asleep[i] {
		z.asleep[i], z.count = false, z.count-1
	}
}

// wakeAround wakes those who are within some metres of anything that moves, and some who are a little further off.
func (z *sleepers) wakeAround(c *crowd, reach float64) {
	z.stirred = lists.Zeroed(z.stirred, len(c.company))
	margin := int(min(reach*c.perMetre, float64(c.cols+c.rows))) + 1
	for i := 0; i < len(c.unsorted) && z.count > 0; i++ {
		if i < len(z.asleep) && z.asleep[i] || c.unsorted[i].isStill() {
			continue
		}
		col, row := c.cellOf(c.unsorted[i].at)
		block := c.blockOf(col, row)
		if z.stirred[block] {
			continue
		}
		z.stirred[block], col, row = true, col-col%blockCells, row-row%blockCells
		left, right := max(col-margin, 0), min(col+blockCells+margin, c.cols)
		for r := max(row-margin, 0); r < min(row+blockCells+margin, c.rows); r++ {
			for place := c.starts[r*c.cols+left]; place < c.starts[r*c.cols+right]; place++ {
				if unit := c.discs[place].unit; unit != notAUnit {
					z.wake(unit)
				}
			}
		}
	}
}

// isStill reports whether a disc is a unit that neither moves nor means to.
func (d *disc) isStill() bool {
	return d.intent == geom.Vec2{} && d.plan == geom.Vec2{} && d.unit != notAUnit
}

// isStill reports whether a unit rests, with nothing that pushes it and no way that it waits for.
func (u *unit) isStill() bool {
	return u.resting && u.velocity == geom.Vec2{} && u.plan == geom.Vec2{} && !u.yielding && u.gaveUp != blocked
}

// isAmongStill reports whether the neighbours that a unit has just avoided all stand still, and clear of it.
func (s *System) isAmongStill(u *unit) bool {
	for _, place := range s.avoidance.neighbours {
		if d := &s.crowd.discs[place]; !d.isStill() || u.overlapWith(d, d.at.Sub(u.at).Len()) > 0 {
			return false
		}
	}
	return true
}

// considerSleep is for a unit that a step has neither turned nor found held up.
func (z *sleepers) considerSleep(i int, u *unit, g *group) {
	undisturbed := z.hushed || z.calm[i] && u.isStill()
	if undisturbed && u.steerer == nil && (g == nil || g.phase == halted) {
		z.asleep[i], z.count = true, z.count+1
	}
}
