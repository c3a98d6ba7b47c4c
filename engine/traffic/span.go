package traffic

import "math"

// span is a distance along a road, in steps of 2⁻⁴⁰ m. Whole numbers make a
// closed gap exactly 0, and sums independent of their order. A looping car's
// odometer may wrap round, so places on it are only ever compared by their
// difference, which holds up to 8,000 km.
type span int64

const (
	metre span = 1 << 40
	// hair is the most that counts as rounding: about a micrometre.
	hair = metre >> 20
	// far is beyond the end of any route.
	far = metre << 21
)

func spanOf(metres float64) span { return span(math.Floor(float64(metres*float64(metre)) + 0.5)) }

func (s span) metres() float64 { return float64(float64(s) * (1 / float64(metre))) }

// rough is a span rounded down to about a millimetre, for the many that are only kept.
type rough int32

func roughly(s span) rough { return rough(s >> 30) }
func (r rough) span() span { return span(r) << 30 }
