package player

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
)

var (
	moveTool = Tool{Name: "move", Label: "Move", Icon: "move", Drags: true, Help: "Drag something to another place. With Shift, drag the way that it should face."}
	wallTool = Tool{Name: "wall", Label: "Wall", Icon: "wall", Drags: true, Help: "Drag a block of wall, or with Shift a thin one at any angle. Remove erases one. Cars keep to their roads, even through walls."}
)

// snapped rounds a point of the ground to about a hundredth of the world, which keeps walls tidy.
func (p *player) snapped(pixel geom.Vec2) (at geom.Vec2, step float64) {
	size := p.world().Walls().Size()
	step = math.Exp2(math.Floor(math.Log2(max(size.X, size.Y)/64) - max(p.view.Camera.Zoom, 0)))
	at = p.view.Ground(p.world(), pixel).Scale(1 / step)
	return geom.Vec2{X: max(0, min(math.Round(at.X)*step, size.X)), Y: max(0, min(math.Round(at.Y)*step, size.Y))}, step
}

func (p *player) setWalls(walls []geom.Polygon) error {
	return p.command(engine.Command{Do: "set", Key: "world.walls", Value: append([]geom.Polygon{}, walls...)})
}

func (p *player) drawWall(r Request) error {
	a, step := p.snapped(r.From)
	b, _ := p.snapped(r.Pixel)
	if a == b {
		return errors.New("drag from one corner of the wall to the other")
	}
	wall := geom.Polygon{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}}
	if side := centimetres(b.Sub(a).Unit().Left().Scale(max(step/2, 0.02)).WithZ(0)).XY(); r.Shift || a.X == b.X || a.Y == b.Y {
		wall = geom.Polygon{a.Add(side), b.Add(side), b.Sub(side), a.Sub(side)}
	}
	return p.setWalls(append(slices.Clone(p.world().Settings().Walls), wall))
}

// eraseWall removes the topmost wall or the tile at a pixel.
func (p *player) eraseWall(pixel geom.Vec2) error {
	at, settings := p.view.Ground(p.world(), pixel), p.world().Settings()
	for i, wall := range slices.Backward(settings.Walls) {
		if wall.Contains(at) {
			return p.setWalls(slices.Delete(slices.Clone(settings.Walls), i, i+1))
		}
	}
	rows := slices.Clone(settings.Tiles.Rows)
	col, row := int(math.Floor(at.X/settings.Tiles.Size)), len(rows)-1-int(math.Floor(at.Y/settings.Tiles.Size))
	if row < 0 || row >= len(rows) || col < 0 || col >= len(rows[row]) || rows[row][col] != '#' {
		return errors.New("there is nothing to remove there; click on what should go")
	}
	rows[row] = rows[row][:col] + "." + rows[row][col+1:]
	return p.command(engine.Command{Do: "set", Key: "world.tiles.rows", Value: rows})
}

// moveAgent drags or turns the one that a drag began on.
func (p *player) moveAgent(r Request) error {
	world := p.world()
	id, to := p.view.Pick(world, r.From), p.view.Ground(world, r.Pixel)
	for a := range world.Agents() {
		if a.ID != id || r.From == r.Pixel {
			continue
		}
		at, heading := centimetres(a.At.Add(to.Sub(p.view.Ground(world, r.From)).WithZ(0))), math.Round(to.Sub(a.At.XY()).Heading())
		change := func(section, name string, value any) error {
			return errors.Unwrap(p.command(engine.Command{Do: "set", Key: section + "." + id + "." + name, Value: value}))
		}
		switch {
		case a.Kind == "car":
			return errors.New("a car stays on its route; remove it, and add another where you want one")
		case a.Kind == "person":
			return p.moveStay(id, at)
		case a.Kind == "body" && r.Shift:
			return change("bodies", "rotation", geom.Yaw(heading))
		case a.Kind == "body":
			return change("bodies", "at", at)
		case r.Shift:
			return change(a.Kind+"s", "heading", heading)
		}
		return change(a.Kind+"s", "at", at.XY())
	}
	return p.moveWall(r)
}

// moveWall drags the topmost one that a drag began on.
func (p *player) moveWall(r Request) error {
	walls := slices.Clone(p.world().Settings().Walls)
	from, _ := p.snapped(r.From)
	to, _ := p.snapped(r.Pixel)
	for i, wall := range slices.Backward(walls) {
		if from == to || !wall.Contains(p.view.Ground(p.world(), r.From)) {
			continue
		}
		walls[i] = nil
		for _, corner := range wall {
			walls[i] = append(walls[i], corner.Add(to.Sub(from)))
		}
		return p.setWalls(walls)
	}
	return errors.New("drag an agent or a drawn wall to another place; tiles can only be removed")
}

// moveStay moves the one that a person is at, or is bound for.
func (p *player) moveStay(id string, at geom.Vec3) error {
	_, given, _ := p.world().People().Person(id)
	if given.Rides != "" {
		return errors.New("this person rides; move what carries them")
	}
	i := slices.IndexFunc(given.Schedule, func(s people.Stay) bool { return *s.Until >= p.world().Time() })
	if i < 0 {
		i = len(given.Schedule) - 1
	}
	given.Schedule[i].At = &people.Place{Metres: &at}
	return p.setSchedule(given)
}

// openEmpty reads the width in metres from Number.
func (p *player) openEmpty(r Request) error {
	s := scenario.New()
	s.World.Size, s.Notes = []float64{r.Number, 0.6 * r.Number}, "An empty scene. Pick a tool below, and click or drag on the ground."
	// People need hours to get anywhere.
	if r.Number >= 1000 {
		s.World.DT, s.World.Rate, s.World.Clock, s.Radio.Range = 10, 1440, 7*3600, 50
	}
	return p.open(scenario.Moment{Scenario: s}, "")
}

// retitle reads the title from Text, and the notes from Value.
func (p *player) retitle(r Request) error {
	changed, before := p.opened, p.version()
	changed.Title, changed.Notes = r.Text, fmt.Sprint(cmp.Or(r.Value, any("")))
	if err := schema.Check(changed); err != nil || changed.Title == p.opened.Title && changed.Notes == p.opened.Notes {
		return err
	}
	p.opened, p.edited = changed, true
	p.changeMade(before)
	return nil
}

// rewrite opens the JSON in File in place of the scene. With an error it returns the line at fault, if that is known.
func (p *player) rewrite(r Request) (string, error) {
	s, err := scenario.Parse(r.File)
	if err == nil {
		err = p.open(scenario.Moment{Scenario: s}, "")
	}
	if err != nil {
		return strconv.Itoa(schema.LineOf(r.File, err)), err
	}
	p.edited = true
	return "", nil
}
