// Package cars is the page's side of the traffic.
package cars

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/scenario/importer"
	"github.com/motionyard/motionyard/wasm/wire"
	"github.com/motionyard/motionyard/wasm/worker/desk"
)

type kind struct {
	*desk.Desk
	street  traffic.Street // the next to be drawn
	chainAt desk.Moment    // that View.Chain is of
	length  float64        // of the next car, or 0 for that of the scene's own
	picked  picked
}

// New declares the kind.
func New(d *desk.Desk) desk.Kind {
	k := &kind{Desk: d, street: schema.Default[traffic.Street]()}
	return desk.Kind{
		Name: "traffic", Label: "Cars", Manual: "traffic", Agent: "car", Plural: "cars", Present: hasRoads, Spots: spots,

		Overlays: func(all *render.Overlays) any { return all.CarOverlays },
		Layout:   k.layout,
		Status:   k.status,
		Inspect:  k.inspect,
		Tools:    k.tools,
		Coding:   k.coding,
		Move: func(desk.Drag) error {
			return errors.New("a car stays on its route; remove it, and add another where you want one")
		},

		Metrics: map[string]string{
			"traffic.cars": "Cars on the roads", "traffic.waiting": "Cars yet to enter", "traffic.arrived": "Cars arrived",
			"traffic.meanSpeed": "Mean speed", "traffic.flow": "Flow in a lane", "traffic.queueLength": "Queue length",
			"traffic.gridlocked": "Cars in gridlock", "traffic.meanTripTime": "Mean trip time",
		},
		Units:  map[string]string{"meanTripTime": "s", "meanSpeed": "m/s", "flow": "cars/h", "queueLength": "cars"},
		Events: map[string]desk.Event{"gridlock": {Sentence: "Gridlock: %[1]s waits for %[2]s"}},
		Controls: map[string]desk.Setter{
			streetPrefix: func(name string, value any) error { return desk.Set(&k.street, name, value) },
			sidePrefix:   k.setSide,
			roadPrefix:   k.setRoad,
			signalPrefix: k.pressSignalButton,
			sourcePrefix: k.setSourceControl,
			lengthKey:    k.setLength,
		},
		Charts: []desk.Chart{{
			Name: "time-space diagram", Draw: k.drawTimeSpace,
			Note: "One line for each car on the selected car's route, or else on the commonest so far. Orange is under 1 m/s.",
		}},
		Explainers:  k.explainers,
		Followed:    60,
		Tireless:    "traffic.cars",
		Furnish:     addTownTraffic,
		RemovableAt: k.removableAt,
		PartAt:      k.partAt,
		Picked:      k.pickedPart,
		Marks:       k.marks,
		Deselect:    func() { k.picked = picked{} },
		Compared:    "cars.speed",
		Plotted:     "traffic.meanSpeed",
	}
}

func hasRoads(world *engine.World) bool {
	_, found := world.Traffic().Bounds()
	return found
}

// addTownTraffic gives an imported town cars, and more as those arrive, so that there is something to see.
func addTownTraffic(s *scenario.Scenario) {
	if s.Roads.Credit == "" {
		return
	}
	f, source := schema.Default[engine.Fill](), traffic.NewSource(importer.TownCar())
	f.Count, f.Car = max(30, min(len(s.Roads.Edges)/2, 1000)), &source.Car
	source.ID, source.Rate = "trips", 20*math.Round(8*math.Pow(float64(f.Count), 0.6))
	s.Fill, s.Sources = append(s.Fill, f), append(s.Sources, source)
}

func kmh(speed float64) string { return fmt.Sprintf("%.0f km/h", 3.6*speed) }

// bothSpeeds is for a figure that stands beside a setting, which is in m/s.
func bothSpeeds(speed float64) string { return fmt.Sprintf("%.1f m/s, %s", speed, kmh(speed)) }

// carControls returns those of some cars: the model's first, and the driver's if it is used.
func carControls(prefix string, cars []traffic.Car) []wire.Control {
	var drivers []traffic.IDM
	for _, c := range cars {
		if c.Model == "idm" {
			drivers = append(drivers, c.IDM)
		}
	}
	controls := desk.ControlsFor(prefix, cars)
	slices.Reverse(controls)
	controls[0].Labels = []string{"Packed queue", "Human driver", "Your own code"}
	controls[0].Uncompared = []string{traffic.ScriptModel}
	controls[0].Help = "In a packed queue a car goes at full speed until it touches the next. A human driver (IDM) speeds up, brakes and changes lanes."
	if drivers != nil {
		driver := desk.ControlsFor(prefix+"idm.", drivers)
		// Acceleration and braking make and unmake a jam, so they come before the top speed and the gaps.
		controls = slices.Concat(controls[:1], driver[1:3], controls[1:], driver[:1], driver[3:])
	}
	return controls
}

