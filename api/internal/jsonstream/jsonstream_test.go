package jsonstream_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/panesense/panesense/api/internal/jsonstream"
	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

type embedding struct {
	service.Session
	Wait string `json:"wait,omitempty"`
}

type inner struct {
	Name string `json:"name"`
	Kept int    `json:"kept"`
}

type shadowing struct {
	inner
	Name string `json:"name"`
}

type tree struct {
	Children []tree `json:"children,omitempty"`
}

type shouting string

func (s *shouting) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(string(*s))), nil }

type evenIsZero int

func (n evenIsZero) IsZero() bool { return n%2 == 0 }

// oddities has what no reply holds today, so that a new field of any such kind is still written rightly.
type oddities struct {
	Bytes     []byte                `json:"bytes"`
	Raw       json.RawMessage       `json:"raw,omitempty"`
	Map       map[string]string     `json:"map,omitempty"`
	Any       any                   `json:"any,omitempty"`
	Float     float64               `json:"float,omitempty"`
	Small     int8                  `json:"small"`
	Address   netip.Addr            `json:"address,omitempty"` //nolint:modernize // It has no effect, and must have none here.
	Shout     shouting              `json:"shout"`
	Time      *time.Time            `json:"time,omitempty"`
	Skipped   string                `json:"-"`
	Shadowing shadowing             `json:"shadowing,omitzero"`
	Tree      tree                  `json:"tree"`
	Untagged  struct{ Name string } `json:"untagged"`
	Quoted    struct {
		Count int `json:"count,string"`
	} `json:"quoted"`
	OwnZero struct {
		Count evenIsZero `json:"count,omitzero"`
	} `json:"own_zero"`
	Pointed struct{ *service.Location } `json:"pointed"`
}

var fragments = []string{"a", "<b>&", `"`, `\`, "\n\r\t\b\f", "\x00\x1b\x7f", "❯", "\u2028\u2029", "\ufffd", "\xff", "\xe2\x94", "😀"}

// fill sets every field by reflection, so that a field which a type gains is tested too.
func fill(random *rand.Rand, v reflect.Value, depth int) {
	if random.IntN(5) == 0 || depth > 9 {
		return
	}
	switch v.Interface().(type) {
	case time.Time:
		v.Set(reflect.ValueOf(time.Unix(random.Int64N(1<<32), random.Int64N(1e9)).In(time.FixedZone("", 3600*random.IntN(3)))))
		return
	case json.RawMessage:
		v.SetBytes([]byte(`{ "a": "<b>" }`))
		return
	}
	switch {
	case v.CanInt():
		v.SetInt(random.Int64N(100) - 50)
	case v.CanUint():
		v.SetUint(random.Uint64N(200))
	case v.CanFloat():
		v.SetFloat(random.NormFloat64())
	default:
		fillOthers(random, v, depth+1)
	}
}

func fillOthers(random *rand.Rand, v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		for range random.IntN(5) {
			v.SetString(v.String() + fragments[random.IntN(len(fragments))])
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(random, v.Elem(), depth)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), random.IntN(4), 3))
		for i := range v.Len() {
			fill(random, v.Index(i), depth)
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.Zero(v.Type().Key()), reflect.Zero(v.Type().Elem()))
	case reflect.Interface:
		v.Set(reflect.ValueOf("<any>"))
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				fill(random, field, depth)
			}
		}
	default:
	}
}

// pieces is a writer that notes its largest write.
type pieces struct {
	bytes.Buffer
	largest int
}

func (p *pieces) Write(piece []byte) (int, error) {
	p.largest = max(p.largest, len(piece))
	return p.Buffer.Write(piece)
}

func writeAsEncodingJSONDoes(t *testing.T, value any) (largestPiece int) {
	t.Helper()
	var got pieces
	var want bytes.Buffer
	standard := json.NewEncoder(&want)
	standard.SetEscapeHTML(false)
	if err := errors.Join(standard.Encode(value), jsonstream.Write(&got, value)); err != nil || got.String() != want.String() {
		t.Fatalf("%T: %v\n got %.3000s\nwant %.3000s", value, err, &got, &want)
	}
	return got.largest
}

func TestEveryFieldIsWrittenAsEncodingJSONDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, example := range []any{verdict.Verdict{}, []service.Turn{}, service.SourceStatus{}, embedding{}, oddities{}} {
		for range 300 {
			value := reflect.New(reflect.TypeOf(example))
			fill(random, value.Elem(), 0)
			writeAsEncodingJSONDoes(t, value.Interface())
			writeAsEncodingJSONDoes(t, value.Elem().Interface())
		}
	}
	writeAsEncodingJSONDoes(t, nil)
}

func TestALargeValueIsWrittenInPieces(t *testing.T) {
	values := []any{make([]service.Session, 1000)}
	for _, fragment := range fragments {
		values = append(values, embedding{Session: service.Session{Turn: &service.Turn{Response: "x" + strings.Repeat(fragment, 100_000)}}})
	}
	for i, value := range values {
		if largest := writeAsEncodingJSONDoes(t, value); largest > 2*jsonstream.PieceSize {
			t.Errorf("value %d: a piece has %d bytes", i, largest)
		}
	}
}

type closedWriter struct{ writes int }

func (w *closedWriter) Write([]byte) (int, error) {
	w.writes++
	return 0, io.ErrClosedPipe
}

func TestAnErrorEndsTheWriting(t *testing.T) {
	var closed closedWriter
	if err := jsonstream.Write(&closed, make([]service.Session, 1000)); !errors.Is(err, io.ErrClosedPipe) || closed.writes != 1 {
		t.Errorf("got %v after %d writes", err, closed.writes)
	}
	for _, value := range []any{func() {}, time.Date(10_000, 1, 1, 0, 0, 0, 0, time.UTC)} {
		var out bytes.Buffer
		if err := jsonstream.Write(&out, value); err == nil || out.Len() > 0 {
			t.Errorf("%T: got %v and %q", value, err, &out)
		}
	}
	writeAsEncodingJSONDoes(t, "the next value is not affected")
}

func TestSizeCountsTextAndLists(t *testing.T) {
	const megabyte = 1 << 20
	text := strings.Repeat("x", megabyte)
	for name, value := range map[string]any{
		"behind a pointer": &embedding{Session: service.Session{Turn: &service.Turn{Response: text}}},
		"embedded":         shadowing{inner: inner{Name: text}},
		"in a list":        []service.Event{{Turn: &service.Turn{Prompt: text}}},
		"a long list":      make([]int64, megabyte/8),
		"in a map":         map[string]any{"a": text},
	} {
		if size := jsonstream.Size(value); size < megabyte || size > megabyte+8<<10 {
			t.Errorf("%s: got %d", name, size)
		}
	}
}

func BenchmarkVerdict(b *testing.B) {
	verdict, _ := detector.Classify([]byte("❯ go\n\n● It is fixed.\n\n────────────────────\n❯ \n────────────────────\n"), detector.Options{})
	b.Run("jsonstream", func(b *testing.B) {
		for b.Loop() {
			_ = jsonstream.Write(io.Discard, &verdict)
		}
	})
	b.Run("encoding_json", func(b *testing.B) {
		for b.Loop() {
			_ = json.NewEncoder(io.Discard).Encode(&verdict)
		}
	})
}
