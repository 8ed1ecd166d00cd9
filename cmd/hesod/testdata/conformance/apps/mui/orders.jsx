import MenuItem from '@mui/material/MenuItem';
import Table from '@mui/material/Table';
import TableBody from '@mui/material/TableBody';
import TableCell from '@mui/material/TableCell';
import TableRow from '@mui/material/TableRow';
import TextField from '@mui/material/TextField';
import { useLoaderData, useSearchParams } from 'react-router';
import { fetchOrders, formatTotal } from 'shop-api';

export const loader = fetchOrders;

export function Component() {
  /** @type {import('shop-api').Order[]} */
  const orders = useLoaderData();
  const [query, setQuery] = useSearchParams();
  const item = query.get('item') ?? '';
  return (
    <>
      <TextField select fullWidth label="Item" value={item} onChange={(event) => setQuery({ item: event.target.value })}>
        {orders.map((order) => <MenuItem key={order.id} value={order.item}>{order.item}</MenuItem>)}
      </TextField>
      <Table>
        <TableBody>
          {orders.filter((order) => order.item.includes(item)).map((order) => (
            <TableRow key={order.id}>
              <TableCell>{order.id}</TableCell>
              <TableCell>{order.item}</TableCell>
              <TableCell>{order.quantity}</TableCell>
              <TableCell>{formatTotal(order)}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </>
  );
}
