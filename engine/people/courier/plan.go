package courier

import (
	"math"
	"slices"
	"sort"

	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/heap"
)

// planner finds chains from what everyone says of their own future. It is a
// service that holders consult, as they would a shared calendar.
type planner struct {
	actors []*people.Actor
	paths  [][]people.Waypoint
	now    float64
	step   float64 // seconds from one change of the clock to the next
	reach  float64
}

func newPlanner(society *people.Society, step float64) *planner {
	p := &planner{now: society.Now(), step: step}
	for _, a := range society.Actors() {
		if path := a.Expected(); path != nil {
			p.actors, p.paths, p.reach = append(p.actors, a), append(p.paths, path), a.Range()
		}
	}
	return p
}

// mostPairs bounds a search in a crowd, which then takes the best chain so far.
const mostPairs = 1_000_000

// chain returns the meetings that bring a copy to its addressee soonest, or none.
// It is Dijkstra's search, with ticks for distance and at least one for each hop.
func (p *planner) chain(holder *people.Actor, held *Copy) (legs []Leg) {
	start, goal := slices.Index(p.actors, holder), slices.IndexFunc(p.actors, func(a *people.Actor) bool { return a.ID() == held.To })
	if start < 0 || goal < 0 {
		return nil
	}
	ticks, previous := slices.Repeat([]float64{math.Inf(1)}, len(p.actors)), make([]int, len(p.actors))
	var queue heap.Queue
	ticks[start] = -1
	queue.Push(-1, int32(start))
	for pairs := 0; queue.Len() > 0 && pairs < mostPairs; {
		tick, from := queue.Pop()
		if tick > ticks[from] {
			continue
		}
		if pairs += len(p.actors); tick+1 >= ticks[goal] {
			break
		}
		for to := range p.actors {
			if meet := p.firstMeeting(int(from), to, tick+1, min(ticks[to], ticks[goal]), held.Expires); meet < ticks[to] {
				ticks[to], previous[to] = meet, int(from)
				queue.Push(meet, int32(to))
			}
		}
	}
	for to := goal; to != start && !math.IsInf(ticks[goal], 1); to = previous[to] {
		seconds := float64(ticks[to] * p.step)
		at, _ := p.actors[previous[to]].LocationIn(seconds)
		// The window opens a little early, since the clock may round the other way.
		from := p.now + seconds - float64(p.step/1024)
		legs = append(legs, Leg{Parcel: held.Parcel, To: p.actors[to].ID(), At: &at, From: from, Until: from + p.step, Last: to == goal})
	}
	slices.Reverse(legs)
	return legs
}

// motion returns a path's location and velocity at a time, and when that next changes.
func motion(path []people.Waypoint, time float64) (at, velocity geom.Vec3, until float64) {
	next := sort.Search(len(path), func(i int) bool { return path[i].Time > time })
	if next == len(path) {
		return path[next-1].At, velocity, never
	}
	from, to := path[next-1], path[next]
	velocity = to.At.Sub(from.At).Scale(1 / (to.Time - from.Time))
	return from.At.AddScaled(velocity, time-from.Time), velocity, to.Time
}

// firstMeeting returns the first tick from one on, and before another and before a
// time, at which two people expect to be in range; or else infinity.
func (p *planner) firstMeeting(a, b int, tick, before, expires float64) float64 {
	for time := p.now + float64(tick*p.step); tick < before && time < expires; time = p.now + float64(tick*p.step) {
		here, ours, untilA := motion(p.paths[a], time)
		there, theirs, untilB := motion(p.paths[b], time)
		apart, closing, next := there.Sub(here), theirs.Sub(ours), min(untilA, untilB)
		outside := apart.Dot(apart) - float64(p.reach*p.reach)
		if outside <= 0 {
			return tick
		}
		// Within this straight stretch, they come into range at the first root of a quadratic.
		along, speed := apart.Dot(closing), closing.Dot(closing)
		if root := float64(along*along) - float64(speed*outside); along < 0 && root >= 0 {
			next = min(next, time+(-along-math.Sqrt(root))/speed)
		}
		if next == never || tick >= 1<<52 {
			break
		}
		tick = max(tick+1, math.Ceil((next-p.now)/p.step-1e-6))
	}
	return math.Inf(1)
}
