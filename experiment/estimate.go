package experiment

import "math"

// Estimate is a mean with its 95% confidence interval, by Student's t.
type Estimate struct {
	Count int     `json:"count" is:"required"` // of the runs that reported the measure
	Mean  float64 `json:"mean" is:"required"`  // meaningful from a Count of 1
	Low   float64 `json:"low" is:"required"`   // with High, meaningful from a Count of 2
	High  float64 `json:"high" is:"required"`
}

func estimate(sample []float64) Estimate {
	// Welford's method, which gives equal numbers a spread of exactly 0.
	var mean, squares, margin float64
	for i, x := range sample {
		off := x - mean
		mean += off / float64(i+1)
		squares += float64(off * (x - mean))
	}
	if n := float64(len(sample)); n > 1 {
		margin = float64(studentT(len(sample)-1) * math.Sqrt(squares/(n-1)/n))
	}
	return Estimate{len(sample), mean, mean - margin, mean + margin}
}

// smallT is studentT from 1 degree of freedom up to where its series is accurate.
var smallT = [...]float64{
	12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818, 2.4469119, 2.3646243, 2.3060041, 2.2621572, 2.2281389,
	2.2009852, 2.1788128, 2.1603687, 2.1447867, 2.1314495, 2.1199053, 2.1098156, 2.1009220, 2.0930241, 2.0859634,
	2.0796138, 2.0738731, 2.0686576, 2.0638986, 2.0595386, 2.0555294, 2.0518305, 2.0484071, 2.0452296, 2.0422725,
}

// studentT returns the 97.5th percentile of Student's t, to within 1e-7. It uses
// only arithmetic, so that every platform gives the same bits.
func studentT(freedom int) float64 {
	if freedom <= len(smallT) {
		return smallT[freedom-1]
	}
	// Fisher's expansion in 1/freedom about the normal percentile z.
	const (
		z  = 1.959963984540054
		zz = z * z
		g1 = z * (zz + 1) / 4
		g2 = z * ((5*zz+16)*zz + 3) / 96
		g3 = z * (((3*zz+19)*zz+17)*zz - 15) / 384
		g4 = z * ((((79*zz+776)*zz+1482)*zz-1920)*zz - 945) / 92160
	)
	n := float64(freedom)
	return z + (g1+(g2+(g3+g4/n)/n)/n)/n
}
