import CssBaseline from '@mui/material/CssBaseline';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import * as login from './login.jsx';

const router = createBrowserRouter([
  { path: '/', ...login },
  { path: '/orders', lazy: () => import('./orders.jsx') },
]);

createRoot(/** @type {HTMLElement} */ (document.getElementById('app'))).render(
  <CssBaseline>
    <RouterProvider router={router} />
  </CssBaseline>,
);
