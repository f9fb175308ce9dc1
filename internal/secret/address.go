// Package secret separates the credentials in a feed's address from the part
// that may be shown, stored and published.
//
// Credentials are user:password@, the value of each ${NAME}, and the value of
// each query parameter named like token, key or secret. No function here puts
// one in an error.
package secret

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"schwag/internal/fault"
)

// Mask stands where a secret was.
const Mask = "redacted"

// Address is an href made ready to request.
type Address struct {
	URL        string // to request; empty if Resolve failed
	Public     string // safe to show: no userinfo and no secret values
	HasSecrets bool

	err       error
	needles   []needle          // longest first
	variables map[string]string // what each ${NAME} became in URL
}

// Resolve expands each ${NAME} in href with lookupEnv, unless that is nil.
// Public and HasSecrets are set even with an error, and do not depend on the
// environment.
func Resolve(href string, lookupEnv func(string) (string, bool)) (Address, error) {
	typed := split(href)
	a := Address{Public: typed.public()}
	a.HasSecrets = a.Public != href || lookupEnv != nil && hasVariable(href)
	a.err = a.resolve(typed, lookupEnv)
	a.sortNeedles()
	return a, a.err
}

// Err returns the error that Resolve did.
func (a Address) Err() error { return a.err }

// Redact returns href as Address.Public has it.
func Redact(href string) string { return split(href).public() }

func (a *Address) resolve(p parts, lookupEnv func(string) (string, bool)) error {
	if lookupEnv != nil && hasVariable(p.String()) {
		if err := a.expand(&p, lookupEnv); err != nil {
			return err
		}
		p = split(p.String()) // a variable may hold any part of the address, or all of it
	}
	if p.userinfo != "" {
		a.hideUserinfo(p.userinfo)
		user, password, hasPassword := strings.Cut(p.userinfo, ":")
		p.userinfo = escape(user, isPlain)
		if hasPassword {
			p.userinfo += ":" + escape(password, isPlain)
		}
	}
	for name, value := range parameters(p.query) {
		if isSecretName(name) {
			for _, separator := range []string{"?", "&", ";"} {
				a.hide(separator+name+"=", unescape(value), "")
			}
		}
	}
	p.query = escape(p.query, isPrintable)
	p.path = escape(p.path, isPrintable)

	u, err := url.Parse(p.String())
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		// url.Parse quotes its input, so its own message cannot be shown.
		return errors.New("not a valid http or https address")
	}
	a.URL = p.String()
	return nil
}

func (a *Address) hideUserinfo(userinfo string) {
	user, password, _ := strings.Cut(userinfo, ":")
	user, password = unescape(user), unescape(password)
	a.add(needle{before: "//", text: unescape(userinfo) + "@"})
	a.hide("Basic ", base64.StdEncoding.EncodeToString([]byte(user+":"+password)), "")
	if len(password) >= 6 {
		a.add(needle{text: password, mask: Mask})
	}
	// Some services take a token in place of the user's name.
	if password == "" && isDistinctive(user) || len(user) >= 20 {
		a.add(needle{text: user, mask: Mask})
	}
}

// expand replaces the variables of each part, escaped as that part requires.
func (a *Address) expand(p *parts, lookupEnv func(string) (string, bool)) error {
	a.variables = map[string]string{}
	var missing error
	for _, part := range []*string{&p.scheme, &p.userinfo, &p.host, &p.path, &p.query} {
		*part = replaceVariables(*part, func(name, before, after string) string {
			value, _ := lookupEnv(name)
			value = strings.TrimSpace(value) // a value read from a file ends in a newline
			if value == "" && missing == nil {
				missing = &fault.Fault{
					Message: fmt.Sprintf("the environment variable %s is not set", name),
					Hint:    "export it where schwag runs; cron and CI do not see your shell's variables",
				}
			}
			switch {
			case part == &p.userinfo:
				if len(value) >= 6 {
					a.add(needle{text: value, mask: Mask})
				}
				return strings.ReplaceAll(url.PathEscape(value), "@", "%40")
			case part == &p.query && strings.HasSuffix(before, "="):
				value = escape(value, func(c byte) bool { return isPrintable(c) && !strings.ContainsRune("&#+", rune(c)) })
			}
			a.variables[name] = value
			if part == &p.path && strings.HasPrefix(p.path, before+"${"+name+"}") {
				before = p.host + before // a slash alone is too little context
			}
			a.hideVariable(before, value, after)
			return value
		})
	}
	return missing
}

func (a *Address) hideVariable(before, value, after string) {
	const context = 12
	a.hide(unescape(before[max(0, len(before)-context):]), unescape(value), unescape(after[:min(len(after), context)]))
	// Of a whole address, the path gives access under any scheme or host name.
	if whole := split(value); whole.scheme != "" && len(whole.path) >= 16 {
		a.hide("", unescape(whole.path[1:]), "")
	}
}
