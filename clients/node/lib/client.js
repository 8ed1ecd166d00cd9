// The client: one-shot commands, and the way to sessions, batches and runs.
'use strict';

const { batchParams, runBatch, streamBatch } = require('./batch.js');
const { Daemons } = require('./daemons.js');
const { HesoError, badInput } = require('./errors.js');
const { follower } = require('./follower.js');
const { ClientMethods } = require('./generated/methods.js');
const { invocation, methodParams, split } = require('./params.js');
const { GRACE_MS, runProcess } = require('./process.js');
const { AgentRun } = require('./run.js');
const { BoundSession } = require('./session.js');

/** @import * as api from '../index.js' */
/** @typedef {api.Client} Declared */

// These apply their timeout to each of many pages, so it says nothing of the whole.
const MANY_PAGES = ['stamp', 'refresh'];

/** @implements {Declared} */
class Client extends ClientMethods {
  /** @param {api.ClientOptions} [options] */
  constructor(options = {}) {
    super();
    this._daemons = new Daemons(options);
  }

  /** @type {Declared['call']} */
  async call(method, params = {}, { signal } = {}) {
    return this._daemons.use({ fresh: false }).call(method, params, { signal });
  }

  /**
   * @param {string} name
   * @param {any[]} given
   * @param {number} leading
   */
  async _method(name, given, leading) {
    const [args, options] = split(given, leading);
    return this.call(name, methodParams(name, args, options), options);
  }

  /**
   * @param {string} name
   * @param {any[]} given
   * @param {number} leading
   * @param {boolean} [takesFlags] What follows the first argument is command line.
   */
  async _command(name, given, leading, takesFlags) {
    const [args, options] = split(given, leading);
    const flags = takesFlags ? args.splice(1) : undefined;
    const connection = this._daemons.use({ binary: options.binary });
    const params = { ...invocation(name, args, options), flags };
    if (!(options.timeout > 0) || MANY_PAGES.includes(name)) return connection.call('command', params, { signal: options.signal });
    const patience = Math.min(Number(options.timeout) + GRACE_MS, 2 ** 31 - 1);
    const overdue = () => new HesoError(`\`${name}\` gave no answer in ${patience} ms`, { token: 'timeout', command: [connection.name, name] });
    const { stop, release } = follower(options.signal);
    const timer = setTimeout(() => stop.abort(overdue()), patience);
    try {
      return await connection.call('command', params, { signal: stop.signal });
    } finally {
      clearTimeout(timer);
      release();
    }
  }

  /** @type {Declared['run']} */
  run(args, options = {}) {
    return runProcess(args, options, this._daemons.options);
  }

  /** @param {api.SessionOptions} options */
  _origin({ binary, sessionId, ...options }) {
    if (sessionId !== undefined && Object.keys(options).length > 0) throw badInput('a session that exists has its options already');
    const params = methodParams('session.new', [], options);
    return { connection: this._daemons.use({ binary, fresh: sessionId === undefined }), id: sessionId, method: 'session.new', params };
  }

  /**
   * @param {any} [first]
   * @param {any} [second]
   * @returns {any}
   */
  session(first, second) {
    const [use, options = {}] = typeof first === 'function' ? [first, second] : [second, first];
    if (!use) return new BoundSession(this._origin(options));
    return (async () => {
      const session = new BoundSession(this._origin(options));
      try {
        await session._ready();
        return await use(session);
      } finally {
        await session.close();
      }
    })();
  }

  /** @type {Declared['batch']} */
  async batch(subverb, urls, options = {}) {
    const params = batchParams(subverb, urls, options);
    /** @type {api.BatchPage[]} */
    const pages = [];
    await runBatch(this._daemons.use({ binary: options.binary }), params, options.signal, (page) => pages.push(page));
    if (pages.some((page) => page.ok)) return pages;
    const stdout = pages.map((page) => `${JSON.stringify(page)}\n`).join('');
    throw new HesoError('no page of the batch was ok', { token: 'not_ok', code: 1, stdout, command: ['hesod', 'batch'] });
  }

  /** @type {Declared['iterBatch']} */
  async *iterBatch(subverb, urls, options = {}) {
    yield* streamBatch(this._daemons, batchParams(subverb, urls, options), options);
  }

  /** @type {Declared['agent']} */
  async agent(engine, prompt, { session, ...options } = {}) {
    const params = methodParams('agent.start', [engine, prompt], { ...options, cwd: options.cwd || process.cwd() });
    const connection = session ? await /** @type {BoundSession} */ (session)._ready() : this._daemons.use();
    return AgentRun.follow(connection, 'agent.start', { ...params, session_id: session?.id ?? params.session_id }, options.signal);
  }

  /** @type {Declared['attach']} */
  async attach(runId, options = {}) {
    const params = { ...methodParams('agent.attach', [], options), run_id: runId };
    return AgentRun.follow(this._daemons.use({ fresh: false }), 'agent.attach', params, options.signal);
  }

  close() {
    return this._daemons.close();
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}

const sharedClient = new Client();
sharedClient._daemons.followsEnv = true;

/** `new Session()` is a session of the shared client's. */
class Session extends BoundSession {
  /** @param {api.SessionOptions} [options] */
  constructor(options = {}) {
    super(sharedClient._origin(options));
  }

  /** @param {unknown} value */
  static [Symbol.hasInstance](value) {
    return value instanceof BoundSession;
  }
}

module.exports = { Client, Session, sharedClient };
