package traffic

import (
	"iter"
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// Inspector reads the roads and cars of a world and cannot change them.
type Inspector struct{ s *System }

// Inspect returns the system's read-only face.
func (s *System) Inspect() Inspector { return Inspector{s} }

// CarState is a car on the road.
type CarState struct {
	ID            string
	At            geom.Vec3 // the centre
	Facing        geom.Vec2
	Length, Width float64 // of its rectangle, which on a bend ends where it meets the car ahead
	Bent          bool    // it is drawn along its lane's curve
	Speed         float64
	Desired       float64 // its top speed, or the limit if that is lower
	Edge          string  // under its rear
	Lane          int
	Offset        float64 // from the edge's start to its rear
	Why           Reason
	WaitsFor      string    // the id of the car or obstacle behind that reason, if any
	WaitsAt       geom.Vec2 // where that car is; only for a car that has nearly stopped
	Stood         float64   // seconds
	Gridlocked    bool
}

func (c *car) report(blend float64) CarState {
	const crawling = 2 // m/s
	p, length := c.body(blend)
	first := c.trail[0]
	state := CarState{
		ID: c.id, At: p.at.WithZ(p.z), Facing: p.facing, Length: length, Width: c.width, Bent: !c.idm && c.length > 0 && c.onCurve(), Speed: c.speed, Desired: c.desired,
		Edge: first.in.to.edge.ID, Lane: first.in.to.number, Offset: (c.rear() - first.origin).metres(), Why: c.why, Stood: c.stood, Gridlocked: c.gridlocked,
	}
	if c.why == Blocked {
		state.WaitsFor, state.WaitsAt = c.blocker, p.at
	} else if other := c.waitsFor; other != nil && !other.gone {
		if state.WaitsFor, state.WaitsAt = other.id, p.at; c.speed < crawling || !c.idm {
			state.WaitsAt = other.poseBlended(blend).at
		}
	}
	return state
}

// Cars yields those on the roads, a share blend of the way from the previous tick to this.
func (in Inspector) Cars(blend float64) iter.Seq[CarState] {
	return func(yield func(CarState) bool) {
		for _, c := range in.s.cars {
			if !yield(c.report(blend)) {
				return
			}
		}
	}
}

// CarsFromAfar is Cars for a picture in which they are specks. It leaves out what takes long to look up and
// would not show: the edge, the cut of a rectangle on a bend, and whom a car waits for unless in a gridlock.
func (in Inspector) CarsFromAfar(blend float64) iter.Seq[CarState] {
	return func(yield func(CarState) bool) {
		for _, c := range in.s.cars {
			var state CarState
			if c.gridlocked {
				state = c.report(blend)
			} else {
				p := c.poseBlended(blend)
				state = CarState{ID: c.id, At: p.at.WithZ(p.z), Facing: p.facing, Length: c.length.metres(), Width: c.width, Speed: c.speed, Desired: c.desired}
			}
			if !yield(state) {
				return
			}
		}
	}
}

// Car returns one that is on the roads, and its settings without a route.
func (in Inspector) Car(id string) (CarState, Car, bool) {
	if c := in.s.byID[id]; c != nil && c.entered {
		return c.report(1), c.settings(), true
	}
	return CarState{}, Car{}, false
}

// Progress is how far a car has come.
type Progress struct {
	ID     string
	At     geom.Vec2
	Route  [2]string // the ids of its first and last edges; of a ring, one edge's alone
	Metres float64   // from the route's start to the car's rear
	Speed  float64
}

// Progress returns that of a car on the roads, or else the zero value.
func (in Inspector) Progress(id string) Progress {
	if c := in.s.byID[id]; c != nil && c.entered {
		return c.progress(in.s.net)
	}
	return Progress{}
}

// AllProgress yields that of each car on the roads.
func (in Inspector) AllProgress(yield func(Progress) bool) {
	for _, c := range in.s.cars {
		if !yield(c.progress(in.s.net)) {
			return
		}
	}
}

func (c *car) progress(net *network) Progress {
	first := c.trail[0]
	p, along := Progress{ID: c.id, At: c.poseBlended(1).at, Speed: c.speed}, net.lengthOf(c.route[:first.leg])+c.rear()-first.origin
	if c.loop { // cars that joined one ring at different edges count from the same one
		start, lap := slices.Index(c.route, slices.Min(c.route)), net.lengthOf(c.route)
		p.Route[0], along = net.edgeAt(c.route, start).ID, (along-net.lengthOf(c.route[:start])+lap)%lap
	} else {
		p.Route = [2]string{net.edgeAt(c.route, 0).ID, net.edgeAt(c.route, len(c.route)-1).ID}
	}
	p.Metres = along.metres()
	return p
}

// Examples returns the settings of the first few cars and of the sources' cars.
func (in Inspector) Examples() (some []Car) {
	const enough = 100
	for _, list := range [...][]*car{in.s.cars, in.s.waiting} {
		for _, c := range list[:min(len(list), enough)] {
			some = append(some, c.settings())
		}
	}
	for _, src := range in.Sources() {
		some = append(some, src.Car)
	}
	return some
}

// Path returns the line that a car's centre will follow, for up to some metres.
func (in Inspector) Path(id string, metres float64) (path []geom.Vec2) {
	c := in.s.byID[id]
	if c == nil || !c.entered {
		return nil
	}
	for p := range c.future(spanOf(metres), spanOf(max(2, metres/2000))) {
		path = append(path, p.at)
	}
	return path
}

// Settings returns those that all cars share.
func (in Inspector) Settings() Settings { return in.s.settings }

// Sources returns those that have not been removed.
func (in Inspector) Sources() (all []Source) {
	for _, src := range in.s.sources {
		if !src.removed {
			all = append(all, src.Source)
		}
	}
	return all
}

// Signals returns them with their present times.
func (in Inspector) Signals() []Signal { return in.s.net.signalTimes() }

// Credit says whose map the roads are.
func (in Inspector) Credit() string { return in.s.net.roads.Credit }

// Bounds returns the rectangle that holds the roads, if there are any.
func (in Inspector) Bounds() (geom.Rect, bool) { return in.s.net.bounds, in.s.InUse() }

// Spot is a place on a lane.
type Spot struct {
	Edge, Reverse string // Reverse is the other half of a two-way road
	Lane          int
	Offset        float64
	Distance      float64 // from the point asked about
	Node          string  // the nearer end of the edge
	At            geom.Vec2
}

// SpotNear returns the nearest place on a lane within some metres of a point.
func (in Inspector) SpotNear(p geom.Vec2, within float64) (spot Spot, found bool) {
	spot.Distance = within
	for _, l := range in.s.net.lanes {
		if l.edge.from.at.XY().Dist(p) > l.length.metres()+within+float64(float64(2*l.edge.Lanes)*l.edge.LaneWidth) {
			continue // too far for any part of it
		}
		if near := l.curve.nearest(p); near.at.Dist(p) < spot.Distance {
			end := l.edge.from
			if 2*near.s > l.length.metres() {
				end = l.edge.to
			}
			spot, found = Spot{l.edge.ID, "", l.number, near.s, near.at.Dist(p), end.id, near.at}, true
			if l.edge.reverse != nil {
				spot.Reverse = l.edge.reverse.ID
			}
		}
	}
	return spot, found
}

// TripFrom returns a car at a spot, bound for a random node by the fastest way.
func (in Inspector) TripFrom(spot Spot, example Car, random geom.Rand) Car {
	e, r := in.s.net.edgeByID[spot.Edge], router{net: in.s.net}
	example.Route, example.Lane, example.Loop = in.s.net.idsOf(r.wander(e, example.Speed, &random)), spot.Lane, false
	example.Offset = max(0, math.Floor(min(spot.Offset-float64(example.Length/2), e.length.metres()-example.Length)))
	// On a ring there is nowhere else to go.
	ring := []string{e.ID}
	for next := e; len(next.to.out) == 1 && len(ring) <= len(in.s.net.edges); ring = append(ring, next.ID) {
		if next = next.to.out[0]; next == e && e.reverse == nil {
			example.Route, example.Loop = ring, true
			break
		}
	}
	return example
}

// Agents yields the cars.
func (s *System) Agents(yield func(sim.Agent) bool) {
	for _, c := range s.cars {
		p, length := c.body(1)
		if !yield(sim.Agent{
			ID: c.id, Kind: "car", At: p.at.WithZ(p.z), Heading: p.facing.Heading(), Velocity: p.facing.Scale(c.speed).WithZ(0),
			Length: length, Width: c.width,
		}) {
			return
		}
	}
}

// Metrics adds the traffic's figures.
func (s *System) Metrics(m sim.Metrics) {
	var speeds, queued, gridlocked, waiting float64
	for _, c := range s.cars {
		if speeds += c.speed; c.speed < standing && (!c.special || c.top > 0) { // which seldom needs the journey
			queued++
		}
		if c.gridlocked {
			gridlocked++
		}
	}
	for _, src := range s.sources {
		waiting += float64(src.due - src.sent)
	}
	m["traffic.cars"], m["traffic.waiting"], m["traffic.arrived"] = float64(len(s.cars)), waiting+float64(len(s.waiting)), float64(s.arrived)
	m.SetRatio("traffic.meanSpeed", speeds, float64(len(s.cars)))
	m.SetRatio("traffic.flow", 3600*speeds, s.net.laneLength)
	m["traffic.queueLength"], m["traffic.gridlocked"] = queued, gridlocked
	m.SetRatio("traffic.meanTripTime", s.tripTime, float64(s.arrived))
}
