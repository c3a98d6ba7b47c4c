package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
)

// solver resolves the contacts of one island at a time, by sequential impulses.
type solver struct {
	m        *Manager
	movers   []mover
	joints   []joint
	rows     []row
	touching int // contacts, in this step
}

// screw is a linear and an angular amount: a velocity, or a displacement.
type screw struct{ linear, angular geom.Vec3 }

// mover is a body while its island is being solved.
type mover struct {
	velocity screw
	// shift moves it beyond what its final velocity does, without changing its
	// energy: for the part of the step before an impact, and out of overlaps.
	shift   screw
	perMass float64
	frame   *frame // nil unless it is free
	index   int32
}

// row is one direction in which an impulse can act between two movers.
type row struct {
	direction    geom.Vec3
	leverA       geom.Vec3 // the angular impulse that a unit impulse gives
	leverB       geom.Vec3
	turnA, turnB geom.Vec3 // and the spin
	mass         float64   // the impulse that changes the rate by 1
	impulse      float64   // so far
	target       float64   // the least rate allowed
}

// joint is a contact while its island is being solved.
type joint struct {
	*contact
	a, b                  *mover
	normals               []row // one for each point
	rubs                  []row // see addFriction
	restitution, friction float64
	lever                 float64 // metres, at which friction resists turning
	bounces               int
}

// rounds returns how many iterations an island may take. Small ones can afford
// the hundreds that a large ratio of masses needs; most converge in a few.
func (s *solver) rounds(least int) int { return max(least, min(600, 400*least/len(s.rows))) }

func (s *solver) solve(m *Manager, contacts []contactRef) {
	const mostRows = 4 + 5 // points, and friction
	n := len(contacts)
	// All three are pointed into, so none may grow while it is being filled.
	s.m, s.movers, s.joints, s.rows = m, withRoom(s.movers, 2*n+32), withRoom(s.joints, n+16), withRoom(s.rows, mostRows*(n+16))
	for _, c := range contacts {
		s.addJoint(c.contact)
	}
	s.bounce()
	s.press()
	s.part()
	s.finish()
}

func (s *solver) addJoint(c *contact) {
	m := s.m
	s.joints = s.joints[:len(s.joints)+1]
	j, ta := &s.joints[len(s.joints)-1], &m.traits[c.indexA]
	j.contact, j.a, j.b, j.rubs, j.bounces = c, s.moverOf(c.indexA), s.moverOf(c.indexB), nil, 0
	j.restitution, j.friction = ta.restitution, ta.friction
	if c.indexB != none {
		tb := &m.traits[c.indexB]
		j.restitution, j.friction = floats.Greater(ta.restitution, tb.restitution), math.Sqrt(ta.friction*tb.friction)
	}
	j.normals = s.takeRows(c.count)
	for i := range j.normals {
		j.normals[i].aim(j, c.normal, c.points[i].arm)
	}
}

func (s *solver) takeRows(n int) []row {
	s.rows = s.rows[:len(s.rows)+n]
	return s.rows[len(s.rows)-n:]
}

// moverOf returns a free body's one mover. Anything else gets a new one each
// time, since it may be in islands that other workers are solving.
func (s *solver) moverOf(i int32) *mover {
	free, place := s.m.isFree(i), s.m.islands.parent
	if free && place[i] != none {
		return &s.movers[place[i]]
	}
	s.movers = append(s.movers, mover{index: i})
	body := &s.movers[len(s.movers)-1]
	if i != none {
		body.velocity.linear, body.velocity.angular = s.m.motions[i].velocity, s.m.frames[i].spin
	}
	if free {
		body.perMass, body.frame, place[i] = s.m.traits[i].perMass, &s.m.frames[i], int32(len(s.movers)-1)
	}
	return body
}

// aim makes r push along a unit direction at the point that arm reaches from a.
func (r *row) aim(j *joint, direction, arm geom.Vec3) {
	r.set(j, direction, arm.Cross(direction), arm.Sub(j.between).Cross(direction))
}

func (r *row) set(j *joint, direction, leverA, leverB geom.Vec3) {
	r.direction, r.leverA, r.leverB, r.turnA, r.turnB, r.mass, r.impulse = direction, leverA, leverB, geom.Vec3{}, geom.Vec3{}, 0, 0
	if j.a.frame != nil {
		r.turnA = j.a.frame.turnBy(leverA)
	}
	if j.b.frame != nil {
		r.turnB = j.b.frame.turnBy(leverB)
	}
	if give := j.coupling(r, r); give > 0 {
		r.mass = 1 / give
	}
}

// coupling returns how much a unit impulse on one row changes the rate of another.
func (j *joint) coupling(pushed, other *row) float64 {
	return float64((j.a.perMass+j.b.perMass)*pushed.direction.Dot(other.direction)) + pushed.turnA.Dot(other.leverA) + pushed.turnB.Dot(other.leverB)
}

// rate returns how fast, or how far, b moves from a along the row.
func (r *row) rate(a, b *screw) float64 {
	return b.linear.Sub(a.linear).Dot(r.direction) + b.angular.Dot(r.leverB) - a.angular.Dot(r.leverA)
}

func (j *joint) speed(r *row) float64 { return r.rate(&j.a.velocity, &j.b.velocity) }

// gap returns that of point i, with the shifts so far.
func (j *joint) gap(i int) float64 {
	return j.points[i].gap + j.normals[i].rate(&j.a.shift, &j.b.shift)
}

