package plat

import "errors"

type outlineStep struct {
	Status   string `json:"status"`
	URLAfter string `json:"url_after"`
}

type outlineAction struct {
	Ref  string `json:"ref"`
	Role string `json:"role"`
	Tag  string `json:"tag"`
}

type outlineSection struct {
	Heading  *string          `json:"heading"`
	Level    int              `json:"level"`
	Children []outlineSection `json:"children"`
}

type outlineTree struct {
	Root outlineSection `json:"root"`
}

// OutlineDifference is FirstDifference for plats of two engines. It compares
// each step's status and URL, and the final title, headings and actions.
func OutlineDifference(a, b *Plat) (*Difference, error) {
	outlineA, errA := a.outline()
	outlineB, errB := b.outline()
	if err := errors.Join(errA, errB); err != nil {
		return nil, err
	}
	return FirstDifference(outlineA, outlineB), nil
}

func (p *Plat) outline() (*Plat, error) {
	outline := New()
	for _, member := range []struct {
		key   string
		shape any
	}{{"steps", &[]outlineStep{}}, {"title", new("")}, {"tree", &outlineTree{}}, {"actions", &[]outlineAction{}}} {
		if _, err := p.Get(member.key, member.shape); err != nil {
			return nil, err
		}
		if err := outline.Set(member.key, member.shape); err != nil {
			return nil, err
		}
	}
	return outline, nil
}
