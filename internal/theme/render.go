package theme

import (
	"fmt"

	"schwag/internal/fault"
	"schwag/internal/xslt"
	"schwag/normalize/atom"
)

const (
	contextURL   = "schwag:context"
	emptyContext = `<context xmlns="` + atom.SchwagNamespace + `"/>`
)

// Renderer runs views for one goroutine at a time, compiling each on first use.
type Renderer struct {
	// OnMessage, if set, hears each xsl:message that does not terminate.
	OnMessage func(*fault.Fault)

	set    *Set
	sheets map[string]*xslt.Stylesheet
}

// NewRenderer returns a renderer, which must be closed.
func (s *Set) NewRenderer() *Renderer {
	return &Renderer{set: s, sheets: map[string]*xslt.Stylesheet{}}
}

// Close frees the compiled views.
func (r *Renderer) Close() {
	for _, sheet := range r.sheets {
		sheet.Close()
	}
	clear(r.sheets)
}

func (r *Renderer) sheet(name string) (*xslt.Stylesheet, error) {
	if sheet := r.sheets[name]; sheet != nil {
		return sheet, nil
	}
	sheet, err := xslt.Compile(ref{name: name}.url(), r.set.load)
	if err == nil {
		r.sheets[name] = sheet
	}
	return sheet, err
}

// Page is an input that is parsed once for all its views.
type Page struct {
	renderer *Renderer
	input    *xslt.Document
	context  []byte
}

// Open parses input. The context, which may be nil, is parsed only if a view
// asks for it, so it must stay as it is until the page is closed.
func (r *Renderer) Open(input, context []byte) (*Page, error) {
	doc, err := xslt.Parse(input)
	if err != nil {
		return nil, fmt.Errorf("parsing a template's input: %w", err)
	}
	if len(context) == 0 {
		context = []byte(emptyContext)
	}
	return &Page{renderer: r, input: doc, context: context}, nil
}

// Close frees the parsed input.
func (p *Page) Close() { p.input.Close() }

// Render appends a view of the page to dst. Of v, only the Path is needed.
func (p *Page) Render(dst []byte, v View, params map[string]string) ([]byte, error) {
	r := p.renderer
	sheet, err := r.sheet(v.Path)
	if err != nil {
		return dst, r.set.placeAll(err)
	}
	run := xslt.Run{Params: params, Load: p.load}
	if r.OnMessage != nil {
		run.OnMessage = func(message *fault.Fault) { r.OnMessage(r.set.place(message)) }
	}
	dst, err = sheet.Apply(dst, p.input, run)
	return dst, r.set.placeAll(err)
}

func (p *Page) load(address string) (xslt.Source, error) {
	if address == contextURL {
		return xslt.Source{URL: contextURL, Data: p.context}, nil
	}
	return p.renderer.set.load(address)
}
