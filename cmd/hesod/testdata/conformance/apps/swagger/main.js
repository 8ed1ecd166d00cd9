/* global SwaggerUIBundle */

// The validator is an outside service.
SwaggerUIBundle({ url: '/openapi.json', dom_id: '#app', validatorUrl: null });
