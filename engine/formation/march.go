package formation

import (
	"math"
	"slices"
	"strconv"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/assign"
	"github.com/motionyard/motionyard/planner/nav"
)

// aboutTurn is the angle, in degrees, beyond which a formation does not wheel
// but takes the new heading at once, with its slots dealt out again.
const aboutTurn = 60

// middleOf returns the mean position of some units.
func (s *System) middleOf(members []int32) (middle geom.Vec2) {
	for _, i := range members {
		middle = middle.Add(s.units[i].at)
	}
	return middle.Scale(1 / float64(len(members)))
}

// nearestMember returns the index within a group of the unit nearest to a point.
func (s *System) nearestMember(g *group, p geom.Vec2) (nearest int) {
	for k, i := range g.members {
		if s.units[i].at.Dist(p) < s.units[g.members[nearest]].at.Dist(p) {
			nearest = k
		}
	}
	return nearest
}

// begin starts a group, whose members or form are new, on its current leg.
func (s *System) begin(g *group) {
	places := g.form.places(len(g.members))
	middle := s.middleOf(g.members)
	leader := s.chooseLeader(g, middle, places)
	for k, i := range g.members {
		u := &s.units[i]
		u.place, u.detour = places[k], false
	}
	s.takeRoll(g)

	// A middle that is walled off from the units is no place to start from.
	g.at = s.units[g.members[max(leader, 0)]].at
	if anchor := s.units[g.members[s.nearestMember(g, middle)]].at; leader < 0 {
		if g.at = anchor; s.terrain.Clear(anchor, middle, 0) {
			g.at = middle
		}
	}
	g.passing, g.speed = passing{}, 0
	s.plan(g, true)
}

// chooseLeader returns the leader's index within the group, or -1 for a virtual
// one, and shifts the places so that the leader's is at their origin.
func (s *System) chooseLeader(g *group, middle geom.Vec2, places []place) (leader int) {
	own := g.form.leadersPlace(places)
	if own < 0 {
		g.leaderID = ""
		return -1
	}
	leader = slices.IndexFunc(g.members, func(i int32) bool { return s.units[i].id == g.leaderID })
	if random := geom.NewRand(s.host.Seed, "leader "+strconv.Itoa(g.id)); g.form.Leader == "centre" {
		leader = s.nearestMember(g, middle)
	} else if leader < 0 {
		leader = random.Int(len(g.members))
	}
	g.leaderID, places[leader], places[own] = s.units[g.members[leader]].id, places[own], places[leader]
	origin := places[leader].offset
	for k := range places {
		places[k].offset = places[k].offset.Sub(origin)
	}
	return leader
}

// plan finds the leader's route for the current leg. Units that are not yet in
// formation, and any that must turn about, are dealt their slots.
func (s *System) plan(g *group, deal bool) {
	mesh, to := s.terrain.atlas.For(clearance(g.radius)), g.legs[0].to
	start, region, _ := mesh.Nearest(g.at, nav.Anywhere)
	goal, _, fits := mesh.Nearest(to, region)
	// A place that is free but for the units' own width counts as reached.
	g.unreachable = !fits || goal != to && (s.terrain.Solid(to) || goal.Dist(to) > 2*g.radius || !s.terrain.Clear(goal, to, 0))
	g.route, _ = mesh.Route(append(g.route[:0], start), start, goal)
	g.at, g.corner, g.along, g.arrived, g.warned = start, 1, 0, false, false
	if len(g.route) < 2 || nav.Length(start, g.route) < 1e-6 {
		g.route = append(g.route[:1], start.Add(geom.Direction(g.heading).Scale(1e-6)))
	}
	s.widen(g)
	g.lane.measure(g, &s.terrain)

	first := g.lane.pointAt(g.route, max(g.lane.reached[1], g.form.Spacing)).Sub(start).Heading()
	if deal = deal || math.Abs(geom.WrapDegrees(first-g.heading)) > 2*aboutTurn; deal {
		g.heading, g.winding = first, 0
		if depth, _ := g.lane.depthAt(0); s.isBent(g, depth) {
			g.winding = 1
		}
	}
	s.placeSlots(g, 0)
	if deal {
		s.deal(g)
	}
	for _, i := range g.members {
		s.units[i].resting, s.units[i].stood = false, false
	}
}

func (s *System) isBent(g *group, depth float64) bool {
	_, bent := g.lane.tightest(g, depth+g.extent.Min.X, depth+g.extent.Max.X+float64(2*g.form.Spacing))
	return bent
}

