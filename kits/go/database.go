// Package pgwisptest gives each test a private PostgreSQL-compatible database, forked from one that is migrated once.
//
// It runs the program pgwisp from the PATH, or the one that $PGWISP_BINARY names. The server ends with the test binary.
package pgwisptest

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"
)

// Database is one test's fork. Its methods may be called from any goroutine, and fail the test on an error.
type Database struct {
	// URL suits pgx, lib/pq and libpq.
	URL string

	t          testing.TB
	connection *connection
}

// New returns a fork of the Default server's database, which lasts until the test ends.
func New(t testing.TB) *Database {
	t.Helper()
	return Default.New(t)
}

// New returns a fork of the migrated database, which lasts until the test ends. The first call starts the server.
func (s *Server) New(t testing.TB) *Database {
	t.Helper()
	s.once.Do(func() { s.err = s.start() })
	if s.err != nil {
		t.Fatalf("pgwisp: %v", s.err)
	}
	place, err := forkOf(s.process.url)
	if err != nil {
		t.Fatalf("pgwisp: %v", err)
	}
	d := &Database{URL: place.String(), t: t}
	if d.connection, err = connect(place); err != nil {
		t.Fatalf("pgwisp: %v", err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("To look at what this test committed: %s %s", s.lookCommand, d.call("keep"))
		}
		_ = d.connection.socket.Close()
	})
	return d
}

func forkOf(origin string) (*url.URL, error) {
	place, err := url.Parse(origin)
	if err != nil {
		return nil, err
	}
	var suffix [6]byte
	_, err = rand.Read(suffix[:])
	place.Path += "~" + hex.EncodeToString(suffix[:])
	return place, err
}

// SetClock freezes the database's clock.
func (d *Database) SetClock(now time.Time) {
	d.t.Helper()
	d.call("set_clock", now.Format(time.RFC3339Nano))
}

// FreeClock lets the clock follow real time again.
func (d *Database) FreeClock() {
	d.t.Helper()
	d.call("set_clock", nil)
}

// AdvanceClock moves the clock.
func (d *Database) AdvanceClock(by time.Duration) {
	d.t.Helper()
	d.call("advance_clock", fmt.Sprintf("%d us", by.Microseconds()))
}

// Seed makes random numbers, bytes and UUIDs repeat.
func (d *Database) Seed(seed int64) {
	d.t.Helper()
	d.call("seed", seed)
}

// Fail fails the next statements that match a regular expression, whatever their case.
func (d *Database) Fail(pattern, sqlstate string, times int) {
	d.t.Helper()
	d.call("fail", pattern, sqlstate, times)
}

// Pause holds the next statement that matches until Resume.
func (d *Database) Pause(pattern string) {
	d.t.Helper()
	d.call("pause", pattern)
}

// AwaitPause returns once every pause has caught a statement.
func (d *Database) AwaitPause() {
	d.t.Helper()
	d.call("await_pause")
}

// Resume lets a paused statement run.
func (d *Database) Resume() {
	d.t.Helper()
	d.call("resume")
}

// Reset puts the fork back as it was made. Its connections stay open.
func (d *Database) Reset() {
	d.t.Helper()
	d.call("reset")
}

func (d *Database) call(control string, arguments ...any) string {
	d.t.Helper()
	literals := make([]string, len(arguments))
	for index, argument := range arguments {
		literals[index] = literal(argument)
	}
	value, err := d.connection.query(fmt.Sprintf("SELECT pg_catalog.pgwisp_%s(%s)", control, strings.Join(literals, ", ")))
	if err != nil {
		d.t.Errorf("pgwisp_%s: %v", control, err)
	}
	return value
}
