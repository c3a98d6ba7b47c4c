package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
)

// bounce resolves impacts one at a time until none is left. Each is a single
// impulse that follows the closed form, so an elastic one keeps the energy
// exactly, and a blow passes along a row of balls as it does in Newton's cradle.
func (s *solver) bounce() {
	for range s.rounds(8) {
		struck := false
		for k := range s.joints {
			struck = s.strike(&s.joints[k]) || struck
		}
		if !struck {
			return
		}
	}
}

// gentlest returns the closing speed below which a contact is left to press.
// Under gravity, bodies would otherwise never stop hopping.
func (s *solver) gentlest(j *joint) float64 {
	g, loss := s.m.gravity, 1-j.restitution
	falling := float64(math.Abs(g.Dot(j.normal)) * floats.Greater(2*s.m.dt, 0.1*loss))
	return 1e-9 + falling + float64(0.01*g.Len()*loss)
}

// strike resolves a joint's next impact within the step, if it has one.
func (s *solver) strike(j *joint) bool {
	// A body that is being crushed could gain speed from each bounce without end.
	if j.bounces >= 2 && j.carried() {
		return false
	}
	var gaps, speeds [4]float64
	first, when, gentlest := none, s.m.dt, s.gentlest(j)
	for i := range j.normals {
		gaps[i], speeds[i] = floats.Greater(0, j.gap(i)), j.speed(&j.normals[i])
		if speeds[i] < -gentlest && gaps[i] < -speeds[i]*when {
			first, when = i, gaps[i]/-speeds[i]
		}
	}
	if first == none {
		return false
	}

	var met [4]int
	count := 0
	for i := range j.normals {
		if i == first || gaps[i]+float64(speeds[i]*when) <= 0.1*j.slop {
			met[count] = i
			count++
		}
	}
	arm, blow := j.points[first].arm, &j.normals[first]
	if count > 1 {
		var combined row
		arm, blow = j.centreOfPressure(met[:count], &speeds), &combined
		blow.aim(j, j.normal, arm)
	}
	// Velocities are those of the middle of the step. Against something that does
	// not fall, what is given back is that of the moment of impact.
	late := 0.0
	if j.a.frame == nil || j.b.frame == nil {
		late = float64(s.m.gravity.Dot(j.normal) * (when - float64(s.m.dt/2)))
		if j.b.frame == nil {
			late = -late
		}
	}
	impulse := float64(-(float64((1+j.restitution)*j.speed(blow)) + float64(2*j.restitution*late)) * blow.mass)
	if impulse <= 0 {
		return false
	}
	j.hit(blow, impulse, when)
	if j.friction > 0 {
		if slip := j.slip(arm); slip != (geom.Vec3{}) {
			var scrape row
			scrape.aim(j, slip, arm)
			j.hit(&scrape, -floats.Lesser(float64(j.speed(&scrape)*scrape.mass), float64(j.friction*impulse)), when)
		}
	}
	j.bounces++
	return true
}

// hit applies an impulse some seconds into the step: until then, both keep
// their old velocities.
func (j *joint) hit(r *row, impulse, when float64) {
	j.kick(r, impulse)
	j.apply(r, &j.a.shift, &j.b.shift, float64(-impulse*when))
}

// centreOfPressure returns where one impulse does what those at several points
// would together. A box that lands flat then rebounds without a spin.
func (j *joint) centreOfPressure(met []int, speeds *[4]float64) (arm geom.Vec3) {
	var coupling [4][4]float64
	var closing, give float64
	for a, i := range met {
		closing -= speeds[i]
		for b, k := range met {
			coupling[a][b] = j.coupling(&j.normals[i], &j.normals[k])
			give += coupling[a][b]
		}
	}
	// Equal shares are the answer already where the blow is symmetrical.
	equal := floats.Greater(0, closing/give)
	shares := [4]float64{equal, equal, equal, equal}
	total := 0.0
	for round, change := 0, math.Inf(1); round < 100 && change > 1e-13*total; round++ {
		change, total = 0, 0
		for a, i := range met {
			speed := speeds[i]
			for b := range met {
				speed += float64(coupling[a][b] * shares[b])
			}
			step := floats.Greater(-speed/coupling[a][a], -shares[a])
			shares[a] += step
			change, total = change+math.Abs(step), total+shares[a]
		}
	}
	if total == 0 {
		return j.points[met[0]].arm
	}
	for a, i := range met {
		arm = arm.AddScaled(j.points[i].arm, shares[a]/total)
	}
	return arm
}
