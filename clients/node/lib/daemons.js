// Decides which daemon a client's call goes to, and starts it.
'use strict';

const { findBinary } = require('./binary.js');
const { Connection } = require('./connection.js');
const { badInput } = require('./errors.js');
const transport = require('./transport.js');

/** One connection for each executable that the client has been told to use. */
class Daemons {
  /** @type {Map<string, Connection>} */
  #connections = new Map();
  /** @type {Set<Connection>} */
  #apart = new Set();
  #environment = '';
  followsEnv = false;

  /** @param {import('../index.js').ClientOptions} options */
  constructor(options) {
    if (options.socket !== undefined && (options.binary !== undefined || options.env !== undefined)) {
      throw badInput('`binary` and `env` are for a daemon that the client starts, not one on a `socket`');
    }
    this.options = options;
  }

  /** @param {{binary?: string, fresh?: boolean}} [wanted] With `fresh`, the daemon has today's environment. */
  use({ binary, fresh = true } = {}) {
    if (fresh && this.followsEnv && this.#environment !== (this.#environment = JSON.stringify(process.env))) {
      this.#connections.forEach((outdated) => outdated.retire());
      this.#connections.clear();
    }
    const key = binary ? findBinary(binary) : '';
    let connection = this.#connections.get(key);
    if (!connection?.isOpen) this.#connections.set(key, (connection = this.#connect(binary)));
    return connection;
  }

  /**
   * Give a connection that nothing shares, which its user ends.
   * @param {string} [binary]
   */
  useApart(binary) {
    const connection = this.#connect(binary);
    this.#apart.add(connection);
    connection.ended.then(() => this.#apart.delete(connection));
    return connection;
  }

  /** @param {string} [binary] */
  #connect(binary) {
    const { socket, env } = this.options;
    if (socket === undefined) return new Connection(transport.child(findBinary(binary || this.options.binary), env));
    if (binary) throw badInput('this client uses a `socket`, so it takes no `binary`');
    return new Connection(transport.socket(socket));
  }

  async close() {
    const closing = [...this.#connections.values(), ...this.#apart].map((connection) => connection.close());
    this.#connections.clear();
    await Promise.all(closing);
  }
}

module.exports = { Daemons };
