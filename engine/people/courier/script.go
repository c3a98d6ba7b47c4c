package courier

import (
	_ "embed" // for the scripts
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/engine/scripting"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/script"
)

//go:embed scripts/starter.star
var starter string

// EpidemicAsCode is a script that does what that protocol does.
//
//go:embed scripts/epidemic.star
var EpidemicAsCode string

// The hooks of a parcel with the protocol script. The memory is its holder's.
var (
	Hook = script.Hook{
		Name: "offer", Params: "parcel, me, other, memory", Who: "a parcel", Starter: starter, Classes: []*script.Class{parcelClass, personClass},
		Help: `Runs in every tick in which its holder is in contact with someone who has not had it, and returns "keep", "copy" or "hand". After an error it is kept.`,
	}
	MeetHook = script.Hook{
		Name: "meet", Params: "me, other, memory", Who: "a parcel", Classes: []*script.Class{personClass}, Optional: true,
		Help: "May stand beside offer. It runs for both people at the start of each contact, whether or not they hold a parcel.",
	}
)

// acquaintance is a person as a script sees them.
type acquaintance struct {
	*people.Actor
	memory script.Memory // of which only shared is ever read
	shared script.Value  // once it has been
}

var personClass = scripting.AgentClass("person",
	func(p *acquaintance) scripting.Body {
		at, present := p.Location()
		velocity := p.Velocity().XY()
		return scripting.Body{ID: p.ID(), Role: "person", At: at.XY(), Velocity: velocity, Speed: velocity.Len(), Heading: velocity.Heading(), Absent: !present}
	},
	script.Field("time", "The seconds since the start.", func(_ *script.Machine, p *acquaintance) script.Value { return script.Number(p.Now()) }),
	script.Field("connections", "The ids of those whom they know.", func(m *script.Machine, p *acquaintance) script.Value {
		return script.List(m, p.Connections(), script.Text)
	}),
	script.Method("expected(seconds)", "Where they expect to be by then, or None. Their at is None too while they have no place.", func(a script.Args, p *acquaintance) script.Value {
		const steps, furthest = 10, 1e12
		a.Spend(steps)
		if at, known := p.LocationIn(min(a.Number(0), furthest)); known {
			return a.Vec(at.XY())
		}
		return script.None
	}),
	script.Field("shared", `What they have put in memory["shared"], or else an empty dict. It cannot be changed.`, func(m *script.Machine, p *acquaintance) script.Value {
		if p.shared == nil {
			p.shared = m.Recall(p.memory, "shared")
		}
		return p.shared
	}),
)

// label is a parcel as a script sees it.
type label struct {
	*record
	now float64
}

var parcelClass = &script.Class{Name: "parcel", Kind: "parcel", Members: []script.Member{
	script.Field("to", "The id of the person whom it is for. It is delivered once they get it.", func(_ *script.Machine, l *label) script.Value { return script.Text(l.To) }),
	script.Field("sender", "The id of its first holder.", func(_ *script.Machine, l *label) script.Value { return script.Text(l.From) }),
	script.Field("age", "The seconds since it was made.", func(_ *script.Machine, l *label) script.Value { return script.Number(l.now - l.Time) }),
	script.Field("id", "Its name in the scene.", func(_ *script.Machine, l *label) script.Value { return script.Text(l.ID) }),
}}

// meetings is what the post keeps for scripts.
type meetings struct {
	scripts *scripting.System // nil outside a world
	hearing []string          // the scripts that define meet, of the parcels that there are
	lasting []string          // the pairs who were in contact as the last advance ended, in order

	// These serve the advance under way.
	coming []string // what lasting will be
	done   map[occasion]bool
}

// occasion is a call that is made once in an advance: an offer of a parcel, or with serial -1 a meeting.
type occasion struct {
	serial   int
	one, two string
	from     float64
}

// once reports whether an occasion is new.
func (m *meetings) once(o occasion) bool {
	if m.done[o] {
		return false
	} else if m.done == nil {
		m.done = map[occasion]bool{}
	}
	m.done[o] = true
	return true
}

// check leaves a parcel with the name of its script if its protocol is one, and else with none.
func (m *meetings) check(p *Parcel) error {
	if p.Protocol != Script {
		p.Script = ""
		return nil
	} else if m.scripts == nil {
		return schema.Errorf("protocol", "a script needs a world")
	}
	err := m.scripts.CheckNew(p.Script, &Hook, &MeetHook)
	if err == nil {
		p.Script = m.scripts.Inspect().Resolve(p.Script, &Hook)
	}
	return err
}

