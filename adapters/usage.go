package adapters

import (
	"maps"
	"strconv"
)

// spent is a count of tokens in hesod's meaning: Input includes both kinds of
// cached token, and Output includes reasoning.
type spent struct {
	Input      int64 `json:"input"`
	Output     int64 `json:"output"`
	CacheRead  int64 `json:"cache_read"`
	CacheWrite int64 `json:"cache_write"`
}

// uncached is for engines whose input count leaves the cached tokens out.
func uncached(input, output, cacheRead, cacheWrite int64) spent {
	return spent{input + cacheRead + cacheWrite, output, cacheRead, cacheWrite}
}

// add adds another count, or with sign -1 takes it away.
func (a spent) add(sign int64, b spent) spent {
	return spent{a.Input + sign*b.Input, a.Output + sign*b.Output, a.CacheRead + sign*b.CacheRead, a.CacheWrite + sign*b.CacheWrite}
}

// usage reports tokens that no earlier event has counted, and their cost in dollars if it is known.
func (s *Stream) usage(n spent, cost float64) {
	more := object{}
	if cost > 0 {
		more["cost"] = strconv.FormatFloat(cost, 'f', 6, 64)
	}
	s.sendUsage(n, more)
}

func (s *Stream) sendUsage(n spent, delta object) {
	s.outcome.Usage.InputTokens += n.Input
	s.outcome.Usage.OutputTokens += n.Output
	delta["input_tokens"], delta["output_tokens"] = n.Input, n.Output
	delta["cached_input_tokens"], delta["cache_write_input_tokens"] = n.CacheRead, n.CacheWrite
	s.send(Event{Kind: Usage, UsageDelta: delta, Metadata: maps.Clone(delta)})
}
