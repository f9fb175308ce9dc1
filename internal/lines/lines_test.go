package lines

import "testing"

func TestAt(t *testing.T) {
	index := Of("a\nb\r\nc\rd")
	for offset, want := range []int{1, 1, 2, 2, 2, 3, 3, 4, 4} {
		if got := index.At(offset); got != want {
			t.Errorf("At(%d) = %d, want %d", offset, got, want)
		}
	}
}