// layout puts the sources first where there are any, since their rates are what a class changes most.
func (k *kind) layout(l *wire.Layout) {
	roads := k.World().Traffic()
	all := wire.Panel{Name: "cars", Title: "All cars", Icon: "car"}
	if some := roads.Examples(); some != nil {
		all.Controls = carControls("cars.", some)
	}
	all.More = append(desk.ControlsFor("traffic.", roads.Settings()), sideControl(roads.Kerb()))
	l.Panels = slices.Concat(l.Panels, k.pickedPanels(), []wire.Panel{
		{Name: "traffic", Title: "Traffic"}, k.supplyPanel(), all,
		{Name: "street", Title: "The next road", Icon: "road", Controls: desk.ControlsFor(streetPrefix, k.street)},
		{Name: "next-car", Title: "The next car", Icon: "car", More: []wire.Control{k.lengthControl()}},
	})
}

func (k *kind) status(s *wire.Status, metrics sim.Metrics) {
	number := func(name string) int { return int(metrics["traffic."+name] + 0.5) }
	mean := func(name string, text func(float64) string) string {
		if value, found := metrics["traffic."+name]; found {
			return text(value)
		}
		return "–"
	}
	s.Tally = cmp.Or(s.Tally, desk.Count(number("cars"), "car"))
	reading := wire.Reading{Panel: "traffic", Title: desk.Count(number("cars"), "car") + " on the roads", Note: desk.Grouped(number("arrived")) + " arrived", Rows: []wire.Row{
		{Label: "mean speed", Value: mean("meanSpeed", kmh)},
		{Label: "flow a lane", Value: desk.Grouped(number("flow")) + " cars/h"},
		{Label: "queue length", Value: desk.Count(number("queueLength"), "car")},
		{Label: "mean trip", Value: mean("meanTripTime", desk.DurationText)},
		{Label: "yet to enter", Value: desk.Count(number("waiting"), "car")},
	}}
	if locked := number("gridlocked"); locked > 0 {
		reading.Rows = append(reading.Rows, wire.Row{Label: "in gridlock", Value: desk.Count(locked, "car"), Alarm: true})
		s.Tally = "gridlock"
	}
	s.Readings = append(s.Readings, reading)
}

func (k *kind) inspect(id string) (desk.Inspection, bool) {
	car, given, found := k.World().Traffic().Car(id)
	if !found {
		return k.inspectSource(id)
	}
	return desk.Inspection{
		Reason: carReason(car),
		Panels: []wire.Panel{{Name: "car", Title: "Car: " + id, Icon: "car", Controls: carControls("cars."+id+".", []traffic.Car{given})}},
		Readings: []wire.Reading{{Panel: "car", Title: carReason(car), Rows: []wire.Row{
			{Label: "speed", Value: bothSpeeds(car.Speed)}, {Label: "wants", Value: bothSpeeds(car.Desired)}, {Label: "edge", Value: schema.Shorten(car.Edge)},
		}}},
	}, true
}

// carReason says what a car is doing, and why.
func carReason(car traffic.CarState) string {
	stands, other := car.Speed < 0.1, schema.Shorten(cmp.Or(car.WaitsFor, "a car"))
	choose := func(standing, moving string) string {
		if stands {
			return strings.Replace(standing, "%", other, 1)
		}
		return strings.Replace(moving, "%", other, 1)
	}
	if car.Gridlocked {
		return "In gridlock: waiting for " + other + ", which in the end waits for it"
	}
	if car.Why == traffic.Blocked && car.WaitsFor == "" {
		return choose("Standing: a wall is in its way", "Slowing: a wall is in its way")
	}
	return map[traffic.Reason]string{
		traffic.Free:       choose("About to move off", "Driving freely"),
		traffic.Following:  choose("Waiting for %", "Following %"),
		traffic.Crossing:   choose("Waiting for % to clear the junction", "Crossing after %"),
		traffic.AtSignal:   choose("Waiting for a green light", "Slowing for the signal"),
		traffic.AtStopSign: choose("Standing at a stop sign", "Slowing for a stop sign"),
		traffic.GivingWay:  choose("Giving way to %", "Slowing to give way to %"),
		traffic.NoRoom:     "Keeping the junction clear: there is no room beyond it",
		traffic.RingFull:   "Keeping out of the roundabout: one more car could lock it",
		traffic.Blocked:    choose("Standing: % is in its way", "Slowing: % is in its way"),
		traffic.Braked:     choose("Standing, as it was told to brake", "Braking, as it was told to"),
		traffic.Parked:     "Parked: its top speed is 0",
	}[car.Why]
}
