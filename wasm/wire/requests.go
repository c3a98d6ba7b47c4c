package wire

import (
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/scenario/importer"
	"github.com/motionyard/motionyard/wasm/document"
)

// Requests that concern only the view. The worker heeds them at once, whatever it is doing.
type (
	// WantFrame says that the page has painted the last one.
	WantFrame struct{ order }
	// Cancel stops the request that is under way.
	Cancel struct{ order }
	// Resize describes the canvas.
	Resize struct {
		order
		Screen render.Screen
	}
	// MoveCamera zooms, keeping what is under a pixel in place, or else pans.
	MoveCamera struct {
		order
		render.Move
		Orbits bool // a volume, instead of panning it
		Serial int  // see Status.Moved
	}
	// Fit shows the whole world.
	Fit struct{ order }
	// Follow keeps the selection in the middle of the picture.
	Follow struct {
		order
		On bool
	}
	// Hover highlights what a tool would act on at a pixel. Without a tool it highlights nothing.
	Hover struct {
		order
		Tool string
		At   geom.Vec2
	}
	// Press begins a stroke.
	Press struct {
		order
		Tool  string
		At    geom.Vec2
		Touch bool
	}
	// Aim shows what a drag would do if it ended now. Without a tool it shows nothing.
	Aim struct {
		order
		Stroke
	}
)

// Stroke is a click or a drag with a tool, in pixels. A click ends where it began.
type Stroke struct {
	Tool     string
	From, To geom.Vec2
	Shift    bool
	Double   bool // it is the second click of two
	Touch    bool // the pointer is a finger
}

// IsClick reports whether the pointer stayed where it was.
func (s Stroke) IsClick() bool { return s.From == s.To }

// FlatOut is the speed that means as fast as possible.
const FlatOut = 0

// Requests that move along the timeline.
type (
	// Play lets the run follow real time.
	Play struct {
		order
		ByHand, OnArrival bool `json:",omitzero"` // neither, if a script asks
	}
	// Pause stops that.
	Pause struct{ order }
	// SetSpeed sets the ratio to the scene's own rate.
	SetSpeed struct {
		order
		Ratio float64
	}
	// Step pauses some ticks later, or earlier.
	Step struct {
		order
		Ticks int
	}
	// StepDecision goes on to just before the next decision.
	StepDecision struct{ order }
	// Seek pauses at a tick.
	Seek struct {
		order
		Tick int
	}
	// Jump goes to the next event, or to the last.
	Jump struct {
		order
		Back bool
	}
)

// Requests that may change the document. Each change is reported as Changed.
type (
	// Use uses a tool.
	Use struct {
		order
		Stroke
	}
	// SetControl gives a Control a value.
	SetControl struct {
		order
		Key   string
		Value any
	}
	// Compare shows runs side by side that differ in a Control's Setting, or without one in the kind's usual.
	Compare struct {
		order
		Setting string
	}
	// SelectAll selects all agents that can be selected together.
	SelectAll struct{ order }
	// SelectNone closes the stepper, or else drops the selection.
	SelectNone struct{ order }
	// RemoveSelected takes the selected agents out of the world.
	RemoveSelected struct{ order }
	// Steer drives the manual robots.
	Steer struct {
		order
		Action string
	}
	// Send is a script's command, as JSON.
	Send struct {
		order
		Command string
	}
	// TakeOver drops the commands that are still to come.
	TakeOver struct{ order }
	// Reset starts the run again.
	Reset struct{ order }
	// Reseed starts it again with another seed: text, as a float64 keeps too few digits.
	Reseed struct {
		order
		Seed string
	}
	// Rewrite applies what was typed under Edit. Each field is nil if it was left alone.
	Rewrite struct {
		gives[Fault]
		Title, Notes *string
		JSON         []byte `json:"-"`
	}
)

func (r *Rewrite) bulk() []*[]byte { return []*[]byte{&r.JSON} }

// Fault is the line of a text that an error is about, from 1, or 0 if that is not known.
type Fault struct{ Line int }

// Opener is who asks for a scene.
type Opener string

