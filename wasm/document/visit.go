package document

import (
	"encoding/json"
	"slices"

	"github.com/motionyard/motionyard/scenario"
)

// Visit is all that it takes to bring back what was on screen.
type Visit struct {
	History
	Place      Place
	Playing    bool
	Checkpoint Checkpoint
}

// Checkpoint is the state of a document's run at a tick, which spares replaying to
// there. The zero Checkpoint is the start. With a Hash alone it says what a replay should give.
type Checkpoint struct {
	Tick  int    `json:"tick"`
	Hash  string `json:"hash,omitzero"`
	State []byte `json:"-"`
	// Rivals are those of the runs that the scene shows side by side.
	Rivals []Checkpoint `json:"rivals,omitzero"`
}

// States returns its own State, and then its rivals'.
func (c *Checkpoint) States() []*[]byte {
	states := []*[]byte{&c.State}
	for i := range c.Rivals {
		states = append(states, &c.Rivals[i].State)
	}
	return states
}

// Bytes is the size of all its States.
func (c *Checkpoint) Bytes() (sum int) {
	for _, state := range c.States() {
		sum += len(*state)
	}
	return sum
}

// The parts that a visit is stored in. Those that change while a run plays are apart
// from the rest, which can be large. Work in the list has no StepsPart.
const (
	DocumentPart = "document"
	StepsPart    = "steps"
	PlacePart    = "place"
	StatePart    = "state"
)

// storedFormat is the version of the parts. 1 was a link in local storage.
const storedFormat = 2

type storedPlace struct {
	Format int `json:"format"`
	Place
	End        int        `json:"end"`
	Playing    bool       `json:"playing,omitzero"`
	Checkpoint Checkpoint `json:"checkpoint,omitzero"`
	RivalBytes []int      `json:"rivalBytes,omitzero"` // of their states, which lead the StatePart
}

type storedSteps struct {
	Undos []step `json:"undos"`
	Redos []step `json:"redos"`
}

// Part returns one of those that the visit is stored in.
func (v Visit) Part(name string) []byte {
	switch name {
	case DocumentPart:
		return Diff(Document{}, v.Document)
	case StepsPart:
		var patches []byte
		for _, s := range slices.Concat(v.undos, v.redos) {
			patches = append(patches, s.patch...)
		}
		return headed(storedSteps{v.undos, v.redos}, patches)
	case PlacePart:
		place := storedPlace{storedFormat, v.Place, v.End, v.Playing, v.Checkpoint, nil}
		for _, rival := range v.Checkpoint.Rivals {
			place.RivalBytes = append(place.RivalBytes, len(rival.State))
		}
		return headed(place, nil)
	}
	if v.Checkpoint.Rivals == nil {
		return v.Checkpoint.State // which can be too large to copy lightly
	}
	states := make([]byte, 0, v.Checkpoint.Bytes())
	for _, rival := range v.Checkpoint.Rivals {
		states = append(states, rival.State...)
	}
	return append(states, v.Checkpoint.State...)
}

// ReadVisit puts stored parts together. It can do without the steps and the state.
func ReadVisit(parts map[string][]byte) (v Visit, err error) {
	var place storedPlace
	if _, err := readHeader(parts[PlacePart], &place); err != nil || place.Format != storedFormat {
		return v, errDamaged
	}
	if v.Document, err = (Document{}).Patched(parts[DocumentPart]); err != nil {
		return v, err
	}
	v.History = v.PlayedTo(place.End)
	v.Place, v.Playing, v.Checkpoint = place.Place, place.Playing, place.checkpointWith(parts[StatePart])
	v.undos, v.redos = readSteps(parts[StepsPart])
	return v, nil
}

// checkpointWith deals out the StatePart. If that does not fit, the runs will be replayed.
func (p storedPlace) checkpointWith(states []byte) Checkpoint {
	c := p.Checkpoint
	for i, size := range p.RivalBytes {
		if i >= len(c.Rivals) || size < 0 || size > len(states) {
			return Checkpoint{Tick: c.Tick, Hash: c.Hash}
		}
		c.Rivals[i].State, states = states[:size], states[size:]
	}
	c.State = states
	return c
}

// readSteps gives none if they are damaged, which is no reason to refuse the work.
func readSteps(stored []byte) (undos, redos []step) {
	var all storedSteps
	patches, err := readHeader(stored, &all)
	if err != nil {
		return nil, nil
	}
	for _, steps := range [...][]step{all.Undos, all.Redos} {
		for i, s := range steps {
			if s.Bytes < 0 || s.Bytes > len(patches) {
				return nil, nil
			}
			steps[i].patch, patches = patches[:s.Bytes], patches[s.Bytes:]
		}
	}
	return all.Undos, all.Redos
}

// Look is how a scene is shown, as Place.Look holds it.
type Look struct {
	View any `json:"view,omitzero"` // as in a link
}

// VisitOf returns a new piece of work that starts at a link's moment.
func VisitOf(m scenario.Moment) Visit {
	look, _ := json.Marshal(Look{View: m.View}) // it was read from JSON
	history := History{Document: New(m.Scenario)}.PlayedTo(m.Tick)
	return Visit{History: history, Place: Place{m.Tick, string(look)}, Checkpoint: Checkpoint{Tick: m.Tick, Hash: m.Hash, State: m.State}}
}
