// Cancelling for a reason of the client's own, as well as for the caller's.
'use strict';

/**
 * Give a controller that also aborts when the signal does, until it is released.
 * @param {AbortSignal} [signal]
 */
function follower(signal) {
  const stop = new AbortController();
  const follow = () => stop.abort(signal?.reason);
  if (signal?.aborted) follow();
  signal?.addEventListener('abort', follow, { once: true });
  return { stop, release: () => signal?.removeEventListener('abort', follow) };
}

module.exports = { follower };
