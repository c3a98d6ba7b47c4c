package player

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
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/scenario/importer"
)

// streetPrefix starts the keys of the next road to be drawn.
const streetPrefix = "street."

var carKind = kind{
	present:  func(w *engine.World) bool { _, found := w.Traffic().Bounds(); return found },
	layout:   (*player).carLayout,
	status:   (*player).carStatus,
	click:    (*player).carClick,
	controls: map[string]setter{streetPrefix: func(p *player, name string, value any) error { return set(p.nextStreet(), name, value) }},
}

// addTownTraffic gives an imported town cars, and more as those arrive, so that there is something to see.
func addTownTraffic(s *scenario.Scenario) {
	f, source := schema.Default[engine.Fill](), traffic.NewSource(importer.TownCar())
	f.Count, f.Car = max(30, min(len(s.Roads.Edges)/2, 1000)), &source.Car
	source.ID, source.Rate = "trips", 20*math.Round(8*math.Pow(float64(f.Count), 0.6))
	s.Fill, s.Sources = append(s.Fill, f), append(s.Sources, source)
}

func (p *player) nextStreet() *traffic.Street {
	if p.street == nil {
		p.street = new(schema.Default[traffic.Street]())
	}
	return p.street
}

// carControls returns those of some cars: the model's first, and the driver's if it is used.
func carControls(prefix string, cars []traffic.Car) []Control {
	var drivers []traffic.IDM
	for _, c := range cars {
		if c.Model == "idm" {
			drivers = append(drivers, c.IDM)
		}
	}
	controls := controlsFor(prefix, cars...)
	slices.Reverse(controls)
	if drivers != nil {
		controls = append(controls, controlsFor(prefix+"idm.", drivers...)...)
	}
	return controls
}

func (p *player) carLayout(l *Layout) {
	roads := p.world().Traffic()
	l.Tools = append(l.Tools,
		Tool{Name: "brake", Label: "Brake", Icon: "brake", Help: "Click a car to make it stop for 3 seconds."},
		Tool{Name: "car", Label: "Add car", Icon: "car", Help: "Click on a lane to add a car, bound for a random place."},
		Tool{Name: "road", Label: "Draw road", Icon: "road", Drags: true, Help: "Drag to draw a road. It joins those that it meets."},
		Tool{Name: "signal", Label: "Add signal", Icon: "signal", Help: "Click on a junction to give it traffic lights."})
	l.Overlays = append(l.Overlays, controlsFor(overlayPrefix, p.view.Show.CarOverlays)...)

	if _, car, found := roads.Car(p.view.Selected); found {
		l.Panels = slices.Insert(l.Panels, 0, Panel{Name: "car", Title: "Car: " + car.ID, Icon: "car", Controls: carControls("cars."+car.ID+".", []traffic.Car{car})})
	}
	all := Panel{Name: "cars", Title: "All cars", Icon: "car"}
	if some := roads.Examples(); some != nil {
		all.Controls = carControls("cars.", some)
	}
	all.More = controlsFor("traffic.", roads.Settings())
	l.Panels = append(l.Panels, Panel{Name: "traffic", Title: "Traffic"}, all)

	supply := Panel{Name: "supply", Title: "Sources and signals"}
	const mostListed = 3
	if sources := roads.Sources(); len(sources) > mostListed {
		supply.Controls = controlsFor("sources.", sources...)
	} else if len(sources) > 0 {
		for _, src := range sources {
			rate := controlsFor("sources."+src.ID+".", src)[0]
			rate.Label += ": " + src.ID
			supply.Controls = append(supply.Controls, rate)
		}
		supply.Controls = append(supply.Controls, controlsFor("sources.", sources...)[1:]...)
	}
	if signals := roads.Signals(); signals != nil {
		supply.Controls = append(supply.Controls, controlsFor("signals.", signals...)...)
	}
	if supply.Controls != nil {
		l.Panels = append(l.Panels, supply)
	}
	l.Panels = append(l.Panels, Panel{Name: "street", Title: "The next road", Icon: "road", Controls: controlsFor(streetPrefix, *p.nextStreet())})
}

func kmh(speed float64) string { return fmt.Sprintf("%.0f km/h", 3.6*speed) }

