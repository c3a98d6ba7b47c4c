package formation

import (
	"fmt"
	"slices"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// Order sends units to a place.
type Order struct {
	// Obeying has the ids of the units. In a file it is "units", as is the list that a spawn takes.
	Obeying []string   `json:"-" twin:"units" most:"50000" help:"For move and form: the ids of those who obey; without it, all units."`
	To      *geom.Vec2 `json:"to" unit:"m" range:"-1000000..1000000" help:"Where the leader goes, or for point where the pointer is."`
	Facing  *float64   `json:"facing" unit:"°" range:"-1000000..1000000" help:"The way to face there; by default, the way they came."`
	Queue   bool       `json:"queue" help:"Each unit goes there after the places that it is already bound for."`
	Form
}

// order is an Order that some units are carrying out, or have queued.
type order struct {
	id     int
	to     geom.Vec2
	facing float64
	faces  bool
	form   Form
	given  Form // the part of that which is not left to the settings
	site   site
}

func (o *order) state(s *sim.State) {
	s.Int(&o.id)
	s.Vec2(&o.to)
	s.Float(&o.facing)
	s.Bool(&o.faces)
	o.form.state(s)
	if !s.Hashing() { // it shows in the form as soon as it matters
		o.given.state(s)
	}
	o.site.state(s)
}

// find returns the indexes of the units that an order names, sorted and each once.
func (s *System) find(ids []string) ([]int32, error) {
	s.index()
	switch {
	case ids != nil && len(ids) == 0:
		return nil, schema.Errorf("units", "the list is empty; name some units, or leave it out for all of them")
	case len(s.units) == 0 && ids == nil:
		return nil, schema.Errorf("units", "there are no units to obey")
	}
	ids = s.orAll(ids)
	members := make([]int32, len(ids))
	for k, id := range ids {
		var found bool
		if members[k], found = s.byID[id]; !found {
			return nil, schema.WithinItem("units", k, fmt.Errorf("no unit has the id %q; %s", schema.Shorten(id), schema.Suggest(id, s.ids())))
		}
	}
	slices.Sort(members)
	return slices.Compact(members), nil
}

// orAll returns the ids of those who obey an order, which is all if it names none.
func (s *System) orAll(ids []string) []string {
	if ids == nil {
		return s.ids()
	}
	return ids
}

// give sends the units of an order, which must have a To, on their way.
func (s *System) give(given Order) error {
	members, err := s.find(given.Obeying)
	if err != nil {
		return err
	}
	s.sleepers.wakeAll()
	o := order{to: *given.To, faces: given.Facing != nil, given: given.Form}
	if o.faces {
		o.facing = geom.WrapDegrees(*given.Facing)
	}
	s.unmark(members)
	if given.Queue {
		return s.enqueue(members, o)
	}
	o.form = o.given.Over(s.settings.Form()).complete(s.largestRadius(members))
	for _, i := range members {
		u := &s.units[i]
		for _, id := range u.queue {
			s.orderByID[id].site = site{}
		}
		u.queue, u.told = nil, toldNothing
	}
	if last := s.sharedOrder(members); last != nil && last.form.equal(o.form) && last.to.Dist(o.to) <= samePlace*o.form.Spacing {
		last.given = o.given
		s.amend(last, o, members)
	} else {
		s.dispatch(members, s.addOrder(o))
	}
	s.dropSpentOrders()
	return nil
}

// sharedOrder returns the order that some units, and no others, are carrying out. Without one it returns nil.
func (s *System) sharedOrder(members []int32) *order {
	first := s.groupOf(&s.units[members[0]])
	if first == nil {
		return nil
	}
	var obeying []int32
	for i := range s.units {
		if u := &s.units[i]; u.group != 0 && s.groupOf(u).order == first.order || slices.Contains(u.queue, first.orderID) {
			obeying = append(obeying, int32(i))
		}
	}
	if !slices.Equal(obeying, members) || slices.ContainsFunc(members, func(i int32) bool { return s.groupOf(&s.units[i]).order != first.order }) {
		return nil
	}
	return first.order
}

// amend corrects an order that was given again, so that whoever keeps clicking disturbs nobody.
func (s *System) amend(o *order, again order, members []int32) {
	// A crowd has no middle so exact that a miss of the hand would show.
	same := o.to == again.to || o.form.Formation == "none" && o.to.Dist(again.to) <= o.form.Spacing/2
	same = same && (!again.faces || o.faces && o.facing == again.facing)
	settled := !slices.ContainsFunc(members, func(i int32) bool { return s.units[i].gaveUp != noCause })
	if o.facing, o.faces = again.facing, again.faces; same && settled {
		return
	}
	o.to, o.site = again.to, site{}
	for _, g := range slices.Clone(s.groups) {
		if g.order == o && len(g.members) > 0 && !s.moveEnd(g) {
			s.dispatch(g.members, o)
		}
	}
}

// changeForm changes the form of the orders that some units have, which go on as they
// were. Units without one form up where they stand.
func (s *System) changeForm(given Order) error {
	members, err := s.find(given.Obeying)
	if err != nil {
		return err
	}
	s.sleepers.wakeAll()
	var loose []int32
	named := map[int]bool{}
	for _, i := range members {
		u := &s.units[i]
		if u.group == 0 {
			loose = append(loose, i)
			continue
		}
		named[s.groupOf(u).orderID] = true
		for _, id := range u.queue {
			named[id] = true
		}
	}
	radii := map[*order]float64{}
	for _, g := range s.groups {
		radii[g.order] = max(radii[g.order], g.radius)
	}
	for _, o := range s.orders {
		if named[o.id] {
			o.given = given.Over(o.given)
			o.reshape(given.Over(o.form).complete(max(radii[o], s.largestRadius(members))))
		}
	}
	s.reformChanged()
	if len(loose) > 0 {
		here := order{to: s.standpoint(loose), facing: s.units[loose[0]].heading, faces: true, given: given.Form}
		here.form = given.Over(s.settings.Form()).complete(s.largestRadius(loose))
		s.dispatch(loose, s.addOrder(here))
	}
	return nil
}

func (o *order) reshape(form Form) {
	if !form.equal(o.form) {
		o.form, o.site = form, site{}
	}
}

// reformChanged has each group take its order's form.
func (s *System) reformChanged() {
	for _, g := range slices.Clone(s.groups) {
		if len(g.members) > 0 && !g.form.equal(g.order.form) {
			s.reform(g)
		}
	}
}

func (s *System) largestRadius(members []int32) (radius float64) {
	for _, i := range members {
		radius = max(radius, s.units[i].radius)
	}
	return radius
}

func (s *System) addOrder(o order) *order {
	s.lastID++
	o.id = s.lastID
	s.orders, s.orderByID[o.id] = append(s.orders, &o), &o
	if len(s.orders) == 1 {
		s.survey()
		s.planned = s.terrain.hash
	}
	return &o
}

// dropSpentOrders forgets those that no unit has any more.
func (s *System) dropSpentOrders() {
	live := make(map[int]bool, len(s.orders))
	for _, g := range s.groups {
		live[g.orderID] = true
	}
	for i := range s.units {
		for _, id := range s.units[i].queue {
			live[id] = true
		}
	}
	s.orders = slices.DeleteFunc(s.orders, func(o *order) bool {
		if !live[o.id] {
			delete(s.orderByID, o.id)
		}
		return !live[o.id]
	})
}
