/* global $ */
import { formatTotal } from 'shop-api';

/** @param {import('shop-api').Order[]} orders */
function showOrders(orders) {
  $('section').show();
  const table = $('table').DataTable({
    data: orders,
    columns: [
      { title: 'Order', data: 'id' },
      { title: 'Item', data: 'item', render: $.fn.dataTable.render.text() },
      { title: 'Quantity', data: 'quantity' },
      { title: 'Total', data: formatTotal },
    ],
  });
  const items = $('section > label > select');
  items.select2({ placeholder: 'Any', width: '20em', data: orders.map(({ item }) => ({ id: item, text: item })) });
  items.on('change', () => table.column(1).search(String(items.val())).draw());
}

$('form').on('submit', (event) => {
  event.preventDefault();
  const account = { username: $('[name=username]').val(), password: $('[name=password]').val() };
  $.post({ url: '/api/login', contentType: 'application/json', data: JSON.stringify(account) })
    .done(() => $('form').fadeOut(() => $.getJSON('/api/orders', showOrders)))
    .fail((request) => $('[role=alert]').text(request.responseJSON.error));
});
