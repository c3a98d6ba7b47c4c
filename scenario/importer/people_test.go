package importer

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/motionyard/motionyard/engine/people"
)

func TestContactListsAsPeopleSaveThem(t *testing.T) {
	const clean = "40 7 9\n60 9 7\n60 7 x1\n100 7 9\n"
	want := []people.Meeting{{From: 20, Until: 60, A: "7", B: "9"}, {From: 40, Until: 60, A: "7", B: "x1"}, {From: 80, Until: 100, A: "7", B: "9"}}
	for name, file := range map[string]string{
		"clean":         clean,
		"mark and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs and more": strings.NewReplacer(" ", "\t", "\n", "\tclass A\tclass B\n").Replace(clean),
		"header":        "t,i,j\n" + strings.ReplaceAll(clean, " ", ","),
		"title":         "2013 office study\nTime;Source;Target\n\n" + strings.ReplaceAll(clean, " ", ";") + ";;\n",
		"comments":      "% contacts\n# t i j\n" + strings.ReplaceAll(clean, " ", "   "),
		"other order":   "\"i\",\"j\",\"t\"\n\"7\",\"9\",100\n7,9,40.0\n9,7,60\n7,x1,60",
		"since 1970":    "1728000040 7 9\n1728000060 9 7\n1728000060 7 x1\n1728000100 7 9",
	} {
		if made := imported(t, file); !reflect.DeepEqual(made.Contacts, want) || len(made.People) != 3 || made.World.DT != 20 {
			t.Errorf("%s: got %v", name, made.Contacts)
		}
	}
}

func gpxTrack(name string, times ...string) string {
	text := "<trk><name>" + name + "</name><trkseg>"
	for i, when := range times {
		text += fmt.Sprintf(`<trkpt lat="0" lon="%g"><name>point</name><ele> 5 </ele><time>%s</time></trkpt>`, 0.001*float64(i), when)
	}
	return text + "</trkseg></trk>"
}

func TestTracksBecomePeople(t *testing.T) {
	made := imported(t, `<gpx><metadata><time>2001-01-01T00:00:00Z</time></metadata><wpt lat="1" lon="1"><time>x</time></wpt>`+gpxTrack("empty")+
		gpxTrack("A &amp; B", "2010-08-05T23:59:50Z", "", "2010-08-06T02:00:10.5+02:00")+gpxTrack("<![CDATA[A & B]]>", "2010-08-06T00:00:00")+gpxTrack("", "", "")+"</gpx>")
	var got []string
	for _, p := range made.People {
		last := p.Schedule[len(p.Schedule)-1]
		got = append(got, fmt.Sprint(p.ID, ": ", last.From, " ", *last.At.Lon, " ", last.At.Alt))
	}
	if want := "A & B: 20.5 0.002 5|A & B 3: 10 0 5|track 4: 79.4 0.001 5"; strings.Join(got, "|") != want || made.World.Clock != 86390 ||
		made.Skipped != "Skipped: empty tracks (1), points without a time (1), waypoints (1)." {
		t.Errorf("got %q, %s", got, made.Skipped)
	}
}

func TestTimesMatchTheStandardLibrarys(t *testing.T) {
	for seconds := int64(-1e9); seconds < 5e9; seconds += 9_999_937 {
		text := time.Unix(seconds, 0).In(time.FixedZone("", int(seconds%25-12)*1800)).Format(time.RFC3339)
		if got, ok := secondsSince1970(text); !ok || got != float64(seconds) {
			t.Fatalf("%s: got %v, want %d", text, got, seconds)
		}
	}
}

func TestBadTracksAndListsNameTheCause(t *testing.T) {
	checkRefusals(t, map[string]string{
		"20 1 2\n40 1":      "line 2: expected a time and two ids; is the file cut off?",
		"20 1 2\nnoon 1 2":  `line 2: expected a time in seconds from 0 or as 2010-08-05 14:23:59, found "noon"`,
		"20 1 1":            "no row has a time and two different people",
		"<gpx></gpx>":       "no track or route",
		"<gpx><trk><trkseg": "is it cut off?",
		`<gpx><trk><trkpt lat="95" lon="0"/></trk></gpx>`:                                  "line 1: lat: must be from -90 to 90",
		"<gpx>" + gpxTrack("a", "2010-08-05T10:00:09Z", "2010-08-05T10:00:00Z") + "</gpx>": "steps back in time, by 9 s",
		"<gpx>" + gpxTrack("a", "yesterday") + "</gpx>":                                    `not "yesterday"`,
	})
}