// apply gives b an impulse along a row and a its opposite.
func (j *joint) apply(r *row, a, b *screw, impulse float64) {
	a.linear, a.angular = a.linear.AddScaled(r.direction, -impulse*j.a.perMass), a.angular.AddScaled(r.turnA, -impulse)
	b.linear, b.angular = b.linear.AddScaled(r.direction, impulse*j.b.perMass), b.angular.AddScaled(r.turnB, impulse)
}

func (j *joint) kick(r *row, impulse float64) { j.apply(r, &j.a.velocity, &j.b.velocity, impulse) }

// uphold pushes, and never pulls, until each normal's rate is at least its
// target. It returns the largest change that it made to a rate.
func (j *joint) uphold(a, b *screw) (largest float64) {
	for i := range j.normals {
		r := &j.normals[i]
		if change := floats.Greater(float64((r.target-r.rate(a, b))*r.mass), -r.impulse); change != 0 {
			r.impulse += change
			j.apply(r, a, b, change)
			largest = floats.Greater(largest, math.Abs(change)/r.mass)
		}
	}
	return largest
}

// press finds the lasting forces: those that keep gaps from closing, and friction.
func (s *solver) press() {
	const settled = 1e-5 // m/s
	recall := !s.crushed()
	for k := range s.joints {
		j := &s.joints[k]
		for i := range j.normals {
			j.normals[i].target = -floats.Greater(0, j.gap(i)) / s.m.dt
		}
		s.addFriction(j)
	}
	for k := range s.joints {
		if j := &s.joints[k]; recall && j.bounces == 0 {
			s.m.recallImpulses(j.contact)
			j.warmUp()
		}
	}
	for range s.rounds(16) {
		largest := 0.0
		for k := range s.joints {
			j := &s.joints[k]
			if j.rubs != nil {
				largest = floats.Greater(largest, j.rub())
			}
			largest = floats.Greater(largest, j.uphold(&j.a.velocity, &j.b.velocity))
		}
		if largest < settled {
			break
		}
	}
	for k := range s.joints {
		if s.joints[k].remember(); s.joints[k].touching {
			s.touching++
		}
	}
}

// crushed reports whether something kinematic is forcing its way into the
// island. No impulse can stop that, and remembered ones would grow without end.
func (s *solver) crushed() bool {
	for k := range s.joints {
		if j := &s.joints[k]; j.carried() && j.leastGap() < -marginSlops*j.slop {
			return true
		}
	}
	return false
}

// carried reports whether one side is being moved by its owner.
func (j *joint) carried() bool {
	return j.a.frame == nil && j.a.velocity != screw{} || j.b.frame == nil && j.b.velocity != screw{}
}

func (j *joint) warmUp() {
	for i := range j.normals {
		if r := &j.normals[i]; j.points[i].impulse != 0 {
			r.impulse = j.points[i].impulse
			j.kick(r, r.impulse)
		}
	}
	for i := range j.rubs {
		r := &j.rubs[i]
		if r.impulse = j.contact.friction.Dot(r.direction); i >= slidingRows {
			r.impulse = j.torque.Dot(r.leverB)
		}
		j.kick(r, r.impulse)
	}
}

func (j *joint) remember() {
	j.touching = j.bounces > 0
	for i := range j.normals {
		j.points[i].impulse = j.normals[i].impulse
		j.touching = j.touching || j.points[i].impulse > 0 || j.points[i].gap <= 0
	}
	j.contact.friction, j.torque = geom.Vec3{}, geom.Vec3{}
	for i := range j.rubs {
		if r := &j.rubs[i]; i < slidingRows {
			j.contact.friction = j.contact.friction.AddScaled(r.direction, r.impulse)
		} else {
			j.torque = j.torque.AddScaled(r.leverB, r.impulse)
		}
	}
}

// part shifts bodies out of each other, a little at each step.
func (s *solver) part() {
	const (
		share   = 0.3 // of an overlap that one step undoes
		fastest = 3.0 // m/s
	)
	for k := range s.joints {
		j := &s.joints[k]
		for i := range j.normals {
			r, gap, least := &j.normals[i], j.points[i].gap, -j.slop
			if gap < least {
				least = gap + floats.Lesser(float64(share*(least-gap)), float64(fastest*s.m.dt))
			}
			r.impulse, r.target = 0, least-gap-float64(j.speed(r)*s.m.dt)
		}
	}
	for range s.rounds(4) {
		moved := false
		for k := range s.joints {
			j := &s.joints[k]
			moved = j.uphold(&j.a.shift, &j.b.shift) > 0.002*j.slop || moved
		}
		if !moved {
			break
		}
	}
}

// topSpeed, in m/s, keeps numbers finite when an elastic body is crushed.
const topSpeed = 100_000

func (s *solver) finish() {
	for k := range s.movers {
		body := &s.movers[k]
		if body.frame == nil {
			continue
		}
		b, f := &s.m.motions[body.index], body.frame
		b.at, b.velocity, f.spin = b.at.Add(body.shift.linear), body.velocity.linear, body.velocity.angular
		if speed := b.velocity.Len() + float64(f.spin.Len()*b.reach); speed > topSpeed {
			b.velocity, f.spin = b.velocity.Scale(topSpeed/speed), f.spin.Scale(topSpeed/speed)
		}
		if b.shape == OBB && body.shift.angular != (geom.Vec3{}) {
			f.rotation = f.rotation.Turned(body.shift.angular)
		}
	}
}
