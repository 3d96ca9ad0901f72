package api

import (
	"net/http"
	"sync"
	"time"
)

const (
	// replyBudgetBytes is how much memory the replies that are being written may keep in use.
	replyBudgetBytes = 32 << 20
	// smallReply is larger than a pane's explained verdict. Only a reply past it draws on the budget.
	smallReply = 128 << 10
	// longestStall is how long a client may take nothing while the budget is short.
	longestStall = time.Second
)

// replyBudget bounds what clients that have stopped reading can keep in memory. Replies are written in
// pieces, so that is only the values that they are written from, which are of two kinds.
//
// A capture's verdict is made for its reply, and is refused if there is no room. Sessions and turns are
// in memory already, and are never refused, but a reply keeps them there after the registry has let go.
// For both, a client that has stalled is dropped as soon as the budget is short.
type replyBudget struct {
	mu     sync.Mutex
	shares map[*replyWriter]share
	// sweeping says that a sweep is due.
	sweeping bool
	total    share
}

// share is what a reply holds, in bytes.
type share struct {
	all  int64
	made int64 // the part of it that was made for this reply
}

// reserve makes room for a value that was made for the reply.
func (b *replyBudget) reserve(w *replyWriter, size int64) error {
	if size <= smallReply {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.total.made+size > replyBudgetBytes {
		b.dropStalled()
	}
	if b.total.made > 0 && b.total.made+size > replyBudgetBytes {
		return newProblem(http.StatusServiceUnavailable,
			"other large replies are using the memory budget of %d MiB: try again in a moment, or send the visible screen without scrollback",
			replyBudgetBytes>>20)
	}
	b.add(w, share{all: size, made: size})
	return nil
}

// hold notes the size of all that the reply is written from.
func (b *replyBudget) hold(w *replyWriter, size int64) {
	if size <= smallReply {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.add(w, share{all: size, made: b.shares[w].made})
}

// release gives the reply's share back.
func (b *replyBudget) release(w *replyWriter) {
	if w.holding {
		w.holding = false
		b.mu.Lock()
		defer b.mu.Unlock()
		b.remove(w)
	}
}

func (b *replyBudget) add(w *replyWriter, held share) {
	b.remove(w)
	w.holding = true
	b.shares[w] = held
	b.total = share{b.total.all + held.all, b.total.made + held.made}
	b.planSweep()
}

func (b *replyBudget) remove(w *replyWriter) {
	held := b.shares[w]
	b.total = share{b.total.all - held.all, b.total.made - held.made}
	delete(b.shares, w)
}

// planSweep keeps looking for stalled clients while the budget is short.
func (b *replyBudget) planSweep() {
	if b.sweeping || b.total.all <= replyBudgetBytes {
		return
	}
	b.sweeping = true
	time.AfterFunc(longestStall/4, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.total.all > replyBudgetBytes {
			b.dropStalled()
		}
		b.sweeping = false
		b.planSweep()
	})
}

func (b *replyBudget) dropStalled() {
	for w := range b.shares {
		if w.stalled() {
			w.allow(0)
			b.remove(w)
		}
	}
}
