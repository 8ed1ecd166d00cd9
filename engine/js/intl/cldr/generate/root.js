// The facts that belong to no locale, and the codes to ask each locale about.
function root(zoneNames) {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const longer = (words) => words.flatMap((word) => letters.map((letter) => word + letter));
  const two = longer(letters), three = longer(two);
  const upper = (words) => words.map((word) => word.toUpperCase());
  const canonical = (tag) => Intl.getCanonicalLocales(tag)[0];
  const names = (type, options) => new Intl.DisplayNames("en", { type, fallback: "none", ...options });
  const known = (type, list) => { const of = names(type); return list.filter((code) => of.of(code)); };

  const allRegions = [...upper(two), ...upTo(1000).map((n) => String(n).padStart(3, "0"))];
  const languageAliases = table([...two, ...three], (code) => unless(code, canonical(code)));
  const regionAliases = table(allRegions, (code) => unless(code, canonical(`und-${code}`).slice(4)));
  const language = known("language", [...two, ...three].filter((code) => !languageAliases[code]));
  const region = known("region", allRegions.filter((code) => !regionAliases[code]));
  const script = known("script", longer(three).map((code) => code[0].toUpperCase() + code.slice(1)));
  const currency = known("currency", upper(three));

  const dialect = names("language"), standard = names("language", { languageDisplay: "standard" });
  const dialects = language.filter((code) => code.length === 2)
    .flatMap((code) => [...region, "Hans", "Hant", "Latn"].map((subtag) => `${code}-${subtag}`))
    .filter((tag) => dialect.of(tag) !== standard.of(tag));

  const zoneIDs = Object.fromEntries(zoneNames.filter((name) => name !== "Factory").map((timeZone) =>
    [timeZone.toLowerCase(), new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone]));

  return {
    codes: { language: [...language, ...dialects], region, script, currency, zone: [...new Set(Object.values(zoneIDs))] },
    aliases: { languages: languageAliases, regions: regionAliases },
    digits: table(Intl.supportedValuesOf("numberingSystem"), (numberingSystem) =>
      upTo(10).map((n) => n.toLocaleString("en", { numberingSystem })).join("")),
    currencyDigits: table(upper(three), (code) =>
      unless(2, new Intl.NumberFormat("en", { style: "currency", currency: code }).resolvedOptions().maximumFractionDigits)),
    values: table(["currency", "timeZone", "unit"], Intl.supportedValuesOf),
    zoneIDs,
    regions: table(region, (code) => {
      const locale = new Intl.Locale(`und-${code}`);
      return { ...locale.getWeekInfo(), hourCycles: locale.getHourCycles(), timeZones: locale.getTimeZones() };
    }),
    rightToLeft: script.filter((code) => new Intl.Locale(`und-${code}`).getTextInfo().direction === "rtl"),
  };
}
