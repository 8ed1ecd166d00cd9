package verb

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/hesod/hesod/internal/rawjson"
)

type directoryKey struct{}

// WithDirectory says where the caller's relative paths start, if not where this process's do.
func WithDirectory(ctx context.Context, directory string) context.Context {
	if own, err := os.Getwd(); directory == "" || err == nil && own == directory {
		return ctx
	}
	return context.WithValue(ctx, directoryKey{}, directory)
}

// Anchor rewrites the relative paths in params, a pointer to a struct, to start in the caller's directory.
func Anchor(ctx context.Context, params any) {
	directory, elsewhere := ctx.Value(directoryKey{}).(string)
	if !elsewhere || params == nil {
		return
	}
	value := reflect.ValueOf(params).Elem()
	for _, f := range Fields(value.Type()) {
		if field, err := value.FieldByIndexErr(f.index); err == nil && f.File {
			anchor(field, f.FilePrefix, directory)
		}
	}
}

func anchor(field reflect.Value, prefix, directory string) {
	anchored := func(given string) string {
		path, isPath := strings.CutPrefix(given, prefix)
		if !isPath || path == "" || path == "-" || filepath.IsAbs(path) {
			return given
		}
		// Join would drop "link/..", which the system follows.
		return prefix + strings.TrimSuffix(directory, string(filepath.Separator)) + string(filepath.Separator) + path
	}
	switch raw, isJSON := field.Interface().(json.RawMessage); {
	case isJSON:
		if rawjson.KindOf(raw) == rawjson.String {
			raw, _ = json.Marshal(anchored(string(rawjson.Text(raw)))) // a string always has an encoding
			field.SetBytes(raw)
		}
	case field.Kind() == reflect.String:
		field.SetString(anchored(field.String()))
	case field.Kind() == reflect.Slice:
		for i := range field.Len() {
			anchor(field.Index(i), prefix, directory)
		}
	case field.Kind() == reflect.Pointer && !field.IsNil():
		anchor(field.Elem(), prefix, directory)
	}
}
