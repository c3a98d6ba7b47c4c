package collide

import (
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// State passes the handle through s.
func (h *Handle) State(s *sim.State) { passHalves(s, &h.slot, &h.generation) }

func passHalves(s *sim.State, high, low *uint32) {
	word := uint64(*high)<<32 | uint64(*low)
	s.Bits(&word)
	*high, *low = uint32(word>>32), uint32(word)
}

// State passes everything that shapes the run through s. The broad phase and
// the number of workers do not.
func (m *Manager) State(s *sim.State) {
	s.Vec3(&m.gravity)
	sim.List(s, &m.slots, func(slot *slot) {
		index := uint32(slot.index)
		passHalves(s, &slot.generation, &index)
		slot.index = int32(index)
	})
	sim.List(s, &m.freeSlots, func(slot *uint32) { passHalves(s, new(uint32), slot) })
	if count := s.Count(m.Len()); s.Restoring() {
		m.resize(count)
	}
	lastOf := [...]int32{Sphere: none, AABB: none, OBB: none, Wedge: none}
	for i := range int32(m.Len()) {
		m.passComponent(s, i, lastOf[m.motions[i].shape%Shape(len(lastOf))])
		lastOf[m.motions[i].shape%Shape(len(lastOf))] = i
	}
	sim.List(s, &m.disturbed, func(place *span) {
		s.Bits(&place.low)
		s.Bits(&place.high)
	})
	sim.List(s, &m.visits, func(v *visit) {
		v.a.State(s)
		v.b.State(s)
		s.Text(&v.trigger, &v.visitor)
		s.Bool(&v.triggerIsB)
	})
	sim.List(s, &m.contacts, func(ref *contactRef) {
		if s.Restoring() {
			ref.contact = &contact{}
		}
		ref.state(s)
		ref.key = ref.contact.key()
	})
	if !s.Hashing() {
		s.Text((*string)(&m.work.Method))
		s.Int(&m.work.Tests, &m.work.Pairs, &m.work.Contacts, &m.impacts)
		s.Bool(&m.placed, &m.heaps.possible)
		m.neighbours.state(s)
	}
	if s.Restoring() {
		m.jams.held = m.jams.held[:0]
		m.crossings, m.bySlot = m.crossings[:0], m.bySlot[:0]
	}
}

// passComponent takes the index of the last one before with its shape, or none.
func (m *Manager) passComponent(s *sim.State, i, model int32) {
	b, f, t := &m.motions[i], &m.frames[i], &m.traits[i]
	// Few have an offset or creep, and a snapshot is kept for as long as a run can be rewound.
	offset := t.offset != &noOffset
	creeping := t.creep != 0
	// Neither of these is hashed: the count shapes nothing, and the other follows from the owner's kind.
	hit, stoppable := t.impacts > 0 && !s.Hashing(), t.stoppable && !s.Hashing()
	// Most are made like that one, and many do not turn. A hash takes in all.
	saving := !s.Hashing() && !s.Restoring()
	alike, unturned := saving && model != none && m.madeAlike(i, model), saving && f.unturned()
	s.Bool(&b.asleep, &t.trigger, &offset, &creeping, &hit, &stoppable, &alike, &unturned)
	if s.Restoring() {
		f.spin, f.rotation = geom.Vec3{}, geom.Quat{W: 1}
	}
	if alike {
		model = i - int32(s.Whole(int(i-model)))
	}
	if s.Restoring() && alike && uint32(model) < uint32(i) {
		asleep, trigger := b.asleep, t.trigger
		*b, *t, f.half = m.motions[model], m.traits[model], m.frames[model].half
		b.asleep, t.trigger = asleep, trigger
	}
	kind, stillFor := uint32(b.shape)<<8|uint32(b.mode), float64(b.stillFor)
	if !alike {
		passHalves(s, &kind, &t.island)
		passHalves(s, &t.category, &t.mask)
	}
	t.handle.State(s)
	s.Text(&t.owner)
	s.Float(&b.at.X, &b.at.Y, &b.at.Z, &b.velocity.X, &b.velocity.Y, &b.velocity.Z)
	if !unturned {
		s.Vec3(&f.spin)
	}
	if !alike {
		s.Vec3(&f.half)
	}
	if !unturned {
		s.Quat(&f.rotation)
	}
	if !alike {
		s.Float(&stillFor, &t.mass, &t.restitution, &t.friction, &t.rolling, &t.damping)
	}
	if hit {
		s.Int(&t.impacts)
	} else if s.Restoring() {
		t.impacts = 0
	}
	if creeping {
		s.Float(&t.creep)
	} else {
		t.creep = 0
	}
	if !offset {
		t.offset = &noOffset
	} else {
		if s.Restoring() {
			t.offset = &transform{}
		}
		s.Vec3(&t.offset.at)
		s.Quat(&t.offset.rotation)
	}
	if s.Restoring() {
		b.shape, b.mode, b.stillFor = Shape(kind>>8), Mode(kind), float32(stillFor)
		t.stoppable, t.heldFor = stoppable, 0
		m.derive(i)
	}
}

// madeAlike reports whether two components of one shape agree in all that passComponent may leave out for that reason.
func (m *Manager) madeAlike(i, j int32) bool {
	a, b, ta, tb := &m.motions[i], &m.motions[j], &m.traits[i], &m.traits[j]
	return a.mode == b.mode && a.stillFor == b.stillFor && m.frames[i].half == m.frames[j].half &&
		ta.island == tb.island && ta.category == tb.category && ta.mask == tb.mask && ta.mass == tb.mass &&
		ta.restitution == tb.restitution && ta.friction == tb.friction && ta.rolling == tb.rolling && ta.damping == tb.damping
}

func (f *frame) unturned() bool { return f.spin == geom.Vec3{} && f.rotation == geom.Quat{W: 1} }

// state passes what the next step recalls, and what Touches reports.
func (c *contact) state(s *sim.State) {
	c.a.State(s)
	c.b.State(s)
	s.Vec3(&c.normal, &c.friction, &c.torque)
	s.Float(&c.slop)
	s.Bool(&c.touching)
	c.count = min(s.Count(c.count), len(c.points))
	for i := range c.count {
		s.Vec3(&c.points[i].arm)
		s.Float(&c.points[i].gap, &c.points[i].impulse)
	}
}
