package collide

import (
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
	"github.com/motionyard/motionyard/internal/lists"
)

// Tuning of sleep.
const (
	timeToSleep = 0.5 // seconds for which all of an island must be still

	// A body that static friction holds is still below the speed that gravity gives in
	// heldSeconds, and at most heldSpeed, unless it gains more than heldGain.
	heldSeconds, heldSpeed, heldGain = 0.005, 0.05, 1e-4
	proppedSpeed                     = 1e-3
	// For any other, motion is real however slow, down to what is left by rounding:
	// under gravity that of the solver, and otherwise that of an impact. In m/s.
	solverDrift, impactDrift = 1e-6, 1e-10
	// Without gravity, a damped body is still when it has less than its slop to go, and at most at this speed.
	dampedSpeed = 0.01
	// partingDrift is the speed at which it may be moved out of an overlap.
	partingDrift = 1e-3
)

// stillness holds the speeds below which bodies are still, for the world's gravity.
type stillness struct {
	bySupport  [held + 1]float64
	weightless bool
}

func stillnessFor(gravity float64) stillness {
	most := floats.Greater(impactDrift, floats.Lesser(heldSpeed, heldSeconds*gravity))
	return stillness{[...]float64{loose: floats.Lesser(most, solverDrift), propped: floats.Lesser(most, proppedSpeed), held: most}, gravity == 0}
}

// timeStillness adds the step to how long a body has been still, or starts that again.
func (m *Manager) timeStillness(i int32, support support, speeds *stillness) {
	b, t := &m.motions[i], &m.traits[i]
	limit := speeds.bySupport[support]
	if b.damped && speeds.weightless {
		// Damping d leaves a speed v a distance of v / d to go.
		limit = floats.Greater(limit, floats.Lesser(dampedSpeed, t.damping*slopOf(b.reach)))
	}
	if b.velocity.Dot(b.velocity) > limit*limit {
		b.stillFor = 0
		return
	}
	speed := floats.Greater(b.velocity.Len(), float64(m.frames[i].spin.Len()*b.reach))
	switch {
	case speed > limit || b.at.Sub(b.before).Len() > floats.Greater(limit, partingDrift)*m.dt:
		b.stillFor = 0
	case b.stillFor == 0 || speed > t.creep+heldGain: // as when it begins to topple
		b.stillFor, t.creep = float32(floats.Lesser(m.dt, timeToSleep/2)), speed
	default:
		b.stillFor += float32(m.dt)
	}
}

// sets divides the components. A step visits only the awake.
type sets struct {
	awake     []int32 // free bodies that move, all kinematic ones, and all triggers
	resting   []int32 // sleepers and static bodies
	statics   int     // among the resting
	reacting  int     // free bodies and triggers: without any, nothing can have a contact
	triggers  int
	stoppable int
	sorted    bool
	idle      bool    // nothing reacts, and the last step moved nothing, so the next would do the same
	waking    []bool  // by island name
	falling   []int32 // asleep, once all islands have their names
}

func (m *Manager) setsChanged() {
	m.sorted, m.idle, m.broad.restingStale, m.broad.current = false, false, true, false
}

// mostlyFree tells a world of bodies from one of other agents, which are kinematic.
func (m *Manager) mostlyFree() bool { return 2*m.reacting > len(m.awake) }

func (m *Manager) sortIntoSets() {
	if m.sorted {
		return
	}
	m.awake, m.resting, m.statics, m.sorted = m.awake[:0], m.resting[:0], 0, true
	m.reacting, m.triggers, m.stoppable = 0, 0, 0
	for i := range int32(m.Len()) {
		if m.traits[i].trigger {
			m.triggers++
		}
		if m.traits[i].stoppable {
			m.stoppable++
		}
		if m.motions[i].mode == Free || m.traits[i].trigger {
			m.reacting++
		}
		switch b := &m.motions[i]; {
		case b.asleep:
			m.resting = append(m.resting, i)
		case b.mode == Static && !m.traits[i].trigger:
			m.resting, m.statics = append(m.resting, i), m.statics+1
		default:
			m.awake = append(m.awake, i)
		}
	}
}