// The openers.
const (
	ByUser    Opener = ""
	ByScript  Opener = "script"
	ByAddress Opener = "address"
)

// Requests that start another piece of work.
type (
	// Open opens a gallery name, an address or a link.
	Open struct {
		order
		Text    string
		By      Opener
		Address string // the fragment that is to stand for it in the address bar
		Lent    bool   // see document.About
	}
	// OpenFile opens a scenario, a saved link, or a file that can be imported.
	OpenFile struct {
		order
		Name    string
		Content []byte `json:"-"`
		By      Opener
		Lent    bool
	}
	// OfferFile is OpenFile for a user, who can be asked about it.
	OfferFile struct {
		gives[Question]
		Name    string
		Content []byte   `json:"-"`
		Columns []string // the answer to an earlier Question
	}
	// OpenEmpty opens a scene with nothing in it.
	OpenEmpty struct {
		order
		Width float64 // metres
	}
	// OpenOriginal opens the scene as it was before the first change.
	OpenOriginal struct{ order }
)

func (r *OpenFile) bulk() []*[]byte  { return []*[]byte{&r.Content} }
func (r *OfferFile) bulk() []*[]byte { return []*[]byte{&r.Content} }

// Question is what the user must say before a file can be opened. It is empty if the file was.
type Question struct {
	Cause   string
	Columns []importer.DoubtedColumn // nil if the question is the file's encoding
}

// Requests by which the page keeps the worker in step with its own document.
type (
	// Settle is answered once all earlier requests have been.
	Settle struct{ order }
	// Load brings the worker to the page's document, and to a place in its run.
	Load struct {
		order
		Patch      []byte `json:"-"`
		Place      document.Place
		Checkpoint document.Checkpoint
	}
	// GetCheckpoint asks for the state of the run at the present tick.
	GetCheckpoint struct{ gives[Checkpoint] }
)

func (r *Load) bulk() []*[]byte { return append(r.Checkpoint.States(), &r.Patch) }

// Checkpoint answers GetCheckpoint.
type Checkpoint struct{ document.Checkpoint }

func (c *Checkpoint) bulk() []*[]byte { return c.States() }

// Changed tells the page of an action. It comes before the frame that shows it, and before the answer.
type Changed struct {
	Action document.Action
	Patch  []byte `json:"-"`
	Left   document.Place
	End    int
	From   int    // the first tick at which the run may differ
	By     Opener // of a scene that was opened
}

func (c *Changed) bulk() []*[]byte { return []*[]byte{&c.Patch} }

// Progress tells the page how far a long replay has got. Unlike a frame, it costs no drawing.
type Progress struct{ Share float64 }

// Requests that only read.
type (
	// GetState asks for the JSON of the world's Summary.
	GetState struct{ gives[Text] }
	// GetAgents asks for the JSON of a row for each agent.
	GetAgents struct{ gives[Text] }
	// GetTable asks for the metrics over time, as CSV.
	GetTable struct{ gives[Text] }
	// GetLink asks for the link to this moment.
	GetLink struct {
		gives[Link]
		FromHere bool // it is to hold the present state
		Lesson   bool // it is to the step of the open lesson instead
	}
	// GetPicture asks for a drawing of a gallery scene, a lesson's first scene or a stored document, early in its run.
	GetPicture struct {
		gives[Picture]
		Gallery  string
		Lesson   string
		Document []byte `json:"-"`
		Screen   render.Screen
	}
)

func (r *GetPicture) bulk() []*[]byte { return []*[]byte{&r.Document} }

// Text is an answer that the page only hands on.
type Text struct{ Text string }

// Picture is a draw list, as the bytes of its numbers.
type Picture struct {
	List []byte `json:"-"`
}

func (p *Picture) bulk() []*[]byte { return []*[]byte{&p.List} }

// Link is a moment as the fragment of an address, and what it holds of real people and places.
type Link struct {
	Fragment string
	People   []string
	Places   []geom.LatLon
	Withheld string // says what it leaves out of a challenge
	Restarts bool   // for that reason it opens at tick 0
}
