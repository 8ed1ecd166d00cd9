// A batch, whose pages come as notifications.
'use strict';

const { badInput } = require('./errors.js');
const { follower } = require('./follower.js');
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
 * hesod starts no page while its output is unread. So that the caller's other calls are still
 * answered, the batch has a connection to itself. A short list needs none, since all its pages may wait.
 * @param {import('./daemons.js').Daemons} daemons
 * @param {Record<string, any>} params
 * @param {{binary?: string, signal?: AbortSignal}} options
 * @returns {AsyncGenerator<BatchPage, void>}
 */
async function* streamBatch(daemons, params, { binary, signal }) {
  const own = params.args[0].length > PAGES_AHEAD ? daemons.useApart(binary) : undefined;
  const connection = own ?? daemons.use({ binary });
  const { stop, release } = follower(signal);
  const pages = new Stream();
  let ahead = 0;
  runBatch(connection, params, stop.signal, (page) => {
    pages.add(page);
    own?.setPaused(++ahead >= PAGES_AHEAD);
  })
    .then(() => pages.end(), pages.end.bind(pages))
    .finally(() => own?.sayGoodbye());
  try {
    for await (const page of pages) {
      own?.setPaused(--ahead >= PAGES_AHEAD);
      yield page;
    }
  } finally {
    stop.abort();
    release();
  }
}

module.exports = { batchParams, runBatch, streamBatch };
