package courier

import (
	"cmp"
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/internal/schema"
)

// Limits on one run.
const (
	maxParcels = 200_000
	maxCopies  = 2_000_000 // held at once

	tooManyCopies = "the world holds its limit of 2,000,000 copies, so no more are made"
)

// Post makes parcels when they are due, plans for those that need it, and keeps
// count of what becomes of them. All carrying is done by the people themselves.
type Post struct {
	society *people.Society
	step    func() float64
	records []*record
	hops    []Hop // the latest, for drawing

	// These follow from the records.
	byID       map[string]*record
	pending    []*record // those still to be made, in order of time
	everywhere serials   // the parcels that everyone has had
	held       int       // copies
	epoch      int       // counts the changes to everywhere
	crowd      int       // the number of people that everywhere is for

	carriers map[string]*carrier
	meetings meetings

	// These serve the advance under way.
	advance    people.Span
	planner    *planner
	encounters []people.Encounter // of the carrier whose moment it is
	takers     []taker
	settled    []string
	visits     []people.Span
}

// Record is what has become of a parcel. Each copy that was made is held,
// delivered, expired or dropped.
type Record struct {
	ID, From, To, Protocol string
	Time                   float64 // when it is or was made
	Delay                  float64 // from then to its delivery
	Holder                 string  // whoever got it last
	Trouble                string  // why the last meeting failed, until the next succeeds

	Made, Delivered, Expired, Dropped int
}

type record struct {
	Record
	script          string // its name, if the protocol is one
	expires         float64
	copies          int
	serial          int
	had             int // how many of the people have had a copy that spreads
	sent, knownOnly bool
}

// issue returns the first copy.
func (p *Post) issue(r *record) Copy {
	p.held++
	r.sent, r.Made, r.Holder = true, 1, r.From
	first := Copy{Parcel: r.ID, To: r.To, Protocol: r.Protocol, Serial: r.serial, Expires: r.expires, Arrived: -1, Share: r.copies, KnownOnly: r.knownOnly}
	if r.Protocol == Handpass || r.Protocol == Schedule {
		first.Route = &Route{}
	}
	return first
}

func (r *record) held() int { return r.Made - r.Delivered - r.Expired - r.Dropped }

// Hop is a parcel changing hands.
type Hop struct {
	Parcel, To string
	From       string
	Time       float64
}

// NewPost installs the protocols for all people. step returns the seconds by which
// the clock advances at a time, which chains are planned for.
func NewPost(society *people.Society, step func() float64) *Post {
	p := &Post{society: society, step: step, byID: map[string]*record{}, carriers: map[string]*carrier{}}
	society.Install(func(a *people.Actor) {
		p.carriers[a.ID()] = &carrier{Actor: a, post: p}
		p.carriers[a.ID()].install()
	})
	society.OnAdvance(p.begin)
	society.OnEvent(p.count)
	return p
}

// Send adds parcels. After an error, which names the field at fault, nothing has changed.
func (p *Post) Send(parcels ...Parcel) error {
	ids := kit.NewIDs(func(id string) bool { return p.byID[id] != nil || p.society.Actor(id) != nil })
	if err := cmp.Or(schema.Within("parcels", schema.Check(parcels)), ids.Claim("parcels", parcels)); err != nil {
		return err
	}
	return p.spawn(parcels, ids)
}

// spawn is Send for parcels whose fields are checked and whose given ids are claimed.
func (p *Post) spawn(parcels []Parcel, ids *kit.IDs) error {
	if len(parcels) == 0 {
		return nil
	}
	if err := kit.Limit("parcels", len(p.records)+len(parcels), maxParcels); err != nil {
		return err
	}
	parcels = slices.Clone(parcels)
	chains := make([][]Leg, len(parcels))
	for i := range parcels {
		parcels[i].ID = ids.Complete(parcels[i].ID, parcels[i].IDPrefix())
		var err error
		if chains[i], err = parcels[i].complete(p.society); err == nil {
			err = p.meetings.check(&parcels[i])
		}
		if err != nil {
			return schema.WithinItem("parcels", i, err)
		}
	}
	heard := len(p.meetings.hearing)
	for i, given := range parcels {
		r := &record{Record: Record{ID: given.ID, From: given.From, To: given.To, Protocol: given.Protocol, Time: max(given.Time, p.society.Now())}, expires: never, copies: 1}
		if r.knownOnly = given.Through == Connections; len(p.records) > 0 {
			r.serial = p.records[len(p.records)-1].serial + 1
		}
		if given.TTL != nil {
			r.expires = r.Time + *given.TTL
		}
		if given.Protocol == Spray {
			r.copies = given.Copies
		}
		r.script = given.Script
		p.meetings.hear(r.script)
		p.records = append(p.records, r)
		p.byID[r.ID] = r
		p.brief(r, chains[i])
		if r.Time > p.society.Now() {
			p.pending = append(p.pending, r)
			continue
		}
		sender := p.carriers[r.From]
		app.Update(sender.Actor, func(s *satchel) { sender.take(s, p.issue(r)) })
	}
	if len(p.meetings.hearing) > heard {
		p.rouseAll()
	}
	p.sortPending()
	return nil
}

