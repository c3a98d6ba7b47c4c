package traffic_test

import (
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
)

func TestBadInputNamesItsCause(t *testing.T) {
	roads, _ := line(50, 50, 50)
	for fields, want := range map[string]string{
		roads + `, "cars": [{"route": ["e0", "e2"]}]`:                                                      `cars[0].route[1]: the edges do not join: "e0" ends at node "n1", but "e2" starts at node "n2"`,
		roads + `, "cars": [{"route": ["e0", "f1"]}]`:                                                      `cars[0].route[1]: there is no edge "f1"`,
		roads + `, "cars": [{}]`:                                                                           `cars[0].route: missing`,
		roads + `, "cars": [{"route": ["e0"], "loop": true}]`:                                              `cars[0].loop: the route does not close`,
		roads + `, "cars": [{"route": ["e0"], "offset": 48, "length": 4}]`:                                 `cars[0].offset: its front would be 52 m along a route of only 50 m`,
		roads + `, "cars": [{"route": ["e0"], "lane": 1}]`:                                                 `cars[0].lane: edge "e0" has only`,
		roads + `, "cars": [{"from": "n2", "to": "n0"}]`:                                                   `cars[0].to: no road leads from node "n2" to node "n0"`,
		roads + `, "cars": [{"route": ["e0"]}, {"route": ["e0"]}]`:                                         `cars[1].offset: "car2" starts on top of "car1" on edge "e0"`,
		roads + `, "cars": [{"route": ["e1"], "offset": 5}, {"route": ["e0", "e1"], "length": 60}]`:        `cars[1].offset: "car2" starts on top of "car1" on edge "e1"`,
		roads + `, "cars": [{"route": ["e0"], "length": 20}, {"route": ["e0"], "offset": 3, "length": 1}]`: `"car2" starts on top of "car1"`,
		roads + `, "sources": [{"car": {"from": "n3"}}]`:                                                   `sources[0].car.from: no edge leads away`,
		`"cars": [{"route": ["e"]}]`:                                                                       `cars[0].route: the scene has no roads`,
		`"fill": [{"count": 3, "car": {}}]`:                                                                `fill[0].car: the scene has no roads`,
		`"roads": {"nodes": {"a": [1, 1], "b": [1, 1]}, "edges": [{"from": "a", "to": "b"}]}`:              `roads.edges[0]: has zero length`,
		`"roads": {"nodes": {"a": [1, 1]}, "edges": [{"from": "a", "to": "b"}]}`:                           `roads.edges[0].to: there is no node "b"`,
		`"roads": {"nodes": {"a": [1, 1e9]}}`:                                                              `roads.nodes.a: must be from`,
		`"roads": {"nodes": {"a": [1, 1], "a": [2, 2]}}`:                                                   `roads.nodes.a: given twice`,
		`"roads": {"signals": [{"node": "x"}]}`:                                                            `roads.signals[0].node: there is no node "x"`,
	} {
		if _, err := open(fields); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestACarThatDepartsOnTopOfAnotherWaits(t *testing.T) {
	roads, route := line(100)
	r := start(t, `"world": {"dt": 1}, %s, "cars": [{"route": %s, "length": 4, "speed": 1}, {"id": "late", "route": %[2]s, "length": 2, "speed": 1, "depart": 1}]`, roads, route)
	if waiting := r.until(2).metric("waiting"); waiting != 1 || r.until(3).car("late").Offset != 1 {
		t.Errorf("%v waited; now %+v", waiting, r.car("late"))
	}
}

func TestSettingsReachCarsSourcesAndSignals(t *testing.T) {
	r := start(t, `%s, "cars": [{"id": "c", "route": ["wx"]}], "sources": [{"id": "s", "car": {"route": ["ex"]}}]`, crossroads("", `, "signals": [{"node": "x"}]`))
	for key, value := range map[string]any{"cars.speed": 5, "cars.c.idm.T": 2, "cars.idm.a": 3, "sources.s.rate": 60, "signals.green": 7} {
		r.send(engine.Command{Do: "set", Key: key, Value: value})
	}
	roads := r.until(1).World().Traffic()
	_, own, _ := roads.Car("c")
	_, sent, _ := roads.Car("s#1")
	if own.Speed != 5 || own.IDM.T != 2 || own.IDM.A != 3 || sent.Speed != 5 || sent.IDM.T != 1 || sent.IDM.A != 3 || roads.Sources()[0].Rate != 60 || roads.Signals()[0].Green != 7 {
		t.Errorf("%+v %+v %+v %+v", own, sent, roads.Sources(), roads.Signals())
	}
}

func TestACommandMayNameACarThatIsNotThereYetOrAnyMore(t *testing.T) {
	roads, route := line(100)
	r := start(t, `%s, "cars": [{"id": "c", "route": %s, "offset": 99}], "sources": [{"id": "s", "car": {"route": %[2]s}}],
		"commands": [{"tick": 400, "do": "brake", "ids": ["s#2", "c"], "seconds": 9}]`, roads, route)
	if c := r.until(8).car("s#2"); c.Why != traffic.Braked || r.order("refused") != "" {
		t.Errorf("%+v, events %+v", c, r.events)
	}
}

func TestADrawnRoadJoinsThoseItCrossesAndDisturbsNobody(t *testing.T) {
	roads, route := line(200)
	r := start(t, `%s, "cars": [{"id": "c", "route": %s, "length": 4, "speed": 10}]`, roads, route).until(12)
	r.send(engine.Command{Do: "draw", Street: &traffic.Street{From: geom.Vec2{X: 100, Y: -50}, To: geom.Vec2{X: 100, Y: 50}, Lanes: 1, Speed: 10}})
	turning := traffic.NewCar()
	turning.ID, turning.From, turning.To = "turning", "node3", "n1"
	r.send(engine.Command{Do: "spawn", Agents: engine.Agents{Cars: []traffic.Car{turning}}})
	if near(t, "x", r.until(15).car("c").At.X, 152, 1e-9); r.until(40).order("arrived") != "c turning" {
		t.Errorf("%+v", r.events)
	}
}

func TestErasingAnEdgeTakesItsCarsAndEndsOtherRoutes(t *testing.T) {
	roads, route := line(50, 50, 50)
	r := start(t, `%s, "cars": [{"id": "before", "route": %s}, {"id": "on", "route": %[2]s, "offset": 60}, {"id": "past", "route": %[2]s, "offset": 110}]`, roads, route)
	if r.send(engine.Command{Do: "erase", Edges: []string{"e1"}}); r.until(4).order("arrived") != "past before" || r.metric("cars") != 0 {
		t.Errorf("%+v", r.events)
	}
}
