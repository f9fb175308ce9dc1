package secret

import (
	"html"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

func lookup(name string) (string, bool) {
	value, ok := map[string]string{
		"TOKEN": "s3cr3tvalue", "ODD": "a+b&c#d e", "PASSWORD": "p@ss/w:rd%", "LOGIN": "ann:hunter2pw", "SHORT": "ab",
		"FEED": "https://ann:hunter2pw@tides.example/private/0f1e2d3c4b5a.xml", "LINE": "s3cr3tvalue\n", "EMPTY": "",
	}[name]
	return value, ok
}

func resolve(t testing.TB, href string) Address {
	t.Helper()
	address, err := Resolve(href, lookup)
	if err != nil {
		t.Fatalf("Resolve(%q): %v", href, err)
	}
	return address
}

func TestResolve(t *testing.T) {
	for _, c := range []struct{ href, url, public string }{
		{"https://h.example/f?keyword=tide&author=ann", "", ""},
		{"https://h.example:8080/@ann.rss", "", ""},
		{"http://[::1]:8080/@ann.rss", "", ""},
		{"https://h.example/f?key=", "", ""},
		{"https://h.example/100% tide?q=é b", "https://h.example/100%25%20tide?q=%C3%A9%20b", ""},
		{"https://ann:pw@h.example/f", "", "https://h.example/f"},
		{"https://ann@h.example:p#s/s@h.example/f", "https://ann%40h.example:p%23s%2Fs@h.example/f", "https://h.example/f"},
		{"https://ann:p#s/s@h.example/f", "https://ann:p%23s%2Fs@h.example/f", "https://h.example/f"},
		{"https://h.example/f?a=1&Api_Key=x&accessToken=y;sig=z#top", "", "https://h.example/f?a=1&Api_Key=redacted&accessToken=redacted;sig=redacted#top"},
		{"https://h.example/${TOKEN}/f", "https://h.example/s3cr3tvalue/f", ""},
		{"https://h.example/f?token=${LINE}", "https://h.example/f?token=s3cr3tvalue", ""},
		{"https://h.example/f?x=${ODD}", "https://h.example/f?x=a%2Bb%26c%23d%20e", ""},
		{"https://ann:${PASSWORD}@h.example/f", "https://ann:p%40ss%2Fw%3Ard%25@h.example/f", "https://h.example/f"},
		{"https://${LOGIN}@h.example/f", "https://ann:hunter2pw@h.example/f", "https://h.example/f"},
		{"${FEED}", "https://ann:hunter2pw@tides.example/private/0f1e2d3c4b5a.xml", ""},
	} {
		secret := c.public != "" || strings.Contains(c.href, "${")
		if c.url == "" {
			c.url = c.href
		}
		if c.public == "" {
			c.public = c.href
		}
		got := resolve(t, c.href)
		if got.URL != c.url || got.Public != c.public || got.HasSecrets != secret || Redact(c.href) != c.public {
			t.Errorf("%s: got %q, %q, %t; want %q, %q, %t", c.href, got.URL, got.Public, got.HasSecrets, c.url, c.public, secret)
		}
	}
}

func TestResolveFailsWithoutQuotingSecrets(t *testing.T) {
	for href, want := range map[string]string{
		"https://ann:hunter2pw@h.example/${UNSET}": "the environment variable UNSET is not set",
		"https://ann:hunter2pw@h.example/${EMPTY}": "the environment variable EMPTY is not set",
		"https://ann:hunter2pw@bad host/":          "not a valid http or https address",
		"${TOKEN}":                                 "not a valid http or https address",
	} {
		address, err := Resolve(href, lookup)
		if err == nil || err.Error() != want || address.URL != "" || !address.HasSecrets || strings.Contains(address.Public, "hunter2pw") {
			t.Errorf("%s: got %+v, %v; want %q", href, address.Public, err, want)
		}
	}
}

func TestVariablesStayLiteralWithoutAnEnvironment(t *testing.T) {
	address, err := Resolve("https://h.example/${TOKEN}", nil)
	if err != nil || address.URL != "https://h.example/${TOKEN}" || address.HasSecrets {
		t.Errorf("got %+v, %v", address, err)
	}
}

func TestScrub(t *testing.T) {
	for _, c := range []struct{ href, text, want string }{
		{"https://h/f?token=s3cr3tvalue", "your token is s3cr3tvalue.", "your token is redacted."},
		{"https://h/f?token=a%2Fb%2Bc9999", `a/b+c9999 a%2fb%2bc9999 a%252Fb%252Bc9999 a\/b&#43;c9999`, "redacted redacted redacted redacted"},
		{"https://ann:tide&moon@h/f", "<p>tide&amp;moon tide&amp;amp;moon</p>", "<p>redacted redacted</p>"},
		{"https://ann:hunter2pw@h/f", "https://ann:hunter2pw@h/1 Basic YW5uOmh1bnRlcjJwdw==, by ann", "https://h/1 Basic redacted, by ann"},
		{"https://ann:pw@h/f", "https://ann:pw@h/1 pw", "https://h/1 pw"},
		{"https://0f1e2d3c4b@h/f", "0f1e2d3c4b", "redacted"},
		{"https://h/f?key=1", "1 tide, 11 monkey=1 ?key=12", "1 tide, 11 monkey=1 ?key=12"},
		{"https://h/f?key=1", `<a href="/x?a=1&amp;key=1">1</a> /y?key=1`, `<a href="/x?a=1&amp;key=redacted">1</a> /y?key=redacted`},
		{"https://h/f?key=news", "the news", "the news"},
		{"https://h/u/${SHORT}/f", "about ab https://h/u/ab/f", "about ab https://h/u/redacted/f"},
		{"https://h.example/${SHORT}", "<ab>1/ab https://h.example/ab</ab>", "<ab>1/ab https://h.example/redacted</ab>"},
		{"${FEED}", "http://www.tides.example/private/0f1e2d3c4b5a.xml hunter2pw", "http://www.tides.example/redacted redacted"},
		{"https://ann:amp;tide1@h/f", "<p>&amp;tide1</p>", "<p>&amp;tide1</p>"},
		{"https://ann:<strong>@h/f", "<strong>&lt;strong&gt;</strong>", "<strong>redacted</strong>"},
	} {
		if got := resolve(t, c.href).Scrub(c.text); got != c.want {
			t.Errorf("%s: Scrub(%q) = %q, want %q", c.href, c.text, got, c.want)
		}
	}
}

func TestScrubRemovesAnySecretAndKeepsMarkupWellFormed(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune(`abXY019<>&"'/+=% ;#?é`)
	for range 2000 {
		password := make([]rune, 8+r.IntN(8))
		for i := range password {
			password[i] = alphabet[r.IntN(len(alphabet))]
		}
		plain := string(password)
		address := resolve(t, "https://"+url.UserPassword("ann", plain).String()+"@h.example/f")
		markup := `<p title="` + html.EscapeString(plain) + `">(` + url.QueryEscape(plain) + ")(" + html.EscapeString(html.EscapeString(plain)) + ")</p>"
		if got, want := address.Scrub(markup), `<p title="redacted">(redacted)(redacted)</p>`; got != want {
			t.Fatalf("password %q in %q: got %q", plain, markup, got)
		}
		if got := address.Scrub("(" + plain + ")"); got != "(redacted)" {
			t.Fatalf("password %q: got %q", plain, got)
		}
	}
}

func TestConcealAndReveal(t *testing.T) {
	for _, c := range []struct {
		href, other, concealed string
		survives               bool
	}{
		{"https://h/f", "https://h/new?page=1", "https://h/new?page=1", true},
		{"https://h/f?token=s3cr3tvalue", "https://h/new?a=1&token=s3cr3tvalue", "https://h/new?a=1&token=redacted", true},
		{"https://h/${TOKEN}/f", "https://h/v2/s3cr3tvalue.xml", "https://h/v2/${TOKEN}.xml", true},
		{"https://h/u/${SHORT}/f", "https://h/about/ab/f", "https://h/about/${SHORT}/f", true},
		{"https://h/f?token=s3cr3tvalue", "https://h/s3cr3tvalue", "https://h/redacted", false},
		{"https://h/f", "https://h/new?token=issued", "https://h/new?token=redacted", false},
		// A publisher must not get a secret filled in by naming its placeholder.
		{"https://h/f?x=${TOKEN}", "https://other/?x=${TOKEN}", "https://other/?x=${TOKEN}", false},
		{"https://h/f?token=s3cr3tvalue", "https://other/?token=redacted", "https://other/?token=redacted", false},
	} {
		address := resolve(t, c.href)
		concealed := address.Conceal(c.other)
		if survives := address.Reveal(concealed) == c.other; concealed != c.concealed || survives != c.survives {
			t.Errorf("%s to %s: got %q, %t; want %q, %t", c.href, c.other, concealed, survives, c.concealed, c.survives)
		}
	}
}

func TestWithhold(t *testing.T) {
	address := resolve(t, "https://h/f?token=s3cr3tvalue&key=1")
	for other, want := range map[string]string{
		"https://cdn/f?signature=theirs":               "https://cdn/f?signature=theirs",
		"https://cdn/f?token=s3cr3tvalue&page=1&key=1": "https://cdn/f?page=1",
		"https://cdn/f?next=%2Ff%3Ft%3Ds3cr3tvalue":    "https://cdn/f",
		"https://cdn/s3cr3tvalue/f":                    "",
	} {
		if got, ok := address.Withhold(other); ok != (want != "") || ok && got != want {
			t.Errorf("%s: got %q, %t; want %q", other, got, ok, want)
		}
	}
}

func BenchmarkScrub(b *testing.B) {
	address := resolve(b, "https://ann:hunter2pw@h/f?token=s3cr3tvalue")
	text := strings.Repeat(`<p>The tide turns at <a href="https://h/?a=1&amp;b=2">noon</a>.</p>`, 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		address.Scrub(text)
	}
}
