package pgwisptest

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
)

const protocol30 = "\x00\x03\x00\x00"

// connection has as much of PostgreSQL's protocol as the package needs, so that it depends on no driver.
type connection struct {
	mutex  sync.Mutex
	socket net.Conn
	input  *bufio.Reader
}

func connect(place *url.URL) (*connection, error) {
	socket, err := net.Dial("tcp", place.Host)
	if err != nil {
		return nil, err
	}
	c := &connection{socket: socket, input: bufio.NewReader(socket)}
	settings := []string{"user", place.User.Username(), "database", place.Path[1:], "client_encoding", "UTF8",
		"options", "-c pgwisp.track_statements=off", "", ""}
	if _, err := c.exchange("", protocol30+strings.Join(settings, "\x00")); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return c, nil
}

func literal(value any) string {
	if value == nil {
		return "NULL"
	}
	return "E'" + strings.NewReplacer(`\`, `\\`, "'", "''").Replace(fmt.Sprint(value)) + "'"
}

// query returns the first value of the last row.
func (c *connection) query(sql string) (string, error) {
	if strings.ContainsRune(sql, 0) {
		return "", errors.New("a statement cannot hold a NUL")
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.exchange("Q", sql+"\x00")
}

func (c *connection) exchange(kind, text string) (value string, refusal error) {
	message := append(binary.BigEndian.AppendUint32([]byte(kind), uint32(len(text)+4)), text...)
	if _, err := c.socket.Write(message); err != nil {
		return "", err
	}
	for {
		reply, body, err := c.receive()
		switch {
		case err != nil:
			return "", errors.Join(refusal, err)
		case reply == 'Z':
			return value, refusal
		case reply == 'R' && binary.BigEndian.Uint32(body) != 0:
			return "", errors.New("pgwisptest needs a server that asks for no password")
		case reply == 'E':
			refusal = errorOf(body)
		case reply == 'D' && int32(binary.BigEndian.Uint32(body[2:])) >= 0:
			value = string(body[6:][:binary.BigEndian.Uint32(body[2:])])
		}
	}
}

func (c *connection) receive() (byte, []byte, error) {
	var header [5]byte
	if _, err := io.ReadFull(c.input, header[:]); err != nil {
		return 0, nil, err
	}
	body := make([]byte, binary.BigEndian.Uint32(header[1:])-4)
	_, err := io.ReadFull(c.input, body)
	return header[0], body, err
}

func errorOf(body []byte) error {
	fields := map[byte][]byte{}
	for _, field := range bytes.Split(body, []byte{0}) {
		if len(field) > 0 {
			fields[field[0]] = field[1:]
		}
	}
	return fmt.Errorf("%s (SQLSTATE %s)", fields['M'], fields['C'])
}
