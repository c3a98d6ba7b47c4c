package geom

import "math"

// EarthRadius is the mean one, in metres. Distances on this sphere are within
// 0.6% of those on the real Earth.
const EarthRadius = 6_371_008.8

// LatLon is a place on the Earth.
type LatLon struct {
	Lat float64 `json:"lat" aka:"latitude" unit:"°" range:"-90..90" is:"required" help:"North of the equator."`
	Lon float64 `json:"lon" aka:"longitude,lng,long" unit:"°" range:"-360..360" is:"required" help:"East of Greenwich."`
}

// axes returns the unit vectors that point east, north and up at a place.
func (p LatLon) axes() (east, north, up Vec3) {
	lat, lon := Direction(p.Lat), Direction(p.Lon)
	return lon.Left().WithZ(0), lon.Scale(-lat.Y).WithZ(lat.X), lon.Scale(lat.X).WithZ(lat.Y)
}

// up returns the unit vector from the Earth's centre through a place.
func (p LatLon) up() Vec3 {
	_, _, up := p.axes()
	return up
}

// Dist returns the metres along the great circle to another place.
func (p LatLon) Dist(q LatLon) float64 { return p.Project(q).Len() }

// Project returns the metres east and north of p at which a map shows q. The map
// keeps all distances and directions from p, and has no seam at the date line.
func (p LatLon) Project(q LatLon) Vec2 {
	east, north, up := p.axes()
	away := q.up().Sub(up)
	flat := Vec2{away.Dot(east), away.Dot(north)}
	metres := float64(Vec2{1 + away.Dot(up), flat.Len()}.Heading() * (math.Pi / 180 * EarthRadius))
	if flat == (Vec2{}) {
		return Vec2{0, metres} // the place itself, or the one opposite
	}
	return flat.Unit().Scale(metres)
}

// Unproject is the inverse of Project.
func (p LatLon) Unproject(at Vec2) LatLon {
	east, north, up := p.axes()
	arc, way := Direction(at.Len()*(180/math.Pi/EarthRadius)), at.Unit()
	q := up.Scale(arc.X).AddScaled(east, way.X*arc.Y).AddScaled(north, way.Y*arc.Y)
	return LatLon{Vec2{q.XY().Len(), q.Z}.Heading(), q.XY().Heading()}
}

// MapOf returns an origin some metres to the south-west of all places, and the size
// of the map from there with that margin on all sides. Places that are over 500 km
// apart get the first for their origin, and no size.
func MapOf(places []LatLon, margin float64) (origin LatLon, size Vec2) {
	origin = places[0]
	// North differs a little from one origin to the next, so the corner is found twice.
	for pass := range 3 {
		bounds := Bounds(origin.Project(places[0]))
		for _, p := range places {
			bounds = Bounds(bounds.Min, bounds.Max, origin.Project(p))
		}
		if bounds = bounds.Grow(margin); bounds.Max.Dist(bounds.Min) > 500_000 {
			return places[0], Vec2{}
		}
		if size = (Vec2{math.Ceil(bounds.Max.X), math.Ceil(bounds.Max.Y)}); pass < 2 {
			corner := origin.Unproject(bounds.Min)
			origin = LatLon{math.Round(corner.Lat*1e6) / 1e6, math.Round(corner.Lon*1e6) / 1e6}
		}
	}
	return origin, size
}
