package wire

import (
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/experiment"
	"github.com/motionyard/motionyard/render"
)

// An experiment is planned and summed up by the page's own worker. Its runs are
// made by others, which the page starts and stops.
type (
	// SuggestStudy asks what the form should offer for the open scene.
	SuggestStudy struct{ gives[Suggestion] }
	// PlanStudy is an experiment as its form gives it.
	PlanStudy struct {
		gives[Planned]
		Key, Values, Seeds, Seconds, Until string
	}
	// TakeStudy gives another worker the plan, before any MakeRun.
	TakeStudy struct {
		order
		Plan []byte `json:"-"`
	}
	// MakeRun asks for the row of one run.
	MakeRun struct {
		gives[Text]
		Run int
	}
	// AddRow hands in what MakeRun gave.
	AddRow struct {
		order
		Row string
	}
	// GetOutcomes sums up the rows so far.
	GetOutcomes struct {
		gives[Outcomes]
		Measure string
	}
	// GetStudyChart draws them.
	GetStudyChart struct {
		gives[Picture]
		Measure string
		Screen  render.Screen
	}
	// GetStudyTable asks for the rows as the command sweep prints them.
	GetStudyTable struct{ gives[Text] }
	// OpenRun opens one of the runs as a piece of work.
	OpenRun struct {
		order
		Run int
	}
)

func (r *TakeStudy) bulk() []*[]byte { return []*[]byte{&r.Plan} }

// Suggestion answers SuggestStudy.
type Suggestion struct {
	sim.Trial
	Events []string
}

// Planned answers PlanStudy.
type Planned struct {
	Plan     []byte `json:"-"`
	Runs     int
	Measures []string
	Labels   []string // of those
	Measure  string   // the one to show first
}

func (p *Planned) bulk() []*[]byte { return []*[]byte{&p.Plan} }

// Outcomes has one for each value that was tried.
type Outcomes struct {
	All        []Outcome
	InHours    bool   // the values are seconds that should read as hours and minutes
	SeedsAgree bool   // they made no difference
	NoEffect   string // a warning, if the values made none
}

// Outcome is one value's line of the results.
type Outcome struct {
	experiment.Summary
	Trials []Trial
}

// Trial is one run of an Outcome.
type Trial struct {
	Run      int
	Seed     int64
	Value    *float64
	Finished bool
}
