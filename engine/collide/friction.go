package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
)

// slidingRows come first among a joint's rubs. Then come one row against twisting,
// if it has several points or a sphere that resists rolling, and for such a
// sphere two against that.
const slidingRows = 2

// slip returns the direction in which b slides over a at a point, or zero.
func (j *joint) slip(arm geom.Vec3) geom.Vec3 {
	a, b := &j.a.velocity, &j.b.velocity
	relative := b.linear.Add(b.angular.Cross(arm.Sub(j.between))).Sub(a.linear).Sub(a.angular.Cross(arm))
	if sliding := relative.AddScaled(j.normal, -relative.Dot(j.normal)); sliding.Dot(sliding) > 1e-12 {
		return sliding.Unit()
	}
	return geom.Vec3{}
}

// addFriction gives a joint its rubs, which act at the middle of the points that touch.
func (s *solver) addFriction(j *joint) {
	if j.friction == 0 {
		return
	}
	touching := j.leastGap() + float64(2*j.slop)
	var middle geom.Vec3
	count := 0.0
	for _, p := range j.points[:j.count] {
		if p.gap <= touching {
			count++
			middle = middle.Lerp(p.arm, 1/count)
		}
	}
	rows := slidingRows
	j.lever = 0
	for _, p := range j.points[:j.count] {
		if p.gap <= touching && count > 1 {
			rows, j.lever = slidingRows+1, j.lever+p.arm.Sub(middle).Len()/count
		}
	}
	for _, body := range [...]*mover{j.a, j.b} {
		if body.frame != nil && s.m.motions[body.index].shape == Sphere && s.m.traits[body.index].rolling > 0 {
			rows, j.lever = slidingRows+3, floats.Greater(j.lever, float64(s.m.traits[body.index].rolling*body.frame.half.X))
		}
	}

	along := j.slip(middle)
	if along == (geom.Vec3{}) {
		if along = j.normal.Cross(unitAxes[2]); along.Dot(along) < 0.1 {
			along = j.normal.Cross(unitAxes[0])
		}
		along = along.Unit()
	}
	axes := [...]geom.Vec3{along, j.normal.Cross(along), j.normal, along, j.normal.Cross(along)}
	j.rubs = s.takeRows(rows)
	for i := range j.rubs {
		if i < slidingRows {
			j.rubs[i].aim(j, axes[i], middle)
		} else {
			j.rubs[i].set(j, geom.Vec3{}, axes[i], axes[i])
		}
	}
}

// rub resists sliding and turning as far as the pressure allows. It returns the
// largest change that it made to a rate.
func (j *joint) rub() float64 {
	pressure := 0.0
	for i := range j.normals {
		pressure += j.normals[i].impulse
	}
	grip := float64(j.friction * pressure)
	return floats.Greater(j.resist(j.rubs[:slidingRows], grip), j.resist(j.rubs[slidingRows:], float64(grip*j.lever)))
}

// resist tries to stop the motion along up to three rows, with impulses whose
// joint length is at most limit.
func (j *joint) resist(rows []row, limit float64) (largest float64) {
	var wanted [3]float64
	squared := 0.0
	for i := range rows {
		r := &rows[i]
		wanted[i] = r.impulse - float64(j.speed(r)*r.mass)
		squared += float64(wanted[i] * wanted[i])
	}
	scale := 1.0
	if squared > limit*limit {
		scale = limit / math.Sqrt(squared)
	}
	for i := range rows {
		r := &rows[i]
		if change := float64(wanted[i]*scale) - r.impulse; change != 0 && r.mass > 0 {
			r.impulse += change
			j.kick(r, change)
			largest = floats.Greater(largest, math.Abs(change)/r.mass)
		}
	}
	return largest
}
