package importer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
)

// Limits on the tracks of one file, which keep its scenario within those of any other.
const (
	maxTracks = 10_000
	maxFixes  = 240_000
)

var (
	errTooManyTracks = fmt.Errorf("over the limit of %d tracks", maxTracks)
	errTooManyFixes  = fmt.Errorf("over the limit of %d points in all tracks", maxFixes)
)

// fix is a point of a track or route.
type fix struct {
	geom.LatLon
	height float64
	time   float64 // seconds
	timed  bool
}

type track struct {
	name   string
	fixes  []fix
	latest *float64 // of its times
}

// add appends a point without a time.
func (t *track) add(at geom.LatLon) error {
	t.fixes = append(t.fixes, fix{LatLon: at})
	return schema.Check(at)
}

// stamp gives the last point its time.
func (t *track) stamp(time float64) error {
	if t.latest != nil && time < *t.latest {
		return fmt.Errorf("the track steps back in time, by %g s", *t.latest-time)
	}
	f := &t.fixes[len(t.fixes)-1]
	f.time, f.timed, t.latest = time, true, &time
	return nil
}

// raise gives the last point its height.
func (t *track) raise(height string) error {
	var ok bool
	if t.fixes[len(t.fixes)-1].height, ok = decimal(height); !ok {
		return fmt.Errorf("expected a height in metres, found %q", schema.Shorten(height))
	}
	return nil
}

func trackScene(tracks []track, waypoints int) (Import, error) {
	const walkingPace = 1.4 // m/s
	s, start, end := scenario.New(), math.Inf(1), 0.0
	var places []geom.LatLon
	for _, t := range tracks {
		for _, f := range t.fixes {
			if places = append(places, f.LatLon); f.timed {
				start = min(start, f.time)
			}
		}
	}
	if places == nil {
		return Import{}, fmt.Errorf("the file has no track or route with any point, only %d waypoints", waypoints)
	}
	taken, untimed := map[string]bool{}, 0
	for k, t := range tracks {
		p, now := people.Person{ID: schema.Shorten(t.name)}, 0.0
		for n := k + 1; p.ID == "" || taken[p.ID]; n++ {
			p.ID = cmp.Or(schema.Shorten(t.name), "track") + " " + strconv.Itoa(n)
		}
		anyTimed := slices.ContainsFunc(t.fixes, func(f fix) bool { return f.timed })
		for i, f := range t.fixes {
			switch {
			case f.timed:
				now = math.Round((f.time-start)*1000) / 1000
			case anyTimed:
				untimed++
				continue
			case i > 0:
				now += math.Round(f.Dist(t.fixes[i-1].LatLon)/walkingPace*10) / 10
			}
			p.Schedule, end = append(p.Schedule, people.NewStay(people.LatLon(f.Lat, f.Lon, f.height), now, now)), max(end, now)
		}
		if p.Schedule != nil {
			taken[p.ID], s.People = true, append(s.People, p)
		}
	}
	origin, _ := geom.MapOf(places, 50)
	s.World.Origin, s.World.DT, s.World.Rate = &origin, 1, max(1, min(math.Ceil(end/60), day/60))
	if s.Notes = "Imported tracks, one person each. Select one to see their way."; !math.IsInf(start, 0) {
		s.World.Clock, s.Notes = math.Floor(math.Mod(math.Mod(start, day)+day, day)), s.Notes+"\nThe run starts at the first timed point, and the clock shows UTC."
	}
	return Import{s, skippedText(map[string]int{"waypoints": waypoints, "points without a time": untimed, "empty tracks": len(tracks) - len(s.People)})}, nil
}
