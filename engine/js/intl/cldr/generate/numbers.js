// Probes of NumberFormat and PluralRules.

const isDigits = (part) => ["integer", "group", "decimal", "fraction"].includes(part.type);

// Writes parts as text, with one mark in place of the digits.
const marked = (parts, mark, write) =>
  parts.map((part, i) => (!isDigits(part) ? write(part) : i > 0 && isDigits(parts[i - 1]) ? "" : mark)).join("");

const numberPattern = (parts) => marked(parts, "{number}", ({ type, value }) =>
  type === "literal" ? value : type === "currency" || type === "exponentInteger" ? `{${type}}` : `{${type}:${value}}`);

const wording = (parts) => marked(parts, "{0}", ({ type, value }) => (type === "currency" ? "{1}" : value));

function numbers(locale, numberingSystem) {
  const format = (options) => new Intl.NumberFormat(locale, { numberingSystem, ...options });
  const plain = format(), scientific = format({ notation: "scientific" });
  const groups = (options) => format(options).formatToParts(1e12).filter((part) => part.type === "integer");

  function signs(options) {
    const usual = format(options), always = format({ ...options, signDisplay: "always" });
    return (n) => [usual.formatToParts(n), usual.formatToParts(-n), always.formatToParts(n)].map(numberPattern);
  }

  function compact(options) {
    options = { ...options, notation: "compact", maximumFractionDigits: 1, minimumFractionDigits: 0, useGrouping: false };
    const patterns = signs(options), sample = format(options);
    return upTo(21).map((magnitude) => {
      const length = partOf(sample.formatToParts(3 * 10 ** magnitude), "integer").length, exponent = magnitude - length + 1;
      if (exponent === 0) return {};
      const samples = [...pluralSamples.filter((n) => n >= 1 && String(Math.trunc(n)).length === length), 2 * 10 ** (length - 1)];
      const forms = pluralForms(locale, samples.sort((a, b) => a - b))((n) => patterns(n * 10 ** exponent));
      return { exponent, forms: { ...forms, 1: length === 1 ? unless(forms.one ?? forms.other, patterns(10 ** exponent)) : undefined } };
    });
  }

  const symbol = { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol" }, code = { ...symbol, currencyDisplay: "code" };
  const styles = {
    decimal: {}, percent: { style: "percent" }, currency: symbol, "currency-code": code,
    accounting: { ...symbol, currencySign: "accounting" }, "accounting-code": { ...code, currencySign: "accounting" },
  };
  return {
    decimal: partOf(plain.formatToParts(1.5), "decimal"),
    group: partOf(plain.formatToParts(1e6), "group"),
    nan: partOf(plain.formatToParts(NaN), "nan"),
    approximately: partOf(plain.formatRangeToParts(1, 1), "approximatelySign"),
    range: partOf(plain.formatRangeToParts(1, 2), "literal"),
    minimumGrouping: partOf(plain.formatToParts(1000), "group") ? 1 : 2,
    scientific: [1e3, 1e-3].map((n) => numberPattern(scientific.formatToParts(n))),
    styles: table(Object.keys(styles), (name) => ({ signs: signs(styles[name])(5), outerGroup: groups(styles[name]).at(-2).value.length })),
    compact: { short: compact({}), long: compact({ compactDisplay: "long" }), currency: compact(symbol), "currency-code": compact(code) },
  };
}

function plurals(locale) {
  const rules = new Intl.PluralRules(locale), ranges = {};
  for (const { from, to } of combinations({ from: pluralSamples, to: pluralSamples })) {
    if (from !== to) ranges[`${rules.select(from)} ${rules.select(to)}`] = rules.selectRange(from, to);
  }
  const categories = table(["cardinal", "ordinal"], (type) => new Intl.PluralRules(locale, { type }).resolvedOptions().pluralCategories);
  return { categories, ranges };
}

function currencies(locale, codes) {
  const forms = pluralForms(locale);
  function parts(currency, currencyDisplay) {
    const format = new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay, minimumFractionDigits: 0, maximumFractionDigits: 1 });
    return (n) => format.formatToParts(n);
  }
  const dollars = parts("USD", "name");
  return {
    wording: forms((n) => wording(dollars(n))),
    codes: table(codes, (code) => {
      const named = parts(code, "name"), symbol = (display) => unless(code, partOf(parts(code, display)(1), "currency"));
      // The name is the last such part: Turkish writes the symbol of the lira as well.
      return { symbol: symbol("symbol"), narrow: symbol("narrowSymbol"), names: forms((n) => partOf(named(n).reverse(), "currency")) };
    }),
  };
}

function units(locale) {
  const forms = pluralForms(locale), simple = Intl.supportedValuesOf("unit");
  return table(widths, (unitDisplay) => {
    function ask(unit) {
      const format = new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay });
      return forms((n) => wording(format.formatToParts(n)));
    }
    const wordings = table(simple, ask);
    // Only a compact number shows this wording; others take the pattern of the percent style.
    if (unitDisplay !== "long") {
      wordings.percent = { other: wording(new Intl.NumberFormat(locale, { style: "unit", unit: "percent", unitDisplay, notation: "compact" }).formatToParts(5)) };
    }
    const per = table(simple, (unit) => ask(`bit-per-${unit}`).other.replace(wordings.bit.other, "{0}"));
    // Pairs such as kilometer-per-hour have words of their own.
    for (const { top, bottom } of combinations({ top: simple, bottom: simple })) {
      const unit = `${top}-per-${bottom}`, actual = ask(unit);
      if (!same(actual, table(Object.keys(wordings[top]), (form) => per[bottom].replace("{0}", wordings[top][form])))) wordings[unit] = actual;
    }
    return { wordings, per };
  });
}
