package journal

// held is the steps of a log that does not encode them.
type held struct {
	steps []*Step
	size  int64
}

// Held gives a log that keeps its steps as they are. It is for a replay, whose bodies are
// in memory anyway and whose steps are all wanted at its end. It cannot be copied.
func Held() *Log { return &Log{held: &held{}} }

// leastEncoded is the least that an event, or an item in its lists, takes in a frame beside its strings.
var leastEncoded = overhead{event: 8, item: 2}

// add counts no more than a frame would take, so that what fitted its limit live does so in a replay.
func (h *held) add(step *Step) (position int64) {
	h.size += int64(len(step.Action.JSON) + len(step.Result))
	for _, event := range step.Events {
		h.size += leastEncoded.ofEvent(event)
	}
	h.steps = append(h.steps, step)
	return int64(len(h.steps) - 1)
}
