package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// access is who may use a route.
type access int

const (
	public  access = iota
	guarded        // needs the token, if there is one
	private        // can show pane text: without a token, it also refuses web pages of other sites
	typing         // sends keys: needs AllowInput and the token, and always refuses web pages of other sites
)

// takesInput reports whether the routes that send keys are on.
func (s *Server) takesInput() bool { return s.config.AllowInput && s.config.Token != "" }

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
	hasToken := s.config.Token != ""
	switch {
	case hasToken && !carriesToken(r, s.config.Token):
		return newProblem(http.StatusUnauthorized,
			`the token is missing or wrong: send the header "Authorization: Bearer TOKEN" with the server's PANESENSE_TOKEN or --token-file, `+
				"or the token in the file that its log names")
	case level == typing:
		return s.inputRefusal(r)
	case hasToken || level != private:
		return nil
	case !s.knowsHost(r.Host):
		return newProblem(http.StatusForbidden,
			"this Host could be a web page's own name pointed at this machine: use localhost or an IP address, set PANESENSE_TOKEN, "+
				"or list the name in --allow-host. For a client in a container, that is --allow-host host.docker.internal")
	case isCrossSite(r):
		return newProblem(http.StatusForbidden,
			"sessions hold pane text, so they refuse requests from another site's page: use the page at /, or call from outside a browser")
	}
	return nil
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
	got, want := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1 && strings.EqualFold(scheme, "Bearer")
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
