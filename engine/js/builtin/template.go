package builtin

// templateProgram makes, for each site of a tagged template, a tag that returns
// its arguments with the first array of strings that it saw.
var templateProgram = lazyProgram(`() => {
	const tags = { __proto__: null };
	const remembering = strings => (...list) => (list[0] = strings ??= list[0], list);
	return site => tags[site] ??= remembering();
}`)
