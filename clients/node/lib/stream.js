// Items that arrive by callback, as an async iterator.
'use strict';

class Stream {
  #items;
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {unknown} */
  #error;
  ended = false;

  /** @param {{push(item: any): unknown, shift(): any}} [items] The queue in which they wait. */
  constructor(items = /** @type {unknown[]} */ ([])) {
    this.#items = items;
  }

  /** @param {unknown} item */
  add(item) {
    this.#items.push(item);
    this.#wake();
  }

  /** @param {unknown} [error] */
  end(error) {
    this.#error = error;
    this.ended = true;
    this.#wake();
  }

  #wake() {
    for (const wake of this.#waiting.splice(0)) wake();
  }

  async *[Symbol.asyncIterator]() {
    for (;;) {
      const item = this.#items.shift();
      if (item !== undefined) yield item;
      else if (!this.ended) await new Promise((resolve) => this.#waiting.push(() => resolve(undefined)));
      else if (this.#error) throw this.#error;
      else return;
    }
  }
}

module.exports = { Stream };
