import { fail, redirect } from '@sveltejs/kit';
import { cookieOptions, logIn, sessionCookie } from '$common/backend';
import type { Actions } from './$types';

export const actions = {
  async default({ request, cookies }) {
    const result = await logIn(await request.formData());
    if ('error' in result) return fail(401, result);
    cookies.set(sessionCookie, result.session, cookieOptions);
    redirect(303, '/orders');
  },
} satisfies Actions;
