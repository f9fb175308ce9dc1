package suggest

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"limit", "per-source", "rss10.xml", "rss20.xml", "was"}
	for _, c := range []struct {
		typed, want string
		likely      bool
	}{
		{"limt", "limit", true},
		{"LIMIT", "limit", true},
		{"per_source", "per-source", true},
		{"rss20", "rss20.xml", true},
		{"resourceful", "per-source", false},
		{"w", "was", false},
	} {
		if got, likely := Nearest(c.typed, names); got != c.want || likely != c.likely {
			t.Errorf("Nearest(%q) = %q, %v; want %q, %v", c.typed, got, likely, c.want, c.likely)
		}
	}
	if got, likely := Nearest("limit", nil); got != "" || likely {
		t.Errorf("with no names: got %q, %v", got, likely)
	}
}