func (m *Manager) wakeAll() {
	for i := range m.motions {
		m.motions[i].asleep, m.motions[i].stillFor = false, 0
	}
	m.setsChanged()
}

// disturb notes that whatever sleeps beside a component must wake.
func (m *Manager) disturb(i int32) {
	m.disturbed = append(m.disturbed, m.standingSpan(i, 2))
}

func (m *Manager) wakeDisturbed() {
	if len(m.disturbed) == 0 {
		return
	}
	m.makeCurrent()
	w, woken := m.pool.workers[0], false
	for _, place := range m.disturbed {
		w.found = w.found[:0]
		m.broad.resting.query(w, place)
		for _, i := range w.found {
			woken = m.rouse(i) || woken
		}
	}
	if m.disturbed = nil; woken {
		m.wakeRoused(false)
	}
}

// wakeTouched wakes the sleepers that something moving has reached, and reports
// whether there were any.
func (m *Manager) wakeTouched() (woken bool) {
	if len(m.resting) == m.statics {
		return false
	}
	for _, c := range m.contacts {
		if c.sensing || c.indexB == none {
			continue
		}
		if m.stirs(c.indexA) {
			woken = m.rouse(c.indexB) || woken
		}
		if m.stirs(c.indexB) {
			woken = m.rouse(c.indexA) || woken
		}
	}
	if woken {
		m.wakeRoused(true)
	}
	return woken
}

// stirs reports whether a component's touch wakes a sleeper.
func (m *Manager) stirs(i int32) bool {
	b := &m.motions[i]
	return b.mode == Free && !b.asleep || b.velocity != geom.Vec3{} || m.frames[i].spin != geom.Vec3{}
}

// rouse marks a sleeper's island for wakeRoused, and reports whether it was one.
func (m *Manager) rouse(i int32) bool {
	if !m.motions[i].asleep {
		return false
	}
	m.waking = lists.Resized(m.waking, len(m.slots))
	m.waking[m.traits[i].island] = true
	return true
}

func (m *Manager) wakeRoused(midStep bool) {
	for k, i := range m.resting {
		if b := &m.motions[i]; b.asleep && m.waking[m.traits[i].island] {
			if b.asleep, b.stillFor = false, 0; midStep {
				m.accelerate(m.resting[k : k+1])
			}
		}
	}
	clear(m.waking)
	m.setsChanged()
}

// putToSleep sends to sleep each island whose bodies have all been still for long enough.
func (m *Manager) putToSleep() {
	drowsy := false
	for _, w := range m.pool.workers[:m.pool.busy] {
		drowsy = drowsy || w.drowsy
	}
	if !drowsy {
		return
	}
	s := &m.islands
	s.restless = lists.Resized(s.restless, len(s.starts))
	clear(s.restless)
	for _, c := range s.contacts {
		for _, i := range [...]int32{c.indexA, c.indexB} {
			if i != none && m.motions[i].stillFor < timeToSleep && m.stirs(i) {
				s.restless[s.of[c.moves]] = true
			}
		}
	}
	for _, i := range m.awake {
		b, f, island := &m.motions[i], &m.frames[i], s.of[i]
		if b.stillFor < timeToSleep || island != none && s.restless[island] {
			continue
		}
		// An island is named by the slot of the first body in its first contact.
		if m.traits[i].island = m.traits[i].handle.slot; island != none {
			m.traits[i].island = m.traits[s.contacts[s.starts[island]].moves].handle.slot
		}
		m.falling = append(m.falling, i)
		b.velocity, b.before, f.spin = geom.Vec3{}, b.at, geom.Vec3{}
		m.spans[i] = m.standingSpan(i, 1)
	}
	for _, i := range m.falling {
		m.motions[i].asleep = true
		m.setsChanged()
	}
	m.falling = m.falling[:0]
}
