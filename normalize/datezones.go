package normalize

import (
	"strings"
	"sync"
	"time"
)

// zoneOffset knows the abbreviations that have one usual meaning. Those of
// RFC 822 have its meaning, whatever else they stand for elsewhere.
func zoneOffset(name string) (offset time.Duration, ok bool) {
	if name == "z" || name == "gmt" || name == "utc" || name == "ut" {
		return 0, true
	}
	if name == "мск" {
		name = "msk"
	}
	if len(name) < 2 || len(name) > 4 {
		return 0, false
	}
	offset, ok = zones()[name]
	return offset, ok
}

var zones = sync.OnceValue(func() map[string]time.Duration {
	index := map[string]time.Duration{}
	for hours, names := range map[float64]string{
		-10: "hst", -9: "akst", -8: "pst akdt", -7: "pdt mst", -6: "mdt cst", -5: "cdt est cot pet", -4: "edt clt vet",
		-3.5: "nst", -3: "adt art brt clst uyt", -2.5: "ndt", -2: "brst", 0: "wet", 1: "bst cet met mez wat west",
		2: "cest mest mesz eet sast cat", 3: "eest msk eat idt trt", 3.5: "irst", 4: "msd", 5: "pkt", 5.5: "ist", 5.75: "npt",
		7: "ict wib", 8: "awst hkt myt pht sgt wita", 9: "jst kst wit", 9.5: "acst", 10: "aest", 10.5: "acdt", 11: "aedt",
		12: "nzst", 13: "nzdt",
	} {
		for name := range strings.FieldsSeq(names) {
			index[name] = time.Duration(hours * float64(time.Hour))
		}
	}
	return index
})

// cutLocation takes a zone such as "Europe/Oslo", "ET" or "Pacific Daylight Time"
// off the end of a date.
func cutLocation(value string) (rest string, zone *time.Location) {
	start := strings.LastIndexAny(value, " [") + 1
	name := strings.TrimSuffix(value[start:], "]")
	if len(name) == len("ET") || strings.EqualFold(name, "time") {
		return cutAmericanZone(value)
	}
	if !strings.Contains(name, "/") || name[0] < 'A' || strings.Contains(name, ".") {
		return value, nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return value, nil
	}
	return value[:start], zone
}

func cutAmericanZone(value string) (rest string, zone *time.Location) {
	value = strings.ToLower(value)
	for _, z := range [...]struct {
		name, location string
		hours          int
	}{{"eastern", "New_York", -5}, {"central", "Chicago", -6}, {"mountain", "Denver", -7}, {"pacific", "Los_Angeles", -8}} {
		rest, kind, found := strings.Cut(value, " "+z.name+" ")
		if !found {
			rest, found = strings.CutSuffix(value, " "+z.name[:1]+"t")
			kind = "time"
		}
		// After any word but "am" or "pm" it is another zone, such as Australia's.
		if !found || rest == "" || !strings.ContainsAny(rest[len(rest)-1:], "0123456789m.") {
			continue
		}
		switch kind {
		case "standard time":
			return rest, time.FixedZone("", z.hours*3600)
		case "daylight time":
			return rest, time.FixedZone("", (z.hours+1)*3600)
		case "time":
			if zone, err := time.LoadLocation("America/" + z.location); err == nil {
				return rest, zone
			}
		}
	}
	return value, nil
}
