package worker

import (
	"reflect"
	"testing"
	"time"

	"github.com/motionyard/motionyard/wasm/wire"
)

func TestReadingsAreRepeatedOnlyWhileTheyAreSlowToMake(t *testing.T) {
	const frames, falling = 40, `{"version": 1, "world": {"size": [10, 9000], "gravity": [0, -50]}, "bodies": [{"at": [5, 8990]}]}`
	for _, cost := range []time.Duration{0, 3 * time.Millisecond} {
		p, stepped := newBlankPage(t), newBlankPage(t)
		p.must(wire.OpenFile{Content: []byte(falling)})
		p.step(30)
		p.must(wire.Play{ByHand: true})
		p.cost = cost
		repeated := 0
		for range frames {
			before := p.status
			p.now += 10 * time.Millisecond
			if p.turn(wire.WantFrame{}); p.status.Tick > before.Tick && reflect.DeepEqual(p.status.Readings, before.Readings) {
				repeated++
			}
			p.turn()
		}
		if (repeated > 0) != (cost > 0) || repeated > frames*9/10 {
			t.Errorf("at %v for each look at the clock, %d of %d frames repeat the readings", cost, repeated, frames)
		}
		p.must(wire.Pause{})
		stepped.must(wire.OpenFile{Content: []byte(falling)})
		if stepped.step(p.status.Tick); !reflect.DeepEqual(p.status.Readings, stepped.status.Readings) {
			t.Errorf("paused, it reads %+v rather than %+v", p.status.Readings, stepped.status.Readings)
		}
	}
}
