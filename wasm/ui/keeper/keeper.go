//go:build js

// Package keeper keeps the document in the browser, twice over. A visit is what one entry
// of a tab's history shows, with its Undo. Work is what the user has changed, in one list for all tabs.
//
// No record is ever written by two tabs. A page gives each visit a name of its own, and
// work is stored under its revision, so a change adds a record and removes the one it came from.
package keeper

import (
	"encoding/json"
	"slices"
	"syscall/js"
	"time"

	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/dom"
	"github.com/motionyard/motionyard/wasm/ui/page"
	"github.com/motionyard/motionyard/wasm/ui/session"
)

// Keeper follows a page's document.
type Keeper struct {
	p     *page.Page
	shelf shelf
	off   bool // an embedded page keeps nothing

	visit string          // the name of this entry's record; empty while another is being opened
	left  map[string]kept // the visits that this page has left, which Back needs no storage for
	draft []byte

	unkept map[string]Progress // what could not be stored, by its step

	unwritten bool     // the document has changed since it was last written
	replaced  []string // the revisions that the next one to be written takes the place of
	written   stamp
	picture   js.Value // of the open piece: a JPEG in an ArrayBuffer, or undefined
	pictured  stamp
	soon      *dom.Timer
	later     *dom.Timer
	shown     stamp     // at the last frame
	asking    bool      // for a checkpoint
	restUntil time.Time // a large state is written less often while it plays

	works   []Card // the newest first
	writing int
	failed  bool
	onWorks []func()
}

// kept is a visit and the text that was being typed in it.
type kept struct {
	document.Visit
	draft []byte
}

// stamp differs whenever a visit's place or state does.
type stamp struct {
	revision, state string
	place           document.Place
	playing         bool
}

func stampOf(v document.Visit) stamp { return stamp{v.Revision, v.Checkpoint.Hash, v.Place, v.Playing} }

// Bind starts to keep all that the user does.
func Bind(p *page.Page) *Keeper {
	const afterAPause, whilePlaying = 300, 2000 // milliseconds
	k := &Keeper{p: p, shelf: shelf{p.Shim.Get("shelf")}, off: page.IsEmbedded(), left: map[string]kept{}, unkept: map[string]Progress{}}
	k.soon, k.later = dom.NewTimer(afterAPause, k.keepState), dom.NewTimer(whilePlaying, k.keepState)
	p.WhenChanged(k.changed)
	p.WhenShown(k.moved)
	dom.Window().On("pagehide", func(dom.Event) { k.write(p.Visit) })
	dom.Document().On("visibilitychange", func(dom.Event) { k.write(p.Visit) }) // a phone may close a hidden page unannounced
	// A write that queues behind a slow one is dropped with the page, so the browser asks first.
	dom.Window().On("beforeunload", func(e dom.Event) {
		touched := dom.Window().Get("navigator").Get("userActivation").Get("hasBeenActive").Bool() // or asking is an error
		if k.write(k.p.Visit); touched && k.writing > 0 && k.p.IsWork() && !k.isListed(k.p.Revision) {
			e.Handled()
		}
	})
	k.bindAddress()
	k.bindOtherTabs()
	return k
}

func (k *Keeper) changed(c session.Change) {
	restored := c.Action == ""
	if restored || c.Action == document.Open {
		k.write(c.Before)
		k.replaced, k.picture = nil, js.Undefined()
	}
	k.followAddress(c)
	switch {
	case restored:
		k.writeVisitAlone()
	case c.Action == document.Drive:
		k.unwritten = true
		k.soon.Start() // keys come too often to write each
	default:
		k.unwritten = true
		k.write(k.p.Visit)
	}
	k.showSaved()
}

// moved keeps the place once the user has come to rest, and now and then while the run plays.
func (k *Keeper) moved() {
	before, now := k.shown, stampOf(k.p.Visit)
	switch k.shown = now; {
	case now == k.written && now.revision == k.pictured.revision:
	case k.p.Playing:
		k.later.Start()
	case now == before: // frames also come while the past is filled in, and must not put the writing off
		k.soon.Start()
	default:
		// A browser may drop what is written as the page closes, so a pause does not wait.
		if before.playing {
			k.write(k.p.Visit)
		}
		k.soon.Stop()
		k.soon.Start()
	}
}

// keepState writes the state of the run too, which spares a reload the replay.
func (k *Keeper) keepState() {
	const bytesASecond = 2 << 20
	k.write(k.p.Visit)
	if k.off || k.asking || k.p.Playing && time.Now().Before(k.restUntil) {
		return
	}
	k.asking = true
	k.p.Checkpointed(func() {
		k.asking = false
		k.restUntil = time.Now().Add(time.Duration(k.p.Checkpoint.Bytes()) * time.Second / bytesASecond)
		k.write(k.p.Visit)
		k.takePicture()
	})
}

func (k *Keeper) takePicture() {
	now, piece := stampOf(k.p.Visit), k.p.Piece
	current := now.revision == k.pictured.revision && (now.playing || now == k.pictured)
	if current || k.p.Status.Revision != now.revision {
		return
	}
	k.pictured = now
	if !k.p.IsWork() {
		return
	}
	dom.Await(k.p.Shim.Call("thumbnail"), func(jpeg js.Value, kept bool) {
		if kept && jpeg.Truthy() && piece == k.p.Piece {
			k.picture = jpeg
			k.shelf.write([]put{{id: k.p.Revision, parts: map[string]any{picturePart: jpeg}}}, nil, func(error) {}) // the work is safe without
		}
	})
}

