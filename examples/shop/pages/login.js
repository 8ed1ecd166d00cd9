import { showError } from './alert.js';
import { logIn } from './api.js';

const form = document.forms[0];

form.addEventListener('submit', (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  logIn(String(fields.get('username')), String(fields.get('password')))
    .then(() => location.assign('orders.html'), showError);
});
