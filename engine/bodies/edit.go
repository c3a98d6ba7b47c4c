package bodies

import (
	"cmp"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/internal/schema"
)

// maxBodies bounds the bodies in a world at one time.
const maxBodies = 200_000

// Spawn checks bodies, whose given ids are already claimed, and returns the
// change that adds them.
func (s *System) Spawn(bodies []Body, ids *sim.IDs) (commit func(), err error) {
	if len(s.handles)+len(bodies) > maxBodies {
		return nil, schema.Errorf("bodies", "over the limit of %d bodies", maxBodies)
	}
	added := make([]collide.Component, len(bodies))
	for i, b := range bodies {
		if b.ID == "" {
			b.ID = ids.MakeUp("body")
		}
		if b.At == nil {
			b.At = new(s.manager.Size().Scale(0.5))
		}
		if added[i], err = s.check(&b); err == nil {
			err = cmp.Or(s.checkPlace(&added[i]), b.checkGiven())
		}
		if err != nil {
			return nil, schema.WithinItem("bodies", i, err)
		}
	}
	return func() {
		s.index()
		s.manager.Reserve(len(added))
		for _, c := range added {
			s.handles = append(s.handles, known(s.manager.Add(c)))
			s.note(s.handles[len(s.handles)-1])
		}
	}, nil
}

func (s *System) check(b *Body) (collide.Component, error) {
	c, err := b.component()
	if err == nil {
		err = s.manager.Check(c)
	}
	return c, err
}

// checkPlace refuses a free body whose centre is in a wall. One that merely
// overlaps a wall is pushed out, and the others may stand anywhere.
func (s *System) checkPlace(c *collide.Component) error {
	if c.Mode != collide.Free || c.Trigger {
		return nil
	}
	at, height := c.Centre(), s.manager.Size().Z
	if height > 0 && (at.Z < 0 || at.Z > height) {
		return schema.Within("at", sim.NoRoom("a height of %.6g is outside the world, which runs from 0 to %g", at.Z, height))
	}
	return schema.Within("at", s.manager.Walls().CheckFree(at.XY()))
}

// Sections lists the first parts of the keys that Set takes.
func (s *System) Sections() []string { return []string{"bodies"} }

// Set changes the setting at bodies.path, for all bodies that it names or none.
func (s *System) Set(_, path string, value any) error {
	s.index()
	id, name := sim.SplitKey(path)
	chosen := s.handles
	if h, found := s.byID[id]; found {
		chosen = []collide.Handle{h}
	} else if id != "" {
		var ids []string
		s.Agents(func(a sim.Agent) bool { ids = append(ids, a.ID); return true })
		return sim.UnknownID(id, ids)
	}
	example := schema.Default[Body]()
	field, err := schema.SetLive(&example, name, value)
	if err != nil {
		return sim.WithinID(id, err)
	}

	changed := make([]collide.Component, len(chosen))
	for i, h := range chosen {
		b := bodyOf(known(s.manager.Get(h)))
		field.Copy(&b, &example)
		// Only a change that moves or frees a body can put it where it may not be.
		if changed[i], err = s.check(&b); err == nil && field.Label == "" {
			err = s.checkPlace(&changed[i])
		}
		if err != nil {
			return sim.WithinID(id, err)
		}
	}
	for i, h := range chosen {
		known(0, s.manager.Set(h, changed[i]))
	}
	s.indexed = false
	return nil
}
