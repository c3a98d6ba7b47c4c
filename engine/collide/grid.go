package collide

import (
	"math/bits"
	"slices"

	"github.com/motionyard/motionyard/internal/lists"
)

// grid sorts its members into equal cells by the lowest corners of their spans.
// No span is wider than a cell, so only neighbouring cells can hold a pair.
// Members far larger than the rest go into a coarser grid of their own.
type grid struct {
	origin             uint64
	widest, cell       int64
	perCell            int64 // 2³² / cell
	cols, rows, layers int64 // with an empty border, so that neighbours need no range check

	entries []entry       // cell by cell; its capacity holds a batch more that touch nothing
	starts  lists.Buckets // cell c holds entries[starts[c]:starts[c+1]]
	keys    []int32       // the cell of each member, in the members' order
	sharing int           // pairs within one cell
	crowded bool          // the cells had to be far larger than the members, who fill few of them

	small, large []int32
	coarser      *grid
}

const (
	cellsAMember = 2
	// batch is how many entries are tested at a time. A loop that tests them one
	// by one spends most of its time on guessing wrongly when it will end.
	batch    = 4
	mostHits = 256 // that wait to become pairs
)

func (g *grid) update(members []int32, spans []span) {
	g.entries, g.large, g.crowded = g.entries[:0], g.large[:0], false
	if len(members) == 0 {
		return
	}
	corners, mean := g.survey(members, spans)
	if oversize := 5*mean/2 + 2; g.widest > oversize {
		g.small = g.small[:0]
		for _, id := range members {
			if spans[id].width() > oversize {
				g.large = append(g.large, id)
			} else {
				g.small = append(g.small, id)
			}
		}
		if g.coarser == nil {
			g.coarser = &grid{}
		}
		g.coarser.update(g.large, spans)
		members = g.small
		corners, _ = g.survey(members, spans)
	}
	g.layOut(corners, len(members))
	g.fill(members, spans)
}

// reserve makes room for some members, however they lie in a single level.
func (g *grid) reserve(members int) {
	g.entries, g.keys = slices.Grow(g.entries[:0], members+batch), slices.Grow(g.keys[:0], members)
	g.starts = slices.Grow(g.starts[:0], 2*cellsAMember*members)
}

// dense reports whether the members share their cells with so many that a list of all pairs might fill the memory.
func (g *grid) dense() bool {
	const mostAMember = 4
	return g.sharing > mostAMember*len(g.entries) || g.next() != nil && g.coarser.dense()
}

// next returns the coarser grid, if that is in use.
func (g *grid) next() *grid {
	if len(g.large) == 0 {
		return nil
	}
	return g.coarser
}

// survey finds the widest span, and returns the span of the lowest corners and
// the mean width.
func (g *grid) survey(members []int32, spans []span) (corners span, mean int64) {
	low, high, widest := nowhere.low, uint64(0), int64(0)
	for _, id := range members {
		s := spans[id]
		width := s.width()
		mean, widest = mean+width, max(widest, width)
		if (span{low, high}).touches(span{s.low, s.low}) {
			continue
		}
		// Turning each spare bit into a mask of its lane picks lane by lane.
		lower, higher := atLeast(low, s.low), atLeast(s.low, high)
		low ^= (low ^ s.low) & (lower - lower>>(laneBits-1))
		high ^= (high ^ s.low) & (higher - higher>>(laneBits-1))
	}
	g.widest = widest
	return span{low, high}, mean / int64(len(members))
}

// layOut chooses the smallest cells of which there are not too many.
func (g *grid) layOut(corners span, members int) {
	x, y, z := unpack(corners.high - corners.low)
	g.origin, g.cell = corners.low, g.widest+1
	for (x/g.cell+1)*(y/g.cell+1)*(z/g.cell+1) > int64(cellsAMember*members+8) {
		g.cell += g.cell/16 + 1
	}
	g.perCell = 1 << 32 / g.cell
	g.cols, g.rows, g.layers = x*g.perCell>>32+3, y*g.perCell>>32+3, z*g.perCell>>32+1
}

