package scripting

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/nav"
	"github.com/motionyard/motionyard/script"
)

// Body is what a script can read of any agent.
type Body struct {
	ID, Role       string
	At, Velocity   geom.Vec2
	Speed, Heading float64
	Absent         bool // it has no place just now
}

// AgentClass returns the class of a kind of agent: the members of a Body, and then its own.
// One of its own that has the name of a Body's is a quicker way to the same value, and needs no help.
func AgentClass[T any](kind string, of func(T) Body, own ...script.Member) *script.Class {
	field := func(name, help string, get func(Body) script.Value) script.Member {
		return script.Field(name, help, func(_ *script.Machine, agent T) script.Value { return get(of(agent)) })
	}
	members := []script.Member{
		script.Field("at", "Where it is, as a vec in metres.", func(m *script.Machine, agent T) script.Value {
			if b := of(agent); !b.Absent {
				return m.Vec(b.At)
			}
			return script.None
		}),
		script.Field("velocity", "How it moves, as a vec in m/s.", func(m *script.Machine, agent T) script.Value { return m.Vec(of(agent).Velocity) }),
		field("speed", "How fast it moves, in m/s.", func(b Body) script.Value { return script.Number(b.Speed) }),
		field("heading", "Which way it faces, in degrees anticlockwise from the right.", func(b Body) script.Value { return script.Number(b.Heading) }),
		script.Method("bearing(point)", "The degrees that it must turn to face a point, from -180 to 180. Left is positive.", func(a script.Args, agent T) script.Value {
			b := of(agent)
			return script.Number(geom.WrapDegrees(a.Point(0).Sub(b.At).Heading() - b.Heading))
		}),
		field("id", "Its name in the scene.", func(b Body) script.Value { return script.Text(b.ID) }),
		field("role", `"chaser", "runner", "unit", "car" or "person".`, func(b Body) script.Value { return script.Text(b.Role) }),
	}
	for _, member := range own {
		if i := slices.IndexFunc(members, func(m script.Member) bool { return m.Name == member.Name }); i >= 0 {
			member.Help = members[i].Help
			members[i] = member
		} else {
			members = append(members, member)
		}
	}
	return &script.Class{Name: "me", Kind: kind, Members: members}
}

// World is what a robot or a unit knows of its surroundings.
type World struct {
	Time   float64
	Ground kit.Ground
	Radius float64 // metres that its paths keep from the walls
	// Others returns a list of the agents of a side within some metres, nearest first.
	Others func(m *script.Machine, side Side, within float64) script.Value
}

// Side picks among the other agents.
type Side int

// The sides.
const (
	Either Side = iota
	Friends
	Opponents
)

// WorldClass is that of a *World.
var WorldClass = &script.Class{Name: "world", Kind: "world", Members: []script.Member{
	script.Field("opponents", "The other side, as far as it is in sight, nearest first. Each is like me. For a unit, the units of other armies.",
		func(m *script.Machine, w *World) script.Value { return w.Others(m, Opponents, math.Inf(1)) }),
	script.Field("friends", "The rest of its own side, likewise.",
		func(m *script.Machine, w *World) script.Value { return w.Others(m, Friends, math.Inf(1)) }),
	script.Method("near(radius)", "Those of either side within some metres, nearest first.",
		func(a script.Args, w *World) script.Value { return w.Others(a.Machine, Either, max(0, a.Number(0))) }),
	script.Field("time", "The seconds since the start.", func(_ *script.Machine, w *World) script.Value { return script.Number(w.Time) }),
	script.Field("size", "The width and the height of the world, as a vec. It starts at vec(0, 0).",
		func(m *script.Machine, w *World) script.Value { return m.Vec(w.Ground.Walls.Size()) }),
	script.Method("walk(a, b)", "The metres from a to b round the walls, or math.inf if there is no way.", func(a script.Args, w *World) script.Value {
		if corners, found := w.route(a); found {
			return script.Number(nav.Length(a.Point(0), corners))
		}
		return script.Number(math.Inf(1))
	}),
	script.Method("path(a, b)", "The corners of that way, without a and ending with b. It is empty if there is none.", func(a script.Args, w *World) script.Value {
		corners, _ := w.route(a)
		return script.List(a.Machine, corners, a.Vec)
	}),
	script.Method("ray(start, angle)", "The metres from a point to the first wall, in a direction in degrees.", ray),
}}

// lookSteps is the cost of finding a point or a line among the walls.
func (w *World) lookSteps() int { return 10 + int(math.Sqrt(float64(len(w.Ground.Walls.Faces())))) }

func (w *World) route(a script.Args) (corners []geom.Vec2, found bool) {
	const nodeSteps = 10
	a.Spend(4 * w.lookSteps())
	mesh, within := w.Ground.Atlas.For(w.Radius), geom.Rect{Max: w.Ground.Walls.Size()}
	for i := range 2 {
		// The nearest free ground to a point far outside takes a look at every cell.
		if at := a.Point(i); !within.Contains(at) || !mesh.Holds(at) {
			a.Spend(len(w.Ground.Walls.Faces()))
		}
	}
	corners, found = mesh.Route(nil, a.Point(0), a.Point(1))
	a.Spend(nodeSteps * mesh.Expanded())
	return corners, found
}

func ray(a script.Args, w *World) script.Value {
	start, walls := a.Point(0), w.Ground.Walls
	if a.Spend(w.lookSteps()); walls.Solid(start) {
		return script.Number(0)
	}
	beyond := start.Add(geom.Direction(a.Finite(1)).Scale(2 * walls.Size().Len()))
	return script.Number(walls.Ray(start, beyond).Dist(start))
}