func (p *player) carStatus(s *Status, metrics sim.Metrics) {
	number := func(name string) int { return int(metrics["traffic."+name] + 0.5) }
	s.Tally = cmp.Or(s.Tally, count(number("cars"), "car"))
	reading := Reading{Panel: "traffic", Title: count(number("cars"), "car") + " on the roads", Note: grouped(number("arrived")) + " arrived", Rows: []Row{
		{Label: "mean speed", Value: kmh(metrics["traffic.meanSpeed"])},
		{Label: "flow a lane", Value: grouped(number("flow")) + " cars/h"},
		{Label: "queue length", Value: count(number("queueLength"), "car")},
		{Label: "mean trip", Value: durationText(metrics["traffic.meanTripTime"])},
		{Label: "yet to enter", Value: count(number("waiting"), "car")},
	}}
	if locked := number("gridlocked"); locked > 0 {
		reading.Rows = append(reading.Rows, Row{Label: "in gridlock", Value: count(locked, "car"), Alarm: true})
		s.Tally = "gridlock"
	}
	s.Readings = append(s.Readings, reading)
	if car, _, found := p.world().Traffic().Car(p.view.Selected); found {
		s.Readings = append(s.Readings, Reading{Panel: "car", Title: carReason(car), Rows: []Row{
			{Label: "speed", Value: kmh(car.Speed)}, {Label: "wants", Value: kmh(car.Desired)}, {Label: "edge", Value: schema.Shorten(car.Edge)},
		}})
	}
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
	return map[traffic.Reason]string{
		traffic.Free:      choose("About to move off", "Driving freely"),
		traffic.Following: choose("Waiting for %", "Following %"),
		traffic.Crossing:  choose("Waiting for % to clear the junction", "Crossing after %"),
		traffic.AtSignal:  choose("Waiting for a green light", "Slowing for the signal"),
		traffic.GivingWay: choose("Giving way to %", "Slowing to give way to %"),
		traffic.NoRoom:    "Keeping the junction clear: there is no room beyond it",
		traffic.Blocked:   choose("Waiting for % to leave the lane", "Slowing for % in the lane"),
		traffic.Braked:    choose("Standing, as it was told to brake", "Braking, as it was told to"),
		traffic.Parked:    "Parked: its top speed is 0",
	}[car.Why]
}

func (p *player) carClick(r Request) (handled bool, err error) {
	world := p.world()
	at := centimetres(p.view.Ground(world, r.Pixel).WithZ(0)).XY()
	const finger = 14 // pixels
	spot, onRoad := world.Traffic().SpotNear(at, max(3, at.Dist(p.view.Ground(world, r.Pixel.Add(geom.Vec2{X: finger})))))
	switch r.Text {
	case "brake":
		id := p.view.Pick(world, r.Pixel)
		if _, _, found := world.Traffic().Car(id); !found {
			return true, errors.New("there is no car there; pausing makes one easier to hit")
		}
		return true, p.command(engine.Command{Do: "brake", IDs: []string{id}, Seconds: 3})
	case "car":
		if !onRoad {
			return true, errors.New("there is no road there; click on a lane, or draw a road first")
		}
		return true, p.dropCar(spot)
	case "road":
		if r.From == r.Pixel {
			return true, errors.New("drag from where the road should start to where it should end")
		}
		street := *p.nextStreet()
		street.From, street.To = centimetres(p.view.Ground(world, r.From).WithZ(0)).XY(), at
		if ground := (geom.Rect{Max: world.Walls().Size()}); !ground.Contains(street.From) || !ground.Contains(street.To) {
			return true, errors.New("that road would leave the map; keep both ends on it")
		}
		return true, errors.Unwrap(p.command(engine.Command{Do: "draw", Street: &street}))
	case "signal":
		if !onRoad || spot.NodeAt.Dist(at) > 25 {
			return true, errors.New("there is no junction there; click where roads meet")
		}
		return true, errors.Unwrap(p.command(engine.Command{Do: "spawn", Agents: engine.Agents{Roads: traffic.Roads{Signals: []traffic.Signal{traffic.NewSignal(spot.Node)}}}}))
	case removeTool.Name:
		if onRoad && p.view.Pick(world, r.Pixel) == "" {
			return true, p.command(engine.Command{Do: "erase", Edges: slices.DeleteFunc([]string{spot.Edge, spot.Reverse}, func(id string) bool { return id == "" })})
		}
	}
	return false, nil
}

// dropCar adds one like the scene's own.
func (p *player) dropCar(spot traffic.Spot) error {
	roads, example := p.world().Traffic(), traffic.NewDrivenCar()
	if some := roads.Examples(); some != nil && some[0].Speed > 0 {
		example.Length, example.Speed, example.Model, example.IDM = some[0].Length, some[0].Speed, some[0].Model, some[0].IDM
	}
	before := p.world().Metrics()["traffic.cars"]
	car := roads.TripFrom(spot, example, geom.NewRand(p.seed, fmt.Sprint(spot, p.world().Tick())))
	if err := p.command(engine.Command{Do: "spawn", Agents: engine.Agents{Cars: []traffic.Car{car}}}); err != nil {
		return errors.New("that road is too short for a car")
	}
	if p.world().Metrics()["traffic.cars"] == before {
		p.notice = "There is no room there just now. The car will enter as soon as there is."
	}
	return nil
}
