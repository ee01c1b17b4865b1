package pgwisptest

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// Both end when their input does, as it does however this process ends. The second fails unless it is sent a line.
const (
	serve          = `echo "$DATABASE_URL"; while read -r _; do :; done`
	serveUntilDone = `echo "$DATABASE_URL"; read -r _`
)

const staleCacheAge = 24 * time.Hour

// Server says how to prepare the database that tests' are forked from. Set its fields before the first New.
type Server struct {
	// Init lists SQL files, or folders of migrations, to load first.
	Init []string
	// Migrate runs once, after those.
	Migrate func(url string) error
	// Inputs lists the files and folders that decide what Migrate does. With them, its result is cached.
	Inputs []string
	// Args are further options of pgwisp, such as "--pg-version", "18".
	Args []string
	// Folder holds the cache and failed tests' data. By default it is the package's own, in the user's cache folder.
	Folder string

	once        sync.Once
	err         error
	process     *process
	lookCommand string
}

// Default is the server that New uses.
var Default Server

type process struct {
	url     string
	command *exec.Cmd
	input   io.WriteCloser
}

// running keeps the pipes from the garbage collector, which would close them.
var running sync.Map

func launch(script string, command []string, more ...string) (*process, error) {
	arguments := append(append(slices.Clone(command[1:]), more...), "--", "/bin/sh", "-c", script)
	p := &process{command: exec.Command(command[0], arguments...)}
	p.command.Stderr = os.Stderr
	output, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if p.input, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("the server did not start, for the reason on standard error: %w", p.stop(""))
	}
	p.url = strings.TrimSpace(line) + "?sslmode=disable"
	running.Store(p, true)
	return p, nil
}

func (p *process) stop(line string) error {
	running.Delete(p)
	_, _ = io.WriteString(p.input, line)
	_ = p.input.Close()
	return p.command.Wait()
}

func findBinary() (string, error) {
	if chosen := os.Getenv("PGWISP_BINARY"); chosen != "" {
		return exec.LookPath(chosen)
	}
	return exec.LookPath("pgwisp")
}

func (s *Server) makeFolder() (string, error) {
	folder, err := filepath.Abs(s.Folder)
	if err == nil && s.Folder == "" {
		var cache string
		cache, err = os.UserCacheDir()
		key := sha256.Sum256([]byte(fmt.Sprint(folder, s.Init, s.Inputs, s.Args)))
		folder = filepath.Join(cache, "pgwisp", fmt.Sprintf("%s-%x", filepath.Base(folder), key[:4]))
	}
	if err != nil {
		return "", err
	}
	return folder, os.MkdirAll(folder, 0o777)
}

func (s *Server) start() error {
	binary, err := findBinary()
	if err != nil {
		return err
	}
	folder, err := s.makeFolder()
	if err != nil {
		return err
	}
	command := append([]string{binary, "run", "--database", "test", "--fork-ttl", "1"}, s.Args...)
	var loading []string
	for _, path := range s.Init {
		loading = append(loading, "--init", path)
	}
	// Reading them also tells `go test` that its cached results depend on them.
	key, err := digest(command, append(slices.Clone(s.Init), s.Inputs...))
	if err != nil {
		return err
	}
	if len(s.Inputs) > 0 {
		saved := filepath.Join(folder, "migrated-"+key+".wisp")
		if err := s.saveMigrated(saved, command, loading); err != nil {
			return err
		}
		loading = []string{"--load", saved}
	}
	failed := filepath.Join(folder, "failed.wisp")
	s.lookCommand = shellWords(append(slices.Clone(command), "--load", failed, "--", "psql"))
	if s.process, err = launch(serve, command, append(loading, "--save-on-failure", failed)...); err != nil {
		return err
	}
	if s.Migrate != nil && len(s.Inputs) == 0 {
		return s.Migrate(s.process.url)
	}
	return nil
}

func (s *Server) saveMigrated(saved string, command, loading []string) error {
	if _, err := os.Stat(saved); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	entries, _ := os.ReadDir(filepath.Dir(saved))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), "migrated-") && time.Since(info.ModTime()) > staleCacheAge {
			_ = os.Remove(filepath.Join(filepath.Dir(saved), entry.Name()))
		}
	}
	p, err := launch(serveUntilDone, command, append(loading, "--save", saved)...)
	if err != nil {
		return err
	}
	if s.Migrate != nil {
		if err := s.Migrate(p.url); err != nil {
			_ = p.stop("")
			return err
		}
	}
	return p.stop("\n")
}

func digest(command, inputs []string) (string, error) {
	built, err := os.Stat(command[0])
	if err != nil {
		return "", err
	}
	text := fmt.Sprintf("%q %d %d %q", command, built.Size(), built.ModTime().UnixNano(), os.Getenv("PGWISP_PG_VERSION"))
	add := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		text += fmt.Sprintf("%q %x", path, sha256.Sum256(content))
		return err
	}
	for _, input := range inputs {
		resolved, err := filepath.EvalSymlinks(input)
		if err == nil {
			err = filepath.WalkDir(resolved, add)
		}
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:32], nil
}

var plainWord = regexp.MustCompile(`^[\w./=:-]+$`)

func shellWords(words []string) string {
	for index, word := range words {
		if !plainWord.MatchString(word) {
			words[index] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
