package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
	"github.com/motionyard/motionyard/internal/lists"
)

// advance moves the awake by their velocities, and times how long they have been still.
func (w *worker) advance(m *Manager) {
	speeds := stillnessFor(m.gravity.Len())
	dt, motions, inIsland := m.dt, m.motions, m.islands.of
	w.drowsy, w.spinners = false, withRoom(w.spinners, len(m.awake)/8)
	members := share(w, m.awake)
	if m.mostlyFree() {
		w.rest = lists.Resized(w.rest, len(members))
		members = m.coast(members, w.rest)
	}
	for _, i := range members {
		b := &motions[i]
		support := loose
		if inIsland[i] != none {
			support = w.adoptOutcome(m, i)
		} else {
			b.at = b.at.AddScaled(b.velocity, dt)
		}
		if b.shape > AABB {
			if m.frames[i].turn(dt); m.turnedFast(i) {
				w.spinners = append(w.spinners, i)
			}
		}
		if b.mode != Free {
			continue
		}
		if b.velocity.Dot(b.velocity) > heldSpeed*heldSpeed {
			b.stillFor = 0
			continue
		}
		m.timeStillness(i, support, &speeds)
		w.drowsy = w.drowsy || b.stillFor >= timeToSleep
	}
}

// coast is advance for the commonest case, in a loop without calls: bodies that neither touch
// anything nor turn, and are too fast to count as still. It returns the rest, in room.
func (m *Manager) coast(members, room []int32) (rest []int32) {
	dt, motions, inIsland, count := m.dt, m.motions, m.islands.of[:len(m.motions)], 0
	for _, i := range members {
		b := &motions[i]
		if inIsland[i] != none || b.shape > AABB || b.mode != Free || b.velocity.Dot(b.velocity) <= heldSpeed*heldSpeed {
			room[count] = i
			count++
			continue
		}
		b.at, b.stillFor = b.at.AddScaled(b.velocity, dt), 0
	}
	return room[:count]
}

// adoptOutcome takes a body along the path that the solver found, and returns what supports it.
func (w *worker) adoptOutcome(m *Manager, i int32) support {
	b, f, o := &m.motions[i], &m.frames[i], m.islands.outcomeOf(i)
	b.velocity, f.spin = o.velocity.linear, o.velocity.angular
	if b.shape == OBB && o.shift != (geom.Vec3{}) {
		f.rotation = f.rotation.Turned(o.shift)
	}
	for _, next := range o.path.waypoints[:o.path.count] {
		from, to := b.at, b.before.Add(next.moved)
		b.at = to
		if w.keepInside(m, i, from); b.at != to {
			break
		}
	}
	return o.support
}

// turn rotates a box by its spin.
func (f *frame) turn(dt float64) { f.turnTo(f.rotation.Turned(f.spin.Scale(dt))) }

func (f *frame) setRotation(rotation geom.Quat) {
	f.rotation = rotation
	f.axes[0], f.axes[1], f.axes[2] = rotation.Axes()
}

// turnTo gives a box another rotation, and leaves it its energy.
func (f *frame) turnTo(rotation geom.Quat) {
	// A box with unequal sides tumbles: its angular momentum stays, and its spin follows.
	tumbles := f.perInertia.X > 0 && (f.perInertia.X != f.perInertia.Y || f.perInertia.X != f.perInertia.Z)
	var momentum geom.Vec3
	if tumbles {
		momentum = f.angularMomentum()
	}
	f.setRotation(rotation)
	if !tumbles {
		return
	}
	// Left alone, a finite step would add a little energy each time.
	if spin := f.turnBy(momentum); spin.Dot(momentum) > 0 {
		f.spin = spin.Scale(math.Sqrt(floats.Greater(0, f.spin.Dot(momentum)) / spin.Dot(momentum)))
	}
}

// keepInside stops a body short of any wall or static body that its centre
// would have crossed. It is the last defence, for a step that ran out of work.
func (w *worker) keepInside(m *Manager, i int32, from geom.Vec3) {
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
		b.stopShort(from, w.firstObstacle(m, i, from, b.at.Sub(from)))
	}
}

// stopShort takes a body back to just before a share of its move, if that is within it.
func (b *motion) stopShort(from geom.Vec3, share float64) {
	if move := b.at.Sub(from); share <= 1 {
		b.at = from.AddScaled(move, floats.Greater(0, share-b.core/move.Len()))
	}
}

// firstObstacle returns the share of a move at which a body's centre enters
// something fixed, or infinity.
func (w *worker) firstObstacle(m *Manager, i int32, from, move geom.Vec3) float64 {
	first := math.Inf(1)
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

// correctTurns moves a box that has turned into a wall or a static body back out.
// Contacts take each corner to move in a straight line, but it follows an arc; and a turn
// that was not foreseen can bring down a corner that the contact has no point for.
func (m *Manager) correctTurns() {
	w, probe := m.pool.workers[0], &m.strays.probe
	for _, c := range m.contacts {
		if c.moves == none || c.alsoMoves != none || m.motions[c.moves].shape != OBB {
			continue
		}
		b, outward, other := &m.motions[c.moves], -1.0, c.indexB
		if c.moves == c.indexB {
			outward, other = 1, c.indexA
		}
		// An arc of θ leaves its tangent by r θ² / 2.
		turn := m.islands.outcomeOf(c.moves).turn
		arcs := turn.Dot(turn)*b.reach/2 > meetingSlops*c.slop
		if !arcs && !m.strayed(c.moves) || other != none && m.motions[other].mode != Static {
			continue
		}
		*probe = *c.contact
		if !w.measure(m, probe) {
			continue
		}
		allowed := floats.Lesser(floats.Greater(c.leastGap(), -c.slop), 0)
		if depth := allowed - probe.leastGap(); depth > 0 {
			from := b.at
			b.at = b.at.AddScaled(probe.normal, float64(outward*depth))
			w.keepInside(m, c.moves, from)
		}
	}
}
