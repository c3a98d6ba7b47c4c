package player

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/chase"
	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

var roles = []string{chase.Chaser, chase.Runner}

var chaseKind = kind{
	present: hasRobots,
	layout:  (*player).chaseLayout,
	status:  (*player).chaseStatus,
	click: func(p *player, r Request) (bool, error) {
		if !slices.Contains(roles, r.Text) {
			return false, nil
		}
		return true, p.spawnRobot(r.Text, p.view.Ground(p.world(), r.Pixel))
	},
	controls: map[string]setter{decisionPrefix: (*player).stepSearch},
}

func hasRobots(world *engine.World) bool {
	for range world.Chase().Robots() {
		return true
	}
	return false
}

// shownRobots returns the robots that a role's panel stands for: the selected
// one if it has that role, or else all of the role.
func (p *player) shownRobots(role string) (robots []chase.Robot, selected bool) {
	for robot := range p.world().Chase().Robots() {
		if r := robot.Settings; r.Role == role && r.ID == p.view.Selected {
			return []chase.Robot{r}, true
		} else if r.Role == role {
			robots = append(robots, r)
		}
	}
	return robots, false
}

func (p *player) chaseLayout(l *Layout) {
	l.Driving, l.Decisions = len(p.driven()) > 0, true
	l.Overlays = append(l.Overlays, controlsFor(overlayPrefix, p.view.Show.ChaseOverlays)...)
	for _, role := range roles {
		l.Tools = append(l.Tools, Tool{Name: role, Label: "Add " + role, Icon: role, Help: "Click on free ground to add a " + role + "."})
		if robots, selected := p.shownRobots(role); len(robots) > 0 {
			l.Panels = append(l.Panels, p.rolePanel(role, robots, selected))
		}
		if role == chase.Chaser {
			p.decisionLayout(l)
		}
	}
}

func (p *player) rolePanel(role string, robots []chase.Robot, selected bool) Panel {
	panel, prefix := Panel{Name: role, Icon: role, Title: strings.ToUpper(role[:1]) + role[1:]}, role+"s."
	if selected {
		panel.Title, prefix = panel.Title+": "+robots[0].ID, "robots."+robots[0].ID+"."
	} else if len(robots) > 1 {
		panel.Title = "All " + count(len(robots), role)
	}

	// A setting that belongs to some brains shows only while one of them is in use.
	var names []string
	var help string
	wanted := map[string]bool{}
	for _, brain := range slices.Concat(chase.Brains(chase.Chaser), chase.Brains(chase.Runner)) {
		used := slices.ContainsFunc(robots, func(r chase.Robot) bool { return r.Brain == brain.Name })
		for _, setting := range brain.Reads {
			wanted[setting] = wanted[setting] || used
		}
	}
	if !slices.ContainsFunc(robots, func(r chase.Robot) bool { return r.Score == "" }) {
		wanted["distanceWeight"], wanted["speedWeight"] = false, false
	}
	for _, brain := range chase.Brains(role) {
		if names = append(names, brain.Name); brain.Name == robots[0].Brain {
			help = brain.Help
		}
	}
	for _, c := range controlsFor(prefix, robots...) {
		name := strings.TrimPrefix(c.Key, prefix)
		switch shown, special := wanted[name]; {
		case special && !shown:
		case name == "brain":
			// A brain's help describes its own score, which a formula replaces.
			if c.Choices = names; !c.Mixed && (robots[0].Score == "" || robots[0].Formula() == "") {
				c.Note = help
			}
			panel.Controls = append(panel.Controls, c)
		case name == "depth":
			panel.Controls = append(panel.Controls, c)
		case name == "score":
			panel.Controls = append(panel.Controls, scoreControl(c, robots))
		default:
			panel.More = append(panel.More, c)
		}
	}
	if role == chase.Chaser {
		panel.More = append(panel.More, controlsFor("chase.", p.world().Chase().Settings())...)
	}
	return panel
}

// scoreControl starts from the brain's own score, so that there is a formula to change.
func scoreControl(c Control, robots []chase.Robot) Control {
	robots = slices.DeleteFunc(slices.Clone(robots), func(r chase.Robot) bool { return r.Formula() == "" })
	if len(robots) == 0 {
		return c
	}
	text := robots[0].Formula()
	c.Typed, c.Wide, c.Value = true, true, text
	c.Mixed = slices.ContainsFunc(robots, func(r chase.Robot) bool { return r.Formula() != text })
	c.Help += " It has + - * / ^ < >, abs, sqrt, sin, cos, min and max. Enter applies it."
	if c.Note = "Use distance, walk, speed and bearing."; robots[0].Score != "" {
		c.Note += " Empty it for the brain's own score."
	}
	return c
}

