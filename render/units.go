package render

import (
	"fmt"
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/geom"
)

// UnitOverlays explain the formations.
type UnitOverlays struct {
	Mesh      bool `json:"mesh" label:"Mesh" help:"The trapezoids of ground that a unit's centre can be on, which paths are searched in."`
	Path      bool `json:"path" label:"Path" default:"true" help:"The leader, its path and the corners that it turns at."`
	Field     bool `json:"field" label:"Flow field" default:"true" help:"The arrows and contours of the field that the selected units follow, or else of the first, and the queues that it minds."`
	Slots     bool `json:"slots" label:"Slots" default:"true" help:"Each marching unit's slot, and a line from the unit to it."`
	Deal      bool `json:"deal" label:"Who got which slot" default:"true" help:"While up to 400 units take a new shape on the spot: a line from where each stood to the slot that it was given."`
	Urges     bool `json:"urges" label:"Steering arrows" default:"true" help:"For one selected unit: what each of its behaviours wishes, their sum, and the neighbours that it heeds."`
	Tracks    bool `json:"tracks" label:"Trails" default:"true" help:"Where each unit has just been, in a scene of up to 100."`
	Hurry     bool `json:"hurry" label:"Who hurries" default:"true" help:"A violet ring on each unit that is going faster than its leader, and by how much for the fastest."`
	Avoidance bool `json:"avoidance" label:"Avoidance" help:"For a unit that is avoiding something: the velocity that it wanted in grey, and the one it took in red."`
}

// mostTrailed is the units whose trails would still be more than a haze.
const mostTrailed = 100

// Points in a trail: a long one is for up to mostTraced units that steer.
const shortTrail, longTrail, mostTraced = 24, 150, 8

var unitKind = kind{agent: "unit", newPainter: func(f *frame) painter {
	return &unitRenderer{frame: f, trails: trails{every: 8, points: shortTrail, most: mostTrailed}}
}}

type unitRenderer struct {
	*frame
	trails  trails
	units   []formation.UnitState
	armies  []Army
	byArmy  batches
	hurried []string // the units whose haste was last written by them

	flow     shownFlow
	dealt    []geom.Segment
	steering steeringPlans
	urged    string // the id of the unit whose urges are shown
	urges    formation.Urges
}

func (r *unitRenderer) observe(world *engine.World) {
	if world.Units().Len() > mostTrailed {
		r.trails.byID = nil
	} else if r.trails.due(world) {
		// The curve that a few steered units make is the thing to see, so all of it stays.
		if r.trails.points, r.trails.lingers = shortTrail, false; world.Units().Len() <= mostTraced && world.Units().AnySteers() {
			r.trails.points, r.trails.lingers = longTrail, true
		}
		for u := range world.Units().All() {
			r.trails.note(u.ID, u.At)
		}
	}
}

func (r *unitRenderer) paint(depth pass) {
	switch depth {
	case planPass:
		r.drawUnitPlans()
	case agentPass:
		r.drawUnits()
	case overlayPass:
		r.drawGauges()
		r.drawUrges()
		r.drawSketch()
	case keyPass:
		r.explainUnits()
	}
}

func (r *unitRenderer) explainUnits() {
	show := &r.view.Show
	if len(r.armies) == 0 {
		return
	}
	var unnamed []colour
	for i, army := range r.armies {
		if !army.named {
			unnamed = append(unnamed, r.colours.ofArmy(army.hue))
		} else if i < len(armyColours) {
			r.explain(dotMark, r.colours.ofArmy(army.hue), clipped(army.Name, 24))
		}
	}
	if len(unnamed) > 1 {
		r.explainScale(dotMark, unnamed[0], unnamed[1], "units, a colour for each order")
	} else if unnamed != nil {
		r.explain(dotMark, unnamed[0], "unit")
	}
	r.explainIf(r.showsTrails() && r.world.Units().Len() <= mostTrailed, lineMark, r.colours.floor.mix(r.colours.ofArmy(r.armies[0].hue), 0.45), "trail")
	r.explainSteering()
	r.explainFlow()
	r.explainIf(len(r.dealt) > 0, lineMark, r.colours.faint, "from where it stood to its slot")
	r.explainIf(len(r.dealt) > 0 && r.world.Units().Deal().Crossings > 0, dotMark, r.colours.contact, "crossing")
	if !r.steering.any && !r.world.Units().AnyScripted() || slices.ContainsFunc(r.units, func(u formation.UnitState) bool { return u.Formation != 0 }) {
		r.explainFormations()
	}
	r.explainIf(show.Avoidance, lineMark, r.colours.faint, "velocity wanted")
	r.explainIf(show.Avoidance, lineMark, r.colours.contact, "velocity taken")
	r.explainIf(show.Mesh, lineMark, r.colours.floor.mix(r.colours.best, 0.5), "mesh")
}

