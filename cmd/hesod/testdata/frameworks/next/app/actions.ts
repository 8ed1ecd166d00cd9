'use server';

import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { cookieOptions, logIn, sessionCookie } from '../../common/backend';

export async function signIn(_lastError: string, form: FormData): Promise<string> {
  const result = await logIn(form);
  if ('error' in result) return result.error;
  (await cookies()).set(sessionCookie, result.session, cookieOptions);
  redirect('/orders');
}
