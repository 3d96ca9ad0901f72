package api

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/panesense/panesense/internal/peer"
)

// access is who may use a route.
type access int

const (
	public  access = iota
	guarded        // needs the token, if the server requires it
	private        // can show pane text: needs the token, or else the server's own user, and not from another site's page
	typing         // sends keys: needs AllowInput and the token, and always refuses other sites' pages
)

// token is the server's, or empty if it was given none and could make none.
func (s *Server) token() string { return cmp.Or(s.config.Token, s.config.MadeToken) }

// takesInput reports whether the routes that send keys are on.
func (s *Server) takesInput() bool { return s.config.AllowInput && s.token() != "" }

// admit writes the refusal if it returns false.
func (s *Server) admit(w http.ResponseWriter, r *http.Request, level access) bool {
	if refusal := s.refusal(r, level); refusal != nil {
		if refusal.Status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", `Bearer realm="panesense"`)
		}
		refusal.write(w)
		return false
	}
	if level >= private {
		w.Header().Set("Cache-Control", "no-store")
	}
	return true
}

// refusal is why a request may not use a route of that level, or nil.
func (s *Server) refusal(r *http.Request, level access) *problem {
	hasToken := s.token() != "" && carriesToken(r, s.token())
	switch {
	case !hasToken && (s.config.Token != "" || s.takesInput()):
		return s.unauthorized("the token is missing or wrong")
	case level == typing:
		return s.inputRefusal(r)
	case hasToken || level != private:
		return nil
	case isForwarded(r):
		return s.unauthorized("sessions belong to the server's user, and a proxy hides whose request this is")
	case !isOwnUser(r):
		return s.unauthorized("sessions belong to the server's user, and this request is not known to be theirs")
	case !s.knowsHost(r.Host):
		return newProblem(http.StatusForbidden,
			"this Host could be a web page's own name pointed at this machine: use localhost or an IP address, send the token, "+
				"or list the name in --allow-host")
	case isCrossSite(r):
		return newProblem(http.StatusForbidden,
			"sessions hold pane text, so they refuse requests from another site's page: use the page at /, or call from outside a browser")
	}
	return nil
}

func (s *Server) unauthorized(cause string) *problem {
	cure := `send the header "Authorization: Bearer TOKEN"`
	switch {
	case s.config.Token != "":
		cure += " with the server's PANESENSE_TOKEN or --token-file"
	case s.config.MadeToken != "":
		cure += ` with what "panesense token" prints for the server's user, or start the server with a PANESENSE_TOKEN of your own`
	default:
		cure = "the server had nowhere to keep a token, so start it with PANESENSE_TOKEN set, and " + cure
	}
	return newProblem(http.StatusUnauthorized, "%s: %s", cause, cure)
}

// isOwnUser reports whether the request comes from the user who runs the server. Nobody else can open its Unix socket.
func isOwnUser(r *http.Request) bool {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	if _, isSocket := local.(*net.UnixAddr); isSocket {
		return true
	}
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // a bad one has no user
	uid, err := peer.User(local, net.TCPAddrFromAddrPort(remote))
	return err == nil && uid == os.Geteuid()
}

// isForwarded finds the marks of a proxy. One that the server's user runs would lend that user's rights to all its callers.
func isForwarded(r *http.Request) bool {
	return slices.ContainsFunc([]string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"},
		func(name string) bool { return len(r.Header[name]) > 0 })
}

func (s *Server) inputRefusal(r *http.Request) *problem {
	switch {
	case !s.config.AllowInput:
		return newProblem(http.StatusForbidden, "input is off, so this server sends no keys: start it with panesense serve --allow-input")
	case !s.takesInput():
		return newProblem(http.StatusForbidden, "input needs a token, and this server has none: give it one beside --allow-input")
	case isCrossSite(r):
		return newProblem(http.StatusForbidden,
			"input refuses requests from another site's page, even with the token: use the page at /, or call from outside a browser")
	}
	return nil
}

// carriesToken compares hashes, so that the time taken does not tell the token's length either.
func carriesToken(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return false
	}
	got, want := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// knowsHost stops DNS rebinding, which needs a name in the public DNS, and so one with a dot.
func (s *Server) knowsHost(host string) bool {
	name := hostname(host)
	if _, err := netip.ParseAddr(name); err == nil || !strings.Contains(name, ".") {
		return true
	}
	return slices.ContainsFunc(s.config.AllowHosts, func(allowed string) bool { return strings.EqualFold(hostname(allowed), name) })
}

func hostname(hostPort string) string { return (&url.URL{Host: hostPort}).Hostname() }

// isCrossSite covers reads too, which http.CrossOriginProtection lets through.
func isCrossSite(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" {
		return site != "same-origin" && site != "none"
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return false
	}
	from, err := url.Parse(origin)
	return err != nil || !strings.EqualFold(from.Host, r.Host)
}
