// Prints what Chromium makes of many expressions, as a table for TestAgreesWithChromium:
//
//   node testdata/sweep.mjs [COUNT] > sweep.txt && go test -v -table sweep.txt
//
// COUNT is the number of random cases for each locale and topic. The seed is fixed.
import { readFileSync } from "node:fs";
import { evaluate } from "../cldr/generate/chromium.mjs";
import { locales } from "../cldr/generate/locales.mjs";

const count = Number(process.argv[2] ?? 100);
const words = (text) => text.split(" ");

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const pick = (list) => (typeof list === "string" ? pick(words(list)) : list[Math.floor(random() * list.length)]);
const some = (chance, choices) => Object.fromEntries(Object.entries(choices).filter(() => random() < chance).map(([key, list]) => [key, pick(list)]));
const json = JSON.stringify;

const amount = () => pick([
  () => pick("0 -0 1 -1 2 3 5 11 21 100 1000 1e6 2e6 999.5 999999 1.005 0.5 2.5 NaN Infinity 1e21 1e-7 12345678901234567890n '0.10000000000000000055'"),
  () => Number((pick([1, 1, -1]) * 10 ** (random() * 16 - 3)).toPrecision(pick([1, 2, 4, 9]))),
])();
const small = () => pick("0 1 2 3 4 5 8 11 12 21 22 23 80 101 111 1.5 0.1 1000 1e6 1234.5");
const instant = () => Math.floor(1.5e12 + random() * 4e11);
const width = "long short narrow", numeric = "numeric 2-digit", styles = "full long medium short";
const zones = "UTC America/New_York America/Los_Angeles Europe/London Europe/Berlin Europe/Dublin Asia/Tokyo Asia/Kolkata Asia/Shanghai Australia/Sydney America/Sao_Paulo Asia/Kathmandu Africa/Cairo Etc/GMT+5 -03:30";
const units = "kilometer mile liter byte megabyte celsius percent hour second day kilogram inch degree kilometer-per-hour meter-per-second megabit-per-second gram-per-liter";

const signs = () => some(0.25, { signDisplay: "auto never always exceptZero negative", useGrouping: [true, false, "min2"] });
const compact = () => ({ notation: "compact", ...some(0.5, { compactDisplay: "short long", maximumFractionDigits: [0, 1, 2] }) });
const currency = () => ({
  style: "currency", currency: pick("USD EUR GBP JPY CNY INR BRL RUB KRW TRY CHF PLN MXN IDR KWD CAD SAR TWD XYZ"),
  ...some(0.4, { currencyDisplay: "code name narrowSymbol", currencySign: "accounting" }),
});
const unit = () => ({ style: "unit", unit: pick(units), unitDisplay: pick(width) });
const rounding = () => pick([
  () => some(0.4, { minimumIntegerDigits: [2, 5], minimumFractionDigits: [0, 2], maximumFractionDigits: [0, 1, 5], minimumSignificantDigits: [1, 3], maximumSignificantDigits: [2, 5], roundingPriority: "morePrecision lessPrecision", trailingZeroDisplay: "stripIfInteger" }),
  () => ({ roundingMode: pick("ceil floor expand trunc halfCeil halfFloor halfTrunc halfEven"), minimumFractionDigits: 1, maximumFractionDigits: 1, roundingIncrement: pick([1, 1, 5, 25]) }),
])();
const anyNumber = () => ({ ...pick([() => ({}), currency, unit, () => ({ style: "percent" })])(), ...pick([() => ({}), rounding, compact])(), ...signs() });

const clock = () => some(0.2, { hour12: [true, false], hourCycle: "h11 h12 h23 h24" });
const dateFields = () => ({ ...some(0.7, { year: numeric, month: `${numeric} ${width}`, day: numeric }), ...some(0.3, { weekday: width }), ...some(0.05, { era: width }) });
const timeFields = () => ({ ...some(0.85, { hour: numeric, minute: numeric }), ...some(0.4, { second: numeric }), ...some(0.08, { dayPeriod: width, fractionalSecondDigits: [1, 2, 3] }), ...some(0.15, { timeZoneName: "short long" }), ...clock() });
const dateStyles = () => ({ ...some(0.7, { dateStyle: styles, timeStyle: styles }), ...clock() });
const anyDate = () => pick([dateFields, timeFields, dateStyles, () => ({ ...dateFields(), ...timeFields() })])();
const span = () => { const from = instant(); return [from, from + Math.floor(10 ** (3 + random() * 8))]; };

const sortable = words("a A b B z Z á Á ä Ä ae af å ç ch d é e E ñ n o ö ß ss ı i I İ ł l ż résumé resume Résumé item2 item10 item02 10 9 1.5 co-op coop _a $5 яблоко Ёж еж 中国 北京 上海 あ ア か 가 나 عرب بيت हिंदी कमल 😀");
const texts = ["Hello, world! It's 3.14 now. Next one?", "👨‍👩‍👧‍👦🇩🇪é👍🏽\r\n", "Привет, мир. Как дела?", "안녕하세요 세계.", "今日は晴れです。明日は雨。", "مرحبا بالعالم", "किताब पढ़ो।", "नमस्ते दुनिया", "a_b e.g. x@y.com \ud800"];
const tags = "en EN-us zh-TW zh-Hant zh-hans-cn sr sr-ME iw in-ID sh und und-JP pt-PT es-419 de-DD ar-EG fa he-IL fil de-1996-1901 en-u-nu-thai-ca-gregory-kn-true en-x-Private en-b-bb-a-aa en_US e en-u en-US-US x-a de-u-hc-h12-co-phonebk fr-CA hi-Latn";

