package collide

import "math"

// A pair's components lie anywhere in memory, and most of a step's time would go
// on waiting for them one by one. In a loop without branches those waits overlap.

// siftBatch is how many pairs are fetched at a time; their data fits the nearest cache.
const siftBatch = 128

// collidePairs adds the contacts of the worker's pairs.
func (w *worker) collidePairs(m *Manager) {
	var kept [siftBatch]pair
	for first := 0; first < len(w.pairs); first += siftBatch {
		near := m.sift(w.pairs[first:min(first+siftBatch, len(w.pairs))], &kept)
		w.fetched = m.fetch(near)
		for _, p := range near {
			w.collidePair(m, p.a, p.b)
		}
	}
}

// sift keeps all the pairs that collidePair would find near, and a few more.
func (m *Manager) sift(pairs []pair, kept *[siftBatch]pair) []pair {
	const widestMargin, rounding = marginSlops * largestSlop, 1.0001
	motions, dt, count := m.motions, m.dt, uint(0)
	for _, p := range pairs {
		a, b := &motions[p.a], &motions[p.b]
		between := b.at.Sub(a.at)
		reach := float64(rounding * (a.reach + b.reach + widestMargin + float64(b.velocity.Sub(a.velocity).Len()*dt)))
		kept[count%siftBatch] = p
		count += uint(math.Float64bits(between.Dot(between)-float64(reach*reach)) >> 63)
	}
	return kept[:count]
}

// fetch reads a word from each cache line that the contacts of some pairs will need.
func (m *Manager) fetch(pairs []pair) (sum float64) {
	frames, traits := m.frames, m.traits
	for _, p := range pairs {
		fa, fb, ta, tb := &frames[p.a], &frames[p.b], &traits[p.a], &traits[p.b]
		sum += fa.spin.X + fa.axes[0].Z + fa.rotation.W + fa.perInertia.Z + float64(ta.category) + ta.friction +
			(fb.spin.X + fb.axes[0].Z + fb.rotation.W + fb.perInertia.Z + float64(tb.category) + tb.friction)
	}
	return sum
}
