package people_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/geom"
)

// busyScene has people who walk, wait, jump, vanish, ride and are late, parcels of every kind, and a command now and then.
func busyScene(seed, ticks int) string {
	const count = 24
	random := geom.NewRand(int64(seed), "scene")
	dt := []float64{0.1, 0.25, 0.5, 3}[seed%4]
	who := func() string { return fmt.Sprintf(`"p%d"`, random.Int(count)) }
	place := func() string { return fmt.Sprintf("[%d, %d]", 2+random.Int(96), 2+random.Int(35)+55*random.Int(2)) }
	schedule := func() string {
		var stays []string
		for from := 0; len(stays) < 1+random.Int(6); {
			until := from + 1 + random.Int(20)
			stays = append(stays, fmt.Sprintf(`{"at": %s, "from": %d, "until": %d, "absentBefore": %v, "absentAfter": %v}`,
				place(), from, until, random.Int(12) == 0, random.Int(12) == 0))
			from = until + 25*random.Int(4)
		}
		return "[" + strings.Join(stays, ", ") + "]"
	}
	parcel := func(time int) string {
		from := random.Int(count)
		return fmt.Sprintf(`{"from": "p%d", "to": "p%d", "time": %d, "ttl": %d, "protocol": %q}`, from, (from+1+random.Int(count-1))%count,
			time, 5+random.Int(200), []string{"direct", "direct", "epidemic", "epidemic", "spray", "schedule"}[random.Int(6)])
	}
	var persons, parcels, contacts, commands []string
	for i := range count {
		persons = append(persons, fmt.Sprintf(`{"id": "p%d", "schedule": %s, "lateness": %d}`, i, schedule(), 5*random.Int(2)))
		parcels = append(parcels, parcel(random.Int(2)*random.Int(60)))
		from := random.Int(90)
		contacts = append(contacts, fmt.Sprintf(`[%d, %d, "p%d", "unplaced"]`, from, from+random.Int(3), i))
	}
	for tick := 1 + random.Int(60); tick < ticks; tick += 1 + random.Int(60) {
		choices := []string{
			fmt.Sprintf(`"do": "set", "key": "radio.range", "value": %d`, 5+random.Int(15)),
			fmt.Sprintf(`"do": "set", "key": "people.buffer", "value": %d`, random.Int(5)),
			fmt.Sprintf(`"do": "set", "key": "people.p%d.schedule", "value": %s`, random.Int(count), schedule()),
			fmt.Sprintf(`"do": "delay", "ids": [%s], "seconds": 4`, who()),
			fmt.Sprintf(`"do": "spawn", "parcels": [%s]`, parcel(0)),
			fmt.Sprintf(`"do": "spawn", "people": [{"schedule": %s}]`, schedule()),
			fmt.Sprintf(`"do": "build", "walls": [[[%[1]d, 42], [%[2]d, 42], [%[2]d, 52], [%[1]d, 52]]]`, 10+random.Int(30), 50+random.Int(40)),
			fmt.Sprintf(`"do": "move", "units": ["bus"], "to": %s`, place()),
		}
		commands = append(commands, fmt.Sprintf(`{"tick": %d, %s}`, tick, choices[random.Int(len(choices))]))
	}
	commands = append(commands, fmt.Sprintf(`{"tick": %d, "do": "remove", "ids": ["extra", "parcel1"]}`, ticks/2))
	return fmt.Sprintf(`"seed": %d, "world": {"dt": %v, "size": [100, 100] %s}, "units": [{"id": "bus", "at": [3, 3]}],
		"people": [%s, {"id": "unplaced"}, {"id": "extra", "schedule": %s}, {"rides": "bus"}], "parcels": [%s], "contacts": [%s], "commands": [%s]`,
		seed, dt, []string{"", "", `, "origin": {"lat": 60, "lon": 10}`}[seed%3], strings.Join(persons, ", "), schedule(),
		strings.Join(parcels, ", "), strings.Join(contacts, ", "), strings.Join(commands, ", "))
}

// A restore forgets who rests, and every stride and list of neighbours, so a twin that has one in each tick takes no shortcut.
func TestRestingNeverChangesTheRun(t *testing.T) {
	const ticks = 400
	events := 0
	for seed := range 8 {
		run, err := open(busyScene(seed, ticks))
		must(t, err)
		twin, err := open(busyScene(seed, ticks))
		must(t, err)
		w, other := run.World(), twin.World()
		for w.Tick() < ticks {
			must(t, other.Restore(other.Snapshot()))
			run.Step()
			twin.Step()
			same := slices.Equal(w.Events(), other.Events()) && slices.Equal(slices.Collect(w.Agents()), slices.Collect(other.Agents()))
			if !same || w.Hash() != other.Hash() || w.Metrics()["people.contacts"] != other.Metrics()["people.contacts"] {
				t.Fatalf("seed %d: the runs part at tick %d, with %v and %v", seed, w.Tick(), w.Events(), other.Events())
			}
			if events += len(w.Events()); w.Tick() == ticks/3 {
				run.Remember(ticks)
			}
		}
		run.Seek(ticks / 3)
		if run.Seek(ticks); w.Hash() != other.Hash() {
			t.Errorf("seed %d: the run differs after a seek", seed)
		}
	}
	if events < 1000 {
		t.Errorf("only %d events, which shows little", events)
	}
}

func TestAMomentComesOnlyWhenARestOrAWatchEnds(t *testing.T) {
	walker := people.Person{ID: "walker", Schedule: []people.Stay{people.NewStay(people.XY(-50.05, 0), 0, 0), people.NewStay(people.XY(49.95, 0), 100, 100)}}
	s := society(t, at("watcher", people.XY(0, 0)), at("sleeper", people.XY(1, 0)), walker)
	moments := map[string][]float64{}
	s.Install(func(me *people.Actor) {
		me.OnMoment(func(now float64) {
			if now > 1 {
				moments[me.ID()] = append(moments[me.ID()], now)
			}
			switch {
			case me.ID() == "watcher":
				me.Watch(1000)
			case now < 70:
				me.Rest(70.1)
			default:
				me.Rest(1000)
			}
		})
	})
	for s.Now() < 90 {
		if s.Now() == 80 {
			s.Actor("sleeper").Rouse()
		}
		must(t, s.Advance(0.25))
	}
	if got := fmt.Sprint(moments); got != "map[sleeper:[70 80] walker:[70] watcher:[40]]" {
		t.Errorf("the moments are %s", got)
	}
}
