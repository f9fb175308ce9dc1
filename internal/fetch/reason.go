package fetch

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"
	"unicode"
)

// A plainError is already worded for the user.
type plainError string

func (e plainError) Error() string { return string(e) }

// A statusError is an HTTP status that carries no feed.
type statusError struct {
	status   int
	gone     bool  // for good, and not only behind a temporary redirect
	withheld bool  // the source's credentials were not sent
	pause    Pause // from Retry-After
}

func (e *statusError) Error() string {
	var advice string
	switch status := e.status; {
	case e.gone:
		advice = "the publisher has withdrawn the feed, so it is no longer polled"
	case status == http.StatusTooManyRequests:
		advice = "the host is left alone for as long as it asks; a longer interval may help"
	case e.withheld && status >= 400 && status < 500:
		advice = "credentials are not sent on to another host; if you trust it, put its address in the href"
	case status == http.StatusUnauthorized:
		advice = "the feed needs a valid user:password@ or token in its href"
	case status == http.StatusForbidden:
		advice = "the server wants credentials, or turns away feed readers"
	case status == http.StatusNotFound:
		advice = "look on the site for the feed's new address"
	case status == http.StatusProxyAuthRequired:
		advice = "check the credentials in HTTP_PROXY"
	case status == http.StatusNotModified:
		advice = "the server sent no feed, though none was held"
	case status >= 500:
		advice = "the trouble is on the publisher's side"
	default:
		return statusLine(status)
	}
	return statusLine(e.status) + ": " + advice
}

// statusLine uses the standard phrase, since the server's own is untrusted.
func statusLine(status int) string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", status, http.StatusText(status)))
}

// explain words a failed request. Go's own messages name ports, addresses and
// the time, which change from run to run, and may quote what the server sent.
func explain(ctx context.Context, err error) error {
	if plain, ok := errors.AsType[plainError](err); ok {
		return plain
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	reason := networkReason(err)
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "proxyconnect" {
		reason = "cannot reach the proxy named in the environment: " + reason
	}
	return plainError(reason)
}

func networkReason(err error) string {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		if lookup.IsNotFound {
			return "no such host: check the spelling, and that the domain still exists"
		}
		return "cannot look up the host: DNS is failing, here or for that domain"
	}
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "bad certificate: " + certificateReason(bad.Err)
	}
	text := err.Error()
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case notTLS:
		return "the server does not speak https on that port; try http://"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused: nothing is serving at that address"
	case errors.Is(err, syscall.ENETUNREACH), errors.Is(err, syscall.EHOSTUNREACH):
		return "no route to the host: check this machine's network"
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE),
		// net/http exports no type for the errors below.
		strings.Contains(text, "server closed idle connection"), strings.Contains(text, "stream error"), strings.Contains(text, "GOAWAY"):
		return "cut short: the server closed the connection before the answer was complete"
	case strings.Contains(text, "headers exceeded"):
		return "too large: the answer's headers never end"
	case strings.Contains(text, "malformed"), strings.Contains(text, "transport connection broken"), strings.Contains(text, "chunk"):
		return "the server's answer is not valid HTTP"
	case strings.Contains(text, "tls: "):
		return "the secure connection failed: " + innermost(err).Error()
	}
	return "the request failed: " + innermost(err).Error()
}

func certificateReason(err error) string {
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return "it is for another host name"
	}
	if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		return "it is self-signed, lacks its intermediates, or comes from an authority that this machine does not trust"
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return fmt.Sprintf("it has expired or is not yet valid (good from %s to %s)",
			invalid.Cert.NotBefore.UTC().Format(time.DateOnly), invalid.Cert.NotAfter.UTC().Format(time.DateOnly))
	}
	return strings.TrimPrefix(err.Error(), "x509: ")
}

// innermost drops the wrappers that name paths and addresses.
func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// tidyReason makes one printable line of bounded length.
func tidyReason(reason string) string {
	const maxRunes = 400
	runes := []rune(strings.Join(strings.FieldsFunc(reason, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return string(runes)
}
