import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import TextField from '@mui/material/TextField';
import { Form, redirect, useActionData } from 'react-router';
import { logIn } from 'shop-api';

/** @param {import('react-router').ActionFunctionArgs} args */
export async function action({ request }) {
  const fields = await request.formData();
  return logIn(String(fields.get('username')), String(fields.get('password')))
    .then(() => redirect('/orders'), (error) => error.message);
}

export function Component() {
  const problem = useActionData();
  return (
    <Form method="post">
      <TextField label="Username" name="username" required />
      <TextField label="Password" name="password" type="password" required />
      <Button type="submit" variant="contained">Sign in</Button>
      {problem && <Alert severity="error">{problem}</Alert>}
    </Form>
  );
}