// widen moves the corners of a shortest route out from the walls that they hug,
// by as much as the inner wing needs and the ground allows.
func (s *System) widen(g *group) {
	const tries = 4
	shortest := slices.Clone(g.route)
	aways, room := make([]geom.Vec2, len(shortest)), slices.Repeat([]float64{math.MaxFloat64}, len(shortest))
	for i := 1; i+1 < len(shortest); i++ {
		corner := shortest[i]
		in, out := corner.Sub(shortest[i-1]).Unit(), shortest[i+1].Sub(corner).Unit()
		away, wing := in.Sub(out).Unit(), -g.extent.Min.Y
		if in.Cross(out) > 0 {
			wing = g.extent.Max.Y
		}
		inner, outer := s.terrain.room(strip{corner, away, g.radius, float64(2*wing) + float64(2*g.radius)}, g.ignored())
		if inner <= 1.5*g.radius { // or else it is rounding something small
			aways[i], room[i] = away, min(wing, float64((outer-inner)/2))
		}
	}
	// A corner beside a doorway has room of its own, but moving it alone would put a hook in the route.
	for i := 1; i < len(room); i++ {
		room[i] = min(room[i], room[i-1]+float64(taper*shortest[i].Dist(shortest[i-1])))
	}
	for i := len(room) - 2; i > 0; i-- {
		room[i] = min(room[i], room[i+1]+float64(taper*shortest[i].Dist(shortest[i+1])))
	}
	for i, away := range aways {
		for try, metres := 0, room[i]; away != (geom.Vec2{}) && try < tries && metres > 0; try, metres = try+1, metres/2 {
			moved := shortest[i].Add(away.Scale(metres))
			if s.terrain.RoomFor(moved, g.radius+float64(0.8*metres)) && s.terrain.Clear(g.route[i-1], moved, g.radius) && s.terrain.Clear(moved, shortest[i+1], g.radius) {
				g.route[i] = moved
				break
			}
		}
	}
}

// deal gives out a group's places again, for the least total travel. A leader keeps its own.
func (s *System) deal(g *group) {
	var who []*unit
	var from, to []geom.Vec2
	var places []place
	for _, i := range g.members {
		if u := &s.units[i]; u.id != g.leaderID && g.form.Formation != "none" {
			who, from, to, places = append(who, u), append(from, u.at), append(to, u.slot), append(places, u.place)
		}
	}
	for k, slot := range assign.Slots(from, to) {
		who[k].place, who[k].detour = places[slot], false
	}
}

// placeSlots puts each slot where the leader now has it. With a dt it also notes how they move.
func (s *System) placeSlots(g *group, dt float64) {
	facing := geom.Direction(g.heading)
	depth, _ := g.lane.depthAt(g.along)
	for _, i := range g.members {
		u := &s.units[i]
		slot := g.at.Add(u.offset.Rotate(facing))
		if g.winding > 0 {
			slot = slot.Lerp(g.lane.slot(g, depth, &u.place), g.winding)
		}
		if u.drift = (geom.Vec2{}); dt > 0 {
			u.drift = atMost(slot.Sub(u.slot).Scale(1/dt), u.speed)
		}
		u.slot = slot
	}
}

// patience returns the share of its speed at which a leader waits for stragglers.
func (s *System) patience(g *group) float64 {
	if !s.settings.CatchUp || len(g.members) == 1 {
		return 1
	}
	// The root mean square, so that one straggler counts for much among few and for little among many.
	squares, furthest := 0.0, float64(6*g.form.Spacing)
	for _, i := range g.members {
		if u := &s.units[i]; u.speed > 0 {
			lag := atMost(u.slot.Sub(u.at), furthest)
			squares += lag.Dot(lag)
		}
	}
	// It never quite stops, so that one unit that is stuck cannot hold up the rest for ever.
	return clamp(1.6-1.3*math.Sqrt(squares/float64(len(g.members)))/g.form.Spacing, 0.15, 1)
}

// march moves a group's leader and its slots on by a tick.
func (s *System) march(g *group, dt float64) {
	if g.form.Formation == "none" {
		s.swarm(g)
		return
	}
	share := s.giveWay(g, dt) * s.patience(g)
	if g.passing != g.lane.fitted {
		g.lane.fit(g)
	}
	// The ranks in the narrowest place are the fastest, and set the pace.
	depth, squeeze := g.lane.depthAt(g.along)
	tightest, _ := g.lane.tightest(g, depth+g.extent.Min.X, depth+g.extent.Max.X)
	if s.isBent(g, depth) {
		g.winding = min(1, g.winding+dt)
	} else {
		g.winding = max(0, g.winding-float64(dt/2))
	}
	done := g.lead(float64(share*min(1, tightest/squeeze)), dt)
	switch {
	case !done:
		s.placeSlots(g, dt)
	case len(g.legs) > 1:
		g.legs = slices.Delete(g.legs, 0, 1)
		s.plan(g, false)
	default:
		s.halt(g)
	}
}

// swarm has no leader to follow: all make for the end of the leg, each by itself.
func (s *System) swarm(g *group) {
	g.at = g.route[len(g.route)-1]
	s.placeSlots(g, 0)
	if len(g.legs) == 1 {
		s.halt(g)
	} else if s.middleOf(g.members).Dist(g.at) < 2*g.radius*math.Sqrt(float64(len(g.members))) {
		g.legs = slices.Delete(g.legs, 0, 1)
		s.plan(g, false)
	}
}
