package collide

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
	"github.com/motionyard/motionyard/internal/spatial"
)

// Handle names a component for as long as it exists. The zero Handle names none.
type Handle struct{ slot, generation uint32 }

// ErrStale reports a handle whose component has been removed.
var ErrStale = errors.New("the handle's component no longer exists")

// slot ties a handle to a place in the dense store.
type slot struct {
	generation uint32
	index      int32 // none while the slot is free
}

// none stands for no index.
const none = -1

// Manager holds the collision components of one world and moves them.
type Manager struct {
	size     geom.Vec3
	flat     bool
	lattice  lattice
	interior span // all of the world that reaches none of its sides
	walls    *Walls
	inner    *spatial.Edges // the wall faces that are not the world's border, or nil

	gravity geom.Vec3
	dt      float64 // of the current step

	// The dense store: one index serves all four.
	motions  []motion
	frames   []frame
	traits   []traits
	spans    []span // of the awake, around all of their move in this step
	atBorder []bool // its move in this step may reach a side of the world

	starts []geom.Vec3 // where each was before the first of several substeps

	slots     []slot
	freeSlots []uint32

	sets
	broad      broadPhase
	neighbours neighbours // of the awake
	disturbed  []span     // places whose sleepers wake at the next step
	placed     bool       // something free or static has been added or set since the last step

	contacts, previous []contactRef // of this step and the last, sorted by key
	sorter             contactSorter
	bySlot             []uint64 // see contactsOf
	visits, oldVisits  []visit
	crossings          []Crossing
	islands            islands
	heaps              heaps
	jams               jams
	strays             strays
	impacts            int // since the start; it shapes nothing, and so is not hashed
	pool               pool
	work               Work
}

// NewManager returns an empty world within walls. With a height of 0 it is flat.
// It panics unless the walls are from NewWalls, and the height is finite and at least 0.
func NewManager(walls *Walls, height float64) *Manager {
	walls.mustBeBuilt()
	if height != 0 && !positive(height) {
		panic(fmt.Sprintf("collide: a world's height must be more than 0, or 0 for a flat one, not %g", height))
	}
	m := &Manager{size: walls.size.WithZ(height), flat: height == 0}
	m.lattice = newLattice(m.size)
	m.interior = m.lattice.interior(m.size)
	m.SetWalls(walls)
	m.SetBroadPhase(Auto, defaultThreshold)
	m.SetWorkers(1)
	return m
}

// Walls returns those that the bodies move within.
func (m *Manager) Walls() *Walls { return m.walls }

// SetWalls replaces the walls with others of the same size, and wakes every body. A free
// one whose centre they cover is put out by the nearest side. It panics at another size.
func (m *Manager) SetWalls(walls *Walls) {
	if walls == m.walls {
		return
	}
	walls.mustBeBuilt()
	if walls.size != m.size.XY() {
		panic(fmt.Sprintf("collide: these walls are for a world of %g by %g m, not %g by %g", walls.size.X, walls.size.Y, m.size.X, m.size.Y))
	}
	var inner []geom.Segment
	for _, face := range walls.faces {
		box := geom.Bounds(face.A, face.B)
		if box.Max.X > weld && box.Max.Y > weld && box.Min.X < m.size.X-weld && box.Min.Y < m.size.Y-weld {
			inner = append(inner, face)
		}
	}
	if m.walls, m.inner = walls, nil; inner != nil {
		m.inner = spatial.NewEdges(inner)
	}
	m.wakeAll()
	m.ejectBuried()
}

// Len returns the number of components.
func (m *Manager) Len() int { return len(m.motions) }

func (m *Manager) indexOf(h Handle) (int32, bool) {
	if int(h.slot) >= len(m.slots) || m.slots[h.slot].generation != h.generation || m.slots[h.slot].index == none {
		return none, false
	}
	return m.slots[h.slot].index, true
}

