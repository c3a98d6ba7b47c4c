package importer

import (
	"fmt"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// readGPX makes a person of each track and route.
func readGPX(x *xmlReader) (Import, error) {
	var tracks []track
	waypoints, fixes := 0, 0
	for x.next() {
		var err error
		// The element that holds the current tag tells a track's name from a point's.
		within := x.open[max(len(x.open)-1, 0)]
		switch isPoint := x.name == "trkpt" || x.name == "rtept"; {
		case !x.closing && (x.name == "trk" || x.name == "rte"):
			if tracks = append(tracks, track{}); len(tracks) > maxTracks {
				err = errTooManyTracks
			}
		case !x.closing && x.name == "wpt":
			waypoints++
		case tracks == nil:
		case !x.closing && isPoint:
			err = tracks[len(tracks)-1].add(geom.LatLon{Lat: x.number("lat"), Lon: x.number("lon")})
			if fixes++; fixes > maxFixes {
				err = errTooManyFixes
			}
		case x.closing && x.name == "name" && (within == "trk" || within == "rte"):
			tracks[len(tracks)-1].name = x.content()
		case x.closing && (within == "trkpt" || within == "rtept"):
			err = tracks[len(tracks)-1].describe(x.name, x.content())
		}
		if err != nil {
			x.fail("%v", err)
		}
	}
	if x.err != nil {
		return Import{}, x.err
	}
	return trackScene(tracks, waypoints)
}

// describe gives a track's last point the height or time in an element.
func (t *track) describe(element, content string) error {
	switch {
	case len(t.fixes) == 0 || content == "":
	case element == "ele":
		return t.raise(content)
	case element == "time":
		if time, ok := secondsSince1970(content); ok {
			return t.stamp(time)
		}
		return fmt.Errorf("<time> needs one such as 2010-08-05T14:23:59Z, not %q", schema.Shorten(content))
	}
	return nil
}
