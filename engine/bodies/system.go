package bodies

import (
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// System owns the bodies of one world. Their state lives in the collision manager.
type System struct {
	host    kit.Host
	handles []collide.Handle // in the order of arrival

	// All of these follow from the handles.
	byID    map[string]collide.Handle
	driven  []collide.Handle // the kinematic ones
	solids  []geom.Polygon
	indexed bool
}

func (s *System) component(h collide.Handle) collide.Component {
	c, err := s.host.Manager.Get(h)
	kit.Must(err)
	return c
}

func (s *System) index() {
	if s.indexed {
		return
	}
	s.byID, s.driven, s.solids, s.indexed = make(map[string]collide.Handle, len(s.handles)), nil, nil, true
	for _, h := range s.handles {
		s.note(h)
	}
}

func (s *System) note(h collide.Handle) {
	c := s.component(h)
	if s.byID[c.Owner] = h; c.Mode == collide.Kinematic {
		s.driven = append(s.driven, h)
	}
	if c.Mode == collide.Static && !c.Trigger && c.Mask&collide.AgentCategory != 0 && c.Category != 0 {
		if footprint := s.host.Manager.Footprint(h); footprint != nil {
			s.solids = append(s.solids, footprint)
		}
	}
}

// Solids returns where static bodies stand in the way of agents on the ground.
// The caller must not change them.
func (s *System) Solids() []geom.Polygon {
	s.index()
	return s.solids
}

// Step turns back the kinematic bodies that have reached the world's edge. The
// manager does the rest.
func (s *System) Step(events []sim.Event) []sim.Event {
	s.index()
	size := s.host.Manager.Size()
	for _, h := range s.driven {
		c := s.component(h)
		bound, _ := s.host.Manager.Bound(h)
		// One that is wider than the world, such as a piston, turns when its middle leaves.
		inward := func(speed, low, high, size float64) float64 {
			if high-low >= size {
				low = float64((low + high) / 2)
				high = low
			}
			if speed < 0 && low <= 0 || speed > 0 && high >= size {
				return -speed
			}
			return speed
		}
		velocity := geom.Vec3{
			X: inward(c.Velocity.X, bound.Min.X, bound.Max.X, size.X), Y: inward(c.Velocity.Y, bound.Min.Y, bound.Max.Y, size.Y),
			Z: inward(c.Velocity.Z, bound.Min.Z, bound.Max.Z, size.Z),
		}
		if velocity != c.Velocity {
			c.Velocity = velocity
			kit.Must(s.host.Manager.Set(h, c))
		}
	}
	return events
}

// HoldBack implements kit.Stoppable. A kinematic body that can push no further turns back.
func (s *System) HoldBack() {
	for _, h := range s.driven {
		if s.host.Manager.Progress(h) > stuck {
			continue
		}
		c := s.component(h)
		c.Velocity, c.Spin = c.Velocity.Scale(-1), c.Spin.Scale(-1)
		kit.Must(s.host.Manager.Set(h, c))
	}
}

// stuck is the share of its move up to which a body has made none, but for the rounding of substeps.
const stuck = 1e-9

// State passes the list of bodies through st.
func (s *System) State(st *sim.State) {
	sim.List(st, &s.handles, func(h *collide.Handle) { h.State(st) })
	s.indexed = s.indexed && !st.Restoring()
}

// InUse reports whether there is any body.
func (s *System) InUse() bool { return len(s.handles) > 0 }

// Has reports whether a body bears the id.
func (s *System) Has(id string) bool {
	s.index()
	_, found := s.byID[id]
	return found
}

// Remove takes away the bodies whose ids are in the set.
func (s *System) Remove(ids map[string]bool) {
	s.handles = slices.DeleteFunc(s.handles, func(h collide.Handle) bool {
		placed, _ := s.host.Manager.Place(h)
		if !ids[placed.Owner] {
			return false
		}
		s.indexed = false
		return s.host.Manager.Remove(h) == nil
	})
}

// Random is false: bodies follow from their state alone.
func (s *System) Random() bool { return false }
