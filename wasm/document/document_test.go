package document

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/scenario/gallery"
)

// mutated returns a document with some of its texts changed, or copied from another of them.
func mutated(d Document, random *geom.Rand) Document {
	texts := d.texts()
	for range 1 + random.Int(3) {
		text := texts[random.Int(len(texts))].value
		if random.Int(3) == 0 {
			*text = *texts[random.Int(len(texts))].value
		}
		from := random.Int(len(*text) + 1)
		to := from + random.Int(len(*text)-from+1)
		*text = (*text)[:from] + strings.Repeat([]string{"a", "ä\n", "\xff"}[random.Int(3)], random.Int(5)) + (*text)[to:]
	}
	d.End = random.Int(9)
	return d
}

func TestAPatchLeadsToTheDocumentThatItWasTakenTo(t *testing.T) {
	random := geom.NewRand(1, "patches")
	var from Document
	for range 5000 {
		to := mutated(from, &random)
		for _, base := range []Document{from, {}} {
			if got, err := base.Patched(Diff(base, to)); got != to || err != nil {
				t.Fatalf("from %+v\nwant %+v\ngot  %+v, %v", base, to, got, err)
			}
		}
		from = to
	}
}

func town(t *testing.T) Document {
	s, err := gallery.Load("town")
	if err != nil {
		t.Fatal(err)
	}
	return New(s)
}

func TestAPatchIsAboutAsLargeAsTheChange(t *testing.T) {
	before := town(t)
	before.Scene += strings.Repeat(" ", 100_000)
	after := before
	after.Grey, after.GreyEnd = before.Run, 50
	after.Scene = strings.Replace(after.Scene, "chaser", "hunter", 1)
	if small, whole := len(Diff(before, after)), len(Diff(Document{}, after)); small > 1000 || whole > len(after.Scene)+len(after.Commands)+len(after.Notes)+2000 {
		t.Errorf("%d bytes for the change, and %d for a document with a scene of %d", small, whole, len(after.Scene))
	}
}

func TestARunIsReadBackWithItsMarks(t *testing.T) {
	for _, name := range gallery.Names() {
		s, _ := gallery.Load(name)
		s.Commands = append(s.Commands, engine.Command{Tick: 9, Do: "remove", IDs: []string{"two\nlines"}, Mark: Dragged})
		got, err := RunOf(s).Scenario()
		if err != nil || !bytes.Equal(got.Marshal(), s.Marshal()) || got.Commands[len(s.Commands)-1].Mark != Dragged {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRivalsStatesAreStoredAndTheirLossLosesNoWork(t *testing.T) {
	kept := Checkpoint{9, "a", []byte("open"), []Checkpoint{{9, "b", []byte("left"), nil}, {18, "c", []byte("the right"), nil}}}
	visit, parts := Visit{History: History{Document: town(t)}, Checkpoint: kept}, map[string][]byte{}
	for _, name := range []string{DocumentPart, PlacePart, StatePart} {
		parts[name] = visit.Part(name)
	}
	if got, err := ReadVisit(parts); err != nil || !reflect.DeepEqual(got.Checkpoint, kept) {
		t.Errorf("read as %+v; %v", got.Checkpoint, err)
	}
	parts[StatePart] = parts[StatePart][:6]
	if got, err := ReadVisit(parts); err != nil || got.Document != visit.Document || got.Checkpoint.Bytes() != 0 || got.Checkpoint.Hash != "a" {
		t.Errorf("cut short, it is read as %+v; %v", got.Checkpoint, err)
	}
}

func TestDamagedPartsAreRefusedOrReadButNeverPanic(t *testing.T) {
	history, random := History{Document: town(t)}, geom.NewRand(1, "damage")
	for range 5 {
		history, _ = history.Do(Change{Action: Edit, Patch: Diff(history.Document, mutated(history.Document, &random))})
	}
	refused := 0
	for range 2000 {
		parts := map[string][]byte{}
		for _, name := range []string{DocumentPart, StepsPart, PlacePart} {
			parts[name] = Visit{History: history}.Part(name)
		}
		name := []string{DocumentPart, StepsPart, PlacePart}[random.Int(3)]
		if part := parts[name]; random.Int(2) == 0 {
			parts[name] = part[:random.Int(len(part))]
		} else {
			part[random.Int(min(len(part), 400))] = "-09\"{"[random.Int(5)]
		}
		visit, err := ReadVisit(parts)
		if err != nil {
			refused++
		} else if visit.CanUndo() {
			_, _ = visit.Undo(Place{})
		}
		if name == StepsPart && (err != nil || visit.Document != history.Document) {
			t.Fatalf("damaged steps lost the work: %v", err)
		}
	}
	if refused < 500 {
		t.Errorf("only %d were refused", refused)
	}
}
