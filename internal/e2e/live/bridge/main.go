//go:build live

// Bridge is the live suite's program inside a sandbox, which has no network but its own loopback.
//
//	bridge shell COMMAND PORT=SOCKET...   runs a shell, and meanwhile forwards each port to a unix socket
//	bridge record FILE [JSON]             appends the JSON, or else standard input, to the file as one line
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"strings"
)

func main() {
	err := errors.New("usage: bridge shell COMMAND PORT=SOCKET... | bridge record FILE [JSON]")
	switch args := os.Args[1:]; {
	case len(args) > 1 && args[0] == "shell":
		err = shell(strings.Fields(args[1]), args[2:])
	case len(args) == 2 && args[0] == "record":
		err = record(args[1], os.Stdin)
	case len(args) == 3 && args[0] == "record":
		err = record(args[1], strings.NewReader(args[2]))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func shell(command, routes []string) error {
	for _, route := range routes {
		port, socket, _ := strings.Cut(route, "=")
		listener, err := net.Listen("tcp", "127.0.0.1:"+port)
		if err != nil {
			return err
		}
		go func() {
			for {
				client, err := listener.Accept()
				if err != nil {
					return
				}
				go forward(client, socket)
			}
		}()
	}
	run := exec.Command(command[0], command[1:]...)
	run.Stdin, run.Stdout, run.Stderr = os.Stdin, os.Stdout, os.Stderr
	return run.Run()
}

// forward ends both connections when either ends, so that each side sees the other hang up.
func forward(client net.Conn, socket string) {
	defer client.Close()
	server, err := net.Dial("unix", socket)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, client)
	}()
	_, _ = io.Copy(client, server)
}

// record writes once, so that the lines of hooks that run together do not mix.
func record(path string, from io.Reader) error {
	event, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	var line bytes.Buffer
	if err := json.Compact(&line, event); err != nil {
		return err
	}
	line.WriteByte('\n')
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = line.WriteTo(file)
	return errors.Join(err, file.Close())
}
