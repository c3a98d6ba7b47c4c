package player

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/planner/nav"
	"github.com/motionyard/motionyard/render"
)

// orderPrefix starts the keys of the form that orders are given in.
const orderPrefix = "order."

// OrderTool is the one that the right mouse button always has, in a scene with units.
var OrderTool = Tool{Name: "order", Label: "Order", Icon: "flag", Drags: true, Help: "Click where the selected units should go, or drag to set their facing too. Shift queues."}

var unitKind = kind{
	present:  func(w *engine.World) bool { return w.Units().Len() > 0 },
	layout:   (*player).unitLayout,
	status:   (*player).unitStatus,
	click:    (*player).unitClick,
	controls: map[string]setter{orderPrefix: (*player).setForm, pathsPrefix: (*player).stepPaths},
}

// chosenUnits returns the selected ones, in the world's order.
func (p *player) chosenUnits() (units []formation.UnitState) {
	if len(p.view.Chosen) == 0 {
		return nil
	}
	for u := range p.world().Units().All() {
		if p.view.Chosen[u.ID] {
			units = append(units, u)
		}
	}
	return units
}

func idsOf(units []formation.UnitState) []string {
	ids := make([]string, len(units))
	for i, u := range units {
		ids[i] = u.ID
	}
	return ids
}

// shownFormation returns the first that has a selected unit, or with none selected the first of all.
func (p *player) shownFormation(chosen []formation.UnitState) (formation.Formation, bool) {
	for f := range p.world().Units().Formations() {
		if len(chosen) == 0 || slices.ContainsFunc(chosen, func(u formation.UnitState) bool { return u.Formation == f.ID }) {
			return f, true
		}
	}
	return formation.Formation{}, false
}

// orderForm returns the form that the panel shows and the next order takes.
func (p *player) orderForm(chosen []formation.UnitState) formation.Form {
	if f, found := p.shownFormation(chosen); found {
		return f.Form
	}
	return p.form
}

func (p *player) unitLayout(l *Layout) {
	l.Orders = true
	l.Tools[0].Drags, l.Tools[0].Help = true, "Click a unit, or drag a box round several. Shift adds or removes."
	l.Tools = append(l.Tools, OrderTool,
		Tool{Name: "unit", Label: "Add unit", Icon: "unit", Help: "Click on free ground to add a unit."},
		Tool{Name: "block", Label: "Add block", Icon: "block", Drags: true, Help: "Click to add 12 units, or drag over the ground to fill with them."})
	l.Overlays = append(l.Overlays, controlsFor(overlayPrefix, p.view.Show.UnitOverlays)...)

	chosen := p.chosenUnits()
	panel, form := Panel{Name: "units", Title: "All formations", Icon: "unit"}, p.orderForm(chosen)
	size := cmp.Or(len(chosen), p.world().Units().Len(), 1)
	if len(chosen) > 0 {
		panel.Title = count(len(chosen), "unit") + " selected"
	}
	form.Formation, form.Leader, form.Spacing = cmp.Or(form.Formation, "box"), cmp.Or(form.Leader, "virtual"), cmp.Or(form.Spacing, 1.5)
	form.PerRow = form.RowLength(size)
	forms := []formation.Form{form}
	for f := range p.world().Units().Formations() {
		if f.Form.PerRow = f.Form.RowLength(f.Units); len(chosen) == 0 {
			forms = append(forms, f.Form)
			forms[0] = forms[1]
		}
	}
	for _, c := range controlsFor(orderPrefix, forms...) {
		rows := form.Formation == "wall" || form.Formation == "column"
		if (c.Key != orderPrefix+"perRow" || rows) && (c.Key == orderPrefix+"formation" || form.Formation != "none") {
			panel.Controls = append(panel.Controls, c)
		}
	}
	panel.Controls = append(panel.Controls, controlsFor("formation.", p.world().Units().Settings())...)
	if len(chosen) == 1 {
		one := controlsFor("units."+chosen[0].ID+".", formation.Unit{Speed: chosen[0].Speed})
		l.Panels = append(l.Panels, Panel{Name: "unit", Title: schema.Shorten(chosen[0].ID), Icon: "unit", Controls: one})
	} else {
		var all []formation.Unit
		for u := range p.world().Units().All() {
			if own := (formation.Unit{Speed: u.Speed}); len(all) < 2 && !slices.Contains(all, own) {
				all = append(all, own) // two show that they differ
			}
		}
		if all != nil {
			panel.More = controlsFor("units.", all...)
		}
	}
	l.Panels = append(l.Panels, panel)
	p.pathsLayout(l)
}

