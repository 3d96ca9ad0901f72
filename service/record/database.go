package record

import (
	"cmp"
	"context"
	"database/sql"
	"net/url"
	"os"
	"sync"
	"time"

	_ "modernc.org/sqlite" // pure Go, so that the program stays static
)

// database is an agent's SQLite file, which is only ever read.
type database struct {
	mu sync.Mutex
	// connections is nil until a query needs one.
	connections *sql.DB
	sessions    table[opencodeSession]
}

// changedAt is when a database in WAL mode was last written. It is false if no program has it open.
func changedAt(path string) (time.Time, bool) {
	log, err := os.Stat(path + "-wal")
	if err != nil {
		return time.Time{}, false
	}
	return log.ModTime(), true
}

// use runs queries in one transaction, so that they see one state.
func (d *database) use(path string, do func(*query)) error {
	const patience, idleFor = 2 * time.Second, 2 * time.Second
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.connections == nil {
		// A reader would otherwise write to the index that it shares with the agent.
		address := url.URL{Scheme: "file", Path: path, RawQuery: "mode=ro&readonly_shm=1&_pragma=busy_timeout(200)"}
		connections, err := sql.Open("sqlite", address.String())
		if err != nil {
			return err
		}
		d.connections = connections
		d.connections.SetConnMaxIdleTime(idleFor)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	tx, err := d.connections.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // Nothing was written.
	q := query{tx: tx}
	do(&q)
	return q.err
}

// query keeps the first error of a run of queries, after which it runs no more.
type query struct {
	tx  *sql.Tx
	err error
}

// each fills in the columns for each row, and then calls a function.
func (q *query) each(text string, arguments, columns []any, do func()) {
	if q.err != nil {
		return
	}
	rows, err := q.tx.Query(text, arguments...)
	if q.err = err; err != nil {
		return
	}
	defer rows.Close()
	for q.err == nil && rows.Next() {
		if q.err = rows.Scan(columns...); q.err == nil {
			do()
		}
	}
	q.err = cmp.Or(q.err, rows.Err())
}
