package cli

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/hesod/hesod/internal/verb"
)

// form is how a type is written on the command line. Where the help shows a
// placeholder for the value, it is the form's own text.
type form string

const (
	switchForm   form = ""
	textForm     form = "TEXT"
	numberForm   form = "N"
	durationForm form = "DURATION"
	ownForm      form = "VALUE" // the type reads itself from text
	jsonForm     form = "JSON"
	pairForm     form = "NAME=VALUE"
	listForm     form = "…"
)

func formOf(t reflect.Type) form {
	if t.Kind() == reflect.Pointer {
		return formOf(t.Elem())
	}
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[verb.Millis]():
		return durationForm
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return ownForm
	case t.Kind() == reflect.Bool:
		return switchForm
	case t.Kind() == reflect.String:
		return textForm
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		return numberForm
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return listForm
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && t.Elem().Kind() == reflect.String:
		return pairForm
	}
	return jsonForm
}

func repeats(t reflect.Type) bool { return formOf(t) == listForm || formOf(t) == pairForm }

// setValue sets a field from one argument. Lists and pairs grow; for the rest
// the last argument wins.
func setValue(field reflect.Value, text string) error {
	field = verb.Allocate(field)
	switch t := field.Type(); formOf(t) {
	case durationForm, ownForm:
		return field.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	case textForm:
		field.SetString(text)
	case switchForm:
		on, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("want true or false")
		}
		field.SetBool(on)
	case numberForm:
		if !setNumber(field, text) {
			return fmt.Errorf("want %s, not %q", verb.Wanted(t), text)
		}
	case listForm:
		field.Set(reflect.Append(field, reflect.Zero(t.Elem())))
		return setValue(field.Index(field.Len()-1), text)
	case pairForm:
		separators := "="
		if own, ok := field.Interface().(interface{ Separators() string }); ok {
			separators = own.Separators()
		}
		at := strings.IndexAny(text, separators)
		if at <= 0 {
			return errors.New("want NAME=VALUE")
		}
		setPair(field, text[:at], text[at+1:])
	case jsonForm:
		err := json.Unmarshal([]byte(text), field.Addr().Interface())
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("want %s in JSON", verb.Wanted(mismatch.Type))
		}
		if _, ok := errors.AsType[*json.SyntaxError](err); ok {
			return fmt.Errorf("not JSON: %w", err)
		}
		return err
	}
	return nil
}

func setPair(pairs reflect.Value, name, value string) {
	t := pairs.Type()
	if pairs.IsNil() {
		pairs.Set(reflect.MakeMap(t))
	}
	pairs.SetMapIndex(reflect.ValueOf(name).Convert(t.Key()), reflect.ValueOf(value).Convert(t.Elem()))
}

func setNumber(field reflect.Value, text string) bool {
	switch bits := field.Type().Bits(); {
	case field.CanInt():
		n, err := strconv.ParseInt(text, 10, bits)
		field.SetInt(n)
		return err == nil
	case field.CanUint():
		n, err := strconv.ParseUint(text, 10, bits)
		field.SetUint(n)
		return err == nil
	default:
		n, err := strconv.ParseFloat(text, bits)
		field.SetFloat(n)
		return err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
	}
}