func (p *player) unitStatus(s *Status, metrics sim.Metrics) {
	s.Tally = cmp.Or(s.Tally, grouped(int(metrics["formation.moving"]))+" moving")
	reading := Reading{Panel: "units", Title: "Mean distance from slot", Note: count(p.world().Units().Len(), "unit")}
	distances := map[int]float64{}
	for u := range p.world().Units().All() {
		distances[u.Formation] += u.At.Dist(u.Slot)
	}
	const mostRows = 6
	for f := range p.world().Units().Formations() {
		mean, label := distances[f.ID]/float64(f.Units), f.Form.Formation+", "+f.Form.Leader
		if f.Form.Formation == "none" {
			label = "none"
		}
		if label = render.FormationColours[len(reading.Rows)%len(render.FormationColours)] + ": " + label; len(reading.Rows) < mostRows {
			reading.Rows = append(reading.Rows, Row{Label: label, Value: fmt.Sprintf("%.2f m", mean), Bar: min(1, mean/3)})
		}
	}
	if reading.Rows != nil {
		s.Readings = append(s.Readings, reading)
	}
	p.pathsStatus(s)
}

// setForm changes the form of the selected units, or with none selected of all formations.
func (p *player) setForm(name string, value any) error {
	var change formation.Form
	if _, err := schema.Set(&change, name, value); err != nil {
		return err
	}
	if _, err := schema.Set(&p.form, name, value); err != nil {
		return err
	}
	units := p.chosenUnits()
	if len(units) == 0 {
		units = slices.DeleteFunc(slices.Collect(p.world().Units().All()), func(u formation.UnitState) bool { return u.Formation == 0 })
	}
	if len(units) == 0 {
		return nil
	}
	return p.command(engine.Command{Do: "form", Order: formation.Order{Obeying: idsOf(units), Form: change}})
}

// aim shows what a drag would do if it ended now.
func (p *player) aim(r Request) {
	p.view.Arrow, p.view.Marquee, p.view.Preview = geom.Segment{}, geom.Rect{}, nil
	switch r.Text {
	case "":
	case selectTool.Name, "block", wallTool.Name:
		p.view.Marquee = geom.Bounds(r.From, r.Pixel)
	case OrderTool.Name:
		if chosen := p.chosenUnits(); len(chosen) > 0 {
			order := p.orderOf(r, chosen)
			p.view.Arrow = geom.Segment{A: r.From, B: r.Pixel}
			p.view.Preview = order.Preview(len(chosen), chosen[0].Radius, *order.To, *cmp.Or(order.Facing, new(0.0)))
		}
	default:
		p.view.Arrow = geom.Segment{A: r.From, B: r.Pixel}
	}
}

func (p *player) orderOf(r Request, chosen []formation.UnitState) formation.Order {
	to := centimetres(p.view.Ground(p.world(), r.From).WithZ(0)).XY()
	order := formation.Order{Obeying: idsOf(chosen), To: &to, Queue: r.Shift, Form: p.orderForm(chosen)}
	if r.From != r.Pixel {
		order.Facing = new(math.Round(p.view.Ground(p.world(), r.Pixel).Sub(to).Heading()))
	}
	return order
}

// selectUnits handles the select tool, unless the click was on something else.
func (p *player) selectUnits(r Request) (handled bool, err error) {
	var hit []string
	picked, box := p.view.Pick(p.world(), r.Pixel), geom.Bounds(r.From, r.Pixel)
	for u := range p.world().Units().All() {
		if r.From == r.Pixel && u.ID == picked || r.From != r.Pixel && box.Contains(p.view.Pixel(p.world(), u.At)) {
			hit = append(hit, u.ID)
		}
	}
	// A finger has no right button, so a tap on open ground is the order.
	if r.Touch && r.From == r.Pixel && picked == "" && len(p.chosenUnits()) > 0 {
		return true, p.order(r)
	}
	if !r.Shift || p.view.Chosen == nil {
		p.view.Chosen = map[string]bool{}
	}
	// Shift takes away units that are all selected already, and otherwise adds them.
	adding := slices.ContainsFunc(hit, func(id string) bool { return !p.view.Chosen[id] })
	for _, id := range hit {
		p.view.Chosen[id] = adding
	}
	p.view.Selected = ""
	return len(hit) > 0 || r.From != r.Pixel, nil
}

