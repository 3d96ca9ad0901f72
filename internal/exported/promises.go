package main

import (
	"fmt"
	"go/types"
	"iter"
	"slices"
	"strings"
)

// publicNames gives the name under which the release exported a type.
type publicNames map[*types.Named]string

// promises lists what the packages offer under the names that the release had. What was added since
// cannot break anyone, so it is left out.
func promises(packages, release []*types.Package) (lines []string) {
	names := publicNames{}
	for name, object := range released(packages, release) {
		_, isType := object.(*types.TypeName)
		if named, ok := types.Unalias(object.Type()).(*types.Named); ok && isType && names[named] == "" {
			names[named] = name
		}
	}
	for name, object := range released(packages, release) {
		switch object := object.(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprintf("const %s %s = %s", name, names.of(object.Type()), object.Val().ExactString()))
		case *types.Var:
			lines = append(lines, "var "+name+" "+names.of(object.Type()))
		case *types.Func:
			lines = append(lines, name+" is "+names.of(object.Type()))
		case *types.TypeName:
			for _, fact := range names.facts(object.Type()) {
				lines = append(lines, "type "+name+" "+fact)
			}
		}
	}
	return lines
}

// released finds, in the packages, each name that the release exported.
func released(packages, release []*types.Package) iter.Seq2[string, types.Object] {
	return func(yield func(string, types.Object) bool) {
		for _, old := range release {
			at := slices.IndexFunc(packages, func(p *types.Package) bool { return p.Path() == old.Path() })
			if at < 0 {
				continue
			}
			for _, name := range old.Scope().Names() {
				object := packages[at].Scope().Lookup(name)
				if object != nil && object.Exported() && !yield(old.Name()+"."+name, object) {
					return
				}
			}
		}
	}
}

// facts are what a program can rely on about a type. A struct can gain fields and methods, so each is a
// fact of its own. An interface cannot, so its methods are one fact.
func (n publicNames) facts(t types.Type) []string {
	facts := []string{"is " + n.of(t)}
	if structure, ok := t.Underlying().(*types.Struct); ok {
		facts = append(append(facts, "is a struct"), n.fields(structure)...)
	} else {
		facts = append(facts, "is made of "+n.of(t.Underlying()))
	}
	if types.Comparable(t) {
		facts = append(facts, "is comparable")
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				facts = append(facts, fmt.Sprintf("has method (%s).%s %s", n.of(receiver), method.Obj().Name(), n.of(method.Type())))
			}
		}
	}
	return facts
}

func (n publicNames) fields(structure *types.Struct) (facts []string) {
	for field := range structure.Fields() {
		if field.Exported() {
			facts = append(facts, "has field "+field.Name()+" "+n.of(field.Type()))
		}
		// A promoted field can be read as a field can, but not set in a literal.
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			for _, fact := range n.fields(inner) {
				facts = append(facts, "embeds a struct that "+fact)
			}
		}
	}
	return facts
}

// of spells a type with public names, and without the names of parameters.
func (n publicNames) of(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if name, ok := n[t]; ok {
			return name
		}
	case *types.Pointer:
		return "*" + n.of(t.Elem())
	case *types.Slice:
		return "[]" + n.of(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), n.of(t.Elem()))
	case *types.Map:
		return "map[" + n.of(t.Key()) + "]" + n.of(t.Elem())
	case *types.Signature:
		variadic := ""
		if t.Variadic() {
			variadic = "..."
		}
		return fmt.Sprintf("func(%s%s) (%s)", n.list(t.Params()), variadic, n.list(t.Results()))
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name()+" "+n.of(method.Type()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	}
	return types.Unalias(t).String()
}

func (n publicNames) list(tuple *types.Tuple) string {
	var spelled []string
	for variable := range tuple.Variables() {
		spelled = append(spelled, n.of(variable.Type()))
	}
	return strings.Join(spelled, ", ")
}
