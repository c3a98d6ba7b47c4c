package courier

import "github.com/motionyard/motionyard/engine/people"

// How far a holder has come towards a meeting, within its window.
const (
	windowNotSeen = iota
	elsewhere
	atThePlace
)

// followChain offers a parcel when place, time and nearness all hold, and reports
// whether it was received. Only then does the holder let go.
func (c carrier) followChain(held *Copy, now float64) (gone bool) {
	planned := held.Protocol == Schedule
	if planned && c.Reaches(held.To) {
		held.Chain = []Leg{{To: held.To, Until: never, Last: true}}
	}
	if len(held.Chain) == 0 || now < held.Chain[0].From {
		return false
	}
	leg := held.Chain[0]
	if now >= leg.Until {
		c.miss(held)
		return false
	}
	at, _ := c.Location()
	there := leg.At == nil || c.Map().Distance(at, *leg.At) <= c.Range()
	if held.Progress = max(held.Progress, elsewhere); there {
		held.Progress = atThePlace
	}
	if !c.Reaches(leg.To) || !there && !planned {
		if planned { // it was for this very moment, so a new plan cannot come too soon
			c.miss(held)
		}
		return false
	}
	offered := *held
	if offered.Chain, offered.Stuck = held.Chain[1:], ""; c.hand(offered, leg.To, leg.Last) {
		return true
	}
	held.Chain, held.Stuck = nil, leg.To+" does not expect it"
	c.Report(people.Event{Kind: "ignored", ID: held.Parcel, Other: leg.To, Reason: held.Stuck})
	return false
}

// miss gives up on a meeting, with the reason.
func (c carrier) miss(held *Copy) {
	leg := held.Chain[0]
	switch {
	case held.Progress == atThePlace:
		held.Stuck = leg.To + " did not come within range"
	case held.Progress == elsewhere:
		held.Stuck = c.ID() + " was not at the place in time"
	case held.Arrived >= leg.From:
		held.Stuck = c.ID() + " got it too late for the meeting with " + leg.To
	default:
		held.Stuck = "the window for " + leg.To + " had no tick while " + c.ID() + " held it"
	}
	held.Chain, held.Progress, held.Planned, held.RetryAt = nil, windowNotSeen, 0, 0
	c.Report(people.Event{Kind: "missed", ID: held.Parcel, Other: leg.To, Reason: held.Stuck})
}
