// Numbers and dates as en-US writes them, for the common options of toLocaleString.
() => {
  const symbols = { USD: "$", EUR: "€", GBP: "£", JPY: "¥", INR: "₹", KRW: "₩", CAD: "CA$", AUD: "A$", BRL: "R$", CNY: "CN¥", MXN: "MX$" };

  // Rounds value × 10^shift half away from zero, on its shortest decimal digits.
  function fixed(value, shift, places) {
    const [mantissa, exponent = 0] = String(value).split("e");
    const [whole, fraction = ""] = mantissa.split(".");
    const scale = Number(exponent) + shift + places - fraction.length;
    const unit = 10n ** BigInt(Math.abs(scale)), digits = BigInt(whole + fraction);
    const text = String(scale >= 0 ? digits * unit : (digits + unit / 2n) / unit).padStart(places + 1, "0");
    return [text.slice(0, text.length - places), text.slice(text.length - places)];
  }

  function number(value, options = {}) {
    const { style, useGrouping = true, minimumIntegerDigits = 1, minimumFractionDigits, maximumFractionDigits } = options;
    if (style === "currency" && options.currency === undefined) throw new TypeError("Currency code is required with currency style.");
    const currency = style === "currency" && String(options.currency).toUpperCase();
    const usual = currency && currency !== "JPY" && currency !== "KRW" ? 2 : 0;
    const least = Number(minimumFractionDigits ?? Math.min(usual, maximumFractionDigits ?? usual));
    const most = Number(maximumFractionDigits ?? Math.max(least, currency || style === "percent" ? usual : 3));
    if (!(least >= 0 && least <= most && most <= 100)) throw new RangeError("maximumFractionDigits value is out of range.");
    const negative = value < 0 || Object.is(value, -0), size = negative ? -value : value;
    let text = size === Infinity ? "∞" : "NaN";
    if (typeof size === "bigint" || isFinite(size)) {
      let [whole, fraction] = fixed(size, style === "percent" ? 2 : 0, Math.trunc(most));
      whole = whole.padStart(Math.min(minimumIntegerDigits, 21), "0");
      for (let at = whole.length - 3; useGrouping && at > 0; at -= 3) whole = whole.slice(0, at) + "," + whole.slice(at);
      while (fraction.length > least && fraction.endsWith("0")) fraction = fraction.slice(0, -1);
      text = fraction ? whole + "." + fraction : whole;
    }
    return (negative ? "-" : "") + (currency ? symbols[currency] ?? currency + "\u00a0" : "") + text + (style === "percent" ? "%" : "");
  }

  const months = "January February March April May June July August September October November December".split(" ");
  const weekdays = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
  const numeric = "numeric", numericDate = { year: numeric, month: numeric, day: numeric };
  const clock = { hour: numeric, minute: numeric, second: numeric };
  const dateStyles = {
    full: { ...numericDate, month: "long", weekday: "long" },
    long: { ...numericDate, month: "long" },
    medium: { ...numericDate, month: "short" },
    short: { ...numericDate, year: "2-digit" },
  };
  const timeStyles = {
    full: { ...clock, timeZoneName: "long" },
    long: { ...clock, timeZoneName: "short" },
    medium: clock,
    short: { hour: numeric, minute: numeric },
  };
  const digits = (n, style) => style && (style === "2-digit" ? String(n % 100).padStart(2, "0") : String(n));
  const word = (name, style) => style && name.slice(0, { narrow: 1, short: 3 }[style]);
  const join = (separator, ...parts) => parts.filter(Boolean).join(separator);

  function datePart(date, { weekday, year, month, day }) {
    const y = digits(date.getUTCFullYear(), year), d = digits(date.getUTCDate(), day), m = date.getUTCMonth();
    const text = !month || month === numeric || month === "2-digit"
      ? join("/", digits(m + 1, month), d, y)
      : join(d ? ", " : " ", join(" ", word(months[m], month), d), y);
    return join(", ", word(weekdays[date.getUTCDay()], weekday), text);
  }

  function timePart(date, { hour, minute, second, hour12, hourCycle }) {
    const twelve = hour12 ?? (hourCycle !== "h23" && hourCycle !== "h24"), h = date.getUTCHours();
    const text = join(":",
      hour && (twelve ? digits(h % 12 || 12, hour) : digits(h, "2-digit")),
      minute && digits(date.getUTCMinutes(), hour || second ? "2-digit" : numeric),
      second && digits(date.getUTCSeconds(), minute ? "2-digit" : numeric));
    return join(" ", text, hour && twelve && (h < 12 ? "AM" : "PM"));
  }

  const dates = (wantsDate, wantsTime) => (date, options = {}) => {
    if (isNaN(Date.prototype.getTime.call(date))) return "Invalid Date";
    const o = { ...options, ...dateStyles[options.dateStyle], ...timeStyles[options.timeStyle] };
    const given = wantsDate && (o.weekday || o.year || o.month || o.day) || wantsTime && (o.hour || o.minute || o.second);
    if (!given) Object.assign(o, wantsDate && numericDate, wantsTime && clock);
    const time = timePart(date, o), zone = o.timeZoneName && (o.timeZoneName === "long" ? "Coordinated Universal Time" : "UTC");
    return join(o.month === "long" ? " at " : ", ", datePart(date, o), join(" ", time, zone));
  };

  return {
    number: (value, options) => number(Number.prototype.valueOf.call(value), options),
    bigInt: (value, options) => number(BigInt.prototype.valueOf.call(value), options),
    dateAndTime: dates(true, true),
    date: dates(true, false),
    time: dates(false, true),
  };
}
