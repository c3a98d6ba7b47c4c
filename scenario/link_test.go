package scenario

import (
	"bytes"
	"compress/flate"
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine"
)

const site = "https://example.org/yard/"

func sampleLink(t *testing.T) (Moment, string) {
	t.Helper()
	s, err := Parse([]byte(`{"version": 1, "title": "<b>é</b>", "seed": -9007199254740993, "robots": [{"at": [0.1, 3.3333333333333335]}],
		"commands": [{"tick": 7, "do": "set", "key": "robots.depth", "value": 6}]}`))
	if err != nil {
		t.Fatal(err)
	}
	moment := Moment{Scenario: s, Tick: 42, Hash: "0123456789abcdef"}
	link, err := moment.Link(site + "#scene=old")
	if err != nil || !regexp.MustCompile(`^`+site+`#s=[0-9A-Za-z]+$`).MatchString(link) {
		t.Fatal(link, err)
	}
	return moment, link
}

func TestALinkSurvivesChatAndMail(t *testing.T) {
	want, link := sampleLink(t)
	wrapped := func(with string) string { return regexp.MustCompile(`.{20}`).ReplaceAllString(link, "${0}"+with) }
	for name, mangled := range map[string]string{
		"as made":           link,
		"escaped #":         strings.Replace(link, "#", "%23", 1),
		"escaped # and =":   strings.Replace(link, "#s=", "%23s%3D", 1),
		"via a redirector":  "https://safe.example/?url=" + url.QueryEscape(url.QueryEscape(link)) + "&data=123",
		"wrapped":           wrapped("\r\n"),
		"wrapped in quotes": wrapped("\n> "),
		"wrapped, escaped":  wrapped("%20"),
		"invisible breaks":  wrapped("\u200b"),
		"in a sentence":     "Open <" + link + ">, then press play.",
		"punctuated":        link + ").",
		"tracked after":     link + "?utm_source=chat&s=1",
		"tracked with &":    link + "&fbclid=AbC",
		"tracked before":    strings.Replace(link, "#", "?s=2&utm_medium=mail#", 1),
		"tracked within":    strings.Replace(link, "#", "#xtor=1&", 1),
	} {
		if got, err := ParseLink(mangled); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestEveryCutAndEveryChangedCharacterIsNoticed(t *testing.T) {
	_, link := sampleLink(t)
	refused := func(damaged, want string) {
		t.Helper()
		if _, err := ParseLink(damaged); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("%s: got %v, want %q", damaged, err, want)
		}
	}
	refused(link+"x", "altered")
	for i := len(site + "#s="); i < len(link); i++ {
		refused(link[:i], "cut short")
		refused(link[:i]+"?utm_source="+strings.Repeat("a", 500), "cut short")
		refused(link[:i]+link[i+1:], "altered")
		for _, c := range strings.ReplaceAll(digits, link[i:i+1], "") {
			refused(link[:i]+string(c)+link[i+1:], "altered")
		}
	}
}

func linkOf(t *testing.T, text []byte) string {
	t.Helper()
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = packer.Write(text)
	_ = packer.Close()
	token, err := seal(packed.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return "#s=" + token
}

func TestLinksPastTheLimitsAreRefused(t *testing.T) {
	for want, text := range map[string][]byte{
		"unpacks to more than the limit":   make([]byte, 4*MaxBytes),
		"tick: must be from 0 to 10000000": []byte(`{"tick": 10000001}` + "\n" + `{"version": 1}`),
		"from a newer Motionyard":          []byte("{}\n" + `{"version": 9}`),
	} {
		if _, err := ParseLink(linkOf(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := (Moment{Scenario: New(), Tick: engine.MaxTick + 1}).Link(""); err == nil {
		t.Error("made a link that could not be opened")
	}
}