func (r *unitRenderer) explainFormations() {
	show := &r.view.Show
	if r.areLeaderless() {
		r.explainIf(show.Path, ringMark, r.colours.chosen, "their place")
		r.explainIf(show.Slots && slices.ContainsFunc(r.units, func(u formation.UnitState) bool { return !u.Shapeless }), ringMark, r.colours.faint, "slot")
		return
	}
	r.explainIf(show.Path, diamondMark, r.colours.chosen, "leader")
	r.explainIf(show.Path, lineMark, r.colours.chosen, "its path")
	r.explainIf(show.Slots, ringMark, r.colours.faint, "slot")
	r.explainIf(show.Hurry, ringMark, r.colours.best, "faster than the leader")
}

// showsTrails is false while they would be mistaken for other lines.
func (r *unitRenderer) showsTrails() bool {
	return r.view.Show.Tracks && len(r.dealt) == 0 && len(r.urges.Neighbours) == 0
}

// gatherUnits keeps those in view, in a batch for each army.
func (r *unitRenderer) gatherUnits() {
	r.units, r.armies = r.units[:0], Armies(r.world)
	r.byArmy.reset(len(r.armies))
	army := 0
	for u := range r.world.Units().All() {
		if u.At = u.Before.Lerp(u.At, r.blend); !r.visible.Grow(u.Radius).Contains(u.At) && !r.visible.Contains(u.Slot) {
			continue
		}
		if !r.armies[army].Has(&u) {
			army = max(0, slices.IndexFunc(r.armies, func(a Army) bool { return a.Has(&u) }))
		}
		r.byArmy.add(army, len(r.units))
		r.units = append(r.units, u)
	}
}

func (r *unitRenderer) drawUnitPlans() {
	units := r.world.Units()
	r.gatherUnits()
	r.drawFlow()
	r.gatherSteering()
	r.drawSteeringPlans()
	r.drawDeal()
	width := 1.5
	if r.trails.lingers {
		width = 3
	}
	for k := 0; k < len(r.armies) && r.showsTrails() && len(r.trails.byID) > 0; k++ {
		r.list.stroke(r.colours.floor.mix(r.colours.ofArmy(r.armies[k].hue), 0.45), 1, width)
		for _, i := range r.byArmy[k] {
			if trail := r.trails.byID[r.units[i].ID]; len(trail) > 1 && trail[0] != trail[len(trail)-1] {
				r.path(OpLine, trail...)
			}
		}
	}
	if r.view.Show.Mesh && units.Len() > 0 {
		r.list.stroke(r.colours.floor.mix(r.colours.best, 0.5), 1, 1)
		for cell := range units.Mesh().Cells {
			if geom.Bounds(cell[:]...).Touches(r.visible) {
				r.path(OpPolygon, cell[:]...)
			}
		}
	}
	const smallestSlotted = 3 // pixels of a unit's radius
	if r.view.Show.Slots {
		r.list.stroke(r.colours.faint.mix(r.colours.ink, 0.3), 1, r.pixels(0.06, 1, 1.5))
		for i := range r.units {
			if u := &r.units[i]; u.Formation != 0 && !u.Resting && !u.Ahead && !u.Shapeless && u.Radius*r.camera.scale >= smallestSlotted {
				r.list.circle(r.camera.toScreen(u.Slot), 1.15*u.Radius*r.camera.scale+1.5) // wider than a unit, which would hide it
				r.path(OpLine, u.At, u.Slot)
			}
		}
	}
	if r.view.Show.Path {
		for f := range units.Formations() {
			r.drawPath(f)
		}
	}
}

func (r *unitRenderer) drawPath(f formation.Formation) {
	if len(f.Route) == 0 {
		return
	}
	r.list.stroke(r.colours.chosen, 1, 2)
	r.path(OpLine, f.At, f.Route[0])
	r.path(OpLine, f.Route...)
	r.list.circle(r.camera.toScreen(f.Leg.B), 7)
	for _, leg := range f.Queued {
		r.list.circle(r.camera.toScreen(leg.B), 7)
	}
	r.list.fill(r.colours.chosen, 1)
	for _, corner := range f.Route {
		r.list.circle(r.camera.toScreen(corner), 3.5)
	}
	for _, leg := range f.Queued {
		r.drawRoute(leg.A, []geom.Vec2{leg.B}, r.colours.chosen)
	}
}

