package collide

import "github.com/motionyard/motionyard/internal/lists"

// islands groups the free bodies that are joined by contacts. Each island is
// resolved on its own, and sleeps and wakes as one.
type islands struct {
	of      []int32 // by component: its island, or none
	parent  []int32 // by component, for the union-find; then its place among the solver's movers
	members []int32 // the components that have an island

	contacts []contactRef  // island by island
	starts   lists.Buckets // island k has contacts[starts[k]:starts[k+1]]
	restless []bool        // by island
}

func (s *islands) root(i int32) int32 {
	for s.parent[i] != i {
		s.parent[i] = s.parent[s.parent[i]]
		i = s.parent[i]
	}
	return i
}

// isFree takes a contact's index, which is none for a wall.
func (m *Manager) isFree(i int32) bool { return i != none && m.motions[i].mode == Free }

func (m *Manager) findIslands() {
	s := &m.islands
	const unnumbered = -2
	for _, i := range s.members {
		s.of[i] = none
	}
	for len(s.of) < m.Len() {
		s.of, s.parent = append(s.of, none), append(s.parent, none)
	}
	s.members = withRoom(s.members, 2*len(m.contacts))
	join := func(i int32) int32 {
		if s.of[i] == none {
			s.of[i], s.parent[i], s.members = unnumbered, i, append(s.members, i)
		}
		return s.root(i)
	}
	for _, c := range m.contacts {
		if c.moves != none {
			if root := join(c.moves); c.alsoMoves != none {
				s.parent[join(c.alsoMoves)] = root
			}
		}
	}

	var count int32
	for _, i := range s.members {
		root := s.root(i)
		if s.of[root] == unnumbered {
			s.of[root] = count
			count++
		}
		s.of[i] = s.of[root]
	}
	for _, i := range s.members {
		s.parent[i] = none
	}
	m.groupContacts(int(count))
}

// groupContacts sorts them by island, and keeps the order within each.
func (m *Manager) groupContacts(islands int) {
	s := &m.islands
	s.starts = s.starts.Reset(islands)
	for _, c := range m.contacts {
		if i := c.moves; i != none {
			s.starts.Count(int(s.of[i]))
		}
	}
	s.contacts = withRoom(s.contacts, len(m.contacts))[:s.starts.Sum()]
	for _, c := range m.contacts {
		if i := c.moves; i != none {
			s.contacts[s.starts.Place(int(s.of[i]))] = c
		}
	}
	s.starts = s.starts[:islands+1]
}

// resolve solves the islands that begin in the worker's share of the contacts.
func (w *worker) resolve(m *Manager) {
	s := &m.islands
	from, to := int32(len(s.contacts)*w.part/w.of), int32(len(s.contacts)*(w.part+1)/w.of)
	w.solver.touching = 0
	for k, start := range s.starts[:len(s.starts)-1] {
		if start >= from && start < to {
			w.solver.solve(m, s.contacts[start:s.starts[k+1]])
		}
	}
}
