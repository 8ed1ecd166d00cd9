import { cookieOptions, logIn, sessionCookie } from '../../../common/backend';

export default defineEventHandler(async (event): Promise<{ error?: string }> => {
  const result = await logIn(await readFormData(event));
  if ('error' in result) return result;
  setCookie(event, sessionCookie, result.session, cookieOptions);
  return {};
});