// fill sorts the members into their cells.
func (g *grid) fill(members []int32, spans []span) {
	cells, n := int(g.cols*g.rows*g.layers), len(members)
	if g.layers > 1 {
		cells += int(g.cols * g.rows)
	}
	g.starts, g.keys, g.entries = g.starts.Reset(cells), lists.Resized(g.keys, n), lists.Resized(g.entries, n+batch)
	starts, keys, entries := g.starts, g.keys, g.entries

	sharing := 0
	for i, id := range members {
		x, y, z := unpack(spans[id].low - g.origin)
		key := (z*g.perCell>>32*g.rows+y*g.perCell>>32+1)*g.cols + x*g.perCell>>32 + 1
		keys[i], sharing = int32(key), sharing+int(starts.Count(int(key)))
	}
	g.sharing, g.crowded = sharing, g.cell > 3*g.widest && sharing > 8*n
	starts.Sum()
	for i, id := range members {
		entries[starts.Place(int(keys[i]))] = entry{spans[id], id, keys[i]}
	}
	for i := range batch {
		entries[n+i].span = nowhere
	}
	g.entries = entries[:n]
}

// pairs tests each entry against the half of its neighbours that come after it: one stretch
// of cells in each of five rows, or of two in a single layer. It skips the rows that it does not reach.
func (g *grid) pairs(w *worker) {
	const y, z = laneBits, 2 * laneBits
	n := len(g.entries)
	first, end := n*w.part/w.of, n*(w.part+1)/w.of
	g.pairInRow(w, first, end)
	g.pairAlong(w, g.reaching(w, first, end, y), g.cols)
	if g.layers > 1 {
		rising := g.reaching(w, first, end, z)
		for _, rows := range [...]int64{g.rows - 1, g.rows, g.rows + 1} {
			g.pairAlong(w, rising, g.cols*rows)
		}
	}
	for level := g; len(level.large) > 0; level = level.coarser {
		for _, large := range share(w, level.coarser.entries) {
			w.found = w.found[:0]
			g.queryLevel(w, large.span)
			w.pairWithFound(large.id)
		}
	}
	if len(g.large) > 0 {
		g.coarser.pairs(w)
	}
}

// hit is an entry and a batch of others, with a bit for each of them that it touches.
type hit struct {
	id, first int32
	touched   uint64
}

// reaching lists those of some entries that reach into the next cell along the axis that has a lane at some bit.
func (g *grid) reaching(w *worker, first, end int, lane uint) []int32 {
	w.reaching = lists.Resized(w.reaching, end-first)
	list, count, origin, perCell := w.reaching, 0, g.origin, uint64(g.perCell)
	for i := range g.entries[first:end] {
		e := &g.entries[first+i]
		list[count] = int32(first + i)
		count += int((e.high-origin)>>(lane&63)&laneMax*perCell>>32 - (e.low-origin)>>(lane&63)&laneMax*perCell>>32)
	}
	return list[:count]
}

// pairInRow tests some entries against those that follow in their own cell and the next. Those are few, so it takes half a batch.
func (g *grid) pairInRow(w *worker, first, end int) {
	if first == end {
		return
	}
	tests, count := 0, uint(0)
	entries, starts, hits := g.entries[:len(g.entries)+batch], g.starts, &w.hits
	for i := first; i < end; i++ {
		e := &entries[i]
		own, from, to := e.probe(), i+1, int(starts[e.cell+2])
		tests += to - from
		for {
			others := (*[batch / 2]entry)(entries[from:])
			touched := (own.bit(&others[0].span) | own.bit(&others[1].span)<<1) & (1<<(min(to-from, batch)&7) - 1)
			hits[count%mostHits] = hit{e.id, int32(from), touched}
			if count += uint(-touched >> 63); count == mostHits {
				count = 0
				w.pairHits(entries, hits[:])
			}
			if from += batch / 2; from >= to {
				break
			}
		}
	}
	w.pairHits(entries, hits[:count])
	w.tests += tests
}

