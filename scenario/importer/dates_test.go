package importer

import (
	"testing"
	"time"
)

func TestTimesAsSpreadsheetsWriteThem(t *testing.T) {
	christmas := float64(time.Date(2024, 12, 25, 13, 5, 0, 0, time.UTC).Unix())
	for cell, want := range map[string]float64{
		"12/25/2024 13:05": christmas, "25/12/2024 13:05:00": christmas, "25.12.2024 13:05": christmas, "12/25/2024 1:05 pm": christmas,
		"1.12.2024 13:05": christmas - 24*day, "9:00": 9 * 3600, "12:00:20 AM": 20, "12:01 PM": 12*3600 + 60,
	} {
		if got, err := seconds(cell); got != want || err != nil {
			t.Errorf("%s gives %v and %v, not %v", cell, got, err, want)
		}
	}
}

func TestOtherFilesAreRefusedByName(t *testing.T) {
	checkRefusals(t, map[string]string{
		"t,i,j\n1/2/2024 9:00,Ana,Ben\n":     "line 2: the day and the month",
		"No,Name,Grade\n1,Ana,A\n2,Ben,B\n":  "line 1: the header names no column t or time",
		"%PDF-1.4\n1 0 obj\n":                "this is a PDF",
		"PK\x03\x04 ... xl/workbook.xml ...": "save the sheet as CSV",
	})
}
