package formation

import (
	"cmp"
	"math"

	"github.com/motionyard/motionyard/geom"
)

// Form is how an order wants its units arranged. A zero field takes its default
// in a move, and stays as it is in a form command.
type Form struct {
	Formation string  `json:"formation" aka:"shape" label:"Shape" choices:"wall,column,wedge,box,circle,none" help:"The default is box. With none, all make for the one point."`
	Leader    string  `json:"leader" label:"Leader" choices:"virtual,centre,random" help:"The default, virtual, is a point in the middle. centre is the unit nearest to that; random is any unit, with the others to its right."`
	Spacing   float64 `json:"spacing" label:"Spacing" unit:"m" range:"0..1000" slider:"1.1..4/0.1" help:"Between neighbouring slots: by default 3 radii, and at least 2.1."`
	PerRow    int     `json:"perRow" label:"Units a row" range:"0..100000" slider:"1..30/1" help:"Of a wall or a column. By default a wall is four times as wide as deep, and a column the reverse."`
}

// or fills in what f leaves open.
func (f Form) or(other Form) Form {
	return Form{cmp.Or(f.Formation, other.Formation), cmp.Or(f.Leader, other.Leader), cmp.Or(f.Spacing, other.Spacing), cmp.Or(f.PerRow, other.PerRow)}
}

// complete returns the form with its defaults, for units up to a radius.
func (f Form) complete(radius float64) Form {
	f = f.or(Form{Formation: "box", Leader: "virtual", Spacing: float64(3 * radius)})
	f.Spacing = max(f.Spacing, float64(2.1*radius))
	return f
}

// RowLength returns how many of n units stand in a full row of a wall, a column or a box.
func (f Form) RowLength(n int) int {
	side := math.Sqrt(float64(n))
	switch f.Formation {
	case "wall":
		return min(n, cmp.Or(f.PerRow, int(math.Ceil(2*side))))
	case "column":
		return min(n, cmp.Or(f.PerRow, max(1, int(side/2))))
	}
	return int(math.Ceil(side))
}

// places returns n places about their own middle, the front ones first.
func (f Form) places(n int) []place {
	places := make([]place, 0, n)
	for rank := 0; len(places) < n; rank++ {
		left := n - len(places)
		switch f.Formation {
		case "none":
			places = append(places, place{})
		case "circle":
			places = appendRing(places, rank, left)
		case "wedge":
			places = appendRank(places, float64(rank), min(left, rank+1))
		default:
			places = appendRank(places, float64(rank), min(left, f.RowLength(n)))
		}
	}
	box := geom.Bounds(places[0].offset)
	for _, p := range places {
		box = geom.Bounds(box.Min, box.Max, p.offset)
	}
	for i := range places {
		places[i].offset = places[i].offset.Sub(box.Min.Lerp(box.Max, 0.5)).Scale(f.Spacing)
	}
	return places
}

// leadersPlace returns the index of the leader's own place, or -1 if it is virtual:
// the middle one, or for a random leader the one furthest to the left.
func (f Form) leadersPlace(places []place) (own int) {
	if f.Leader == "virtual" {
		return -1
	}
	for k, p := range places {
		if best := places[own].offset; f.Leader == "centre" && p.offset.Len() < best.Len() || f.Leader == "random" && p.offset.Y > best.Y {
			own = k
		}
	}
	return own
}

// staggerOf spreads a rank's units along the march by the golden ratio, which
// keeps any two neighbours well apart however many there are.
func staggerOf(file int) float64 {
	_, fraction := math.Modf(float64(float64(file) * 0.6180339887498949))
	return fraction - 0.5
}

func appendRank(places []place, behind float64, count int) []place {
	for file := range count {
		places = append(places, place{offset: geom.Vec2{X: -behind, Y: float64(float64(count-1)/2) - float64(file)}, stagger: staggerOf(file)})
	}
	return places
}

// appendRing adds the ring at a radius, or as much of it as there are units left for.
func appendRing(places []place, radius, left int) []place {
	count := min(left, max(1, 6*radius))
	for k := range count {
		places = append(places, place{offset: geom.Direction(float64(k) * 360 / float64(count)).Scale(float64(radius)), stagger: staggerOf(k)})
	}
	return places
}

// Order sends units to a place.
type Order struct {
	// Obeying has the ids of the units. In a file it is "units", as is the list that a spawn takes.
	Obeying []string   `json:"-" twin:"units" most:"50000" help:"For move and form: the ids of those who obey."`
	To      *geom.Vec2 `json:"to" unit:"m" range:"-1000000..1000000" help:"Where the leader goes."`
	Facing  *float64   `json:"facing" unit:"°" range:"-1000000..1000000" help:"The way to face there; by default, the way they came."`
	Queue   bool       `json:"queue" help:"Go there after the places that these same units are already bound for."`
	Form
}
