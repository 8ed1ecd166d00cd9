import { useId, useState } from 'react';
import { logIn } from 'shop-api';
import { showView } from '../views.js';

// The button is disabled until React has seen both fields change.
export default function LoginForm() {
  const id = useId();
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  const [problem, setProblem] = useState('');

  /** @param {import('react').SyntheticEvent} event */
  function submit(event) {
    event.preventDefault();
    logIn(username, password).then(() => showView('orders'), (error) => setProblem(error.message));
  }

  return (
    <form onSubmit={submit}>
      <label htmlFor={`${id}-username`}>Username</label>
      <input id={`${id}-username`} value={username} onChange={(event) => setUsername(event.target.value)} />
      <label htmlFor={`${id}-password`}>Password</label>
      <input id={`${id}-password`} type="password" value={password} onChange={(event) => setPassword(event.target.value)} />
      <button disabled={!username || !password}>Sign in</button>
      {problem && <p role="alert">{problem}</p>}
    </form>
  );
}