// selection reads "all", "none" or "remove" from Text.
func (p *player) selection(r Request) error {
	ids := idsOf(p.chosenUnits())
	if p.view.Selected != "" {
		ids = append(ids, p.view.Selected)
	}
	p.view.Chosen, p.view.Selected = map[string]bool{}, ""
	if r.Text == "remove" && len(ids) > 0 {
		return p.command(engine.Command{Do: "remove", IDs: ids})
	}
	for u := range p.world().Units().All() {
		p.view.Chosen[u.ID] = r.Text == "all"
	}
	return nil
}

func (p *player) order(r Request) error {
	chosen := p.chosenUnits()
	if len(chosen) == 0 {
		return errors.New("no units are selected; click one, or drag a box round several")
	}
	if err := p.command(engine.Command{Do: "move", Order: p.orderOf(r, chosen)}); err != nil {
		return err
	}
	for f := range p.world().Units().Formations() {
		if f.Unreachable && f.ID == p.chosenUnits()[0].Formation && !r.Shift {
			return errors.New("they cannot get there, so they go to the nearest place that they can")
		}
	}
	return nil
}

func (p *player) unitClick(r Request) (handled bool, err error) {
	switch r.Text {
	case selectTool.Name:
		return p.selectUnits(r)
	case OrderTool.Name:
		return true, p.order(r)
	case "unit", "block":
		return true, p.addUnits(r)
	}
	return false, nil
}

// addUnits spawns those of a unit or a block that have room, and selects them.
func (p *player) addUnits(r Request) error {
	const spacing, most = 1.5, 2500
	world := p.world()
	area := geom.Bounds(p.view.Ground(world, r.From), p.view.Ground(world, r.Pixel))
	if r.Text == "block" && r.From == r.Pixel {
		half := geom.Vec2{X: 1.5 * spacing, Y: spacing}
		area = geom.Rect{Min: area.Min.Sub(half), Max: area.Max.Add(half)}
	}
	var units []formation.Unit
	for y := max(area.Min.Y, 0); y <= min(area.Max.Y, world.Walls().Size().Y)+1e-6; y += spacing {
		for x := max(area.Min.X, 0); x <= min(area.Max.X, world.Walls().Size().X)+1e-6 && len(units) < most; x += spacing {
			u := formation.NewUnit(centimetres(geom.Vec3{X: x, Y: y}).XY())
			if mesh := world.Units().Mesh(); r.Text == "unit" && mesh != nil && !world.Ground().Solid(*u.At) {
				*u.At, _, _ = mesh.Nearest(*u.At, nav.Anywhere)
			}
			if world.Ground().RoomFor(*u.At, u.Radius) && !p.occupied(*u.At, u.Radius) {
				units = append(units, u)
			}
		}
	}
	if len(units) == 0 {
		return errors.New("there is no room for a unit there; click on free ground")
	}
	before := world.Units().Len()
	if err := p.command(engine.Command{Do: "spawn", Agents: engine.Agents{Units: units}}); err != nil {
		return err
	}
	p.view.Chosen = map[string]bool{}
	for _, id := range idsOf(slices.Collect(world.Units().All())[before:]) {
		p.view.Chosen[id] = true
	}
	return nil
}

// occupied reports whether a disc would stand on the middle of another agent.
func (p *player) occupied(at geom.Vec2, radius float64) bool {
	shapes := p.world().Collisions()
	reach := geom.Vec3{X: radius, Y: radius, Z: radius}
	return slices.ContainsFunc(shapes.Within(nil, geom.BoxAround(at.WithZ(radius), reach), collide.AllGroups), func(h collide.Handle) bool {
		other, _ := shapes.Place(h)
		return !other.Trigger && other.At.XY().Dist(at) < radius+min(other.Half.X, other.Half.Y)
	})
}
