package verb

import (
	"encoding/json"

	"github.com/hesod/hesod/internal/fault"
)

// Millis is a duration: a number of milliseconds in JSON.
type Millis int64

// Decode reads a call's params. Unknown keys are ignored, as heso ignores them.
func (v *Verb) Decode(raw json.RawMessage) (any, error) {
	params := v.NewParams()
	if len(raw) == 0 {
		return params, nil
	}
	if err := json.Unmarshal(raw, params); err != nil {
		return nil, fault.Input(fault.InvalidArgument, "bad params: %v", err)
	}
	return params, nil
}
