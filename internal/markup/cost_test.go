package markup

import (
	"fmt"
	"strings"
	"testing"
)

// However an end tag is kept from closing its element, the tree stays in
// proportion to the input, and the text stays.
func TestUnclosedStylesAreNotMultiplied(t *testing.T) {
	for _, unclosed := range []string{
		`<b id=%d>`, `<b id=%d><!--</b>-->`, `<b id=%d><br title="</b>">`, `<b id="%d</b>">`, `<b id=%d></b-x>`,
		`<b id=%d><table></b></table>`, `<b id=%d><textarea></b></textarea>`, `<b id=%d></br x=</b>`,
	} {
		fragment := "<div>"
		for i := range 90 {
			fragment += fmt.Sprintf(unclosed, i)
		}
		fragment += "</div>" + strings.Repeat("<p>§", 2000)
		nodes, signs := 0, 0
		for _, top := range parse(fragment) {
			for node := range top.Descendants() {
				nodes, signs = nodes+1, signs+strings.Count(node.Data, "§")
			}
		}
		if nodes > len(fragment) || signs != 2000 {
			t.Errorf("%s: %d bytes give %d nodes with %d of 2000 signs", unclosed, len(fragment), nodes, signs)
		}
	}
}
