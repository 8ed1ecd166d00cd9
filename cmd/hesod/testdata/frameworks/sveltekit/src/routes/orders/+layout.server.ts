import { redirect } from '@sveltejs/kit';
import { ordersOf, sessionCookie } from '$common/backend';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = async ({ cookies }) => ({
  orders: (await ordersOf(cookies.get(sessionCookie))) ?? redirect(303, '/'),
});
