// Probes of RelativeTimeFormat, ListFormat and DisplayNames.

const timeUnits = ["year", "quarter", "month", "week", "day", "hour", "minute", "second"];

function relativeTimes(locale) {
  const forms = pluralForms(locale);
  return table(widths, (style) => {
    const always = new Intl.RelativeTimeFormat(locale, { style }), auto = new Intl.RelativeTimeFormat(locale, { style, numeric: "auto" });
    return table(timeUnits, (unit) => ({
      past: forms((n) => wording(always.formatToParts(-n, unit))),
      future: forms((n) => wording(always.formatToParts(n, unit))),
      phrases: table([-2, -1, 0, 1, 2], (n) => unless(always.format(n, unit), auto.format(n, unit))),
    }));
  });
}

function lists(locale) {
  return table(["conjunction", "disjunction", "unit"], (type) => table(widths, (style) => {
    const format = new Intl.ListFormat(locale, { type, style });
    const [, pair] = format.format(["0", "1"]).split(/\d/), [, start, middle, end] = format.format(["0", "1", "2", "3"]).split(/\d/);
    return { pair, start, middle, end };
  }));
}

function displayNames(locale, { language, region, script, currency }) {
  const codes = {
    language, region, script, currency,
    calendar: Intl.supportedValuesOf("calendar"),
    dateTimeField: ["era", "weekOfYear", "weekday", "dayPeriod", "timeZoneName", ...timeUnits.filter((unit) => unit !== "week")],
  };
  const names = (type, options) => new Intl.DisplayNames(locale, { type, fallback: "none", ...options });
  const standard = names("language", { languageDisplay: "standard" });
  const [, open, separator, close] = standard.of("fi-Cyrl-JP")
    .replace(standard.of("fi"), "|").replace(names("script").of("Cyrl"), "|").replace(names("region").of("JP"), "|").split("|");
  return {
    open, separator, close,
    types: table(Object.keys(codes), (type) => {
      const long = names(type);
      return table(widths, (style) => {
        const styled = names(type, { style });
        return table(codes[type], (code) => (style === "long" ? long.of(code) : unless(long.of(code), styled.of(code))));
      });
    }),
  };
}
