package jsonstream

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// plan writes a value of one type. What depends on the type alone is worked out once, when it is made.
type plan func(*encoder, reflect.Value)

var plans sync.Map // by reflect.Type

func planFor(t reflect.Type) plan {
	known, ok := plans.Load(t)
	if !ok {
		known, _ = plans.LoadOrStore(t, newPlan(t, nil))
	}
	return known.(plan)
}

// newPlan is given the types that hold this one, since a type that holds itself would have no end.
func newPlan(t reflect.Type, holders []reflect.Type) plan {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return writeTime
	case writesItself(t) || slices.Contains(holders, t):
		return delegate
	}
	holders = append(holders, t)
	switch t.Kind() {
	case reflect.String:
		return func(e *encoder, v reflect.Value) { e.addString(v.String()) }
	case reflect.Bool:
		return func(e *encoder, v reflect.Value) { e.piece = strconv.AppendBool(e.piece, v.Bool()) }
	case reflect.Int, reflect.Int64:
		return func(e *encoder, v reflect.Value) { e.piece = strconv.AppendInt(e.piece, v.Int(), 10) }
	case reflect.Uint64:
		return func(e *encoder, v reflect.Value) { e.piece = strconv.AppendUint(e.piece, v.Uint(), 10) }
	case reflect.Pointer:
		target := newPlan(t.Elem(), holders)
		return orNull(func(e *encoder, v reflect.Value) { target(e, v.Elem()) })
	case reflect.Slice:
		if t.Elem().Kind() != reflect.Uint8 { // bytes are base64
			return orNull(listPlan(newPlan(t.Elem(), holders)))
		}
	case reflect.Struct:
		if fields, plain := fieldsOf(t, holders); plain {
			return objectPlan(fields)
		}
	default:
	}
	return delegate
}

func writesItself(t reflect.Type) bool {
	return t == reflect.TypeFor[json.Number]() || has[json.Marshaler](t) || has[encoding.TextMarshaler](t)
}

// has reports whether the type, or a pointer to it, has the interface's methods.
func has[Interface any](t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[Interface]()) || reflect.PointerTo(t).Implements(reflect.TypeFor[Interface]())
}

func writeTime(e *encoder, v reflect.Value) {
	moment, _ := reflect.TypeAssert[time.Time](v)
	if piece, err := moment.AppendText(append(e.piece, '"')); err == nil {
		e.piece = piece
		e.add(`"`)
	} else {
		delegate(e, v) // for its error
	}
}

func orNull(write plan) plan {
	return func(e *encoder, v reflect.Value) {
		if v.IsNil() {
			e.add("null")
		} else {
			write(e, v)
		}
	}
}

func listPlan(item plan) plan {
	return func(e *encoder, v reflect.Value) {
		e.add("[")
		for i := 0; i < v.Len() && e.proceed(); i++ {
			if i > 0 {
				e.add(",")
			}
			item(e, v.Index(i))
		}
		e.add("]")
	}
}

// field is one member of an object.
type field struct {
	index []int
	label string // such as ,"name":
	write plan
	// omitted, if set, reports a value that is left out.
	omitted func(reflect.Value) bool
}

func objectPlan(fields []field) plan {
	return func(e *encoder, v reflect.Value) {
		e.add("{")
		comma := 1 // how much of the next label to skip
		for i := range fields {
			f := &fields[i]
			if value := v.FieldByIndex(f.index); f.omitted == nil || !f.omitted(value) {
				e.add(f.label[comma:])
				f.write(e, value)
				comma = 0
			}
		}
		e.add("}")
	}
}

// fieldsOf lists a struct's members, with those of the structs that it embeds. It is not plain if it
// needs one of encoding/json's finer rules, such as which of two fields gets a name.
func fieldsOf(t reflect.Type, holders []reflect.Type) (fields []field, plain bool) {
	for member := range t.Fields() {
		found, plain := membersOf(member, holders)
		if !plain {
			return nil, false
		}
		for _, f := range found {
			if slices.ContainsFunc(fields, func(other field) bool { return other.label == f.label }) {
				return nil, false
			}
			f.index = slices.Concat(member.Index, f.index)
			fields = append(fields, f)
		}
	}
	return fields, true
}

// membersOf is what one field of a struct adds to its object.
func membersOf(member reflect.StructField, holders []reflect.Type) (fields []field, plain bool) {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789_"
	tag := member.Tag.Get("json")
	name, option, _ := strings.Cut(tag, ",")
	switch {
	case member.Anonymous && tag == "" && member.Type.Kind() == reflect.Struct:
		return fieldsOf(member.Type, holders)
	case member.Anonymous:
		return nil, false
	case tag == "-" || !member.IsExported():
		return nil, true
	}
	omitted, known := omission(option, member.Type)
	plain = known && name != "" && strings.Trim(name, nameCharacters) == ""
	return []field{{label: `,"` + name + `":`, write: newPlan(member.Type, holders), omitted: omitted}}, plain
}

// omission is the test that a tag's option stands for.
func omission(option string, t reflect.Type) (omitted func(reflect.Value) bool, known bool) {
	switch kind := t.Kind(); {
	case option == "", option == "omitempty" && kind == reflect.Struct:
		return nil, true
	case option == "omitempty" && slices.Contains([]reflect.Kind{reflect.String, reflect.Slice, reflect.Map, reflect.Array}, kind):
		return func(v reflect.Value) bool { return v.Len() == 0 }, true
	case option == "omitzero" && t == reflect.TypeFor[time.Time]():
		return func(v reflect.Value) bool {
			moment, _ := reflect.TypeAssert[time.Time](v)
			return moment.IsZero()
		}, true
	case option == "omitempty", option == "omitzero" && !has[interface{ IsZero() bool }](t):
		return reflect.Value.IsZero, true
	}
	return nil, false
}
