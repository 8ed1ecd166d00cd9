// A run's events that the caller has not taken yet.
//
// They cannot be left with the daemon: the run's end comes after them, and a caller may wait for that
// first. So all but the oldest and the newest wait in an unlinked file, as they do in the daemon.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { HesoError } = require('./errors.js');

const BLOCK = 1 << 20;

/** @type {FinalizationRegistry<number>} */
const abandoned = new FinalizationRegistry((file) => fs.close(file, () => {}));

/** A queue in three parts: a head that is being taken, blocks in the file, and a tail that is being added to. */
class Spool {
  /** @type {any[]} The next event is last. */
  #head = [];
  /** @type {number | undefined} */
  #file;
  /** @type {{position: number, length: number}[]} */
  #blocks = [];
  /** @type {any[]} */
  #tail = [];
  /** The tail as it was sent. */
  #messages = '';
  /** @type {HesoError | undefined} */
  #failure;

  /** @param {{event: {sequence: number}, message: string}} item An event and the message that it came in. */
  push({ event, message }) {
    if (this.#failure) return;
    try {
      if (this.#messages.length >= BLOCK) this.#storeTail();
      this.#tail.push(event);
      this.#messages += `${message}\n`;
    } catch (error) {
      const advice = `attach to the run from sequence ${event.sequence}`;
      this.#failure = new HesoError(`cannot keep events in a temporary file (${error}): ${advice}`, { token: 'storage_failed' });
    }
  }

  #storeTail() {
    if (this.#file === undefined) {
      const name = path.join(os.tmpdir(), `hesod-${crypto.randomUUID()}`);
      this.#file = fs.openSync(name, 'ax+', 0o600);
      abandoned.register(this, this.#file, this);
      fs.unlinkSync(name);
    }
    const [position, block] = [fs.fstatSync(this.#file).size, Buffer.from(this.#messages)];
    fs.writeFileSync(this.#file, block);
    this.#blocks.push({ position, length: block.length });
    [this.#tail, this.#messages] = [[], ''];
  }

  shift() {
    if (this.#head.length === 0) this.#head = this.#nextBlock().reverse();
    if (this.#head.length === 0 && this.#failure) throw this.#failure;
    return this.#head.pop();
  }

  #nextBlock() {
    if (this.#file === undefined || this.#blocks.length === 0) {
      this.#messages = '';
      return this.#tail.splice(0);
    }
    const block = Buffer.alloc(this.#blocks[0].length);
    fs.readSync(this.#file, block, this.#blocks[0]);
    this.#blocks.shift();
    if (this.#blocks.length === 0) {
      abandoned.unregister(this);
      fs.closeSync(this.#file);
      this.#file = undefined;
    }
    return block.toString().split('\n').slice(0, -1).map((message) => JSON.parse(message).params.event);
  }
}

module.exports = { Spool };
