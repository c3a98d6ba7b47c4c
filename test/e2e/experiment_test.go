package e2e

import (
	"strings"
	"testing"
)

// saved clicks a button that saves a file, and returns the file's name and bytes.
func (b *tab) saved(button string) (name, content string) {
	b.run(`(() => {
		window.saved = undefined;
		const make = URL.createObjectURL;
		let blob;
		URL.createObjectURL = (b) => make((blob = b));
		HTMLAnchorElement.prototype.click = async function () {
			window.saved = [this.download, new TextDecoder("utf-8", {ignoreBOM: true}).decode(await blob.arrayBuffer())];
		};
	})()`)
	b.click(button)
	b.until("the file", func() bool { return eval[bool](b, "window.saved !== undefined") })
	file := eval[[]string](b, "window.saved")
	return file[0], file[1]
}

func TestAnExperimentSuitsItsSceneAndKeepsItsName(t *testing.T) {
	b := openScene(t, "handpass")
	offered := func() string {
		return eval[string](b, `[...document.getElementById("vary-until").options].map((o) => o.text).join(" ")`)
	}
	b.click("#experiment")
	b.awaitOpen("#experiment-box")
	if events := offered(); !strings.Contains(events, "delivered") || strings.Contains(events, "caught") {
		t.Errorf("people are offered %s", events)
	}
	b.click("#vary-run")
	b.awaitText("#vary-count", "9 of 9 runs")
	b.awaitText("#vary-alike", "lateness")
	if measure := b.text("#vary-measure"); measure != "parcels.shareDelivered" {
		t.Errorf("the measure is %s", measure)
	}
	b.run(`(() => { const m = document.getElementById("vary-measure"); m.value = "parcels.meanDelay"; m.dispatchEvent(new Event("change")); })()`)
	b.awaitText("#outcomes", "no value in any run")

	if shown := b.text("#outcomes"); strings.Contains(shown, "%") {
		t.Errorf("runs that await no event are said to finish: %s", shown)
	}
	b.retype("#vary-key", "cars.speed")
	b.click("#vary-run")
	b.awaitText("#vary-error", "has no effect")

	b.retype("#vary-key", "world.rate")
	b.retype("#vary-values", "1, 2")
	b.click("#vary-run")
	b.awaitText("#vary-alike", "Every value of world.rate gave the same result")

	b.retype("#vary-key", "title")
	b.retype("#vary-values", "Zoë")
	b.click("#vary-run")
	b.awaitText("#outcomes", "Zoë")
	if measure := b.text("#vary-measure"); measure != "parcels.meanDelay" {
		t.Errorf("the chosen measure has become %s", measure)
	}
	name, table := b.saved("#vary-save")
	if !strings.HasPrefix(table, "\ufeffrun,title,") || !strings.Contains(table, ",Zoë,") {
		t.Errorf("the table is %q", table)
	}

	b.click("#experiment-box .close")
	b.run(`location.hash = "scene=traffic-merge"`)
	b.until("the scene", func() bool { return b.text("#scene-title") == "A merge" })
	b.click("#experiment")
	b.awaitOpen("#experiment-box")
	if again, _ := b.saved("#vary-save"); again != name || strings.Contains(name, "merge") {
		t.Errorf("%s is now saved as %s", name, again)
	}
	if events, key := offered(), b.text("#vary-key"); events != "none arrived gridlock" || key != "sources.rate" {
		t.Errorf("cars are offered %s, and %s", events, key)
	}
	b.retype("#vary-seeds", "1..2")
	b.retype("#vary-seconds", "40")
	b.click("#vary-run")
	b.awaitText("#vary-count", "6 of 6")
	b.awaitText("#outcomes", " to ")
	if !eval[bool](b, `document.getElementById("vary-alike").hidden`) {
		t.Errorf("random arrivals give %q", b.text("#vary-alike"))
	}
}
