package formation

import (
	"math"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
	"github.com/motionyard/motionyard/internal/lists"
)

// disc is a unit or an obstacle, as its neighbours see it. It fills one line of a processor's cache.
type disc struct {
	at geom.Vec2
	// intent is between its velocity and its plan. Seeing that, a standing unit
	// makes way even for one that it has brought to a stop.
	intent geom.Vec2
	plan   geom.Vec2 // as of the last tick
	radius float64
	unit   int32 // its index, or notAUnit
	group  int32
}

const notAUnit = -1

func (u *unit) intent() geom.Vec2 { return u.velocity.Lerp(u.plan, 0.5) }

// crowd sorts the discs into square cells at every tick.
type crowd struct {
	discs, unsorted []disc
	starts          lists.Buckets
	centres         []geom.Vec2 // of discs
	placeOf         []int32     // in discs, of each that is unsorted; while sorting, its cell
	pushed          []bool      // by unit: it was yielding at the last tick
	origin          geom.Vec2
	perMetre        float64
	cols, rows      int
	largest         float64 // radius
	// overhang is the most metres by which an obstacle reaches out of its disc, with a corner or by moving within a tick.
	overhang float64
	// company has for each block of cells the one group that is in it, or else nobody or several.
	company []int32
	mixed   bool // the discs are of several groups
}

const (
	blockCells = 4
	nobody     = -2
	several    = -3
)

// gather keeps the discs that it last made of the units that are asleep. With nil for those it makes all anew.
func (c *crowd) gather(units []unit, asleep []bool, obstacles []kit.Obstacle, fastest, dt float64) {
	c.unsorted, c.pushed = lists.Resized(c.unsorted, len(units)), lists.Resized(c.pushed, len(units))
	box := geom.Bounds(units[0].at)
	c.largest = 0
	for i := range units {
		d := &c.unsorted[i]
		if u := &units[i]; i >= len(asleep) || !asleep[i] {
			d.at, d.intent, d.plan, d.radius = u.at, u.intent(), u.plan, u.radius
			d.unit, d.group, c.pushed[i] = int32(i), int32(u.group), u.yielding
		}
		if !box.Contains(d.at) {
			box = geom.Bounds(box.Min, box.Max, d.at)
		}
		if d.radius > c.largest {
			c.largest = d.radius
		}
	}
	cell := float64(4 * c.largest)
	c.overhang = 0
	for _, o := range obstacles {
		overhang := float64((math.Sqrt2-1)*o.Radius) + float64(o.Velocity.Len()*dt)
		if box.Grow(o.Radius + overhang + max(float64(16*c.largest), float64(fastest*dt))).Contains(o.At) {
			c.overhang = max(c.overhang, overhang)
			c.unsorted = append(c.unsorted, disc{o.At, o.Velocity, o.Velocity, o.Radius + berth, notAUnit, several})
		}
	}
	for _, d := range c.unsorted[len(units):] {
		c.largest = max(c.largest, d.radius)
	}
	size := box.Max.Sub(box.Min)
	for (size.X/cell+1)*(size.Y/cell+1) > float64(8*len(units)+64) {
		cell = float64(cell * 1.25)
	}
	c.origin, c.perMetre, c.cols, c.rows = box.Min, 1/cell, int(size.X/cell)+1, int(size.Y/cell)+1
	c.sort()
}

func (c *crowd) cellOf(p geom.Vec2) (col, row int) {
	return floats.Index((p.X-c.origin.X)*c.perMetre, c.cols), floats.Index((p.Y-c.origin.Y)*c.perMetre, c.rows)
}

func (c *crowd) blockOf(col, row int) int {
	return row/blockCells*(c.cols/blockCells+1) + col/blockCells
}

// sort puts the discs into their cells.
func (c *crowd) sort() {
	n := len(c.unsorted)
	c.placeOf, c.discs, c.centres = lists.Resized(c.placeOf, n), lists.Resized(c.discs, n), lists.Resized(c.centres, n)
	c.starts, c.company = c.starts.Reset(c.cols*c.rows), lists.Resized(c.company, c.blockOf(c.cols, c.rows)+1)
	for i := range c.company {
		c.company[i] = nobody
	}
	c.mixed = false
	for i := range c.unsorted {
		d := &c.unsorted[i]
		c.mixed = c.mixed || d.group != c.unsorted[0].group
		col, row := c.cellOf(d.at)
		c.placeOf[i] = int32(row*c.cols + col)
		c.starts.Count(int(c.placeOf[i]))
		if here := &c.company[c.blockOf(col, row)]; *here == nobody {
			*here = d.group
		} else if *here != d.group {
			*here = several
		}
	}
	c.starts.Sum()
	for i, key := range c.placeOf {
		place := c.starts.Place(int(key))
		c.placeOf[i], c.discs[place], c.centres[place] = place, c.unsorted[i], c.unsorted[i].at
	}
}

// amongOwn reports whether nothing but a unit's own group is near it.
func (c *crowd) amongOwn(u *unit, reach float64) bool {
	left, bottom := c.cellOf(u.at.Sub(geom.Vec2{X: reach, Y: reach}))
	right, top := c.cellOf(u.at.Add(geom.Vec2{X: reach, Y: reach}))
	for row := bottom - bottom%blockCells; row <= top; row += blockCells {
		for _, group := range c.company[c.blockOf(left, row) : c.blockOf(right, row)+1] {
			if group != nobody && group != int32(u.group) {
				return false
			}
		}
	}
	return true
}

// near returns, in the memory of found, the other discs whose centres are within reach of a unit's.
func (c *crowd) near(found []int32, u *unit, self int32, reach float64) []int32 {
	at := u.at
	left, bottom := c.cellOf(at.Sub(geom.Vec2{X: reach, Y: reach}))
	right, top := c.cellOf(at.Add(geom.Vec2{X: reach, Y: reach}))
	found, count, own := lists.Resized(found, len(c.discs)+1), 0, c.placeOf[self]
	ownCentre := c.centres[own]
	c.centres[own].X = math.Inf(1) // which leaves the unit itself out, with no second test in the loop
	for row := bottom; row <= top; row++ {
		first := c.starts[row*c.cols+left]
		for i, centre := range c.centres[first:c.starts[row*c.cols+right+1]] {
			// Each is written, and kept by counting it: a branch here would be a toss of a coin.
			apart, place, kept := centre.Sub(at), first+int32(i), 0
			if apart.Dot(apart) < reach*reach {
				kept = 1
			}
			found[count], count = place, count+kept
		}
	}
	c.centres[own] = ownCentre
	return found[:count]
}
