// A coding agent's run, as its notifications tell it.
'use strict';

const { RunMethods } = require('./generated/methods.js');
const { methodParams, split } = require('./params.js');
const { Spool } = require('./spool.js');
const { Stream } = require('./stream.js');

/** @typedef {import('../index.js').AgentRun} Declared */

/** @implements {Declared} */
class AgentRun extends RunMethods {
  id = '';
  /** @type {string[]} */
  warnings = [];
  /** @type {import('../index.js').AgentExit | undefined} */
  exit;
  #events = new Stream(new Spool());
  #ending = new Stream();
  #connection;
  #owned;

  /**
   * @param {import('./connection.js').Connection} connection
   * @param {boolean} owned
   */
  constructor(connection, owned) {
    super();
    this.#connection = connection;
    this.#owned = owned;
  }

  /**
   * @param {import('./connection.js').Connection} connection
   * @param {'agent.start' | 'agent.attach'} method
   * @param {Record<string, any>} params
   * @param {AbortSignal} [signal]
   */
  static async follow(connection, method, params, signal) {
    const run = new AgentRun(connection, method === 'agent.start' && !params.detached);
    const onResult = (/** @type {{run_id: string, warnings?: string[]}} */ { run_id, warnings = [] }) => {
      Object.assign(run, { id: run_id, warnings });
      connection.hold('runs', null); // a run can be stamped for as long as its daemon lives
      run.#listen(params.from_sequence ?? 0, method === 'agent.start', signal);
    };
    await connection.call(method, params, { signal, onResult });
    return run;
  }

  /**
   * @param {number} next
   * @param {boolean} started Whether the signal cancels the run, or only stops following it.
   * @param {AbortSignal} [signal]
   */
  #listen(next, started, signal) {
    const abort = () => (started ? this.#connection.notify('agent.cancel', { run_id: this.id }) : end(signal?.reason));
    const end = (/** @type {unknown} */ error) => {
      signal?.removeEventListener('abort', abort);
      stopListening();
      this.#events.end(error);
      this.#ending.end(error);
    };
    // Each attachment to a run sends its own copies, so only the one that comes next counts.
    const stopListening = this.#connection.listen((method, params, message) => {
      if (method === 'lost') end(params);
      else if (params.run_id !== this.id) return;
      else if (method === 'agent.event' && params.event.sequence === next) {
        next++;
        this.#events.add({ event: params.event, message });
      } else if (method === 'agent.exit' && (next >= params.event_count || params.error?.code === 'storage_failed')) {
        this.exit = params;
        end(undefined);
      }
    });
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  }

  /**
   * @param {string} name
   * @param {any[]} given
   * @param {number} leading
   */
  async _method(name, given, leading) {
    const [args, options] = split(given, leading);
    return this.#connection.call(name, { ...methodParams(name, args, options), run_id: this.id }, { signal: options.signal });
  }

  async wait() {
    await this.#ending[Symbol.asyncIterator]().next();
    return /** @type {import('../index.js').AgentExit} */ (this.exit);
  }

  [Symbol.asyncIterator]() {
    return this.#events[Symbol.asyncIterator]();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#owned || this.#events.ended || !this.#connection.isOpen) return;
    await this.cancel();
    await this.wait();
  }
}

module.exports = { AgentRun };
