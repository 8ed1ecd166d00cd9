'use client';

import { useActionState } from 'react';
import { signIn } from './actions';
import { useHydrated } from './hydrated';

export default function SignIn() {
  const [error, action, pending] = useActionState(signIn, '');
  const hydrated = useHydrated();
  return (
    <form action={action}>
      <label>Username <input name="username" required /></label>
      <label>Password <input name="password" type="password" required /></label>
      <button disabled={!hydrated || pending}>Sign in</button>
      {error && <p role="alert">{error}</p>}
    </form>
  );
}