const make = (kind, locale, options) => `new Intl.${kind}("${locale}", ${json(options)})`;
const number = (options) => (l) => `${make("NumberFormat", l, options())}.formatToParts(${amount()})`;
const date = (options) => (l) => `${make("DateTimeFormat", l, options())}.formatToParts(${instant()})`;
const collator = (l) => make("Collator", l, some(0.25, { sensitivity: "base accent case", numeric: [true], caseFirst: "upper lower", ignorePunctuation: [true], collation: "phonebk trad stroke" }));

const topics = {
  "decimals and percents": number(() => ({ ...some(0.3, { style: "percent" }), ...some(0.15, { notation: "scientific engineering", numberingSystem: "arab deva hanidec" }), ...signs() })),
  rounding: number(rounding),
  currencies: number(() => ({ ...currency(), ...signs() })),
  units: number(() => ({ ...unit(), ...signs() })),
  "compact numbers": number(() => ({ ...pick([() => ({}), () => ({}), currency, unit, () => ({ style: "percent" })])(), ...compact(), ...signs() })),
  "number ranges": (l) => `${make("NumberFormat", l, anyNumber())}.formatRange(${amount()}, ${amount()})`,
  "date fields": date(dateFields),
  "time fields": date(timeFields),
  "date and time fields": date(() => ({ ...dateFields(), ...timeFields() })),
  "date styles": date(dateStyles),
  "time zones": date(() => ({ ...some(0.7, { hour: "numeric" }), timeZone: pick(zones), timeZoneName: pick("short long shortOffset longOffset shortGeneric longGeneric") })),
  "date ranges": (l) => `${make("DateTimeFormat", l, anyDate())}.formatRangeToParts(${span()})`,
  "toLocale methods": (l) => pick([
    () => `new Date(${instant()}).toLocale${pick(["", "Date", "Time"])}String("${l}", ${json(pick([() => undefined, anyDate])())})`,
    () => `[${amount()}, null, new Date(${instant()})].toLocaleString("${l}")`,
    () => `"Iıİiß ΟΔΟΣ".toLocale${pick("Upper Lower")}Case("${l}")`,
  ])(),
  collation: (l) => `${json(Array.from({ length: 5 }, () => pick(sortable)))}.sort(${collator(l)}.compare)`,
  plurals: (l) => `${make("PluralRules", l, some(0.3, { type: "ordinal", minimumFractionDigits: [1] }))}.${random() < 0.8 ? `select(${small()})` : `selectRange(${small()}, ${small()})`}`,
  "relative times": (l) => `${make("RelativeTimeFormat", l, some(0.6, { style: width, numeric: "auto" }))}.formatToParts(${pick(["", "-"])}${small()}, "${pick("year quarter months week day days hour minute second")}")`,
  lists: (l) => `${make("ListFormat", l, some(0.7, { style: width, type: "disjunction unit" }))}.formatToParts(${json(Array.from({ length: pick([0, 1, 2, 3, 5]) }, () => pick("A Isla hielo ocho 11 B")))})`,
  "display names": (l) => {
    const [type, codes] = pick([["language", "en en-US en-GB de-CH zh-Hant pt-BR fr-BE sr-Latn-RS ja xx"], ["region", "US GB DE HK 419 QQ"], ["script", "Latn Hans Arab"], ["currency", "USD eur XYZ"], ["calendar", "gregory roc"], ["dateTimeField", "year weekOfYear dayPeriod"]]);
    return `${make("DisplayNames", l, { type, ...some(0.3, { style: width, fallback: "none", languageDisplay: "standard" }) })}.of("${pick(codes)}")`;
  },
  segments: (l) => `[...${make("Segmenter", l, { granularity: pick("grapheme word sentence") })}.segment(${json(pick(texts))})].map(s => [s.segment, s.index, s.isWordLike].join())`,
  "language tags": () => `new Intl.Locale("${pick(tags)}", ${json(some(0.1, { region: "ca", script: "cyrl", numeric: [true], hourCycle: "h23", firstDayOfWeek: [3] }))}).${pick("toString() baseName maximize().toString() minimize().toString() getWeekInfo() getTextInfo() numeric")}`,
  "resolved options": (l) => `${pick([() => make("NumberFormat", l, anyNumber()), () => make("DateTimeFormat", l, anyDate()), () => make("RelativeTimeFormat", `${l}-u-nu-arab`, {})])()}.resolvedOptions()`,
};

const show = readFileSync(new URL("show.js", import.meta.url), "utf8");

for (const [topic, generate] of Object.entries(topics)) {
  const sources = [...new Set(locales.flatMap((locale) => Array.from({ length: count }, () => generate(locale))))];
  const results = evaluate(`${json(sources)}.map(${show})`);
  console.log(`# ${topic}\n${sources.map((source, i) => `${source} ==> ${results[i]}\n`).join("")}`);
}