// pairAlong tests some entries against three cells of the row that lies offset cells on.
func (g *grid) pairAlong(w *worker, which []int32, offset int64) {
	if len(which) == 0 {
		return
	}
	tests, count := 0, uint(0)
	entries, starts, hits := g.entries[:len(g.entries)+batch], g.starts[offset-1:], &w.hits
	for _, i := range which {
		e := &entries[i]
		own, cells := e.probe(), (*[4]int32)(starts[e.cell:])
		from, to := int(cells[0]), int(cells[3])
		tests += to - from
		for {
			others := (*[batch]entry)(entries[from:])
			touched := own.bit(&others[0].span) | own.bit(&others[1].span)<<1 | own.bit(&others[2].span)<<2 | own.bit(&others[3].span)<<3
			touched &= 1<<(min(to-from, batch)&7) - 1
			// Each is written, and kept by counting it.
			hits[count%mostHits] = hit{e.id, int32(from), touched}
			if count += uint(-touched >> 63); count == mostHits {
				count = 0
				w.pairHits(entries, hits[:])
			}
			if from += batch; from >= to {
				break
			}
		}
	}
	w.pairHits(entries, hits[:count])
	w.tests += tests
}

func (w *worker) pairHits(entries []entry, hits []hit) {
	pairs := w.pairs
	for _, h := range hits {
		for touched := h.touched; touched != 0; touched &= touched - 1 {
			pairs = append(pairs, pair{h.id, entries[int(h.first)+bits.TrailingZeros64(touched)].id})
		}
	}
	w.pairs = pairs
}

func (g *grid) query(w *worker, s span) {
	if g.queryLevel(w, s); len(g.large) > 0 {
		g.coarser.query(w, s)
	}
}

// queryLevel leaves out the coarser grids.
func (g *grid) queryLevel(w *worker, s span) {
	if len(g.entries) == 0 {
		return
	}
	ox, oy, oz := unpack(g.origin)
	lx, ly, lz := unpack(s.low)
	hx, hy, hz := unpack(s.high)
	first := func(at int64) int64 { return max(0, at-g.widest) * g.perCell >> 32 }
	last := func(at, count int64) int64 { return min(at*g.perCell>>32, count-1) }
	own, entries, found, count := s.probe(), g.entries[:len(g.entries)+batch], w.found, len(w.found)
	left, right := first(lx-ox), last(hx-ox, g.cols-2)
	for layer := first(lz - oz); left <= right && layer <= last(hz-oz, g.layers); layer++ {
		for row := first(ly - oy); row <= last(hy-oy, g.rows-2); row++ {
			start := (layer*g.rows+row+1)*g.cols + 1
			from, to := int(g.starts[start+left]), int(g.starts[start+right+1])
			if w.tests += to - from; cap(found)-count < to-from+batch {
				found = slices.Grow(found[:count], to-from+batch)
			}
			// Each is written, and kept by counting it.
			for {
				others, room := (*[batch]entry)(entries[from:]), (*[batch]int32)(found[count:count+batch])
				wanted := uint64(1)<<(min(to-from, batch)&7) - 1
				kept := own.bit(&others[0].span) & wanted
				room[0] = others[0].id
				room[kept%batch], kept = others[1].id, kept+own.bit(&others[1].span)&(wanted>>1)
				room[kept%batch], kept = others[2].id, kept+own.bit(&others[2].span)&(wanted>>2)
				room[kept%batch], kept = others[3].id, kept+own.bit(&others[3].span)&(wanted>>3)
				if count, from = count+int(kept), from+batch; from >= to {
					break
				}
			}
		}
	}
	w.found = found[:count]
}

// cells yields those that hold an entry.
func (g *grid) cells(yield func(span) bool) {
	for k, e := range g.entries {
		if k > 0 && e.cell == g.entries[k-1].cell {
			continue
		}
		cell := int64(e.cell)
		low := g.origin + pack((cell%g.cols-1)*g.cell, (cell/g.cols%g.rows-1)*g.cell, cell/g.cols/g.rows*g.cell)
		x, y, z := unpack(low)
		if !yield(span{low, pack(min(x+g.cell-1, laneMax), min(y+g.cell-1, laneMax), min(z+g.cell-1, laneMax))}) {
			return
		}
	}
}
