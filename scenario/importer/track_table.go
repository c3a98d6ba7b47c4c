package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// placeColumns returns where a header has the latitude and the longitude, or -1.
func placeColumns(header []string) (lat, lon int) {
	return column(header, "lat", "latitude"), column(header, "lon", "lng", "long", "longitude")
}

// trackColumns is where a table has each part of a point, or -1.
type trackColumns struct{ lat, lon, height, date, time, name int }

func (t table) trackColumns() (c trackColumns, err error) {
	c.lat, c.lon = placeColumns(t.header)
	c.height, c.name = column(t.header, "ele", "elevation", "alt", "altitude"), column(t.header, "track", "person", "id", "name")
	if c.date, c.time = column(t.header, "date"), column(t.header, timeNames...); c.time < 0 {
		c.date, c.time = -1, c.date
	}
	for _, i := range [...]int{c.height, c.time} {
		name := strings.ToLower(cellAt(t.header, i))
		unit := strings.Trim(name[strings.IndexAny(name, "([")+1:], ")] ")
		if slices.Contains([]string{"ms", "min", "h", "ft", "feet", "km"}, unit) {
			return c, fmt.Errorf("line %d: the column %q must be in metres or seconds", t.first-1, schema.Shorten(t.header[i]))
		}
	}
	return c, nil
}

// readTracks makes a person of each name in a table of points, or one of all.
func (t table) readTracks() (Import, error) {
	c, err := t.trackColumns()
	if err != nil {
		return Import{}, err
	}
	var tracks []track
	byName, fixes := map[string]int{}, 0
	// Some loggers number or name each point, in a column that others use for the track.
	if column(t.header, "track", "person") < 0 && !t.repeats(c.name) {
		c.name = -1
	}
	err = t.rows(func(row []string) error {
		name := strings.ToLower(cellAt(row, c.name))
		if _, known := byName[name]; !known {
			byName[name], tracks = len(tracks), append(tracks, track{name: cellAt(row, c.name)})
		}
		switch fixes++; {
		case len(tracks) > maxTracks:
			return errTooManyTracks
		case fixes > maxFixes:
			return errTooManyFixes
		}
		return c.read(row, &tracks[byName[name]])
	})
	if err == nil && tracks == nil {
		err = errors.New("the table has a header, but no rows")
	}
	if err != nil {
		return Import{}, err
	}
	return trackScene(tracks, 0)
}

// repeats reports whether a column has any value twice.
func (t table) repeats(column int) bool {
	seen, stop, twice := map[string]bool{}, errors.New("enough"), false
	_ = t.rows(func(row []string) error {
		cell := strings.ToLower(cellAt(row, column))
		if twice, seen[cell] = seen[cell], true; twice || len(seen) > maxFixes {
			return stop
		}
		return nil
	})
	return twice
}

func (c trackColumns) read(row []string, into *track) error {
	var at geom.LatLon
	var hasLat, hasLon bool
	at.Lat, hasLat = decimal(cellAt(row, c.lat))
	if at.Lon, hasLon = decimal(cellAt(row, c.lon)); !hasLat || !hasLon {
		return fmt.Errorf("expected lat and lon in decimal degrees, found %q and %q", schema.Shorten(cellAt(row, c.lat)), schema.Shorten(cellAt(row, c.lon)))
	}
	err := into.add(at)
	if height := cellAt(row, c.height); err == nil && height != "" {
		err = into.raise(height)
	}
	when := cellAt(row, c.time)
	if err != nil || when == "" {
		return err
	}
	if c.date >= 0 && len(when) <= len("14:23:59.000+02:00") && strings.IndexByte(when, ':') <= 2 && !isNumber(when) {
		when = cellAt(row, c.date) + " " + when
	}
	time, err := seconds(when)
	if err != nil {
		return err
	}
	// A spreadsheet counts days from 1900, which puts these between 1982 and 2064.
	if point := strings.IndexAny(when, ".,"); into.latest == nil && time > 30_000 && time < 60_000 && point >= 0 && len(when)-point > 4 {
		return fmt.Errorf("the time %s may be in seconds or in a spreadsheet's days; write it as 2010-08-05 14:23:59", schema.Shorten(when))
	}
	return into.stamp(time)
}