func (r *unitRenderer) drawUnits() {
	for k, army := range r.armies {
		r.list.fill(r.colours.ofArmy(army.hue), 1)
		var middle geom.Vec2
		top := math.Inf(1)
		for _, i := range r.byArmy[k] {
			r.disc(r.units[i].At, r.units[i].Radius)
			if army.named {
				pixel := r.camera.toScreen(r.units[i].At)
				middle, top = middle.Add(pixel), min(top, pixel.Y-r.units[i].Radius*r.camera.scale)
			}
		}
		if count := float64(len(r.byArmy[k])); army.named && count > 0 && r.urged == "" { // a name would hide the arrows
			middle = middle.Scale(1 / count)
			r.labelBeside(middle, geom.Vec2{Y: top - middle.Y - 4}, clipped(army.Name, 24), r.colours.ofArmy(army.hue).mix(r.colours.ink, 0.35))
		}
	}
	r.list.fill(r.colours.onBody, 0.85)
	for i := range r.units {
		if u := &r.units[i]; u.Radius*r.camera.scale >= 4 {
			ahead := geom.Direction(u.Heading).Scale(u.Radius)
			tail, side := u.At.Sub(ahead.Scale(0.35)), ahead.Left().Scale(0.45)
			r.path(OpPolygon, u.At.Add(ahead.Scale(0.75)), tail.Add(side), u.At.Sub(ahead.Scale(0.05)), tail.Sub(side))
		}
	}
	r.list.stroke(r.colours.ink, 1, r.pixels(0.12, 1, 2.5))
	for i := range r.units {
		if u := &r.units[i]; r.view.Chosen[u.ID] || u.ID == r.view.Selected {
			r.disc(u.At, 1.12*u.Radius)
			if len(r.view.Chosen) <= 1 {
				r.ringIfSpeck(u.At.WithZ(0), u.Radius)
			}
		}
	}
	if r.view.Show.Hurry {
		r.drawHurry()
	}
	if r.view.Show.Avoidance {
		r.drawAvoidance()
	}
	if r.view.Show.Path {
		r.drawLeaders()
	}
}

// drawHurry rings each unit that is catching up or going round the outside of a turn, more thickly the faster it is.
func (r *unitRenderer) drawHurry() {
	// A figure stays with its unit until another is clearly faster, or it would flicker between near ties.
	const least, loyalty, smallest = 0.3, 0.2, 3 // m/s, m/s, pixels of a radius
	before := slices.Clone(r.hurried)
	r.hurried = r.hurried[:0]
	for k := range r.armies {
		var fastest *formation.UnitState
		lead := 0.0
		for _, i := range r.byArmy[k] {
			u := &r.units[i]
			if u.Hurry < least || u.Radius*r.camera.scale < smallest {
				continue
			}
			r.list.stroke(r.colours.best, 1, min(1.5+1.5*u.Hurry, 0.5*u.Radius*r.camera.scale))
			r.disc(u.At, u.Radius)
			claim := u.Hurry
			if slices.Contains(before, u.ID) {
				claim += loyalty
			}
			if claim > lead {
				fastest, lead = u, claim
			}
		}
		if fastest != nil {
			r.hurried = append(r.hurried, fastest.ID)
			r.labelBeside(r.camera.toScreen(fastest.At), geom.Vec2{Y: fastest.Radius*r.camera.scale + 2}, fmt.Sprintf("+%.1f m/s", fastest.Hurry), r.colours.best)
		}
	}
}

func (r *unitRenderer) drawAvoidance() {
	const seconds = 0.6
	for pass, c := range [...]colour{r.colours.faint, r.colours.contact} {
		r.list.stroke(c, 1, 2)
		for i := range r.units {
			if u := &r.units[i]; u.Wish.Dist(u.Velocity) > 0.05*u.Speed {
				r.path(OpLine, u.At, u.At.Add([...]geom.Vec2{u.Wish, u.Velocity}[pass].Scale(seconds)))
			}
		}
	}
}

// drawLeaders marks each with a diamond: solid on a unit, hollow where it is virtual.
func (r *unitRenderer) drawLeaders() {
	for f := range r.world.Units().Formations() {
		if f.Form.Formation == "none" || f.Form.Flows() || f.Units < 2 || f.Arrived && f.LeaderID == "" {
			continue
		}
		at, inside := f.At, r.colours.floor
		for i := range r.units {
			if r.units[i].ID == f.LeaderID {
				at, inside = r.units[i].At, r.colours.chosen
			}
		}
		ahead := geom.Direction(f.Heading).Scale(r.pixels(0.55, 7, 16) / r.camera.scale)
		diamond := [...]geom.Vec2{at.Add(ahead.Scale(1.3)), at.Add(ahead.Left().Scale(0.7)), at.Sub(ahead.Scale(0.7)), at.Sub(ahead.Left().Scale(0.7))}
		r.list.fill(inside, 1)
		r.path(OpPolygon, diamond[:]...)
		r.list.stroke(r.colours.chosen, 1, 2.5)
		r.path(OpPolygon, diamond[:]...)
	}
}
