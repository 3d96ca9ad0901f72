package registry

import (
	"slices"

	"github.com/panesense/panesense/service"
)

// Sources returns the status of every watched source.
func (r *Registry) Sources() []service.SourceStatus {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return append([]service.SourceStatus{}, r.sources...)
}

// SetSource records how a source's last poll went.
func (r *Registry) SetSource(status service.SourceStatus) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if at := slices.IndexFunc(r.sources, func(s service.SourceStatus) bool { return s.Origin == status.Origin }); at >= 0 {
		r.sources[at] = status
	} else {
		r.sources = append(r.sources, status)
	}
}