// Add returns the handle of a new component, unless Check or CheckPlace refuses it.
func (m *Manager) Add(c Component) (Handle, error) {
	if err := cmp.Or(m.Check(c), m.CheckPlace(c)); err != nil {
		return Handle{}, err
	}
	var h Handle
	if last := len(m.freeSlots) - 1; last >= 0 {
		h.slot, m.freeSlots = m.freeSlots[last], m.freeSlots[:last]
	} else {
		h.slot, m.slots = uint32(len(m.slots)), append(m.slots, slot{})
	}
	i := int32(m.Len())
	h.generation = m.slots[h.slot].generation + 1
	m.slots[h.slot] = slot{h.generation, i}
	m.resize(m.Len() + 1)
	m.write(i, c, h)
	if c.Mode == Static {
		m.disturb(i)
	}
	return h, nil
}

// Reserve makes room for more components at once, which wastes no memory.
func (m *Manager) Reserve(more int) {
	m.motions, m.frames = slices.Grow(m.motions, more), slices.Grow(m.frames, more)
	m.traits, m.spans = slices.Grow(m.traits, more), slices.Grow(m.spans, more)
}

func (m *Manager) resize(n int) {
	m.motions, m.frames, m.traits, m.spans = lists.Resized(m.motions, n), lists.Resized(m.frames, n), lists.Resized(m.traits, n), lists.Resized(m.spans, n)
	m.atBorder = lists.Resized(m.atBorder, n)
	m.setsChanged()
}

// Remove takes a component away; the last one fills its place in the store.
// Whatever slept on it wakes.
func (m *Manager) Remove(h Handle) error {
	i, ok := m.indexOf(h)
	if !ok {
		return ErrStale
	}
	m.disturb(i)
	last := m.Len() - 1
	m.motions[i], m.frames[i], m.traits[i], m.spans[i] = m.motions[last], m.frames[last], m.traits[last], m.spans[last]
	m.slots[m.traits[i].handle.slot].index = i
	m.slots[h.slot].index, m.freeSlots = none, append(m.freeSlots, h.slot)
	m.resize(last)
	return nil
}

// Get returns a component as it is now.
func (m *Manager) Get(h Handle) (Component, error) {
	i, ok := m.indexOf(h)
	if !ok {
		return Component{}, ErrStale
	}
	return m.read(i), nil
}

// Set replaces a component, and wakes it and its neighbours. It refuses what Add does.
func (m *Manager) Set(h Handle, c Component) error {
	i, ok := m.indexOf(h)
	if !ok {
		return ErrStale
	}
	if err := m.Check(c); err != nil {
		return err
	}
	if b := &m.motions[i]; b.mode != Free || m.levelled(c.Centre()).Sub(b.at).Len() > weld {
		if err := m.CheckPlace(c); err != nil {
			return err
		}
	}
	m.disturb(i)
	impacts := m.traits[i].impacts
	m.write(i, c, h)
	m.traits[i].impacts = impacts
	if c.Mode == Static {
		m.disturb(i)
	}
	m.setsChanged()
	return nil
}

// Carry is how an owner moves a Kinematic component: the coming step takes it
// from the owner's given place, at the owner's velocity and spin.
func (m *Manager) Carry(h Handle, at geom.Vec3, rotation geom.Quat, velocity, spin geom.Vec3) error {
	i, ok := m.indexOf(h)
	if !ok {
		return ErrStale
	}
	b, f, t := &m.motions[i], &m.frames[i], &m.traits[i]
	if b.mode != Kinematic {
		return errors.New("only a kinematic component can be carried")
	}
	offset := t.offset.at
	if b.shape == OBB || b.shape == Wedge {
		offset, f.rotation, f.spin = rotation.Rotate(offset), rotation.Mul(t.offset.rotation), spin
		f.axes[0], f.axes[1], f.axes[2] = f.rotation.Axes()
	}
	if b.at, b.velocity = at.Add(offset), velocity.Add(f.spin.Cross(offset)); m.flat {
		b.at.Z, b.velocity.Z = 0, 0
	}
	m.broad.current, m.idle = false, false
	return nil
}

// SetGravity changes the acceleration of free bodies, and wakes them all.
func (m *Manager) SetGravity(gravity geom.Vec3) {
	if m.flat {
		gravity.Z = 0
	}
	if gravity != m.gravity {
		m.gravity = gravity
		m.wakeAll()
	}
}
