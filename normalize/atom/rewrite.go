package atom

// Rewrite passes every string of the head through change, which must leave
// markup well-formed.
func (h *Head) Rewrite(change func(string) string) {
	rewrite(change, &h.ID, &h.Title, &h.Subtitle, &h.Rights, &h.Icon, &h.Logo)
	rewriteLists(change, [][]Person{h.Authors, h.Contributors}, h.Categories, h.Links, h.Extensions, h.Notes)
}

// Rewrite passes every string of the entry through change, which must leave
// markup well-formed.
func (e *Entry) Rewrite(change func(string) string) {
	rewrite(change, &e.ID, &e.Title, &e.Rights, &e.Summary, &e.Content)
	rewriteLists(change, [][]Person{e.Authors, e.Contributors}, e.Categories, e.Links, e.Extensions, e.Notes)
	if e.Source != nil {
		e.Source.Rewrite(change)
	}
}

func rewriteLists(change func(string) string, people [][]Person, categories []Category, links Links, extensions []Extension, notes Notes) {
	for _, list := range people {
		for i := range list {
			rewrite(change, &list[i].Name, &list[i].Email, &list[i].URI, (*string)(&list[i].Foreign))
		}
	}
	for i := range categories {
		rewrite(change, &categories[i].Term, &categories[i].Scheme, &categories[i].Label, (*string)(&categories[i].Foreign))
	}
	for i := range links {
		rewrite(change, &links[i].Href, &links[i].Title, (*string)(&links[i].Foreign))
	}
	for i := range extensions {
		extensions[i] = Extension(change(string(extensions[i])))
	}
	for i := range notes {
		rewrite(change, &notes[i].Value)
	}
}

func rewrite(change func(string) string, fields ...*string) {
	for _, field := range fields {
		if *field != "" {
			*field = change(*field)
		}
	}
}
