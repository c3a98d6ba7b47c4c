package courier

import (
	"iter"

	"github.com/motionyard/motionyard/engine/sim"
)

// Inspector reads a Post and cannot change it.
type Inspector struct{ p *Post }

// Inspect returns the post's read-only face.
func (p *Post) Inspect() Inspector { return Inspector{p} }

// Records yields those of all parcels, in the order that they were added.
func (in Inspector) Records() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for _, r := range in.p.records {
			if !yield(r.Record) {
				return
			}
		}
	}
}

// Hops returns the latest, oldest first. The caller must not change the list.
func (in Inspector) Hops() []Hop { return in.p.hops }

// Held yields each copy with the index of its holder. The caller must not change or keep it.
func (in Inspector) Held(yield func(int, *Copy) bool) {
	goOn := true
	for i, a := range in.p.society.Actors() {
		app.Peek(a, func(s *satchel) {
			for k := 0; k < len(s.Copies) && goOn; k++ {
				goOn = yield(i, &s.Copies[k])
			}
		})
	}
}

// Metrics adds the figures of all parcels, and of those of each protocol that is used.
func (p *Post) Metrics(m sim.Metrics) {
	type tally struct{ sent, delivered, delay, made, held, expired, dropped float64 }
	tallies := map[string]*tally{"": {}}
	for _, r := range p.records {
		if tallies[r.Protocol] == nil {
			tallies[r.Protocol] = &tally{}
		}
		for _, t := range [...]*tally{tallies[""], tallies[r.Protocol]} {
			t.sent, t.delivered, t.delay = t.sent+float64(min(r.Made, 1)), t.delivered+float64(r.Delivered), t.delay+r.Delay
			t.made, t.expired, t.dropped = t.made+float64(r.Made), t.expired+float64(r.Expired), t.dropped+float64(r.Dropped)
		}
	}
	for _, held := range p.Inspect().Held {
		tallies[""].held++
		tallies[held.Protocol].held++
	}
	for protocol, t := range tallies {
		prefix := "parcels."
		if protocol != "" {
			prefix += protocol + "."
		}
		m[prefix+"sent"], m[prefix+"delivered"], m[prefix+"copies"] = t.sent, t.delivered, t.made
		m[prefix+"shareDelivered"], m[prefix+"meanDelay"] = t.delivered/max(t.sent, 1), t.delay/max(t.delivered, 1)
		m[prefix+"held"], m[prefix+"expired"], m[prefix+"dropped"] = t.held, t.expired, t.dropped
	}
}
