package webidl

import "github.com/hesod/hesod/engine/bind"

// List is the length, the item method and the indexed properties of a list that script only reads.
func List[T, Item any](items func(T) []Item) []bind.Member {
	length := func(self T) int { return len(items(self)) }
	item := func(_ bind.Call, self T, i int) any {
		if all := items(self); i < len(all) {
			return all[i]
		}
		return nil
	}
	return []bind.Member{
		bind.Properties[T]{Length: length, Item: item}.Member(),
		bind.ArrayLike(),
		bind.Getter("length", func(_ bind.Call, self T) any { return length(self) }),
		bind.Method("item", 1, func(c bind.Call, self T) any { return item(c, self, c.Uint(0)) }),
	}
}
