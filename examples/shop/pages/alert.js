/** @param {Error} error */
export function showError(error) {
  document.querySelector('[role=alert]')?.replaceChildren(error.message);
}
