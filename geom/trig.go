package geom

import "math"

// Direction returns the unit vector at an angle in degrees anticlockwise from
// +x. It is exact at the multiples of 90.
func Direction(degrees float64) Vec2 {
	if degrees > 720 || degrees < -720 {
		degrees = WrapDegrees(degrees)
	}
	quarters := math.Floor(float64(degrees*(1.0/90)) + 0.5)
	x := float64((degrees - float64(quarters*90)) * (math.Pi / 180))

	// Taylor series, whose next terms are below 1e-16 within 45 degrees of zero.
	z := float64(x * x)
	s := 1.0/6227020800 - float64(z*(1.0/1307674368000))
	s = 1.0/39916800 - float64(z*s)
	s = 1.0/362880 - float64(z*s)
	s = 1.0/5040 - float64(z*s)
	s = 1.0/120 - float64(z*s)
	s = 1.0/6 - float64(z*s)
	sin := x - float64(x*z*s)
	c := 1.0/87178291200 - float64(z*(1.0/20922789888000))
	c = 1.0/479001600 - float64(z*c)
	c = 1.0/3628800 - float64(z*c)
	c = 1.0/40320 - float64(z*c)
	c = 1.0/720 - float64(z*c)
	c = 1.0/24 - float64(z*c)
	c = 1.0/2 - float64(z*c)
	cos := 1 - float64(z*c)

	switch int(quarters) & 3 {
	case 0:
		return Vec2{cos, sin}
	case 1:
		return Vec2{0 - sin, cos}
	case 2:
		return Vec2{-cos, 0 - sin}
	}
	return Vec2{sin, -cos}
}

// WrapDegrees returns the same angle within (-180, 180].
func WrapDegrees(degrees float64) float64 {
	if degrees > 540 || degrees <= -540 {
		degrees = math.Mod(degrees, 360) // exact, so the same everywhere
	}
	switch {
	case degrees > 180:
		return degrees - 360
	case degrees <= -180:
		return degrees + 360
	}
	return degrees
}

var arctangentTerms = [...]float64{1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1}

// Heading returns the angle of v in degrees anticlockwise from +x, within
// (-180, 180]. That of the zero vector is 0.
func (v Vec2) Heading() float64 {
	across, up := math.Abs(v.X), math.Abs(v.Y)
	if across == 0 && up == 0 {
		return 0
	}
	// Halving the angle three times brings its tangent under 0.1, where the
	// series is exact after eight terms.
	t := min(across, up) / max(across, up)
	for range 3 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	squared, series := float64(t*t), 0.0
	for _, term := range &arctangentTerms {
		series = term - float64(squared*series)
	}
	degrees := float64(t * series * (8 * 180 / math.Pi))
	if up > across {
		degrees = 90 - degrees
	}
	if v.X < 0 {
		degrees = 180 - degrees
	}
	if v.Y < 0 && degrees < 180 {
		return -degrees
	}
	return degrees
}
