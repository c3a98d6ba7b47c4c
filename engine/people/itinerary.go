package people

import (
	"errors"
	"sort"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/planner/nav"
)

// stay is a Stay in a running society.
type stay struct {
	at          geom.Vec3
	from, until float64
	way         *way // to the next stay round the walls, once it has been needed
}

// way is the corners of a walk, both ends included.
type way struct {
	corners []geom.Vec3
	shares  []float64 // of its length, at each corner
}

// itinerary is stays in order. Before the first and after the last, a person is at those.
type itinerary []stay

// ground is what people walk round. Without an atlas they go straight.
type ground kit.Ground

const (
	bodyRadius  = 0.25 // metres
	walkingPace = 1.4  // m/s, on a detour
)

// check says why a person cannot stand at a place, or walk there from another.
func (g ground) check(at geom.Vec3, from *geom.Vec3) error {
	if g.Atlas == nil {
		return nil
	}
	if err := g.Walls.CheckFree(at.XY()); err != nil || from == nil {
		return err
	}
	mesh := g.Atlas.For(bodyRadius)
	_, there, _ := mesh.Nearest(at.XY(), nav.Anywhere)
	if _, here, _ := mesh.Nearest(from.XY(), nav.Anywhere); here != there {
		return sim.NoRoom("walls leave no way to (%.6g, %.6g) from (%.6g, %.6g)", at.X, at.Y, from.X, from.Y)
	}
	return nil
}

// wayBetween goes straight where new walls leave no way round.
func (g ground) wayBetween(from, to geom.Vec3) (w *way, metres float64) {
	corners := []geom.Vec2{from.XY()}
	if g.Atlas != nil && from.XY() != to.XY() {
		corners, _ = g.Atlas.For(bodyRadius).Route(corners, from.XY(), to.XY())
	}
	if len(corners) == 1 {
		corners = append(corners, to.XY())
	}
	w = &way{make([]geom.Vec3, len(corners)), make([]float64, len(corners))}
	for i := 1; i < len(corners); i++ {
		metres += corners[i].Dist(corners[i-1])
		w.shares[i] = metres
	}
	for i, corner := range corners {
		if w.shares[i] /= max(metres, 1e-300); i == len(corners)-1 {
			w.shares[i] = 1
		}
		w.corners[i] = corner.WithZ(from.Z + float64((to.Z-from.Z)*w.shares[i]))
	}
	return w, metres
}

// itinerary checks a schedule. An error names one of its stays.
func (s *Society) itinerary(schedule []Stay) (itinerary, error) {
	it := make(itinerary, len(schedule))
	for i, given := range schedule {
		if given.At == nil {
			return nil, schema.WithinItem("", i, schema.Within("at", errors.New("missing; a stay needs a place")))
		}
		var previous *geom.Vec3
		if i > 0 {
			previous = &it[i-1].at
		}
		at, err := s.chart.Locate(*given.At)
		if err == nil {
			err = s.ground.check(at, previous)
		}
		if it[i] = (stay{at: at, from: given.From, until: given.From}); given.Until != nil {
			it[i].until = *given.Until
		}
		switch from, until := schema.FormatNumber(it[i].from), schema.FormatNumber(it[i].until); {
		case err != nil:
			err = schema.Within("at", err)
		case i > 0 && it[i].from == 0 && it[i-1].until == 0 && at != it[i-1].at:
			err = schema.Errorf("from", "missing or 0; say when they arrive here")
		case it[i].until < it[i].from:
			err = schema.Errorf("until", "goes back in time: the stay would end at %s s, before it starts at %s s", until, from)
		case i > 0 && it[i].from < it[i-1].until:
			err = schema.Errorf("from", "the stays overlap: this one starts at %s s, before the previous one ends at %s s", from, schema.FormatNumber(it[i-1].until))
		}
		if err != nil {
			return nil, schema.WithinItem("", i, err)
		}
	}
	return it, nil
}

// leg returns the last stay that has begun by a time, or else the first.
func (it itinerary) leg(time float64) int {
	return max(0, sort.Search(len(it), func(i int) bool { return it[i].from > time })-1)
}

func (it itinerary) travels(leg int, time float64) bool {
	return leg+1 < len(it) && time > it[leg].until
}

func (it itinerary) wayFrom(leg int, g ground) *way {
	if it[leg].way == nil {
		it[leg].way, _ = g.wayBetween(it[leg].at, it[leg+1].at)
	}
	return it[leg].way
}

// place returns the location and velocity at a time within a leg.
func (it itinerary) place(leg int, time float64, g ground) (at, velocity geom.Vec3) {
	if !it.travels(leg, time) {
		return it[leg].at, velocity
	}
	from, to, seconds := it[leg].at, it[leg+1].at, it[leg+1].from-it[leg].until
	share := (time - it[leg].until) / seconds
	if g.Atlas != nil {
		w := it.wayFrom(leg, g)
		k := max(1, min(sort.SearchFloat64s(w.shares, share), len(w.shares)-1))
		part := max(w.shares[k]-w.shares[k-1], 1e-300)
		from, to, share, seconds = w.corners[k-1], w.corners[k], (share-w.shares[k-1])/part, seconds*part
	}
	return from.Lerp(to, share), to.Sub(from).Scale(1 / seconds)
}

// postpone makes the departure from a stay later. Each walk keeps its length, and
// later stays get shorter until the time is made up.
func (it itinerary) postpone(leg int, seconds float64) {
	it[leg].until += seconds
	for leg++; leg < len(it) && seconds > 0; leg++ {
		it[leg].from += seconds
		seconds = max(0, it[leg].from-it[leg].until)
		it[leg].until = max(it[leg].until, it[leg].from)
	}
}

func (it *itinerary) state(st *sim.State) {
	sim.List(st, (*[]stay)(it), func(s *stay) {
		st.Vec3(&s.at)
		st.Float(&s.from, &s.until)
	})
}