func (p *Post) rouseAll() {
	for _, a := range p.society.Actors() {
		a.Rouse()
	}
}

// brief tells each person of a chain their own part in it.
func (p *Post) brief(r *record, chain []Leg) {
	holder := r.From
	for _, leg := range chain {
		leg.Serial = r.serial
		app.Update(p.society.Actor(holder), func(s *satchel) { s.Plan = append(s.Plan, leg) })
		receiver := p.society.Actor(leg.To)
		if expected, given := receiver.Expects(); !given || slices.Contains(expected, r.ID) {
			app.Update(receiver, func(s *satchel) { s.Expects.add(r.serial) })
		}
		holder = leg.To
	}
}

// index works out again all that follows from the records.
func (p *Post) index() {
	p.byID, p.pending, p.held, p.crowd = make(map[string]*record, len(p.records)), nil, 0, -1
	p.meetings.hearing = nil
	for _, r := range p.records {
		p.meetings.hear(r.script)
		if p.byID[r.ID], p.held = r, p.held+r.held(); !r.sent {
			p.pending = append(p.pending, r)
		}
	}
	p.sortPending()
}

func (p *Post) sortPending() {
	slices.SortStableFunc(p.pending, func(a, b *record) int { return cmp.Compare(a.Time, b.Time) })
}

// begin tells each sender of the parcels that they are to make during an advance.
func (p *Post) begin(advance people.Span) {
	p.advance, p.planner = advance, nil
	p.meetings.turnOver()
	if crowd := len(p.society.Actors()); crowd != p.crowd {
		p.crowd, p.everywhere, p.epoch = crowd, p.everywhere[:0], p.epoch+1
		p.rouseAll()
		for _, r := range p.records {
			if r.had >= crowd {
				p.everywhere.add(r.serial)
			}
		}
	}
	for ; len(p.pending) > 0 && p.pending[0].Time <= advance.Until; p.pending = p.pending[1:] {
		r := p.pending[0]
		if p.society.Actor(r.From) != nil {
			sender := p.carriers[r.From]
			sender.due = append(sender.due, r)
			sender.Rouse()
		} else {
			r.sent, r.Trouble = true, r.From+" was removed before it was made"
		}
	}
}

// reached counts one more person who has had a parcel.
func (p *Post) reached(id string) {
	r := p.byID[id]
	if r.had++; r.had == p.crowd {
		p.everywhere.add(r.serial)
		p.epoch++
	}
}

// count keeps a parcel's record up to date with what its holders report.
func (p *Post) count(e people.Event) {
	const mostHops = 200
	r := p.byID[e.ID]
	if r == nil {
		return
	}
	p.held -= r.held()
	switch e.Kind {
	case "handed":
		if len(p.hops) == 2*mostHops {
			p.hops = slices.Delete(p.hops, 0, mostHops)
		}
		p.hops = append(p.hops, Hop{r.ID, e.Other, e.By, p.society.Now()})
		if r.Holder, r.Trouble = e.Other, ""; r.Protocol == Epidemic || r.Protocol == Spray && e.Other != r.To {
			r.Made++
		}
	case "delivered":
		if r.Delivered == 0 {
			r.Delivered, r.Delay = 1, p.society.Now()-r.Time
		} else {
			r.Dropped++ // a newcomer has the id of the one who got it
		}
	case "expired":
		r.Expired++
	case "dropped":
		r.Dropped++
	case "missed", "ignored":
		r.Trouble = e.Reason
	}
	p.held += r.held()
}
