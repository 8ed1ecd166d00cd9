// The smallest router: the address names the view, and history moves between them.

export function currentView() {
  return new URLSearchParams(location.search).get('view');
}

/** @param {string} view */
export function showView(view) {
  history.pushState(null, '', `?view=${view}`);
  dispatchEvent(new PopStateEvent('popstate')); // pushState itself tells nobody
}

/**
 * @param {() => void} listener
 * @returns {() => void} a function that stops listening
 */
export function onViewChange(listener) {
  addEventListener('popstate', listener);
  return () => removeEventListener('popstate', listener);
}
