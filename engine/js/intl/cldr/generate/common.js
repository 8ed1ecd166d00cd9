// What the probes share. They run in the browser, as one script; the Go types of
// package cldr say what each result means.

const widths = ["long", "short", "narrow"];

// An object of f(key) for each key, without the keys for which that is undefined.
const table = (keys, f) => Object.fromEntries(keys.map((key) => [key, f(key)]).filter(([, value]) => value !== undefined));
const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const unless = (usual, value) => (same(usual, value) ? undefined : value);
const partOf = (parts, type) => parts.find((part) => part.type === type)?.value;

// Every object that takes one of the listed values for each key.
const combinations = (choices) => Object.entries(choices).reduce(
  (list, [key, values]) => list.flatMap((chosen) => values.map((value) => ({ ...chosen, [key]: value }))), [{}]);

const pluralSamples = [0, 1, 2, 3, 5, 1.5, 2.5, 10, 11, 21, 22, 10.5, 100, 101, 102, 103, 111, 100.5, 1000, 1e6];

// Returns a function that tables f over one number of each plural category. The
// last such number is taken, because 1 and 2 may have words of their own.
function pluralForms(locale, samples = pluralSamples) {
  const rules = new Intl.PluralRules(locale);
  const examples = Object.fromEntries(samples.map((n) => [rules.select(n), n]));
  return (f) => {
    const other = f(examples.other ?? samples.at(-1));
    return { ...table(Object.keys(examples), (category) => unless(other, f(examples[category]))), other };
  };
}

// A reader stops at the section that it wants, so the most used come first.
function sections(locale, codes) {
  const { ranges, ...patterns } = dates(locale);
  return {
    numbers: numbers(locale, "latn"),
    plurals: plurals(locale),
    relative: relativeTimes(locale),
    lists: lists(locale),
    currencies: currencies(locale, codes.currency),
    units: units(locale),
    dates: patterns,
    zones: zones(locale, codes.zone),
    names: displayNames(locale, codes),
    "numbers-arab": numbers(locale, "arab"),
    "numbers-arabext": numbers(locale, "arabext"),
    dateRanges: ranges,
  };
}
