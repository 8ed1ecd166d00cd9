package window

// Part gives the window's one T, which starts as zero: the state of an interface declared elsewhere.
func Part[T any](w *Window) *T { return partOf[T](&w.parts) }

// Shared is Part for what all the windows of a group share. It must be as new once they have all ended.
func Shared[T any](g *Group) *T { return partOf[T](&g.shared) }

// Cached is Shared for copies of the session's storage, which [Group.ForgetStorage] drops.
func Cached[T any](g *Group) *T { return partOf[T](&g.cached) }

func partOf[T any](parts *map[any]any) *T {
	key := (*T)(nil)
	if *parts == nil {
		*parts = map[any]any{}
	}
	if (*parts)[key] == nil {
		(*parts)[key] = new(T)
	}
	return (*parts)[key].(*T)
}