// hear takes in the script of a parcel.
func (m *meetings) hear(name string) {
	if at, found := slices.BinarySearch(m.hearing, name); name != "" && !found && m.scripts.Defines(name, &MeetHook) {
		m.hearing = slices.Insert(m.hearing, at, name)
	}
}

// turnOver begins an advance.
func (m *meetings) turnOver() {
	m.settle()
	m.lasting, m.coming = m.coming, m.lasting[:0]
	clear(m.done)
}

func (m *meetings) settle() {
	slices.Sort(m.coming)
	m.coming = slices.Compact(m.coming)
}

func (m *meetings) state(st *sim.State) {
	if m.settle(); len(m.coming) > 0 || !st.Hashing() {
		sim.List(st, &m.coming, func(pair *string) { st.Text(pair) })
	}
}

// greet calls meet for both people of each contact that has begun, so that it comes before either's offers.
func (c *carrier) greet(now float64) {
	p, m := c.post, &c.post.meetings
	p.encounters = c.Encounters(p.encounters[:0])
	for _, e := range p.encounters {
		one, two := min(c.ID(), e.ID), max(c.ID(), e.ID)
		if !c.isDue(e.From, now) || !m.once(occasion{-1, one, two, e.From}) {
			continue
		}
		pair := strings.Join([]string{one, two}, "\x00")
		if e.Until >= p.advance.Until {
			m.coming = append(m.coming, pair)
		}
		if _, old := slices.BinarySearch(m.lasting, pair); old && e.From <= p.advance.From {
			continue
		}
		for _, name := range m.hearing {
			// Each sees what the other shared before they met.
			a, b := p.acquaintance(name, one), p.acquaintance(name, two)
			m.scripts.Run(scripting.Call{Script: name, Hook: &MeetHook, ID: one, Args: pairOf(a, b)})
			m.scripts.Run(scripting.Call{Script: name, Hook: &MeetHook, ID: two, Args: pairOf(b, a)})
		}
	}
}

func (p *Post) acquaintance(name, id string) acquaintance {
	return acquaintance{Actor: p.society.Actor(id), memory: p.meetings.scripts.Memory(name, id)}
}

func pairOf(me, other acquaintance) func(*script.Machine) []script.Value {
	return func(m *script.Machine) []script.Value {
		return []script.Value{m.New(personClass, new(me)), m.New(personClass, new(other))}
	}
}

// The answers of offer.
const (
	keepIt = iota
	copyIt
	handIt
)

// spreadByScript is spread for a copy with a script. Its addressee is asked about first.
func (c *carrier) spreadByScript(held *Copy, now float64) (gone bool) {
	p := c.post
	for _, addressee := range [...]bool{true, false} {
		for i := range p.takers {
			other := &p.takers[i]
			ready := addressee == (other.ID == held.To) && other.lacks(held) && c.mayPass(held, other.ID) && c.isDue(c.chance(held, other.Span, now), now)
			if !ready || !p.meetings.once(occasion{held.Serial, c.ID(), other.ID, other.From}) {
				continue
			}
			switch r := p.byID[held.Parcel]; c.callOffer(r, other.ID, now) {
			case handIt:
				if c.hand(*held, other.ID, addressee) {
					return true
				}
			case copyIt:
				if (addressee || c.hasRoomInWorld(held, other.ID)) && c.hand(*held, other.ID, addressee) {
					r.Made, p.held = r.Made+1, p.held+1
				}
			}
		}
	}
	return false
}

func (c *carrier) callOffer(r *record, to string, now float64) (answer int) {
	p := c.post
	pair := pairOf(p.acquaintance(r.script, c.ID()), p.acquaintance(r.script, to))
	if !p.meetings.scripts.Run(scripting.Call{
		Script: r.script, Hook: &Hook, ID: c.ID(), Subject: r.ID,
		Args: func(m *script.Machine) []script.Value {
			return append([]script.Value{m.New(parcelClass, &label{r, now})}, pair(m)...)
		},
		Accept: func(m *script.Machine, result script.Value) {
			answer = m.Choose(result, []string{"keep", "copy", "hand"})
		},
	}) {
		return keepIt
	}
	return answer
}
