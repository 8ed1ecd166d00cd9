// The flags d and v, patterns that are compiled only once, and RegExp.$1 and its kin.
(lowerSets, locator, compiled) => {
  const prototype = Object.getPrototypeOf(/(?:)/), Native = prototype.constructor;
  const hasNewFlag = (flags) => typeof flags === "string" && (flags.includes("d") || flags.includes("v"));

  // A native expression without the new flags that reports and acts as if it had them.
  class Extended extends Native {
    #source; #flags; #locate;

    constructor(pattern, flags) {
      if (pattern instanceof Native) [pattern, flags = pattern.flags] = [pattern.source, flags];
      const source = pattern === undefined ? "" : `${pattern}`;
      const lowered = flags.includes("v") ? lowerSets(source) : source;
      const plain = flags.replace("d", "").replace("v", "u");
      if (flags.includes("v") && flags.includes("u")) throw new SyntaxError(`Invalid flags supplied to RegExp constructor '${flags}'`);
      super(lowered, plain);
      this.#source = lowered === source ? super.source : source;
      this.#flags = [...flags].sort().join("");
      this.#locate = flags.includes("d") && locator(lowered, plain);
    }

    get source() { return this.#source; }
    get flags() { return this.#flags; }
    get hasIndices() { return this.#flags.includes("d"); }
    get unicodeSets() { return this.#flags.includes("v"); }

    exec(input) {
      const text = `${input}`, match = super.exec(text);
      if (match && this.#locate) {
        const spans = this.#locate(text, match.index), groups = match.groups && Object.create(null);
        match.indices = spans.map(([start, end, name]) => {
          const span = start < 0 ? undefined : [start, end];
          if (groups && name in match.groups) groups[name] ??= span;
          return span;
        });
        match.indices.groups = groups;
      }
      return match;
    }
  }

  function construct(pattern, flags) {
    if (hasNewFlag(flags)) return new Extended(pattern, flags);
    return compiled(pattern, flags) ?? (new.target ? new Native(pattern, flags) : Native(pattern, flags));
  }

  function trackLastMatch() {
    const exec = prototype.exec;
    let last = Object.assign([""], { input: "", index: 0 });
    prototype.exec = {
      exec(input) {
        const match = exec.call(this, input);
        // A copy, because callers shift and splice their results.
        if (match) {
          last = match.slice();
          last.input = match.input;
          last.index = match.index;
        }
        return match;
      },
    }.exec;
    const define = (get, ...names) => {
      for (const name of names) Reflect.defineProperty(Native, name, { get, set() {}, configurable: true });
    };
    for (let n = 1; n <= 9; n++) define(() => last[n] ?? "", "$" + n);
    define(() => last.input, "input", "$_");
    define(() => last[0], "lastMatch", "$&");
    define(() => last.length > 1 && last[last.length - 1] || "", "lastParen", "$+");
    define(() => last.input.slice(0, last.index), "leftContext", "$`");
    define(() => last.input.slice(last.index + last[0].length), "rightContext", "$'");
  }

  return {
    RegExp: (callee) => callee === Native ? construct : callee,
    regExpLiteral: (pattern, flags) => new Extended(pattern, flags),
    trackLastMatch,
  };
}
