// Probes of DateTimeFormat.

const fieldLetters = {
  weekday: "E", era: "G", year: "y", month: "M", day: "d",
  dayPeriod: "a", hour: "h", minute: "m", second: "s", fractionalSecond: "S", timeZoneName: "z",
};
const styleLetters = { numeric: "n", "2-digit": "2", narrow: "w", short: "s", long: "l", 3: "n" };
const sourceMarks = { startRange: "{<}", endRange: "{>}", shared: "{=}" };

const none = undefined, asName = [none, ...widths], asNumber = [none, "numeric", "2-digit"];
const dateChoices = { weekday: asName, era: asName, year: asNumber, month: [...asNumber, ...widths], day: asNumber };
const timeChoices = {
  dayPeriod: asName, hour: asNumber, minute: asNumber, second: asNumber,
  fractionalSecondDigits: [none, 3], timeZoneName: [none, "short", "long"],
};
const keyOf = (choices, options) => Object.keys(choices).map((name) => styleLetters[options[name]] ?? "-").join("");
const cycleOf = (options) => (options.hour || options.timeStyle ? options.hourCycle.slice(1) : "");

// Samples 0 to 23 cover every month, weekday and hour; 24 is noon and 25 is BC.
// Days, minutes and seconds have one digit, so that padding shows.
const noon = 24, beforeChrist = 25;
const hourOf = (i) => (i === noon ? 12 : i % 24);
function sample(i, { years = 0, month = i % 12, hour = hourOf(i), later = 0 } = {}) {
  const date = new Date(Date.UTC((i === beforeChrist ? -2024 : 2024) + years, month, 1, hour, i === noon ? 0 : 7, i === noon ? 0 : 5));
  date.setUTCDate(1 + ((i % 7) - date.getUTCDay() + 7) % 7);
  return new Date(+date + later);
}

// Pairs whose largest difference is the year, month, day, half of the day, hour, minute and second.
// Some run backwards, so that each end meets every name.
const pairs = [
  (i) => [sample(i), sample(i, { years: 1 })],
  (i) => [sample(i), sample(i, { month: i % 12 ^ 1 })],
  (i) => [sample(i), sample(i, { later: 864e5 })],
  (i) => [sample(i), sample(i, { hour: (hourOf(i) + 12) % 24 })],
  (i) => [sample(i), sample(i, { hour: hourOf(i) ^ 1 })],
  (i) => [sample(i), sample(i, { later: 6e4 })],
  (i) => [sample(i), sample(i, { later: 1e3 })],
];

const nameIndex = {
  weekday: (date) => date.getUTCDay(),
  era: (date) => Number(date.getUTCFullYear() > 0),
  month: (date) => date.getUTCMonth(),
  dayPeriod: (date) => (date.getUTCHours() === 12 && date.getUTCMinutes() === 0 ? noon : date.getUTCHours()),
};

