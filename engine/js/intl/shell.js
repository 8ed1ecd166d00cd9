// What script does best: private fields, constructors that know new.target, and
// ECMA-262's own operations. It uses no global, since a page may have replaced any.
(() => {
  class Slotted extends class { constructor(object) { return object; } } {
    #state;
    constructor(object, state) { super(object); this.#state = state; }
    static state = (object) => (#state in object ? object.#state : undefined);
  }
  const attach = (object, state) => new Slotted(object, state);
  let joining; // the arrays being written, so that one inside itself is left out
  return {
    attach,
    state: Slotted.state,
    constructor(name, initialize) {
      const { [name]: constructor } = {
        [name]: function (...args) {
          const state = initialize(new.target !== undefined, args[0], args[1]);
          return attach(new.target ? this : { __proto__: constructor.prototype }, state);
        },
      };
      return constructor;
    },
    // ToNumeric: negation keeps a BigInt.
    numeric: (value) => -(-value),
    has: (object, key) => key in object,
    *generator() {},
    join(list, locales, options) {
      for (let outer = joining; outer; outer = outer.outer) if (outer.list === list) return "";
      joining = { list, outer: joining };
      try {
        let text = "";
        for (let i = 0, length = +list.length; i + 1 <= length; i++) {
          const item = list[i];
          text += `${i > 0 ? "," : ""}${item === undefined || item === null ? "" : item.toLocaleString(locales, options)}`;
        }
        return text;
      } finally {
        joining = joining.outer;
      }
    },
  };
})()
