package formation

import (
	"cmp"
	_ "embed" // for the scripts
	"math"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/motionyard/motionyard/engine/scripting"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/script"
)

//go:embed scripts/starter.star
var starter string

//go:embed scripts/flock.star
var flockAsCode string

// Hook is what a unit with a script calls.
var Hook = script.Hook{
	Name: "steer", Params: "me, world, memory", Who: "a unit", Starter: starter, Classes: []*script.Class{unitClass, scripting.WorldClass},
	Help: "Runs every 0.1 s while the unit has no order, and returns the velocity that it wishes, as a vec. After an error the unit stands.",
}

// fewUnits is how many may all call their scripts in the same tick. In a larger crowd they take turns, which keeps ticks even.
const fewUnits = 50

// fellow is a unit as a script sees it.
type fellow struct {
	*unit
	squared float64 // its distance
	index   int32
}

var unitClass = scripting.AgentClass("unit",
	func(f *fellow) scripting.Body {
		return scripting.Body{ID: f.id, Role: "unit", At: f.at, Velocity: f.velocity, Speed: f.velocity.Len(), Heading: f.heading}
	},
	// These are read of every neighbour, and a whole Body would fetch three of a unit's cache lines.
	script.Field("at", "", func(m *script.Machine, f *fellow) script.Value { return m.Vec(f.at) }),
	script.Field("velocity", "", func(m *script.Machine, f *fellow) script.Value { return m.Vec(f.velocity) }),
	script.Field("top_speed", "The speed that it never exceeds, in m/s.", func(_ *script.Machine, f *fellow) script.Value { return script.Number(f.speed) }),
	script.Field("radius", "Its size, in metres.", func(_ *script.Machine, f *fellow) script.Value { return script.Number(f.radius) }),
)

// caller is what a unit needs for one call of its script.
type caller struct {
	s     *System
	me    fellow
	world scripting.World
	call  scripting.Call
	wish  geom.Vec2

	seen  []fellow // by all searches of the call, since the script may still hold those of an earlier one
	found []fellow // by the widest
	reach float64  // of that, in metres
}

// callers spares each call its allocations.
var callers = sync.Pool{New: func() any {
	c := new(caller)
	c.world.Others, c.call = c.others, scripting.Call{Hook: &Hook, Args: c.args, Accept: c.accept}
	return c
}}

// callScript returns what a unit's script wishes, which is nothing after an error.
func (s *System) callScript(i int32) geom.Vec2 {
	u, c := &s.units[i], callers.Get().(*caller)
	defer callers.Put(c)
	c.s, c.me = s, fellow{unit: u, index: i}
	c.world.Time, c.world.Ground, c.world.Radius = s.host.Clock.Time(), s.ground, clearance(u.radius)
	c.call.Script, c.call.ID = u.steerer.script, u.id
	if !s.scripts.Run(c.call) {
		return geom.Vec2{}
	}
	return c.wish
}

// args also forgets the searches, so that a call that a debugger repeats pays for them again.
func (c *caller) args(m *script.Machine) []script.Value {
	c.seen, c.reach = c.seen[:0], -1
	return []script.Value{m.New(unitClass, &c.me), m.New(scripting.WorldClass, &c.world)}
}

func (c *caller) accept(m *script.Machine, result script.Value) {
	wish, isVec := script.AsVec(result)
	if !isVec || math.IsNaN(wish.Len()) || math.IsInf(wish.Len(), 0) {
		m.Reject(result, "a velocity, such as vec(1, 0)")
	}
	c.wish = wish
}

func (c *caller) others(m *script.Machine, side scripting.Side, within float64) script.Value {
	if within > c.reach {
		c.search(m, within)
	}
	near := c.found[:sort.Search(len(c.found), func(k int) bool { return c.found[k].squared >= within*within })]
	if side != scripting.Either {
		m.Spend(len(near))
		near = slices.DeleteFunc(slices.Clone(near), func(f fellow) bool { return (f.army == c.me.army) != (side == scripting.Friends) })
	}
	return script.NewList(m, unitClass, near)
}

// search finds the other units within some metres, nearest first.
func (c *caller) search(m *script.Machine, within float64) {
	const stepsEach = 8
	s, a, first := c.s, &c.s.avoidance, len(c.seen)
	a.neighbours = s.crowd.near(a.neighbours, c.me.unit, c.me.index, min(within, 2*s.ground.Walls.Size().Len()))
	m.Spend(stepsEach * (1 + len(a.neighbours)))
	for _, place := range a.neighbours {
		d := &s.crowd.discs[place]
		if d.unit != notAUnit {
			offset := d.at.Sub(c.me.at)
			c.seen = append(c.seen, fellow{&s.units[d.unit], offset.Dot(offset), d.unit})
		}
	}
	c.found, c.reach = c.seen[first:], within
	sortFellows(c.found)
}

// sortFellows is Shell's sort. For the few dozen of a usual search that is quicker than one which calls a function to compare.
func sortFellows(list []fellow) {
	gap := 1
	for gap < len(list)/9 {
		gap = 3*gap + 1
	}
	for ; gap > 0; gap /= 3 {
		for i := gap; i < len(list); i++ {
			f, k := list[i], i
			for ; k >= gap && f.isBefore(&list[k-gap]); k -= gap {
				list[k] = list[k-gap]
			}
			list[k] = f
		}
	}
}

func (f *fellow) isBefore(other *fellow) bool {
	return f.squared < other.squared || f.squared == other.squared && f.index < other.index
}

func (u *unit) isScripted() bool { return u.steerer != nil && u.steerer.script != "" }

// hashArmies is for a world in which scripts can tell friends from opponents. Elsewhere an army is only for show.
func (s *System) hashArmies(st *sim.State) {
	if st.Hashing() && s.Inspect().AnyScripted() {
		for i := range s.units {
			st.Text(&s.units[i].army)
		}
	}
}

// AsCode returns a script that steers as those of a unit's behaviours do which make a flock, and their names.
func (u Unit) AsCode() (source string, replaced []string) {
	source = flockAsCode
	for kind, b := range behaviours {
		if b.needs != neighbours {
			continue
		}
		given := *u.Steering.of(kind)
		if given != nil {
			replaced = append(replaced, b.name)
		}
		given, name := cmp.Or(given, &Behaviour{}), strings.ToUpper(b.name)
		source = script.WithConstant(source, name, schema.FormatNumber(given.Weight))
		source = script.WithConstant(source, name+"_RADIUS", schema.FormatNumber(cmp.Or(given.Radius, b.radius)))
	}
	return source, replaced
}

// IDs yields those of all units.
func (in Inspector) IDs(yield func(string) bool) {
	for i := range in.s.units {
		if !yield(in.s.units[i].id) {
			return
		}
	}
}

// AnyScripted reports whether a unit has a script.
func (in Inspector) AnyScripted() bool {
	for i := range in.s.units {
		if in.s.units[i].isScripted() {
			return true
		}
	}
	return false
}
