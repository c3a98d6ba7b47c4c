package collide

import (
	"fmt"
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// Work counts what the last step did. It is no part of the world's state, and
// Tests and Method differ from one broad phase to another.
type Work struct {
	Method   BroadPhase // never Auto
	Tests    int        // of one bound against another
	Pairs    int        // of components whose bounds overlap
	Contacts int        // of components that touch each other or a wall
}

// Step moves everything on by dt seconds. It panics unless dt is finite and more than 0.
func (m *Manager) Step(dt float64) {
	if !positive(dt) {
		panic(fmt.Sprintf("collide: a step must last more than 0 seconds, not %g", dt))
	}
	m.crossings = m.crossings[:0]
	m.forgetJams()
	m.wakeDisturbed()
	m.sortIntoSets()
	m.heaps.possible = m.heaps.possible || m.placed
	m.ejectFromStatics()
	if m.idle {
		return
	}
	count, seconds := m.substeps(dt)
	if count == 1 {
		m.substep(seconds, 1)
		return
	}
	m.starts = lists.Resized(m.starts, m.Len())
	for i := range m.motions {
		m.starts[i] = m.motions[i].at
	}
	for range count {
		m.substep(seconds, 1/float64(count))
	}
	for _, i := range m.awake {
		if b := &m.motions[i]; !b.asleep {
			b.before = m.starts[i]
		}
	}
}

// substep lasts some seconds, which are a share of the whole step.
func (m *Manager) substep(dt, ofStep float64) {
	m.dt, m.bySlot = dt, m.bySlot[:0]
	m.contacts, m.previous = m.previous[:0], m.contacts
	for _, w := range m.pool.workers {
		w.contacts, w.previous = w.previous, w.contacts
	}
	m.sortIntoSets()
	m.pool.run(m, len(m.awake), (*worker).accelerate)
	complete := m.resolve()
	if m.triggers > 0 {
		m.senseStrays()
	}
	m.pool.run(m, len(m.awake), (*worker).advance)
	m.correctTurns()
	if !complete {
		m.stopStrays()
	}
	m.undoJams(ofStep)
	for _, c := range m.contacts {
		if c.touching {
			m.work.Contacts++
		}
		if c.impacts > 0 {
			m.countImpacts(c.contact)
		}
	}
	m.heaps.possible = len(m.heaps.overlaps) > 0
	m.noteVisits()
	m.putToSleep()
	m.broad.current = false
	m.idle = m.reacting == 0 && !slices.ContainsFunc(m.awake, func(i int32) bool {
		return m.motions[i].velocity != geom.Vec3{} || m.motions[i].shape > AABB
	})
}

func (m *Manager) countImpacts(c *contact) {
	m.impacts += int(c.impacts)
	for _, i := range [...]int32{c.indexA, c.indexB} {
		if m.isFree(i) {
			m.traits[i].impacts += int(c.impacts)
		}
	}
}

func (w *worker) accelerate(m *Manager) {
	members := share(w, m.awake)
	if m.reacting == 0 { // all are kinematic, and nothing will look for their pairs
		for _, i := range members {
			m.motions[i].before = m.motions[i].at
		}
		return
	}
	if m.flat && m.mostlyFree() {
		w.rest = lists.Resized(w.rest, len(members))
		members = m.accelerateDiscs(members, w.rest)
	}
	m.accelerate(members)
}

// accelerateDiscs is accelerate for the commonest case, in a loop that is short enough for the
// processor's registers: free, undamped discs clear of the border. It returns the rest, in room.
func (m *Manager) accelerateDiscs(members, room []int32) (rest []int32) {
	gain, half, size, perMetre := m.gravity.XY().Scale(m.dt), m.dt/2, m.size.XY(), m.lattice.perMetre
	count := 0
	for _, i := range members {
		b := &m.motions[i]
		velocity, reach := b.velocity.XY().Add(gain), b.reach+b.pad()
		halfway := velocity.Scale(half)
		middle, around := b.at.XY().Add(halfway), geom.Vec2{X: reach + math.Abs(halfway.X), Y: reach + math.Abs(halfway.Y)}
		low, high := middle.Sub(around), middle.Add(around)
		if b.shape != Sphere || b.mode != Free || b.damped || low.X < 0 || low.Y < 0 || high.X > size.X || high.Y > size.Y {
			room[count] = i
			count++
			continue
		}
		b.before, b.velocity = b.at, velocity.WithZ(0)
		m.spans[i] = span{pack(int64(low.X*perMetre), int64(low.Y*perMetre), 0), pack(int64(high.X*perMetre), int64(high.Y*perMetre), 0)}
		m.atBorder[i] = false
	}
	return room[:count]
}

// accelerate applies gravity and damping, and bounds the coming moves.
func (m *Manager) accelerate(members []int32) {
	dt, size, gain, scale := m.dt, m.size, m.gravity.Scale(m.dt), m.lattice
	motions, spans, atBorder := m.motions, m.spans[:len(m.motions)], m.atBorder[:len(m.motions)]
	thickness := m.thickness()
	for _, i := range members {
		b := &motions[i]
		at, velocity := b.at, b.velocity
		if b.before = at; b.mode == Free {
			if velocity = velocity.Add(gain); b.damped {
				kept := 1 / (1 + float64(m.traits[i].damping*dt))
				velocity, m.frames[i].spin = velocity.Scale(kept), m.frames[i].spin.Scale(kept)
			}
			b.velocity = velocity
		}
		reach := b.reach + b.pad()
		half := geom.Vec3{X: reach, Y: reach, Z: float64(reach * thickness)}
		if b.shape != Sphere {
			f := &m.frames[i]
			margin := b.pad() + b.swing(f, dt)
			half = m.extent(b, f).Add(geom.Vec3{X: margin, Y: margin, Z: margin})
			half.Z = float64(half.Z * thickness)
		}
		// The box around the middle of the move, grown by half of it.
		halfway := velocity.Scale(dt / 2)
		middle, half := at.Add(halfway), half.Add(magnitudes(halfway))
		low, high := middle.Sub(half), middle.Add(half)
		beyond := low.X < 0 || low.Y < 0 || low.Z < 0 || high.X > size.X || high.Y > size.Y || high.Z > size.Z
		if atBorder[i] = beyond; beyond {
			low, high = pressed(low, size), pressed(high, size)
		}
		spans[i] = span{scale.corner(low), scale.corner(high)}
	}
}

// detect finds the contacts of this step, in an order that depends on neither
// the broad phase nor the number of workers.
func (m *Manager) detect() {
	if m.sortIntoSets(); m.reacting == 0 {
		if m.work = (Work{Method: m.broad.wanted}); m.work.Method == Auto {
			m.work.Method = Brute
		}
		return
	}
	members := m.setSurplusAside()
	tests, kept := m.keepNeighbours(members)
	if kept {
		m.broad.awake.index, m.broad.inUse = &m.neighbours, Grid
		m.updateResting()
	} else {
		m.updateIndexes(members)
	}
	m.pool.run(m, len(m.awake), (*worker).findPairs)
	m.work = Work{Method: m.broad.inUse, Tests: tests}
	for _, w := range m.pool.workers[:m.pool.busy] {
		m.work.Tests, m.work.Pairs = m.work.Tests+w.tests, m.work.Pairs+len(w.pairs)
	}
	m.thinHeaps()
	m.pool.run(m, len(m.awake), (*worker).findContacts)
	m.contacts = withRoom(m.contacts, len(m.awake)/8)
	for _, w := range m.pool.workers[:m.pool.busy] {
		m.contacts = append(m.contacts, w.refs...)
	}
	m.contacts = m.sorter.sorted(m.contacts, len(m.slots))
}

func (w *worker) findContacts(m *Manager) {
	w.contacts = withRoom(w.contacts, len(m.awake)/8/w.of)
	w.collidePairs(m)
	w.collideWithWalls(m)
	w.refs = withRoom(w.refs, cap(w.contacts))
	for i := range w.contacts {
		w.refs = append(w.refs, m.refTo(&w.contacts[i]))
	}
}

// withRoom empties a list and leaves it room for n items, and for half as many
// again as it held, so that a steady world soon stops allocating.
func withRoom[T any](list []T, n int) []T {
	if wanted := max(n, len(list)+len(list)/2); wanted > cap(list) {
		return make([]T, 0, wanted+wanted/2)
	}
	return list[:0]
}
