package desk

import (
	"iter"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/wasm/wire"
)

// Kind is the page's side of one kind of agent. One is made for each piece of
// work, so its functions may keep what the user has chosen in its panels.
type Kind struct {
	Name    string // of its tab, as links keep it
	Label   string // on its tab
	Agent   string // its sim.Agent.Kind
	Plural  string // of Agent
	Manual  string // its page in docs, without the ending; its Layout may name another
	Present func(*engine.World) bool
	// Spots yields its agents in any run, of which the first few are followed in plots and in grey.
	Spots func(*engine.World) iter.Seq[Spot]

	Overlays func(*render.Overlays) any // picks its own
	Layout   func(*wire.Layout)         // adds the panels that show whatever is selected
	Status   func(*wire.Status, sim.Metrics)
	Inspect  func(id string) (one Inspection, found bool)
	Tools    func() []Tool
	Move     func(Drag) error

	// The rest may be left out.

	Units      map[string]string // of its metrics, by the last part of their names; the others are counts
	Metrics    map[string]string // their plain names, by their ids
	Events     map[string]Event  // by their kind
	Controls   map[string]Setter // those that are no setting of the world, by the start of their keys
	Charts     []Chart
	Explainers func() []Explainer
	RightTool  wire.Tool // that of the right mouse button, in a scene that has the kind
	Compared   string    // the setting that Compare starts with
	Plotted    string    // the metric that it then plots
	// Coding is false while it has no agents that could run a script.
	Coding func() (Coding, bool)
	// Plots returns the metric or Chart to show while the user has chosen none, or "".
	Plots func() string
	// Ending says how its part of a run has ended, or is empty.
	Ending func(sim.Metrics) string
	// WhenSet hears of each setting of the world that a control has changed.
	WhenSet func(key string, value any)
	// RemovableAt returns something at a pixel that is no agent, or the zero value.
	RemovableAt func(pixel geom.Vec2) Removable
	// PartAt returns something at a pixel that is no agent, such as a signal, or the zero value.
	PartAt func(pixel geom.Vec2) Part
	// Marks returns what to point out on the map while the kind is shown, such as the Part that is selected.
	Marks func() []render.Target
	// Picked returns the Part that is selected, or the zero value. Deselect drops it.
	Picked   func() Part
	Deselect func()
	Followed int    // how many of its Spots are; by default 20
	Tireless string // a metric which, while above 0, means that the run has not ended
	// Timeless is the Subject of the explainer that Play runs while there is no other kind, if its own never moves.
	Timeless string
	// Suits reports whether a scene that has just been imported should open on its tab.
	Suits func(*scenario.Scenario) bool
	// Furnish adds agents to a scene that has just been imported.
	Furnish func(*scenario.Scenario)
	// Claim gets the first look at a stroke with a tool that all kinds share.
	Claim func(wire.Stroke) (handled bool, err error)
	// Beneath returns another agent at a pixel, which a second click on the selected one reaches.
	Beneath func(pixel geom.Vec2, selected string) string
	// Choosable yields the ids of those that can be selected together.
	Choosable iter.Seq[string]
	// Pointed returns the command that records a move of the pointer to a point of the ground, if any agent heeds that.
	Pointed func(at geom.Vec2) (c engine.Command, wanted bool)
	// Driven returns the ids of those that the arrow keys steer.
	Driven func() []string
}

// Tool is a wire.Tool, and what a stroke with it does.
type Tool struct {
	wire.Tool
	Use func(wire.Stroke) error
	Aim func(wire.Stroke) // shows a drag under way; without it, that is an arrow
	// Target returns what a press at a pixel would act on, which is highlighted. An agent
	// there is held from the press on, and View.Pick then gives it for that pixel.
	Target func(pixel geom.Vec2) render.Target
}

// Removable is what the remove tool would take away.
type Removable struct {
	render.Target
	Remove func() error
}

// Part is something that the shared tools reach before any agent. Each of its functions may be left out.
type Part struct {
	render.Target
	Select func()
	Move   func(to geom.Vec2) error // to a point of the ground
	Remove func() error
}

// The tools that all kinds share.
var (
	SelectTool = wire.Tool{Name: "select", Label: "Select", Icon: "pointer", Help: "Click something to inspect it. Drag to move the view."}
	RemoveTool = wire.Tool{Name: "remove", Label: "Remove", Icon: "remove", Help: "Click something to remove it."}
	MoveTool   = wire.Tool{Name: "move", Label: "Move", Icon: "move", Drags: true, Shift: "Turn", Help: "Drag something to another place. With Shift, drag the way that it should face."}
	WallTool   = wire.Tool{Name: "wall", Label: "Wall", Icon: "wall", Drags: true, Shift: "Thin wall", Help: "Drag a block of wall, or with Shift a thin one at any angle. Remove erases one."}
)

// Drag is a use of the move tool on an agent.
type Drag struct {
	ID      string
	To      geom.Vec3
	Turn    bool    // it is to stay, and face the pointer
	Heading float64 // degrees
}

// Inspection is what the page shows of the selected agent.
type Inspection struct {
	Reason   string // what it is doing, and why
	Panels   []wire.Panel
	Readings []wire.Reading
}

// Event says how the page tells of one kind of event.
type Event struct {
	Sentence string        // a format for the event's ID, Other and Reason
	Routine  bool          // a run may have many
	Warning  func() string // if not nil, a message to show over the map
}

// Sample is a run at one tick, as plots keep it.
type Sample struct {
	Tick    int
	Time    float64
	Metrics sim.Metrics
	Spots   []Spot
}

// Spot is an agent in a Sample.
type Spot struct {
	ID    string
	At    geom.Vec2
	Route [2]string // its ends, if it follows one
	Along float64   // metres of that
	Slow  bool
}

// SpotsOf returns the Spots of a kind from one of the world's lists.
func SpotsOf[T any](agents iter.Seq[T], spot func(T) Spot) iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for a := range agents {
			if !yield(spot(a)) {
				return
			}
		}
	}
}

// Chart is a plot other than that of one metric.
type Chart struct {
	Name string
	Note string
	Draw func(*render.Plot, []Sample)
}
