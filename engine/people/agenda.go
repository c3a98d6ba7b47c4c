package people

import "github.com/motionyard/motionyard/internal/lists"

// agenda holds for each person the time from which a pass must visit them. A visit that
// comes too soon changes nothing, so an agenda is no part of the state.
type agenda struct {
	times   []float64
	soonest []float64 // for each page of people, a time that none of theirs is before
}

// pageSize is how many people a pass can skip at once.
const pageSize = 64

// reset makes all of some number of people due.
func (g *agenda) reset(people int) {
	g.times, g.soonest = lists.Zeroed(g.times, people), lists.Zeroed(g.soonest, people/pageSize+1)
}

// strike takes a person off the agenda.
func (g *agenda) strike(person int32) { g.times[person] = forever }

// dueBy has a person visited at a time, unless they are due sooner. It ignores someone who is not on the agenda yet.
func (g *agenda) dueBy(person int32, time float64) {
	if int(person) >= len(g.times) || time >= g.times[person] {
		return
	}
	g.times[person] = time
	if soonest := &g.soonest[person/pageSize]; time < *soonest {
		*soonest = time
	}
}

// next returns the first person, from one on, who is due by a time, or else the number of people.
func (g *agenda) next(from int, time float64) int {
	for from < len(g.times) {
		page := from / pageSize
		end := min((page+1)*pageSize, len(g.times))
		if g.soonest[page] <= time {
			soonest := forever
			for i, due := range g.times[from:end] {
				if due <= time {
					return from + i
				} else if due < soonest {
					soonest = due
				}
			}
			if from == page*pageSize {
				g.soonest[page] = soonest
			}
		}
		from = end
	}
	return len(g.times)
}
