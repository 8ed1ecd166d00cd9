// What the packages' classic scripts put on the window.
import 'datatables.net';
import 'select2';

declare global {
  const Alpine: import('alpinejs').Alpine;
  function SwaggerUIBundle(options: { url: string; dom_id: string; validatorUrl: null }): unknown;
}
