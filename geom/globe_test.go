package geom

import (
	"math"
	"testing"
)

func haversine(a, b LatLon) float64 {
	const radian = math.Pi / 180
	h := math.Pow(math.Sin((b.Lat-a.Lat)*radian/2), 2) + math.Cos(a.Lat*radian)*math.Cos(b.Lat*radian)*math.Pow(math.Sin((b.Lon-a.Lon)*radian/2), 2)
	return 2 * EarthRadius * math.Asin(math.Sqrt(h))
}

func TestDistancesMatchTheHaversineAndMapsInvert(t *testing.T) {
	random := NewRand(1, "globe")
	for i := range 2000 {
		a, spread := LatLon{random.Between(-89, 89), 180 - random.Between(0, 360)*float64(i%2)}, math.Pow(10, random.Between(-6, 2))
		b := LatLon{max(-90, min(a.Lat+random.Between(-spread, spread), 90)), WrapDegrees(a.Lon + random.Between(-spread, spread))}
		if got, want := a.Dist(b), haversine(a, b); math.Abs(got-want) > 1e-6+1e-9*want {
			t.Fatalf("%v to %v is %v m, not %v", a, b, got, want)
		}
		if back := a.Unproject(a.Project(b)); haversine(back, b) > 1e-5 {
			t.Fatalf("%v comes back as %v", b, back)
		}
	}
}

func TestExponentialIsMinusTheLogarithmOfAUniformDraw(t *testing.T) {
	random := NewRand(1, "waits")
	for range 1000 {
		twin := random
		if got, want := random.Exponential(), -math.Log(1-twin.Float()); math.Abs(got-want) > 1e-14 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
