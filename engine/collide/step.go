package collide

import "github.com/motionyard/motionyard/geom"

// Work counts what the last step did. It is no part of the world's state, and
// Tests and Method differ from one broad phase to another.
type Work struct {
	Method   BroadPhase // never Auto
	Tests    int        // of one bound against another
	Pairs    int        // of components whose bounds overlap
	Contacts int        // of components that touch each other or a wall
}

// Step moves everything on by dt seconds.
func (m *Manager) Step(dt float64) {
	m.dt, m.bySlot = dt, m.bySlot[:0]
	m.contacts, m.previous = m.previous[:0], m.contacts
	for _, w := range m.crew.workers {
		w.contacts, w.previous = w.previous, w.contacts
	}
	m.wakeDisturbed()
	m.sortIntoSets()
	m.crew.run(m, len(m.awake), (*worker).accelerate)

	// A sleeper that is touched brings the contacts of its island with it.
	for m.detect(); m.wakeTouched(); {
		m.detect()
	}
	m.findIslands()
	m.crew.run(m, len(m.islands.contacts), (*worker).resolve)
	for _, w := range m.crew.workers[:m.crew.busy] {
		m.work.Contacts += w.solver.touching
	}
	m.crew.run(m, len(m.awake), (*worker).advance)
	m.reinIn()
	m.noteVisits()
	m.putToSleep()
	m.broad.current = false
}

func (w *worker) accelerate(m *Manager) { m.accelerate(share(w, m.awake)) }

// accelerate applies gravity and damping, and bounds the coming moves.
func (m *Manager) accelerate(members []int32) {
	dt, size, gain := m.dt, m.size, m.gravity.Scale(m.dt)
	thickness := geom.Vec3{X: 1, Y: 1, Z: 1}
	if m.flat {
		thickness.Z = 0
	}
	for _, i := range members {
		b := &m.motions[i]
		b.before = b.at
		if b.mode == Free {
			b.velocity = b.velocity.Add(gain)
			if b.damped {
				kept := 1 / (1 + float64(m.traits[i].damping*dt))
				b.velocity, m.frames[i].spin = b.velocity.Scale(kept), m.frames[i].spin.Scale(kept)
			}
		}
		half := thickness.Scale(b.reach + b.pad())
		if b.shape != Sphere {
			f := &m.frames[i]
			half = m.extent(b, f).AddScaled(thickness, b.pad()+b.swing(f, dt))
			half.Z = float64(half.Z * thickness.Z)
		}
		// The box around the middle of the move, grown by half of it.
		halfway := b.velocity.Scale(dt / 2)
		box := geom.BoxAround(b.at.Add(halfway), half.Add(magnitudes(halfway)))
		m.atBorder[i] = box.Min.X < 0 || box.Min.Y < 0 || box.Min.Z < 0 || box.Max.X > size.X || box.Max.Y > size.Y || box.Max.Z > size.Z
		if m.atBorder[i] {
			m.spans[i] = m.spanOf(box)
		} else {
			m.spans[i] = m.lattice.inside(&box)
		}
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
	m.updateIndexes()
	m.crew.run(m, len(m.awake), (*worker).detect)
	m.work = Work{Method: m.broad.inUse}
	m.contacts = withRoom(m.contacts, len(m.awake)/8)
	for _, w := range m.crew.workers[:m.crew.busy] {
		m.work.Tests, m.work.Pairs = m.work.Tests+w.tests, m.work.Pairs+len(w.pairs)
		m.contacts = append(m.contacts, w.refs...)
	}
	m.contacts = m.sorter.sorted(m.contacts, len(m.slots))
}

func (w *worker) detect(m *Manager) {
	w.findPairs(m)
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
