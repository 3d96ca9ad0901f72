package jsonstream

import "reflect"

// Size is about how many bytes of memory a value keeps in use while it is being written.
func Size(value any) int64 { return sizeBehind(reflect.ValueOf(value)) }

// sizeBehind counts what the value points to, and not the value itself.
func sizeBehind(v reflect.Value) (size int64) {
	switch v.Kind() {
	case reflect.String:
		return int64(v.Len())
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return sizeOfType(v.Elem().Type()) + sizeBehind(v.Elem())
		}
	case reflect.Slice:
		size = int64(v.Cap()) * sizeOfType(v.Type().Elem())
		if v.Type().Elem().Kind() != reflect.Uint8 {
			for i := range v.Len() {
				size += sizeBehind(v.Index(i))
			}
		}
	case reflect.Map:
		for key, item := range v.Seq2() {
			size += sizeBehind(key) + sizeBehind(item)
		}
	case reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Value.Fields also describes each field, which is slow.
			// What is not exported is not written, and is shared, as a time's zone is.
			if field := v.Field(i); field.CanInterface() || field.Kind() == reflect.Struct {
				size += sizeBehind(field)
			}
		}
	default:
	}
	return size
}

func sizeOfType(t reflect.Type) int64 { return int64(t.Size()) } //nolint:gosec // No type is that large.