func (p *player) chaseStatus(s *Status, metrics sim.Metrics) {
	p.decisionStatus(s)
	caught, free := int(metrics["chase.caught"]), int(metrics["chase.runners"])
	if caught+free > 0 {
		s.Tally = fmt.Sprintf("%d of %d caught", caught, caught+free)
	}
	if free == 0 && caught == 1 {
		s.Ending = fmt.Sprintf("Caught after %.1f s", metrics["chase.lastCatch"])
	} else if free == 0 && caught > 1 {
		s.Ending = fmt.Sprintf("All %d caught after %.1f s", caught, metrics["chase.lastCatch"])
	}
	for _, role := range roles {
		robots, _ := p.shownRobots(role)
		for _, r := range robots {
			if search, ok := p.world().Chase().Explain(r.ID); ok {
				s.Readings = append(s.Readings, p.searchReading(r, search))
				break
			}
		}
	}
}

func (p *player) searchReading(r chase.Robot, search chase.Explanation) Reading {
	reading := Reading{Panel: r.Role, Title: "Last decision of " + r.ID, Note: count(search.Nodes, "node") + " searched"}
	if p.previewed && !p.pacer.playing {
		reading.Title = "Next decision of " + r.ID
	}
	// Scores are often close, so the bars span just the three, leaving out catches,
	// and the figures have enough places to tell the best from the next.
	low, high, places := math.Inf(1), math.Inf(-1), 4
	for _, option := range search.Options {
		if option.CatchIn == 0 {
			low, high = min(low, option.Score), max(high, option.Score)
		}
	}
	for _, option := range search.Options {
		for lead := high - option.Score; lead > 0 && lead < math.Pow10(-places) && places < 7; {
			places++
		}
	}
	for _, option := range search.Options {
		row := Row{Label: option.Action.String(), Value: fmt.Sprintf("%.*f", places, option.Score), Bar: 1, Marked: option.Action == search.Chosen}
		switch {
		case option.CatchIn > 0 && r.Role == chase.Runner:
			row.Value, row.Bar = fmt.Sprintf("caught in %.2f s", option.CatchIn), 0
		case option.CatchIn > 0:
			row.Value = fmt.Sprintf("catch in %.2f s", option.CatchIn)
		case high > low:
			row.Bar = 0.2 + 0.8*(option.Score-low)/(high-low)
		}
		reading.Rows = append(reading.Rows, row)
	}
	return reading
}

// spawnRobot adds a robot with the settings that its role's panel shows.
func (p *player) spawnRobot(role string, at geom.Vec2) error {
	robot := chase.NewRobot(role, at)
	if others, _ := p.shownRobots(role); len(others) > 0 {
		robot = others[0]
		robot.ID = ""
	}
	walls, shape := p.world().Ground(), collide.NewTriangle(robot.Length, robot.Width)
	if walls.Solid(at) {
		return fmt.Errorf("that spot is in a wall or off the map; click on free ground to add a %s", role)
	}
	// The larger shape leaves room for the rounding.
	roomy := collide.NewTriangle(robot.Length+0.06, robot.Width+0.06)
	for _, heading := range []float64{0, 90} {
		pose, _ := walls.Nudge(&roomy, collide.Pose{At: at, Heading: heading})
		pose.At = centimetres(pose.At.WithZ(0)).XY()
		if walls.Fits(&shape, pose) {
			robot.At, robot.Heading = &pose.At, heading
			return p.command(engine.Command{Do: "spawn", Agents: engine.Agents{Robots: []chase.Robot{robot}}})
		}
	}
	return errors.New("there is no room for a robot there; click further from the walls")
}

// driven returns the robots that the arrow keys steer: the selected one if it is
// manual, or else all that are.
func (p *player) driven() (ids []string) {
	for robot := range p.world().Chase().Robots() {
		if r := robot.Settings; r.Brain == "manual" && !robot.Caught {
			if r.ID == p.view.Selected {
				return []string{r.ID}
			}
			ids = append(ids, r.ID)
		}
	}
	return ids
}

// steer reads the action from Text.
func (p *player) steer(r Request) error {
	if ids := p.driven(); len(ids) > 0 {
		p.takeOver() // a hand on the keys takes over from a recording
		return p.command(engine.Command{Do: "steer", IDs: ids, Action: r.Text})
	}
	return nil
}