// drafts returns those of this visit, by name.
func (k *Keeper) drafts() map[string]json.RawMessage {
	all := map[string]json.RawMessage{}
	_ = json.Unmarshal(k.draft, &all) // there may be none
	return all
}

// Draft returns what KeepDraft was last given under a name in this visit.
func (k *Keeper) Draft(name string) []byte { return k.drafts()[name] }

// KeepDraft keeps the JSON of something that is being typed, and is not yet part of the document. With nil it forgets that.
func (k *Keeper) KeepDraft(name string, text []byte) {
	all := k.drafts()
	if all[name] == nil && text == nil {
		return
	} else if all[name] = text; text == nil {
		delete(all, name)
	}
	draft, _ := json.Marshal(all) // its parts are JSON
	k.draft = draft
	if !k.off && k.visit != "" {
		k.store([]put{{id: k.visit, card: k.cardOf(k.p.Visit, k.visit), parts: map[string]any{draftPart: draft}}}, nil, nil)
	}
}

func (k *Keeper) cardOf(v document.Visit, id string) *Card {
	bytes := len(v.Scene) + len(v.Commands) + v.Checkpoint.Bytes() + v.StepBytes()
	card := &Card{ID: id, Work: id == v.Revision, Piece: v.Piece, Title: page.TitleOf(v.Title), Saved: now(), Bytes: bytes}
	if card.Work && v.Edited() {
		card.Origin = originOf(v.Document)
	}
	return card
}

func partsOf(v document.Visit, names ...string) map[string]any {
	parts := map[string]any{}
	for _, name := range names {
		parts[name] = v.Part(name)
	}
	return parts
}

var workParts = []string{document.DocumentPart, document.PlacePart, document.StatePart}

func (k *Keeper) visitPut(v document.Visit) put {
	parts := partsOf(v, append(workParts[:len(workParts):len(workParts)], document.StepsPart)...)
	parts[draftPart] = k.draft
	return put{k.visit, k.cardOf(v, k.visit), parts}
}

// writeVisitAlone is for a document that has not changed, and so is in the list already or has been deleted from it.
func (k *Keeper) writeVisitAlone() {
	v := k.p.Visit
	if !k.unwritten && v.IsWork() {
		k.replaced = []string{v.Revision}
	}
	if !k.off && k.visit != "" && v.Piece != "" {
		k.written = stampOf(v)
		k.store([]put{k.visitPut(v)}, nil, nil)
	}
}

// write stores whatever of a visit has changed since the last time.
func (k *Keeper) write(v document.Visit) {
	before := k.written
	k.written = stampOf(v)
	switch {
	case k.off || v.Piece == "":
		k.unwritten = false
	case k.unwritten:
		k.writeWhole(v)
	case before != k.written:
		parts := partsOf(v, document.PlacePart)
		if before.state != k.written.state || before.revision != k.written.revision {
			parts[document.StatePart] = v.Part(document.StatePart)
		}
		puts := []put{{id: v.Revision, parts: parts}}
		if k.visit != "" {
			puts = append(puts, put{k.visit, k.cardOf(v, k.visit), parts})
		}
		k.store(puts, nil, nil)
	}
}

func (k *Keeper) writeWhole(v document.Visit) {
	var puts []put
	if k.visit != "" {
		puts = append(puts, k.visitPut(v))
	}
	gone := slices.DeleteFunc(slices.Clone(k.replaced), func(id string) bool { return id == v.Revision && v.IsWork() })
	var work *Card
	if v.IsWork() {
		work = k.cardOf(v, v.Revision)
		parts := partsOf(v, workParts...)
		if k.picture.Truthy() {
			parts[picturePart] = k.picture
		}
		puts = append(puts, put{v.Revision, work, parts})
		k.replaced = append(slices.Clone(gone), v.Revision)
	}
	k.unwritten = false
	k.store(puts, gone, func(err error) {
		if err != nil {
			k.reportFailure(v)
			return
		}
		k.failed = false
		if k.p.Revision == v.Revision {
			k.replaced = slices.DeleteFunc(k.replaced, func(id string) bool { return slices.Contains(gone, id) })
		}
		k.listed(work, gone)
	})
}

// reportFailure speaks up each time that a change of the user's cannot be stored.
func (k *Keeper) reportFailure(v document.Visit) {
	k.failed = true
	if v.IsWork() {
		k.p.Notify("Not saved: this browser's storage is full or blocked, so your changes will not survive a reload. " +
			"Use Save or Share, or make room under Your work.")
	}
}

// store writes to the shelf, and shows that it is doing so. done may be nil.
func (k *Keeper) store(puts []put, removals []string, done func(error)) {
	if done != nil {
		k.writing++
	}
	k.shelf.write(puts, removals, func(err error) {
		if done != nil {
			k.writing--
			done(err)
			k.showSaved()
		}
	})
}

// showSaved says whether the open document is in the list of work.
func (k *Keeper) showSaved() {
	text, alarm := "Saved in this browser", false
	switch {
	case !k.p.IsWork():
		text = "No changes to save"
	case k.isListed(k.p.Revision):
	case !k.failed && (k.writing > 0 || k.unwritten):
		text = "Saving…"
	default:
		text, alarm = "Not saved", true
	}
	dom.ByID("saved").SetText(text).SetClass("alarm", alarm)
}
