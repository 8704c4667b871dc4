import fastifyCookie from '@fastify/cookie';
import fastifyCsrf from '@fastify/csrf-protection';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { networkOf } from '../../core/http/network.ts';
import { tokenHash } from '../../core/tunnel/rules.ts';
import { xml as html } from '../../core/xml/markup.ts';
import type { ArcDeps } from '../assembly/deps.ts';
import { hasRole, OPERATOR, type Person } from '../staff/person.ts';
import { Form } from '../web/form.ts';
import { messagesFor } from '../web/language.ts';
import { languageLinks } from '../web/layout.ts';
import type { Messages } from '../messages/en.ts';
import { Forbidden } from './page/access.ts';
import { sendBare } from './page/frame.ts';
import { SESSION_LASTS } from '../staff/admin-secret.ts';

const WRONG_GUESSES = { points: 10, duration: 600 };

interface Refusal {
  status: number;
  message: (t: Messages) => string;
}

function signInPage(reply: FastifyReply, next: string, refusal?: Refusal): FastifyReply {
  const t = messagesFor(reply.request.headers);
  const body = html`<main class="entry">
    <h1>${t.admin.heading}</h1>
    <form id="sign-in" method="post" action="/admin/sign-in">
      ${refusal && html`<p class="notice bad" role="alert">${refusal.message(t)}</p>`}
      <input type="hidden" name="next" value="${next}" />
      <div class="field">
        <label for="secret">${t.admin.secret}</label>
        <p class="hint" id="secret-hint">${t.admin.secretHint}</p>
        <input
          id="secret"
          name="secret"
          type="password"
          autocomplete="current-password"
          aria-describedby="secret-hint"
          required
        />
      </div>
      <button class="primary">${t.admin.signIn}</button>
    </form>
    <p>${languageLinks({ t, address: next || '/admin' })}</p>
  </main>`;
  reply.code(refusal?.status ?? 401).header('www-authenticate', 'Bearer');
  return sendBare(reply, t.admin.signIn, body);
}

function secretIn(pasted: string): string {
  const [, fragment] = pasted.split('/admin#');
  return (fragment && new URLSearchParams(fragment).get('secret')) ?? pasted;
}

function isReading({ method }: FastifyRequest): boolean {
  return method === 'GET' || method === 'HEAD';
}

/**
 * Adds signing in and out, and a scope for `addRoutes` in which each route is open only to those it
 * names. A session may read, and with its CSRF token change. `Authorization: Bearer` may only read:
 * any page with the operator's secret, and the metrics with their token.
 */
export async function guardEntry(
  scope: FastifyInstance,
  { adminSecret, adminLog, staff, publicUrl }: ArcDeps,
  addRoutes: (guarded: FastifyInstance) => Promise<void>,
): Promise<void> {
  // Cookies ignore ports, so two servers on one host need two names.
  const cookie = adminSecret.cookieName;
  const secure = publicUrl.startsWith('https:');
  const cookieOpts = { path: '/admin', httpOnly: true, sameSite: 'strict', secure } as const;
  await scope.register(fastifyCookie);
  // The session's token is the CSRF secret too, which ties each form to its session.
  await scope.register(fastifyCsrf, { cookieKey: cookie, cookieOpts, logLevel: 'debug' });
  scope.decorateRequest('person');
  const guesses = new RateLimiterMemory(WRONG_GUESSES);

  /** Each way in has its own count, so that a scraper with an old secret locks no person out. */
  async function refusalOf(
    isRight: boolean,
    way: string,
    ip: string,
  ): Promise<Refusal | undefined> {
    const key = `${way} ${networkOf(ip)}`;
    const { consumedPoints = 0, msBeforeNext = 0 } = (await guesses.get(key)) ?? {};
    if (consumedPoints >= WRONG_GUESSES.points) {
      const minutes = Math.ceil(msBeforeNext / 60_000);
      return { status: 429, message: (t) => t.admin.tooManyGuesses(minutes) };
    }
    if (isRight) return undefined;
    await guesses.penalty(key);
    return { status: 401, message: (t) => t.admin.wrongSecret };
  }

  /** Asked at each request, so that a new role, a new link or a removal holds at once. */
  function personWith(link: string | undefined): Person | undefined {
    return link === '' ? OPERATOR : link === undefined ? undefined : staff.withLink(link);
  }

  async function admit(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    // An unknown address has no route. Anyone who is signed in may learn that.
    const { access = 'reviewer' } = request.routeOptions.config;
    if (access === 'anyone') return undefined;
    const token = request.cookies[cookie];
    request.person = token ? personWith(adminSecret.linkOfSession(token)) : undefined;
    if (request.person) {
      if (hasRole(request.person, access === 'metrics' ? 'administrator' : access))
        return undefined;
      if (/^\/admin\/?$/.test(request.routeOptions.url ?? ''))
        return reply.redirect('/admin/review', 303);
      throw new Forbidden(messagesFor(request.headers).admin.forAdministrators);
    }
    // The second of two clicks on Sign out.
    if (request.routeOptions.url === '/admin/sign-out') return reply.redirect('/admin', 303);
    if (!isReading(request))
      return signInPage(reply, '', { status: 401, message: (t) => t.admin.notSignedIn });
    const [, bearer] = /^Bearer (.+)/i.exec(request.headers.authorization ?? '') ?? [];
    if (!bearer) return signInPage(reply, request.url);
    if (tokenHash(bearer) === staff.metricsHash) {
      if (access === 'metrics') return undefined;
      throw new Forbidden(messagesFor(request.headers).admin.metricsOnly);
    }
    const refusal = await refusalOf(adminSecret.matches(bearer), 'bearer', request.ip);
    if (refusal) return signInPage(reply, request.url, refusal);
    request.person = OPERATOR;
    // Or a page's forms would start a cookie of their own.
    request.cookies[cookie] = 'none';
    return undefined;
  }

  const signIn = { bodyLimit: 10_000, config: { access: 'anyone' } } as const;
  scope.post('/sign-in', signIn, async ({ body, ip, cookies }, reply) => {
    const form = new Form(body);
    const next = /^\/admin[/?][!-~]*$/.test(form.text('next')) ? form.text('next') : '/admin';
    const offered = secretIn(form.text('secret').trim());
    const link = adminSecret.matches(offered) ? '' : tokenHash(offered);
    const person = personWith(link);
    const refusal = await refusalOf(person !== undefined, 'form', ip);
    if (refusal ?? !person) return signInPage(reply, next, refusal);
    const open = cookies[cookie] ?? '';
    // The forms in their other tabs belong to the session that they have.
    if (adminSecret.linkOfSession(open) === link) return reply.redirect(next, 303);
    adminSecret.closeSession(open);
    adminLog.add((t) => t.admin.signedIn, '', person);
    return reply
      .setCookie(cookie, adminSecret.openSession(link), { ...cookieOpts, maxAge: SESSION_LASTS })
      .redirect(next, 303);
  });

  await scope.register(async (guarded) => {
    guarded.addHook('onRequest', admit);
    guarded.addHook('preHandler', (request, reply, done) =>
      isReading(request) ? done() : guarded.csrfProtection(request, reply, done),
    );
    guarded.post('/sign-out', { config: { access: 'reviewer' } }, ({ cookies }, reply) => {
      adminSecret.closeSession(cookies[cookie] ?? '');
      return reply.clearCookie(cookie, cookieOpts).redirect('/admin', 303);
    });
    await addRoutes(guarded);
  });
}
