package importer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
)

// fix is a point of a GPX track or route.
type fix struct {
	geom.LatLon
	height float64
	time   float64 // seconds since 1970
	timed  bool
}

type gpxTrack struct {
	name  string
	fixes []fix
}

// readGPX makes a person of each track and route.
func readGPX(x *xmlReader) (Import, error) {
	var tracks []gpxTrack
	waypoints := 0
	for x.next() {
		// The element that holds the current tag tells a track's name from a point's.
		within := x.open[max(len(x.open)-1, 0)]
		switch isPoint := x.name == "trkpt" || x.name == "rtept"; {
		case !x.closing && (x.name == "trk" || x.name == "rte"):
			tracks = append(tracks, gpxTrack{})
		case !x.closing && x.name == "wpt":
			waypoints++
		case tracks == nil:
		case !x.closing && isPoint:
			t, at := &tracks[len(tracks)-1], geom.LatLon{Lat: x.number("lat"), Lon: x.number("lon")}
			if t.fixes = append(t.fixes, fix{LatLon: at}); schema.Check(at) != nil {
				x.fail("%v", schema.Check(at))
			}
		case x.closing && x.name == "name" && (within == "trk" || within == "rte"):
			tracks[len(tracks)-1].name = x.content()
		case x.closing && (within == "trkpt" || within == "rtept"):
			tracks[len(tracks)-1].describe(x)
		}
	}
	if x.err != nil {
		return Import{}, x.err
	}
	return trackScene(tracks, waypoints)
}

// describe gives a track's last point the height or time that the current tag closes.
func (t *gpxTrack) describe(x *xmlReader) {
	if len(t.fixes) == 0 || x.content() == "" {
		return
	}
	switch f := &t.fixes[len(t.fixes)-1]; x.name {
	case "ele":
		var err error
		if f.height, err = strconv.ParseFloat(x.content(), 64); err != nil {
			x.fail("<ele> needs a number, not %q", schema.Shorten(x.content()))
		}
	case "time":
		if f.time, f.timed = secondsSince1970(x.content()); !f.timed {
			x.fail("<time> needs one such as 2010-08-05T14:23:59Z, not %q", schema.Shorten(x.content()))
		}
		for k := len(t.fixes) - 2; k >= max(0, len(t.fixes)-100); k-- {
			if t.fixes[k].timed {
				if f.timed && f.time < t.fixes[k].time {
					x.fail("the track steps back in time, by %g s", t.fixes[k].time-f.time)
				}
				break
			}
		}
	}
}

// secondsSince1970 reads a time of ISO 8601. Without a zone it is UTC.
func secondsSince1970(text string) (float64, bool) {
	var year, month, date, hour, minute int
	var second float64
	zone := strings.LastIndexAny(text, "Zz+-")
	if zone < len("2000-01-01") {
		zone = len(text)
	}
	plain := strings.NewReplacer("-", " ", ":", " ", "T", " ", "t", " ").Replace(text[:zone])
	if _, err := fmt.Sscanf(plain, "%d %d %d %d %d %g", &year, &month, &date, &hour, &minute, &second); err != nil || month < 1 || month > 12 || year > 9999 || !(second < 62) {
		return 0, false
	}
	if offset := strings.ReplaceAll(text[zone:], ":", ""); len(offset) > 1 {
		ahead, err := strconv.Atoi((offset + "00")[:min(5, len(offset)+2)])
		if hour, minute = hour-ahead/100, minute-ahead%100; err != nil {
			return 0, false
		}
	}
	// With years that start in March, the leap day comes last.
	if month < 3 {
		year, month = year-1, month+12
	}
	days := 365*year + year/4 - year/100 + year/400 + (153*(month-3)+2)/5 + date - 719469
	return float64(days*day+3600*hour+60*minute) + second, true
}

func trackScene(tracks []gpxTrack, waypoints int) (Import, error) {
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
