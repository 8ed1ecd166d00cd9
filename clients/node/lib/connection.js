// JSON-RPC over one transport. It keeps the program alive only while something is owed to it.
'use strict';

const { HesoError, fromReply } = require('./errors.js');

const CLOSING_MS = 5000;
const NEWLINE = 10;

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {(result: any) => void} [onResult] Runs before any later message is looked at, even if the caller has given up.
 *
 * @typedef {(method: string, params: any, message: string) => void} Listener Hears each notification with its text, and then the method `lost` with the error.
 */

/** @type {Set<Connection>} */
const open = new Set();
const sayGoodbyes = () => open.forEach((connection) => connection.sayGoodbye());

class Connection {
  /** @type {Map<number, {verb: string, settle: (error: unknown, result?: any) => void}>} */
  #calls = new Map();
  /** @type {Set<Listener>} */
  #listeners = new Set();
  /** @type {Map<unknown, string | null>} What needs this very daemon, with the session to close when the connection ends. */
  #held = new Map();
  /** @type {Buffer[]} */
  #pieces = [];
  /** @type {HesoError | undefined} */
  #refusal;
  #lastId = 0;
  #greeted = false;
  #retired = false;
  #paused = false;
  #busy = true;
  #transport;

  /** @param {import('./transport.js').Transport} transport */
  constructor(transport) {
    this.name = transport.name;
    this.#transport = transport;
    transport.output.on('data', (chunk) => this.#read(chunk));
    this.ended = transport.ended.then((reason) => this.#end(reason));
    if (open.add(this).size === 1) process.on('exit', sayGoodbyes);
    this.#review();
  }

  get isOpen() {
    return !this.#refusal;
  }

  /**
   * @param {string} method
   * @param {Record<string, any>} params
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  call(method, params, { signal, onResult } = {}) {
    return new Promise((resolve, reject) => {
      const verb = method === 'command' ? params.name : method;
      signal?.throwIfAborted();
      if (this.#refusal) throw this.#lost(verb);
      const id = ++this.#lastId;
      this.#send({ jsonrpc: '2.0', id, method, params });
      const cancel = () => {
        this.notify('$/cancelRequest', { id });
        reject(signal?.reason);
      };
      signal?.addEventListener('abort', cancel, { once: true });
      /** @type {(error: unknown, result?: any) => void} */
      const settle = (error, result) => {
        signal?.removeEventListener('abort', cancel);
        if (error) return reject(error);
        onResult?.(result);
        resolve(result);
      };
      this.#calls.set(id, { verb, settle });
      this.#review();
    });
  }

  /**
   * @param {string} method
   * @param {Record<string, any>} params
   */
  notify(method, params) {
    if (!this.#refusal) this.#send({ jsonrpc: '2.0', method, params });
  }

  /** @param {object} message */
  #send(message) {
    this.#transport.input.write(`${JSON.stringify(message)}\n`);
  }

  /**
   * Keep the program alive, and tell the listener, until the function that this gives is called.
   * @param {Listener} listener
   */
  listen(listener) {
    this.#listeners.add(listener);
    this.#review();
    return () => {
      this.#listeners.delete(listener);
      this.#review();
    };
  }

  /**
   * @param {unknown} holder
   * @param {string | null} sessionToClose
   */
  hold(holder, sessionToClose) {
    this.#held.set(holder, sessionToClose);
  }

  /** @param {unknown} holder */
  release(holder) {
    this.#held.delete(holder);
    this.#review();
  }

  /**
   * Leave the daemon's output unread, which holds up every call, or read on. Meanwhile the program may end.
   * @param {boolean} paused
   */
  setPaused(paused) {
    paused &&= this.isOpen;
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#transport.output[paused ? 'pause' : 'resume']();
    this.#review();
  }

  /** End once nothing needs this daemon. */
  retire() {
    this.#retired = true;
    this.#review();
  }

  #review() {
    const busy = !this.#paused && (this.#calls.size > 0 || this.#listeners.size > 0);
    if (busy !== this.#busy) this.#transport.keepAlive((this.#busy = busy));
    if (this.#retired && !busy && this.#held.size === 0) this.sayGoodbye();
  }

  /**
   * Only a newline ends a message. A reader of text lines would also break at U+2028.
   * @param {Buffer} chunk
   */
  #read(chunk) {
    let start = 0;
    try {
      for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
        const line = this.#pieces.length > 0 ? Buffer.concat([...this.#pieces.splice(0), chunk.subarray(start, end)]) : chunk.subarray(start, end);
        this.#receive(line.toString());
      }
      if (start < chunk.length) this.#pieces.push(chunk.subarray(start));
    } catch (error) {
      this.#transport.output.removeAllListeners('data');
      this.#transport.input.end();
      // A daemon that refuses to start has its own reason to give.
      if (this.#greeted) this.#refusal ??= new HesoError(`the connection to hesod broke: ${error}`, { token: 'connection_lost' });
      setTimeout(this.#transport.abort, 1000).unref();
    }
  }

  /** @param {string} line */
  #receive(line) {
    const { id, method, params, result, error } = JSON.parse(line);
    if (!this.#greeted && !(this.#greeted = method === 'ready')) throw new Error('no greeting');
    if (method) return this.#listeners.forEach((listener) => listener(method, params, line));
    const call = this.#calls.get(id);
    if (!call) throw new Error(error.message); // it could not read a request, and there is no telling which
    call.settle(error && fromReply(error, [this.name, call.verb]), result);
    this.#calls.delete(id);
    this.#review();
  }

  /** @param {HesoError} reason */
  #end(reason) {
    this.#refusal ??= reason;
    for (const { verb, settle } of this.#calls.values()) settle(this.#lost(verb));
    this.#calls.clear();
    this.#listeners.forEach((listener) => listener('lost', this.#lost(''), ''));
    if (open.delete(this) && open.size === 0) process.off('exit', sayGoodbyes);
  }

  /** @param {string} verb */
  #lost(verb) {
    const cause = /** @type {HesoError} */ (this.#refusal);
    return new HesoError(cause.message, { ...cause, command: [this.name, verb] });
  }

  sayGoodbye() {
    if (this.#refusal) return;
    for (const id of this.#calls.keys()) this.notify('$/cancelRequest', { id });
    for (const sessionId of this.#held.values()) if (sessionId) this.notify('session.close', { session_id: sessionId });
    this.#refusal = new HesoError('the client is closed', { token: 'connection_lost' });
    this.#transport.input.end();
    this.setPaused(false);
  }

  async close() {
    this.sayGoodbye();
    const stopWaiting = this.listen(() => {});
    const timer = setTimeout(this.#transport.abort, CLOSING_MS);
    await this.ended;
    clearTimeout(timer);
    stopWaiting();
  }
}

module.exports = { Connection };
