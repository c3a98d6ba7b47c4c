package people

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
)

// System runs a society on the clock of a world.
type System struct {
	society *Society
	host    kit.Host
	events  []sim.Event // of the step under way
}

func newSystem(host kit.Host, scene kit.Fields) kit.System {
	sys := &System{society: NewSociety(kit.Get[Radio](scene, "Radio"), Map{Origin: host.Origin}, host.Seed), host: host}
	sys.society.hosted = true
	sys.society.OnEvent(func(e Event) {
		event := host.Clock.Event(e.Kind, e.ID, e.Other)
		event.Reason = e.Reason
		if s := sys.society; s.within && s.moment > s.advance.From {
			event.Time = s.moment
		}
		sys.events = append(sys.events, event)
	})
	return sys
}

// Society returns the one that the system runs.
func (sys *System) Society() *Society { return sys.society }

// WorldChanged has contacts found as collisions are.
func (sys *System) WorldChanged(method collide.BroadPhase) { sys.society.SetBroadPhase(method) }

// Step runs the handlers of the time at which it begins, moves everyone on, and runs those of the moments on the way.
func (sys *System) Step(events []sim.Event) []sim.Event {
	s, next := sys.society, *sys.host.Clock
	next.Advance()
	s.runTimeHandlers()
	// Whole nanoseconds keep a tick that is due at 0.3 s from coming just before it.
	s.moveTo(math.Round(next.Time()*1e9) / 1e9)
	sys.moveRiders()
	s.runMoments(false)
	events, sys.events = append(events, sys.events...), sys.events[:0]
	return events
}

// moveRiders puts each person who rides where their carrier now is.
func (sys *System) moveRiders() {
	s := sys.society
	for _, a := range s.riders {
		if !a.riding() {
			continue
		}
		at, velocity, found := sys.host.Peers.Locate(a.rides)
		if !found {
			continue
		}
		if !a.present {
			a.stays[0], a.before, a.present = stay{from: s.now, until: s.now, absentBefore: true}, at, true
		}
		if at != a.at {
			s.revisions++
		}
		a.at, a.velocity, a.stays[0].at, s.indexed = at, velocity, at, false
	}
}

// Has reports whether a person bears the id.
func (sys *System) Has(id string) bool { return sys.society.has(id) }

// Remove takes away the people whose ids are in the set, with their contacts and all connections to them.
func (sys *System) Remove(ids map[string]bool) {
	s := sys.society
	before := len(s.actors)
	if s.actors = slices.DeleteFunc(s.actors, func(a *Actor) bool { return ids[a.id] }); len(s.actors) == before {
		return
	}
	for _, a := range s.actors {
		gone := func(id string) bool { return ids[id] }
		a.connections, a.passers = slices.DeleteFunc(a.connections, gone), slices.DeleteFunc(a.passers, gone)
	}
	s.meetings = slices.DeleteFunc(s.meetings, func(m meeting) bool { return ids[m.a.id] || ids[m.b.id] })
	s.revisions++
	s.number()
	s.restartMeetings()
}

// Sections lists the settings that keys can reach.
func (sys *System) Sections() []kit.Section { return sys.society.sections() }

// State passes everything that shapes the run through st.
func (sys *System) State(st *sim.State) { sys.society.state(st) }

// InUse reports whether there is any person.
func (sys *System) InUse() bool { return len(sys.society.actors) > 0 }

// Random reports whether someone may yet leave late, or runs an application, which is free to draw.
func (sys *System) Random() bool {
	return slices.ContainsFunc(sys.society.actors, func(a *Actor) bool { return len(a.apps) > 0 || a.mayBeLate() })
}

// mayBeLate is whether lateness is still to be drawn for a departure that anyone could see.
func (a *Actor) mayBeLate() bool {
	it := a.ahead()
	for leg := a.decided; a.lateness > 0 && leg+1 < len(it); leg++ {
		if it[leg].at != it[leg+1].at || it.gapAfter(leg) || it[leg+1].absentAfter {
			return true
		}
	}
	return false
}

// Agents yields those with a location.
func (sys *System) Agents(yield func(sim.Agent) bool) {
	for _, a := range sys.society.actors {
		if a.present && !yield(sim.Agent{
			ID: a.id, Kind: "person", At: a.at, Heading: a.velocity.XY().Heading(), Velocity: a.velocity, Length: 2 * bodyRadius, Width: 2 * bodyRadius,
		}) {
			return
		}
	}
}

// Metrics adds the people's figures.
func (sys *System) Metrics(m sim.Metrics) {
	s := sys.society
	contacts := 0
	for range s.Inspect().Contacts {
		contacts++
	}
	m["people.count"], m["people.contacts"] = float64(len(s.actors)), float64(contacts)
}
