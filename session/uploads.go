package session

import (
	"encoding/base64"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/userfile"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/pages"
)

// readUploads puts the content of an upload's files in place of their paths, so that its step needs no file again.
func readUploads(params pages.Params) error {
	upload, isUpload := params.(*pages.UploadParams)
	if !isUpload || upload.Paths == nil {
		return nil
	}
	files := []pages.File{}
	for i, path := range upload.Paths {
		data, err := userfile.Read(fmt.Sprintf("paths[%d]", i), path)
		if err != nil {
			return err
		}
		files = append(files, pages.File{Name: filepath.Base(path), Base64: base64.StdEncoding.EncodeToString(data)})
	}
	upload.Paths, upload.Files = nil, append(files, upload.Files...)
	return nil
}

// refusePaths keeps a plan, which may be a stranger's, from sending this machine's files anywhere.
func refusePaths(params pages.Params) error {
	if upload, isUpload := params.(*pages.UploadParams); isUpload && upload.Paths != nil {
		return fault.Input("files_not_allowed", "the step uploads files of this machine, which only `stamp --allow-files` may read")
	}
	return nil
}

// WithFiles gives a plan in which each upload holds the content of the files that it named.
func WithFiles(plan []plat.Action) ([]plat.Action, error) {
	plan = slices.Clone(plan)
	for i, action := range plan {
		if action.Verb != "upload" {
			continue
		}
		params, err := pages.Find(action.Verb).Decode(rawjson.Filter(action.JSON, func(key string) bool { return key != "verb" }))
		if err == nil {
			err = readUploads(params)
		}
		if err != nil {
			return nil, inStep(i, err)
		}
		rest := rawjson.Filter(action.JSON, func(key string) bool { return key != "paths" && key != "files" })
		plan[i].JSON = rawjson.With(rest, "files", params.(*pages.UploadParams).Files)
	}
	return plan, nil
}