function dates(locale) {
  const lists = new Map(), patterns = {}, ranges = {};
  const intern = (list) => { const text = JSON.stringify(list); return lists.get(text) ?? lists.set(text, lists.size).get(text); };
  const isName = ({ type, value }) => type in nameIndex && !/^\d+$/.test(value);

  // Works out the pattern behind partsOf, which formats the dates that datesOf gives for a sample.
  function deduce(resolved, datesOf, partsOf) {
    const parts = partsOf(...datesOf(2)), names = parts.map(() => []);
    const has = (type) => parts.some((part) => part.type === type && isName(part));
    for (const i of [...upTo(has("dayPeriod") ? 25 : has("month") || has("weekday") ? 12 : 1), ...(has("era") ? [beforeChrist] : [])]) {
      const ends = datesOf(i), seen = partsOf(...ends);
      if (seen.length !== parts.length) continue;
      seen.forEach(({ type, value, source }, at) => {
        if (isName(parts[at]) && type === parts[at].type) names[at][nameIndex[type](ends[source === "endRange" ? 1 : 0])] ??= value;
      });
    }
    let current = "shared";
    const mark = (source = current) => (source === current ? "" : sourceMarks[(current = source)]);
    function field(part, at) {
      const { type, value } = part;
      if (isName(part)) return (styleLetters[resolved[type]] ?? "-") + intern(names[at]);
      if (type === "timeZoneName") return value === "UTC" ? "s" : "l";
      return value.length === 2 ? "2" : "n";
    }
    return parts.map((part, at) =>
      mark(part.source) + (part.type === "literal" ? part.value : `{${fieldLetters[part.type]}:${field(part, at)}}`)).join("") + mark("shared");
  }

  function ask(options, differences = pairs.length) {
    const format = new Intl.DateTimeFormat(locale, options), resolved = format.resolvedOptions();
    return [
      deduce(resolved, (i) => [sample(i)], (date) => format.formatToParts(date)),
      pairs.slice(0, differences).map((pair) => deduce(resolved, pair, (from, to) => format.formatRangeToParts(from, to))),
    ];
  }
  const record = (key, options, differences) => ([patterns[key], ranges[key]] = ask(options, differences));
  const recordFields = (options, differences) =>
    record(`${keyOf(dateChoices, options)} ${keyOf(timeChoices, options)}${cycleOf(options)}`, options, differences);

  const hourCycle = ["h12", "h23"], styles = [none, "full", "long", "medium", "short"];
  for (const options of combinations({ dateStyle: styles, timeStyle: styles, hourCycle })) {
    record(`${options.dateStyle ?? ""}/${options.timeStyle ?? ""}${cycleOf(options)}`, options);
  }
  for (const options of combinations({ ...timeChoices, hourCycle })) {
    if (options.hour || options.hourCycle === "h12") recordFields(options);
  }

  const clock = { hour: "numeric", minute: "numeric", hourCycle: "h23" }, [time, timeRanges] = ask(clock);
  function withoutTime(pattern, text) {
    if (!pattern.includes(text)) throw new Error(`${locale}: no ${text} in ${pattern}`);
    return pattern.replaceAll(text, "{time}");
  }
  for (const options of combinations(dateChoices).slice(1)) {
    recordFields(options, 3);
    const key = `${keyOf(dateChoices, options)} *`, [joined, joinedRanges] = ask({ ...options, ...clock }, 5);
    patterns[key] = withoutTime(joined, time);
    ranges[key] = [...joinedRanges.slice(0, 3).map((pattern) => withoutTime(pattern, time)), withoutTime(joinedRanges[4], timeRanges[4])];
  }

  // These are not a date joined to a time, but patterns of their own.
  for (const options of [
    ...combinations({ ...timeChoices, weekday: widths, dayPeriod: [none], fractionalSecondDigits: [none], hour: asNumber.slice(1), hourCycle }),
    ...combinations({ ...dateChoices, era: [none], timeZoneName: ["short", "long"] }),
  ]) recordFields(options);

  // A sample that took another pattern left a gap, which a list that agrees elsewhere can fill.
  const all = [...lists.keys()].map((text) => JSON.parse(text));
  const whole = (list) => !list.includes(null) && [2, 7, 12, 24, 25].includes(list.length);
  const names = all.map((list) => (whole(list) ? list : all.find((other) => whole(other) && list.every((name, i) => !name || name === other[i]))));
  if (names.includes(undefined)) throw new Error(`${locale}: gaps in ${all[names.indexOf(undefined)]}`);

  return {
    hourCycle: new Intl.DateTimeFormat(locale, { hour: "numeric" }).resolvedOptions().hourCycle,
    names,
    patterns,
    ranges,
  };
}

function zones(locale, ids) {
  const instants = [Date.UTC(2025, 0, 15), Date.UTC(2025, 6, 15)];
  function ask(timeZone, timeZoneName) {
    const format = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName });
    return instants.map((instant) => partOf(format.formatToParts(instant), "timeZoneName"));
  }
  const offset = (style) => ["+00:00", "+05:00", "-05:00", "+05:30", "-05:30"].map((zone) =>
    ask(zone, style)[0].replace(/05/, "{h:2}").replace(/5/, "{h:n}").replace("30", "{m:2}"));
  return {
    instants,
    offsets: { short: offset("shortOffset"), long: offset("longOffset") },
    names: table(ids, (id) => {
      const offsets = { short: ask(id, "shortOffset"), long: ask(id, "longOffset") };
      return table(["short", "long", "shortGeneric", "longGeneric"], (style) =>
        unless(["", ""], ask(id, style).map((name, i) => (name === offsets[style.replace("Generic", "")][i] ? "" : name))));
    }),
  };
}
