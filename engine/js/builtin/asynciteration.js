// Async generator objects, which drive the bodies that package syntax lowers,
// the iterators that for await steps, and Array.fromAsync.
() => {
  // Pages replace the global Promise; an async function still makes the real one.
  const Promise = (async () => {})().constructor;
  const { create, defineProperty, setPrototypeOf } = Object;
  const { apply } = Reflect, { asyncIterator, iterator: syncIterator } = Symbol;
  const hidden = (object, key, value) => defineProperty(object, key, { value, configurable: true });
  const checked = (result) => {
    if (Object(result) !== result) throw new TypeError(`Iterator result ${String(result)} is not an object`);
    return result;
  };

  // Thrown through a body to make it return.
  class Return {
    #value;
    constructor(value) { this.#value = value; }
    static is(thrown) { return Object(thrown) === thrown && #value in thrown; }
    static valueOf(thrown) { return thrown.#value; }
  }

  class Channel {
    requests = [];
    wake = null; // resumes the body from a yield
    running = false;

    constructor(body) { this.body = body; }

    request(method, value) {
      return new Promise((resolve, reject) => {
        this.requests.push({ method, value, resolve, reject });
        if (this.wake) this.resume();
        else if (!this.running) this.serve();
      });
    }

    // Runs the body for the first request, if that is next(), and answers those that outlast it.
    async serve() {
      this.running = true;
      while (this.requests.length > 0) {
        const { method, value } = this.requests[0], body = this.body;
        this.body = null;
        try {
          if (method === "throw") throw value;
          this.answer(method === "return" ? await value : body ? await body(this) : undefined, true);
        } catch (thrown) {
          if (Return.is(thrown)) this.answer(Return.valueOf(thrown), true);
          else this.requests.shift().reject(thrown);
        }
      }
      this.running = false;
    }

    answer(value, done) { this.requests.shift().resolve({ value, done }); }

    async resume() {
      const { resolve, reject } = this.wake, { method, value } = this.requests[0];
      this.wake = null;
      if (method === "next") return resolve({ value });
      if (method === "throw") return reject(value);
      try { reject(new Return(await value)); } catch (thrown) { reject(thrown); }
    }

    yield(value) {
      this.answer(value, false);
      return new Promise((resolve, reject) => {
        this.wake = { resolve, reject };
        if (this.requests.length > 0) this.resume();
      });
    }

    pass(thrown) { if (Return.is(thrown)) throw thrown; }

    async delegate(iterable) {
      const isAsync = iterable[Symbol.asyncIterator] != null;
      const iterator = isAsync ? iterable[Symbol.asyncIterator]() : iterable[Symbol.iterator]();
      for (let method = "next", sent; ;) {
        if (method === "return" && iterator.return == null) throw new Return(sent);
        if (method === "throw" && iterator.throw == null) {
          await iterator.return?.();
          throw new TypeError("The iterator does not provide a 'throw' method");
        }
        const result = checked(await iterator[method](sent)), done = result.done;
        const value = isAsync ? result.value : await result.value;
        if (done && method === "return") throw new Return(value);
        if (done) return { value };
        try {
          method = "next";
          sent = (await this.yield(value)).value;
        } catch (thrown) {
          method = Return.is(thrown) ? "return" : "throw";
          sent = Return.is(thrown) ? Return.valueOf(thrown) : thrown;
        }
      }
    }
  }

  class AsyncGenerator {
    #channel;
    constructor(body) { this.#channel = new Channel(body); }
    static #request(generator, method, value) {
      if (Object(generator) === generator && #channel in generator) return generator.#channel.request(method, value);
      return Promise.reject(new TypeError(`${method} method called on incompatible receiver`));
    }
    next(value) { return AsyncGenerator.#request(this, "next", value); }
    return(value) { return AsyncGenerator.#request(this, "return", value); }
    throw(value) { return AsyncGenerator.#request(this, "throw", value); }
  }

  const generatorPrototype = AsyncGenerator.prototype;
  setPrototypeOf(generatorPrototype, class { [Symbol.asyncIterator]() { return this; } }.prototype);
  delete Object.getPrototypeOf(generatorPrototype).constructor;

  function AsyncGeneratorFunction(...parts) {
    const body = parts.pop() ?? "";
    const make = _ĥost.Function(Function)(`return async function* anonymous(${parts}\n) {\n${body}\n}`);
    return make();
  }
  const functionPrototype = setPrototypeOf(AsyncGeneratorFunction.prototype, Function.prototype);
  hidden(functionPrototype, "prototype", generatorPrototype);
  hidden(functionPrototype, Symbol.toStringTag, "AsyncGeneratorFunction");
  hidden(generatorPrototype, "constructor", functionPrototype);
  hidden(generatorPrototype, Symbol.toStringTag, "AsyncGenerator");

  // Stands between for await and an iterator whose methods may be native.
  class Relay {
    constructor(iterator) { this.iterator = checked(iterator); this.step = iterator.next; }
    [asyncIterator]() { return this; }
    next() { return this.forward(this.step); }
    get return() {
      const close = this.iterator.return;
      return close == null ? undefined : () => this.forward(close);
    }
    forward(method) { return apply(method, this.iterator, []); }
  }

  // Waits for each value of a synchronous iterator.
  class SyncRelay extends Relay {
    async forward(method) {
      const { done, value } = checked(apply(method, this.iterator, []));
      try {
        return { done, value: await value };
      } catch (thrown) {
        try { if (!done && method === this.step) this.iterator.return?.(); } catch {}
        throw thrown;
      }
    }
  }

  function asyncIterable(source) {
    const start = source[asyncIterator], startSync = start == null && source[syncIterator];
    if (typeof (start ?? startSync) !== "function") throw new TypeError("The value is not async iterable");
    return startSync ? new SyncRelay(apply(startSync, source, [])) : new Relay(apply(start, source, []));
  }

  // Generators share one prototype below the common one, as if all came from one function.
  const instancePrototype = create(generatorPrototype);
  return {
    asyncIterable,
    asyncGenerator: (body) => setPrototypeOf(new AsyncGenerator(body), instancePrototype),

    asyncGeneratorFunction(f, name) {
      f.prototype = instancePrototype;
      return hidden(setPrototypeOf(f, functionPrototype), "name", name);
    },

    async fromAsync(items, map, thisArg) {
      if (map !== undefined && typeof map !== "function") throw new TypeError(`${String(map)} is not a function`);
      const iterable = items[Symbol.asyncIterator] != null || items[Symbol.iterator] != null;
      const result = typeof this === "function" && this.prototype ? new this() : [];
      let length = 0;
      for await (const item of asyncIterable(iterable ? items : Array.prototype.values.call(items))) {
        const value = map ? await map.call(thisArg, item, length) : item;
        defineProperty(result, length++, { value, writable: true, enumerable: true, configurable: true });
      }
      result.length = length;
      return result;
    },
  };
}
