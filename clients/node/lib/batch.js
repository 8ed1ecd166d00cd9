// A batch, whose pages come as notifications.
'use strict';

const { badInput } = require('./errors.js');
const { invocation } = require('./params.js');
const { Stream } = require('./stream.js');

/** @import { BatchPage } from '../index.js' */
/** @import { Connection } from './connection.js' */

const PAGES_AHEAD = 16;
let lastTag = 0;

/**
 * @param {string} subverb
 * @param {Iterable<string>} urls
 * @param {Record<string, any>} options
 */
function batchParams(subverb, urls, options) {
  if (typeof urls === 'string') throw badInput('`urls` is a list of URLs, not one');
  return invocation('batch', [[...urls]], { ...options, verb: subverb, tag: String(++lastTag) });
}

/**
 * @param {Connection} connection
 * @param {Record<string, any>} params
 * @param {AbortSignal | undefined} signal
 * @param {(page: BatchPage) => void} onPage
 */
function runBatch(connection, params, signal, onPage) {
  const stopListening = connection.listen((method, sent) => method === 'batch.page' && sent.tag === params.options.tag && onPage(sent.page));
  return connection.call('command', params, { signal }).finally(stopListening);
}

/**
 * hesod starts no page while its output is unread. So that the caller's other calls are
 * still answered, the connection must be the batch's alone. It ends with the batch.
 * @param {Connection} connection
 * @param {Record<string, any>} params
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<BatchPage, void>}
 */
async function* pacedBatch(connection, params, signal) {
  const pages = new Stream();
  let ahead = 0;
  runBatch(connection, params, signal, (page) => {
    pages.add(page);
    connection.setPaused(++ahead >= PAGES_AHEAD);
  })
    .then(() => pages.end(), pages.end.bind(pages))
    .finally(() => connection.sayGoodbye());
  try {
    for await (const page of pages) {
      connection.setPaused(--ahead >= PAGES_AHEAD);
      yield page;
    }
  } finally {
    connection.sayGoodbye();
  }
}

module.exports = { batchParams, pacedBatch, runBatch };
