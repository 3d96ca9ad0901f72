// Package jsonstream writes the bytes that encoding/json would, a piece at a time.
//
// encoding/json builds all of its output before it writes any, so a client that stops reading holds a
// copy of its whole reply, up to six times the size of the text in it. Here it holds one piece.
//
// Only structs, pointers, slices and scalars are walked. Any other type is handed to encoding/json.
package jsonstream

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"
	"sync"
	"unicode/utf8"
)

// PieceSize is about how much is written at once.
const PieceSize = 32 << 10

// encoder holds the piece that is being made. After an error it writes no more.
type encoder struct {
	to    io.Writer
	piece []byte
	err   error
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// Write writes the value and a line end, as a [json.Encoder] does that does not escape HTML. The value
// must not refer to itself.
func Write(w io.Writer, value any) error {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.to = w
	if value == nil {
		e.add("null")
	} else {
		planFor(reflect.TypeOf(value))(e, reflect.ValueOf(value))
	}
	e.add("\n")
	e.flush()
	err := e.err
	*e = encoder{piece: e.piece}
	return err
}

func (e *encoder) add(text string) { e.piece = append(e.piece, text...) }

func (e *encoder) flush() {
	if e.err == nil {
		_, e.err = e.to.Write(e.piece)
	}
	e.piece = e.piece[:0]
}

// proceed writes the piece if it is full, and reports whether more is wanted.
func (e *encoder) proceed() bool {
	if len(e.piece) >= PieceSize {
		e.flush()
	}
	return e.err == nil
}

// escapes has the JSON for each ASCII character that cannot stand for itself.
var escapes = func() (table [utf8.RuneSelf]string) {
	const hex = "0123456789abcdef"
	for char := range byte(' ') {
		table[char] = `\u00` + string([]byte{hex[char>>4], hex[char&0xf]})
	}
	for char, escape := range map[byte]string{'"': `\"`, '\\': `\\`, '\b': `\b`, '\f': `\f`, '\n': `\n`, '\r': `\r`, '\t': `\t`} {
		table[char] = escape
	}
	return table
}()

func (e *encoder) addString(text string) {
	const step = 4 << 10
	e.piece = append(e.piece, '"')
	if len(text) <= step && isPlain(text) {
		e.piece = append(append(e.piece, text...), '"')
		return
	}
	for text != "" && e.proceed() {
		text = e.addEscaped(text, min(len(text), step))
	}
	e.piece = append(e.piece, '"')
}

// isPlain reports ASCII that needs no escape, as most of a reply's strings are.
func isPlain(text string) bool {
	for i := range len(text) {
		if char := text[i]; char >= utf8.RuneSelf || escapes[char] != "" {
			return false
		}
	}
	return true
}

// addEscaped adds the characters that start in the first count bytes of text, and returns the rest.
func (e *encoder) addEscaped(text string, count int) (rest string) {
	done, at := 0, 0
	for at < count {
		escape, size := "", 1
		if text[at] < utf8.RuneSelf {
			escape = escapes[text[at]]
		} else {
			escape, size = escapeUnicode(text[at:])
		}
		if escape != "" {
			e.add(text[done:at])
			e.add(escape)
			done = at + size
		}
		at += size
	}
	e.add(text[done:at])
	return text[at:]
}

// escapeUnicode is the JSON for the text's first character, or empty if that stands for itself.
func escapeUnicode(text string) (escape string, size int) {
	char, size := utf8.DecodeRuneInString(text)
	switch {
	case char == utf8.RuneError && size == 1:
		return `\ufffd`, size
	case char == '\u2028':
		return `\u2028`, size
	case char == '\u2029':
		return `\u2029`, size
	}
	return "", size
}

// delegate has encoding/json write the value.
func delegate(e *encoder, value reflect.Value) {
	if value.CanAddr() { // so that it finds a method of the pointer
		value = value.Addr()
	}
	var out bytes.Buffer
	standard := json.NewEncoder(&out)
	standard.SetEscapeHTML(false)
	if err := standard.Encode(value.Interface()); err != nil && e.err == nil {
		e.err = err
	}
	e.piece = append(e.piece, bytes.TrimSuffix(out.Bytes(), []byte("\n"))...)
}
