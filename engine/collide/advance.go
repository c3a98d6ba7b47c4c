package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
)

// advance moves the awake by their velocities, and times how long they have been still.
func (w *worker) advance(m *Manager) {
	// A body slower than this is at rest. With nothing to slow it, any drift is
	// real, and stopping it would lose momentum.
	crawl := floats.Greater(1e-10, floats.Lesser(0.05, 0.005*m.gravity.Len()))
	dt, motions, inIsland := m.dt, m.motions, m.islands.of
	w.drowsy, w.bolted = false, w.bolted[:0]
	for _, i := range share(w, m.awake) {
		b := &motions[i]
		b.at = b.at.AddScaled(b.velocity, dt)
		if b.shape > AABB {
			m.frames[i].turn(dt)
		}
		if b.mode != Free {
			continue
		}
		move := b.at.Sub(b.before)
		if move.Dot(move) > b.core*b.core/16 || inIsland[i] != none {
			w.keepInside(m, i)
		}
		if inIsland[i] != none && move.Dot(move) > b.core*b.core {
			w.bolted = append(w.bolted, i)
		}
		limit := crawl
		if b.damped {
			limit = floats.Greater(limit, 0.01)
		}
		if b.velocity.Dot(b.velocity) > limit*limit || m.frames[i].spin.Len()*b.reach > limit || move.Len() > floats.Greater(limit, 1e-3)*dt {
			b.stillFor = 0
			continue
		}
		b.stillFor += float32(dt)
		w.drowsy = w.drowsy || b.stillFor >= timeToSleep
	}
}

// turn rotates a box by its spin.
func (f *frame) turn(dt float64) {
	// A box with unequal sides tumbles: its angular momentum stays, and its spin follows.
	tumbles := f.perInertia.X > 0 && (f.perInertia.X != f.perInertia.Y || f.perInertia.X != f.perInertia.Z)
	var momentum geom.Vec3
	if tumbles {
		momentum = f.angularMomentum()
	}
	f.rotation = f.rotation.Turned(f.spin.Scale(dt))
	f.axes[0], f.axes[1], f.axes[2] = f.rotation.Axes()
	if !tumbles {
		return
	}
	// Left alone, a finite step would add a little energy each time.
	if spin := f.turnBy(momentum); spin.Dot(momentum) > 0 {
		f.spin = spin.Scale(math.Sqrt(floats.Greater(0, f.spin.Dot(momentum)) / spin.Dot(momentum)))
	}
}

// keepInside stops a body short of any wall or static body that its centre
// would have crossed. Contacts foresee only the move that a body began the step
// with, not one after a blow, and they can be overpowered by a far heavier body.
func (w *worker) keepInside(m *Manager, i int32) {
	b := &m.motions[i]
	inside := func(at, size float64) float64 {
		if at >= 0 && at <= size {
			return at
		}
		depth := floats.Lesser(b.core, float64(size/2))
		return floats.Greater(depth, floats.Lesser(at, size-depth))
	}
	b.at = geom.Vec3{X: inside(b.at.X, m.size.X), Y: inside(b.at.Y, m.size.Y), Z: inside(b.at.Z, m.size.Z)}
	if m.inner != nil || m.statics > 0 {
		b.stopShort(w.firstObstacle(m, i, b.at.Sub(b.before)))
	}
}

// reinIn stops each body that a blow sent far, short of the first moving or
// sleeping body in its new way. The next step then resolves that impact.
func (m *Manager) reinIn() {
	lead := m.crew.workers[0]
	for _, w := range m.crew.workers[:m.crew.busy] {
		for _, i := range w.bolted {
			b, first := &m.motions[i], math.Inf(1)
			move, region := b.at.Sub(b.before), geom.Box{Min: b.before, Max: b.before}
			region.Sweep(move)
			lead.found = lead.found[:0]
			m.broad.awake.query(lead, m.spanOf(region))
			m.broad.resting.query(lead, m.spanOf(region))
			for _, k := range lead.found {
				if other := &m.motions[k]; k != i && !m.traits[k].trigger && meet(&m.traits[i], &m.traits[k]) {
					// As seen from the other, which has already made its own move.
					theirs := other.at.Sub(other.before)
					hit, _ := m.enter(k, b.before.Add(theirs), move.Sub(theirs))
					first = floats.Lesser(first, hit)
				}
			}
			b.stopShort(first)
		}
	}
}

// stopShort takes a body back to just before a share of its move, if that is within it.
func (b *motion) stopShort(share float64) {
	if move := b.at.Sub(b.before); share <= 1 {
		b.at = b.before.AddScaled(move, floats.Greater(0, share-b.core/move.Len()))
	}
}

// firstObstacle returns the share of a move at which a body's centre enters
// something fixed, or infinity.
func (w *worker) firstObstacle(m *Manager, i int32, move geom.Vec3) float64 {
	from, first := m.motions[i].before, math.Inf(1)
	region := geom.Box{Min: from, Max: from}
	region.Sweep(move)
	if m.inner != nil {
		for _, face := range w.facesNear(m, &region) {
			first = floats.Lesser(first, enterFace(&m.inner.All[face], from.XY(), move.XY()))
		}
	}
	if m.statics > 0 {
		w.found = w.found[:0]
		m.broad.resting.query(w, m.spanOf(region))
		for _, k := range w.found {
			if m.motions[k].mode == Static && !m.traits[k].trigger && meet(&m.traits[i], &m.traits[k]) {
				hit, _ := m.enter(k, from, move)
				first = floats.Lesser(first, hit)
			}
		}
	}
	return first
}
