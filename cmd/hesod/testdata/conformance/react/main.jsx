import { lazy, StrictMode, Suspense, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { currentView, onViewChange } from '../views.js';
import LoginForm from './LoginForm.jsx';

const OrderTable = lazy(() => import('./OrderTable.jsx'));

function App() {
  const view = useSyncExternalStore(onViewChange, currentView);
  return <Suspense fallback={<p>Loading…</p>}>{view === 'orders' ? <OrderTable /> : <LoginForm />}</Suspense>;
}

createRoot(/** @type {HTMLElement} */ (document.getElementById('app'))).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
