package search

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Café, NAÏVE; cafe\u0301":       "cafe naive cafe",
		"Straße Łódź Øresund İstanbul":  "strasse lodz oresund istanbul",
		"ΟΔΌΣ οδός Ёлка":                "οδοσ οδοσ елка",
		"ﬁne ＧＯ１ x² hy\u00ADphen":       "fine go1 x2 hyphen",
		"it’s e-mail Foo™ 🌊tide":        "it s e mail foo tide",
		"東京大学でGoを":                      "東京 京大 大学 学て て go を",
		"ｶﾞｲﾄﾞ ガイド":                     "カイ イト ト カイ イト ト",
		"서울시":                           "서울 울시 시",
		"كِتَاب שָׁלוֹם हिन्दी":         "كتاب שלום हिन्दी",
		strings.Repeat("я", 20) + " ok": strings.Repeat("я", 15) + " ok",
	} {
		if got := strings.Join(termsOf(text), " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestBrowserFindsTheSameTerms(t *testing.T) {
	var assigned []rune
	for r := range unicode.MaxRune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z, unicode.Cf, unicode.Cc) {
			assigned = append(assigned, r)
		}
	}
	var texts []string
	for some := range slices.Chunk(assigned, 64) {
		texts = append(texts, "a"+strings.Join(strings.Split(string(some), ""), "b a")+"b")
	}
	random := rand.New(rand.NewPCG(3, 4))
	mixed := []rune("aZ9 -é\u0301\u00AD東京ガｶﾞ한ㄱ㌔½ßΣ𠮷😀ไท้")
	for range 2000 {
		text := make([]rune, random.IntN(40))
		for i := range text {
			text[i] = mixed[random.IntN(len(mixed))]
		}
		texts = append(texts, string(text), strings.ReplaceAll(strings.Repeat("é", random.IntN(40))+string(text), " ", "𝐀𐐀"))
	}
	reply := runClient(t, map[string]any{"Texts": texts})
	for i, text := range texts {
		if want := termsOf(text); !slices.Equal(reply.Terms[i], want) {
			t.Fatalf("%q\nJavaScript: %q\nGo:         %q", text, reply.Terms[i], want)
		}
	}
}
